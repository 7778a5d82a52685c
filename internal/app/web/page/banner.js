// What stands above every answer: the verdict, what was checked, and the notes. Or the fault in its place.
import { clipped, code, el, stamp } from "./dom.js";

/** @param {string[]} [notes] */
export const notesOf = (notes = []) => notes.length > 0 && el("ul", { class: "notes" }, notes.map((note) => el("li", {}, el("strong", {}, "Note: "), clipped(note, 150))));

/** @type {Record<string, string>} an option that is not here is called by its key */
const optionNames = {
  init: "initial values", final: "final marking", values: "listed values", allow: "allowed", writes: "tasks write", tables: "decision tables",
  timeout: "time limit", max_states: "limit on markings", case: "case column", activity: "activity column", time: "time column",
  columns: "other columns", decimal: "decimal mark", align: "cases are aligned", closed: "every case has ended", closed_when: "closed when",
  keep_going: "going on past a broken guard", zone: "time zone", by: "kind of change", keep_transitions: "no transition removed",
};

/**
 * Lists all that can have changed an answer's verdict, besides the model and the question.
 * @param {Answer} answer
 */
export function settingsOf({ options = {}, runs }) {
  const given = Object.entries(options).filter(([key]) => key !== "runs")
    .map(([key, value]) => [optionNames[key] ?? key, value !== true && " ", value !== true && code([value].flat().join(", "))]);
  const all = runs === "final" || options.runs === "final" ? [["only runs that end in a final state"], ...given] : given;
  return all.map((setting) => el("span", { class: "setting" }, setting));
}

/**
 * @param {Answer} answer
 * @param {string} words
 * @param {import("./dom.js").Child[]} subject
 * @param {Tone} tone
 */
export function banner(answer, words, subject, tone = answer.verdict) {
  const settings = settingsOf(answer);
  return el("header", { class: `verdict ${tone}` },
    el("h2", { tabindex: "-1" }, stamp(tone, words), " ", el("span", { class: "subject" }, subject)),
    answer.reason && el("p", {}, `Reason: ${answer.reason}`),
    settings.length > 0 && el("p", { class: "settings" }, "Options: ", settings),
    answer.version && el("p", { class: "version" }, `ada ${answer.version}`));
}

export const verdictWords = { holds: "Holds", violated: "Violated", unknown: "Unknown" };

/**
 * Cuts an excerpt where its marker starts and ends.
 * @param {Fault} fault
 */
export function excerptParts({ excerpt = "", marker = "" }) {
  const characters = [...excerpt];
  const [from, to] = [Math.max(marker.indexOf("^"), 0), marker.lastIndexOf("^") + 1];
  return [characters.slice(0, from), characters.slice(from, to), characters.slice(to)].map((part) => part.join(""));
}

/** @param {Fault} fault */
export function faultView(fault) {
  const { file, line, message, label, excerpt } = fault;
  const [before, wrong, after] = excerptParts(fault);
  return el("div", { class: "failure", role: "alert" },
    el("p", {}, el("strong", {}, "✗ ", file && (line ? `${file}, line ${line}: ` : `${file}: `)), message),
    excerpt && el("pre", {}, label && `${label}: `, before, el("span", { class: "wrong" }, wrong || " "), after));
}
