// Calls to the server's API.
import { decode } from "./json.js";

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

const noServer = () => new Refusal({ message: "The server doesn't answer. Is ada serve still running? Your work is kept in this browser." });

/** @type {[phrase: string, words: string][] | undefined} */
let wording;

/**
 * Names the page's fields where a message mentions a setting.
 * @param {string} message
 */
const reword = (message) => (wording ?? []).reduce((text, [phrase, words]) => text.replaceAll(phrase, words), message);

/** @param {Partial<Answer> & {error?: Fault, results?: Answer[]}} answer */
function rewordAll(answer) {
  if (answer.error) answer.error.message = reword(answer.error.message);
  answer.reason &&= reword(answer.reason);
  answer.notes &&= answer.notes.map(reword);
  answer.results?.forEach(rewordAll);
}

/**
 * Returns the last line of a response, and hands over the lines of progress before it.
 * @param {Response} response
 * @param {(progress: Progress) => void} [onProgress]
 */
async function lastLine(response, onProgress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  let answering = false;
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    text += chunk.value;
    while (!answering && text.startsWith('{"progress":') && text.includes("\n")) {
      const end = text.indexOf("\n");
      onProgress?.(JSON.parse(text.slice(0, end)).progress);
      text = text.slice(end + 1);
    }
    answering ||= text.length > 1000;
  }
  return text;
}

/**
 * @param {string} route
 * @param {object} [request] none for a GET
 * @param {Partial<Work>} [work]
 */
export async function call(route, request, { signal, onProgress } = {}) {
  const post = request && { method: "POST", headers: { "Content-Type": "application/json", "Accept": "application/x-ndjson" }, body: JSON.stringify(request) };
  let answer;
  try {
    wording ??= Object.entries(await (await fetch("wording.json")).json());
    answer = decode(await lastLine(await fetch(`api/v1/${route}`, { ...post, signal }), onProgress));
  } catch {
    throw noServer();
  }
  signal?.throwIfAborted();
  rewordAll(answer);
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}
