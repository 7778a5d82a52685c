// The result of a hyperproperty, with its traces side by side.
import { code, el, fill, paged } from "./dom.js";
import { banner, notesOf, verdictWords } from "./view.js";

/**
 * @typedef {object} Row one variable, or the state's name, across the traces
 * @property {string} name
 * @property {boolean} read the formula reads it
 * @property {(step: TraceStep) => string | undefined} cell
 */

/**
 * Lists the state first, then what the formula reads, then the rest.
 * @param {Trace[]} traces
 * @returns {Row[]}
 */
function rowsOf(traces) {
  const read = new Set(traces.flatMap((trace) => trace.reads));
  const present = new Set(traces.flatMap((trace) => Object.keys(trace.steps[0].values)));
  /** @type {Row[]} */
  const rows = [...new Set([...read, ...present])].filter((name) => present.has(name)).map((name) => ({
    name, read: read.has(name), cell: ({ values }) => (Object.hasOwn(values, name) ? String(values[name]) || '""' : undefined),
  }));
  return traces.some((trace) => trace.steps[0].state) ? [{ name: "(state)", read: false, cell: (step) => step.state }, ...rows] : rows;
}

/**
 * @param {Witness} witness
 * @param {Row[]} rows
 * @param {number} at
 * @param {boolean} whole also the rows that are as in the step before
 */
function stepOf({ traces, loop }, rows, at, whole) {
  /** @type {(row: Row, step: number) => (string | undefined)[]} */
  const cellsOf = (row, step) => traces.map((trace) => row.cell(trace.steps[step]));
  const lines = rows.flatMap((row) => {
    const cells = cellsOf(row, at);
    if (!whole && at > 0 && cellsOf(row, at - 1).every((before, i) => before === cells[i])) return [];
    const differ = new Set(cells.filter((cell) => cell !== undefined)).size > 1;
    return [el("tr", { class: differ ? "differ" : "" },
      el("th", { scope: "row" }, row.read ? el("strong", {}, code(row.name)) : code(row.name), differ && " ≠"),
      cells.map((cell) => el("td", {}, cell && code(cell))))];
  });
  if (lines.length === 0) lines.push(el("tr", {}, el("td", { class: "aside", colspan: String(traces.length + 1) }, "no change")));
  lines[0].prepend(el("th", { scope: "rowgroup", rowspan: String(lines.length) }, String(at), at === loop && [" ↻", el("span", { class: "word" }, " loop")]));
  return el("tbody", { class: loop !== null && at >= loop ? "looping" : "" }, lines);
}

/**
 * @param {Witness} witness
 * @param {string} title
 */
function witnessOf(witness, title) {
  const { traces, loop } = witness;
  const [rows, last] = [rowsOf(traces), traces[0].steps.length - 1];
  const whole = el("input", { type: "checkbox" });
  const table = el("table");
  const list = () => {
    const heads = ["Step", "Variable", ...traces.map((trace) => `${trace.proposition ? "Proposition" : "Trace"} ${trace.name}`)];
    fill(table, el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))));
    paged(table, [...traces[0].steps.keys()], 100, (at) => stepOf(witness, rows, at, whole.checked),
      (more) => el("tbody", {}, el("tr", {}, el("td", { colspan: "3" }, more))));
  };
  whole.addEventListener("change", list);
  list();
  const ending = loop === null ? "This is only a prefix." : loop === last ? `Step ${last} (↻) repeats for ever.` : `Steps ${loop} (↻) to ${last} repeat for ever.`;
  return el("section", { class: "traces" }, el("h3", {}, title),
    el("p", { class: "aside" }, `${ending} The formula reads the variables in bold, and ≠ marks where the traces differ.`),
    el("label", {}, whole, " Also show what doesn't change"),
    el("div", { class: "wide", tabindex: "0", role: "group", "aria-label": "Traces" }, table));
}

/** @param {HyperResult} result */
export const tracesView = (result) =>
  el("div", {},
    banner(result, verdictWords[result.verdict], [code(result.formula), ` in ${result.systems.join(", ")}`]),
    notesOf(result.notes),
    result.witness && witnessOf(result.witness, result.verdict === "holds" ? "Witness" : "Counterexample"));
