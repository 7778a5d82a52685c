// Calls to the server's API.

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/**
 * Keeps the digits of a number of rounds that a double would round.
 * @type {(key: string, value: unknown, context?: {source?: string}) => unknown}
 */
const exactRepeats = (key, value, context) => (key === "repeat" && typeof value === "number" ? (context?.source ?? value) : value);

/** @param {string} text */
export const decode = (text) => JSON.parse(text, text.includes('"repeat":') ? exactRepeats : undefined);

/** @type {Promise<Record<string, string>> | undefined} */
let wording;

/**
 * @param {string} route
 * @param {object} [request] none for a GET
 * @param {AbortSignal} [signal]
 */
export async function call(route, request, signal) {
  const post = request && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/v1/${route}`, { ...post, signal }).catch(() => {
    throw new Refusal({ message: "The server doesn't answer. Is ada serve still running?" });
  });
  const body = decode(await response.text());
  const phrases = Object.entries(await (wording ??= fetch("wording.json").then((got) => got.json())));
  const reword = (/** @type {string} */ message) => phrases.reduce((text, [phrase, words]) => text.replaceAll(phrase, words), message);
  if (!response.ok) throw new Refusal({ ...body.error, message: reword(body.error.message) });
  body.notes &&= body.notes.map(reword);
  return body;
}
