// What a log's cases did in a model: counts and deviations on the picture, and the cases by cause, each as a run.
import { banner, notesOf } from "./banner.js";
import { accordion, button, clipped, code, counted, digits, el, fill, paged, searchField, tableOf } from "./dom.js";
import { Picture } from "./picture.js";
import { sentence } from "./problems.js";
import { Stepper } from "./run.js";
import { beside } from "./view.js";

/** @type {(part: number, whole: number) => string} never rounds to all or none */
export function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  return `${part === 0 || part === whole ? share : Math.min(Math.max(share, 0.1), 99.9).toFixed(1)}%`;
}

/** @param {Replay} replay */
function replayBanner(replay) {
  const { violated, unknown, cases, fitting, property, model, log } = replay;
  const doomed = property === "E F final";
  const subject = [`${log} on ${model}`, !doomed && ": ", !doomed && code(property)];
  if (replay.reason) return banner(replay, "Unknown", subject);
  if (cases === 0) return banner(replay, "The log has no cases", subject, "warned");
  if (violated > 0) return banner(replay, `${digits(violated)} of ${counted(cases, "case")} ${doomed ? "doomed" : "violated"}`, subject);
  if (unknown > 0) return banner(replay, `${digits(unknown)} of ${counted(cases, "case")} unknown`, subject);
  if (fitting === cases) return banner(replay, doomed ? "No case is doomed" : "Holds for every case", subject);
  const otherwise = `; with their deviations set aside, ${doomed ? "none is doomed" : "it holds for all"}`;
  return banner(replay, `${digits(cases - fitting)} of ${counted(cases, "case")} not fitting`, [...subject, otherwise], "warned");
}

/** @param {Replay} replay */
function figuresOf({ cases, events, fitting, fitness, holds, violated, unknown, property }) {
  const [good, bad] = property === "E F final" ? ["can finish", "doomed"] : ["hold", "violated"];
  /** @type {(value: string, name: string, tone?: string) => Element} */
  const figure = (value, name, tone = "") => el("li", { class: tone }, el("strong", {}, value), ` ${name}`);
  return el("ul", { class: "figures" }, figure(digits(cases), "cases"), figure(digits(events), "events"),
    fitness !== undefined && figure((fitness < 1 ? Math.min(fitness, 0.999) : 1).toFixed(3), "fitness"), figure(percent(fitting, cases), "of cases fit"),
    figure(digits(holds), good, "holds"), figure(digits(violated), bad, "violated"), figure(digits(unknown), "unknown", "unknown"));
}

const deviationWords = { model: "skipped", log: "extra", values: "other value", order: "out of order", guard: "guard broken", bounds: "out of bounds", activity: "not in the model" };

/** @param {Deviation[]} deviations at one node, which has room for one label */
function deviationsInWords(deviations) {
  const count = deviations.reduce((sum, deviation) => sum + deviation.count, 0);
  const [{ kind }] = deviations;
  return deviations.every((other) => other.kind === kind) ? `${digits(count)} ${deviationWords[kind]}` : counted(count, "deviation");
}

/**
 * @param {Replay} replay
 * @param {Drawing} drawing
 * @returns {Label[]}
 */
function replayLabels({ counts, deviations, violations }, drawing) {
  /** @type {(key: TransitionKey, text: string, tone: Label["tone"]) => Label[]} */
  const on = (key, text, tone) => drawing.transition(key).map((id) => ({ id, text, tone }));
  const byNode = Map.groupBy(deviations.flatMap((deviation) => drawing.transition(deviation).map((id) => ({ id, ...deviation }))), ({ id }) => id);
  return [
    ...counts.flatMap((count) => on(count, digits(count.count), "count")),
    ...[...byNode].map(([id, all]) => /** @type {Label} */ ({ id, text: deviationsInWords(all), tone: "unknown" })),
    ...violations.flatMap((count) => on(count, `✗ ${counted(count.count, "case")}`, "violated")),
  ];
}

/**
 * @param {Replay} replay
 * @param {Info} info
 * @param {(name: string, signal: AbortSignal) => Promise<CaseRun | undefined>} [fetchRun] for a case whose run the answer lacks, if there is a server
 */
