// The result of a hyperproperty, with its traces side by side.
import { code, el, fill, paged } from "./dom.js";
import { banner, notesOf, verdictWords } from "./banner.js";

/**
 * @typedef {object} Row one variable, or the state's name, across the traces
 * @property {string} name
 * @property {boolean} read the formula reads it
 * @property {(step: TraceStep) => string | undefined} cell
 */

/**
 * Lists the action and the state first, then what the formula reads, then the rest.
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
  /** @type {Row[]} */
  const controls = [{ name: "(action)", read: false, cell: (step) => step.action }, { name: "(state)", read: false, cell: (step) => step.state }];
  return [...controls.filter(({ cell }) => traces.some((trace) => trace.steps.some(cell))), ...rows];
}

/** @type {(traces: Trace[], row: Row, at: number) => boolean} */
const changes = (traces, row, at) => at === 0 || traces.some(({ steps }) => row.cell(steps[at]) !== row.cell(steps[at - 1]));

/**
 * Joins the steps in which nothing changes to one stretch, as far as the start of the loop.
 * @param {Witness} witness
 * @param {Row[]} rows
 * @param {boolean} whole each step stands alone
 * @returns {[first: number, last: number][]}
 */
function stretchesOf({ traces, loop }, rows, whole) {
  const still = traces[0].steps.map((_, at) => !whole && !rows.some((row) => changes(traces, row, at)));
  const firsts = [...still.keys()].filter((at) => !still[at] || !still[at - 1] || at === loop);
  return firsts.map((first, i) => [first, (firsts[i + 1] ?? still.length) - 1]);
}

/**
 * @param {Witness} witness
 * @param {Row[]} rows
 * @param {[number, number]} stretch
 * @param {boolean} whole also the rows that are as in the step before
 */
function stepOf({ traces, loop }, rows, [at, last], whole) {
  const lines = rows.flatMap((row) => {
    const cells = traces.map((trace) => row.cell(trace.steps[at]));
    if (!cells.some(Boolean) || !(whole || changes(traces, row, at))) return [];
    const differ = new Set(cells.filter((cell) => cell !== undefined)).size > 1;
    return [el("tr", { class: differ ? "differ" : "" },
      el("th", { scope: "row" }, row.read ? el("strong", {}, code(row.name)) : code(row.name), differ && " ≠"),
      cells.map((cell) => el("td", {}, cell && code(cell))))];
  });
  if (lines.length === 0) lines.push(el("tr", {}, el("td", { class: "aside", colspan: String(traces.length + 1) }, "no change")));
  lines[0].prepend(el("th", { scope: "rowgroup", rowspan: String(lines.length) }, at === last ? String(at) : `${at}–${last}`, at === loop && [" ↻", el("span", { class: "word" }, " loop")]));
  return el("tbody", { class: loop !== null && at >= loop ? "looping" : "" }, lines);
}

/**
 * @param {Witness} witness
 * @param {string} title
 */
function witnessOf(witness, title) {
  const { traces, loop } = witness;
  const [all, last] = [rowsOf(traces), traces[0].steps.length - 1];
  const whole = el("input", { type: "checkbox" });
  const unread = el("input", { type: "checkbox" });
  const mayHide = all.some((row) => row.read) && all.some((row) => !row.read);
  unread.checked = !mayHide || all.length * last <= 200;
  const table = el("table");
  const list = () => {
    const heads = ["Step", "Variable", ...traces.map((trace) => `${trace.proposition ? "Proposition" : "Trace"} ${trace.name}`)];
    fill(table, el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))));
    const rows = all.filter((row) => row.read || unread.checked);
    paged(table, stretchesOf(witness, rows, whole.checked), 100, (stretch) => stepOf(witness, rows, stretch, whole.checked),
      (more) => el("tbody", {}, el("tr", {}, el("td", { colspan: "3" }, more))));
  };
  for (const box of [whole, unread]) box.addEventListener("change", list);
  list();
  const ending = loop === null ? "This is only a prefix." : loop === last ? `Step ${last} (↻) repeats for ever.` : `Steps ${loop} (↻) to ${last} repeat for ever.`;
  return el("section", { class: "traces panel" }, el("h3", {}, title),
    el("p", { class: "aside" }, `${ending} The formula reads the variables in bold, and ≠ marks where the traces differ.`),
    el("p", { class: "choices" }, el("label", {}, whole, " Show what doesn't change"), mayHide && el("label", {}, unread, " Show what the formula doesn't read")),
    el("div", { class: "wide", tabindex: "0", role: "group", "aria-label": "Traces" }, table));
}

/** @param {HyperResult} result */
export const tracesView = (result) =>
  el("div", {},
    banner(result, verdictWords[result.verdict], [code(result.formula), ` in ${result.systems.join(", ")}`]),
    notesOf(result.notes),
    result.witness && witnessOf(result.witness, result.verdict === "holds" ? "Witness" : "Counterexample"));
