// What is wrong with a model or a decision table, in words.
import { atLine, code, counted, el, inQuotes, stateCode } from "./dom.js";

/** @type {Record<Problem["kind"], {noun: string, label: string}>} */
const problemKinds = {
  "deadlock": { noun: "deadlock", label: "deadlock" },
  "livelock": { noun: "livelock", label: "livelock" },
  "dead-transition": { noun: "dead transition", label: "dead" },
  "improper-completion": { noun: "improper completion", label: "left over" },
  "unbounded": { noun: "unbounded place", label: "unbounded" },
  "unsafe": { noun: "unsafe place", label: "two tokens" },
  "non-finishing-transition": { noun: "non-finishing transition", label: "never finishes" },
  "gap": { noun: "gap", label: "gap" },
  "possible-gap": { noun: "possible gap", label: "possible gap" },
  "lack-of-synchronisation": { noun: "unsynchronised flow", label: "second token" },
  "overlap": { noun: "overlap", label: "overlap" },
  "dead-rule": { noun: "dead rule", label: "dead" },
};

/** @param {string} text */
export const capitalised = (text) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());

/** @param {Problem} problem */
const nounOf = ({ kind, element }) => (kind === "dead-transition" && element ? "dead node" : problemKinds[kind].noun);

/** @param {Problem} problem */
export const isAboutTransition = ({ kind }) => kind === "dead-transition" || kind === "non-finishing-transition";

/** @param {Problem} problem */
export const labelOf = ({ kind }) => problemKinds[kind].label;

/** @param {Result} result */
export function tally({ problems, complete }) {
  const kinds = [...Map.groupBy(problems, nounOf)].map(([noun, alike]) =>
    counted(alike[0].kind === "unbounded" ? new Set(alike.flatMap((problem) => problem.places ?? [])).size : alike.length, noun));
  return kinds.join(", ") + (complete ? "" : ", and perhaps more");
}

/**
 * @param {Problem} problem
 * @param {string} [rules] the numbers of a table's rules that it concerns
 */
export function titleOf(problem, rules) {
  const { kind, name, state, element, when, places } = problem;
  if (kind === "unbounded") return [el("strong", {}, "Unbounded:"), ` ${inQuotes(places)} can hold any number of tokens`];
  const noun = el("strong", {}, capitalised(nounOf(problem)));
  if (kind === "unsafe") return [noun, ` ${inQuotes(places)}`];
  if (isAboutTransition(problem)) return [noun, ` ${inQuotes([name ?? ""])}`];
  const where = rules ? [rules] : element ? [kind === "lack-of-synchronisation" ? " " : " at ", inQuotes([name ?? element])] : state ? [" in ", stateCode(state)] : [];
  return [noun, ...where, ...(when && when.text !== "true" ? [" when ", code(when.text)] : [])];
}

/** @param {string} text */
export const sentence = (text = "") => capitalised(text).replace(/[^.?]$/, "$&.");

/**
 * @param {Waiting} waiting
 * @param {(line: number) => void} [goToLine]
 */
function needsOf({ name, line, needs, lacks, blocks }, goToLine) {
  const parts = [lacks && `more tokens in ${inQuotes(lacks)}`, blocks && `no token in ${inQuotes(blocks)}`, needs && needs.text !== "true" && code(needs.text)]
    .filter((part) => part).flatMap((part, i) => [i === 0 ? " needs " : ", and ", part]);
  return el("li", {}, inQuotes([name]), atLine(line, goToLine), needs?.text === "false" ? " has a guard that no data satisfies" : parts);
}

/** @type {Partial<Record<Problem["kind"], string>>} for a problem of a diagram that comes with no sentence of its own */
const elementMeanings = {
  "gap": "For these values it can take none of its flows",
  "possible-gap": "For these values, which may never occur, it can take none of its flows",
  "dead-transition": "No run gets to it",
};

/**
 * @param {Problem} problem
 * @param {(line: number) => void} [goToLine]
 */
export function explain({ kind, state, when, others, waiting = [], places, element, detail, line, flows = [] }, goToLine) {
  if (element) {
    const conditional = flows.filter((flow) => flow.needs);
    return [el("p", {}, sentence(detail || elementMeanings[kind]), atLine(line, goToLine)), conditional.length > 0 && el("ul", { class: "needs" }, conditional.map((flow) => needsOf(flow, goToLine)))];
  }
  const more = others ? counted(others, "more state") : "";
  const needs = waiting.length > 0 && el("ul", { class: "needs" }, waiting.map((one) => needsOf(one, goToLine)));
  if (kind === "dead-transition") {
    const where = [stateCode(state ?? ""), more && ` and ${more}`];
    return [needs, el("p", {}, !state ? "No run gets to a state from which it could fire."
      : when && when.text !== "true" ? ["But in ", ...where, ", always ", code(when.text), "."] : ["No data allows that in ", ...where, "."])];
  }
  /** @type {Partial<Record<Problem["kind"], string>>} */
  const meanings = {
    "deadlock": needs ? "It is not final, and nothing can fire:" : "It is not final, and no transition can take it further.",
    "livelock": needs ? "It can go on for ever, but every way out is closed:" : "It can go on for ever, and no transition leads out to a final state.",
    "improper-completion": `It has the tokens of a final marking, and more in ${inQuotes(places)}.`,
    "unsafe": "It can hold two tokens or more.",
    "non-finishing-transition": "It is on no run that finishes.",
    "unbounded": "The last steps of this run can repeat for ever, and each round adds tokens.",
  };
  return [el("p", {}, meanings[kind]), needs, detail && el("p", {}, sentence(detail)), more && el("p", { class: "aside" }, `The same cause shows in ${more}.`)];
}