export function replayView(replay, info, fetchRun) {
  if (replay.reason) return replayBanner(replay);
  const picture = new Picture(info, replay, (drawing) => replayLabels(replay, drawing), "blue: events · amber: deviations · red: where cases went wrong");
  picture.show({}, [], "The whole log");
  const runs = new Map(replay.runs.map((run) => [run.case, run]));
  const opened = el("div", { class: "case" });
  let fetching = new AbortController();

  /** @type {(name: string, list: Element) => Promise<void>} */
  const openCase = async (name, list) => {
    fetching.abort();
    fetching = new AbortController();
    const { signal } = fetching;
    for (const chip of root.querySelectorAll(".cases [aria-pressed]")) chip.setAttribute("aria-pressed", String(chip.textContent === name));
    list.after(opened);
    fill(opened, el("p", { class: "aside" }, fetchRun ? "Finding its run…" : "This report has the runs of the first cases only. The page of ada serve opens any."));
    const run = runs.get(name) ?? await fetchRun?.(name, signal).catch((error) => {
      if (!signal.aborted) fill(opened, el("p", { class: "fault" }, error.message));
    });
    if (!run || signal.aborted) return;
    runs.set(name, run);
    const stepper = run.steps.length > 0 && new Stepper(run.steps, [], replay.variables, picture, () => {});
    fill(opened, el("h4", {}, "Case ", code(name)), run.remarks.length > 0 && el("ul", { class: "needs" }, run.remarks.map((remark) => el("li", {}, remark))),
      stepper ? stepper.element : el("p", { class: "aside" }, "No run of it was found within the limits."));
    if (stepper) stepper.go(run.at);
  };

  const card = accordion();
  /** @type {(title: string, className: string, causes: Cause[]) => Element | false} */
  const section = (title, className, causes) => {
    const all = el("section", { class: `panel ${className}` }, el("h3", {}, title));
    paged(all, causes, 15, (cause) => {
      const list = el("div", { class: "cases" });
      const listCases = (search = "") => {
        const found = cause.cases.filter((name) => name.toLowerCase().includes(search));
        fill(list);
        paged(list, found, 20, (name) => button(name, () => openCase(name, list), { "aria-pressed": "false" }));
      };
      listCases();
      const one = card([el("strong", {}, counted(cause.cases.length, "case")), ` ${cause.heading.replace(/^./, (first) => first.toLowerCase())}`,
        cause.detail && el("span", { class: "aside" }, clipped(sentence(cause.detail), 200))],
      [cause.cases.length > 20 && searchField("Find a case", listCases), list], () => openCase(cause.cases[0], list));
      one.open = cause === replay.causes[0] && cause.verdict === "violated";
      return one;
    });
    return causes.length > 0 && all;
  };
  const causesOf = (/** @type {Verdict} */ verdict) => replay.causes.filter((cause) => cause.verdict === verdict);

  const deviations = replay.deviations.length > 0 && el("section", { class: "panel deviations" }, el("h3", {}, "Deviations"),
    tableOf(["Activity", "How", "Times", "First in"], replay.deviations, (deviation) => {
      const point = () => picture.show({}, picture.drawing.transition(deviation), `“${deviation.name}”`);
      return el("tr", {}, el("td", {}, button(deviation.name, point, { class: "link" })),
        el("td", {}, deviationWords[deviation.kind], deviation.variable && [" of ", code(deviation.variable)]), el("td", { class: "number" }, digits(deviation.count)),
        el("td", { class: "cases" }, button(deviation.first, () => openCase(deviation.first, /** @type {Element} */ (root.querySelector(".deviations table"))), { "aria-pressed": "false" })));
    }, 15));

  const root = el("div", {}, replayBanner(replay), figuresOf(replay), notesOf(replay.notes), beside(picture, [
    section(replay.property === "E F final" ? "Doomed cases" : "Violated cases", "problems", causesOf("violated")),
    deviations,
    section("Cases with no verdict", "warnings", causesOf("unknown")),
  ]));
  return root;
}
