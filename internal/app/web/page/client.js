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

/** @type {Record<string, string>} */
const fieldsOfFlags = { "--init": "“Initial values” under Options", "--final": "“Final marking” under Options", "--map": "ada check --map" };

/**
 * The server's messages name flags, for which the page has fields, except with a hyperproperty.
 * @param {string} message
 */
const withoutFlags = (message) => message.replace(/(?<=^| )(--init|--final|--map)( PLACE\S*)?(?=$|[ :])/g, (_, flag) => fieldsOfFlags[flag]);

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
  const reword = route === "hyper" ? String : withoutFlags;
  if (!response.ok) throw new Refusal({ ...body.error, message: reword(body.error.message) });
  body.notes &&= body.notes.map(reword);
  return body;
}
