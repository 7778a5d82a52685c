// What is wrong with an unsound model, in words and as marks in its picture.
import { button, code, counted, el } from "./dom.js";

/** @param {string[]} [names] */
const inQuotes = (names = []) => names.map((name) => `“${name}”`).join(", ");

/** @param {Result} result */
export function tally({ problems, complete }) {
  /** @type {Map<string, Set<unknown>>} */
  const kinds = new Map();
  for (const problem of problems) {
    const unbounded = problem.kind === "unbounded";
    const noun = unbounded ? "unbounded place" : problem.kind.replace("-", " ");
    const things = kinds.get(noun) ?? new Set();
    for (const thing of unbounded ? (problem.places ?? []) : [problem]) things.add(thing);
    kinds.set(noun, things);
  }
  return [...kinds].map(([noun, things]) => counted(things.size, noun)).join(", ") + (complete ? "" : ", and perhaps more");
}

/**
 * @param {Problem} problem
 * @param {import("./picture.js").Picture} picture
 */
export function nodesOf(problem, picture) {
  switch (problem.kind) {
    case "dead-transition": return picture.transitionsLike({ id: problem.transition, line: problem.line, from: problem.state });
    case "unbounded":
    case "improper-completion": return picture.placesNamed(problem.places ?? []);
    default: return [...picture.tokensOf(problem).keys()];
  }
}

export const flagWords = {
  "deadlock": "deadlock", "livelock": "livelock", "dead-transition": "dead", "improper-completion": "left over", "unbounded": "unbounded",
};

/** @param {Problem} problem */
export function titleOf({ kind, name = "", state = "", when, places }) {
  if (kind === "dead-transition") return [el("strong", {}, "Dead transition"), ` ${inQuotes([name])}`];
  if (kind === "unbounded") return [el("strong", {}, "Unbounded:"), ` ${inQuotes(places)} can hold any number of tokens`];
  const noun = { "deadlock": "Deadlock", "livelock": "Livelock", "improper-completion": "Improper completion" }[kind];
  return [el("strong", {}, noun), " in ", code(state), ...(when && when.text !== "true" ? [" when ", code(when.text)] : [])];
}

/**
 * @param {Waiting} waiting
 * @param {(line: number) => void} [goToLine]
 */
function needsOf({ name, line = 0, needs, lacks, blocks }, goToLine) {
  const parts = [lacks && `more tokens in ${inQuotes(lacks)}`, blocks && `no token in ${inQuotes(blocks)}`, needs && needs.text !== "true" && code(needs.text)]
    .filter((part) => part).flatMap((part, i) => [i === 0 ? " needs " : ", and ", part]);
  const place = goToLine ? button(`line ${line}`, () => goToLine(line), { class: "link" }) : `line ${line}`;
  return el("li", {}, inQuotes([name]), line > 0 && el("span", { class: "aside" }, " (", place, ")"),
    needs?.text === "false" ? " has a guard that no data satisfies" : parts);
}

/**
 * @param {Problem} problem
 * @param {(line: number) => void} [goToLine]
 */
export function explain({ kind, state, when, others, waiting = [], places }, goToLine) {
  const more = others ? counted(others, "more state") : "";
  const needs = waiting.length > 0 && el("ul", { class: "needs" }, waiting.map((one) => needsOf(one, goToLine)));
  if (kind === "dead-transition") {
    const where = [code(state ?? ""), more && ` and ${more}`];
    return [needs, el("p", {}, !state ? "No run gets to a state from which it could fire."
      : when && when.text !== "true" ? ["But in ", ...where, ", always ", code(when.text), "."] : ["No data allows that in ", ...where, "."])];
  }
  const meaning = {
    "deadlock": needs ? "It is not final, and nothing can fire:" : "It is not final, and no transition can take it further.",
    "livelock": needs ? "It can go on for ever, but every way out is closed:" : "It can go on for ever, and no transition leads out to a final state.",
    "improper-completion": `It has the tokens of a final marking, and more in ${inQuotes(places)}.`,
    "unbounded": "The last steps of this run can repeat for ever, and each round adds tokens.",
  }[kind];
  return [el("p", {}, meaning), needs, more && el("p", { class: "aside" }, `The same cause shows in ${more}.`)];
}
