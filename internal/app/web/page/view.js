// A result as the page and the saved report both show it: the verdict, then the picture beside the details.
import { banner, notesOf, verdictWords } from "./banner.js";
import { decisionView } from "./decision.js";
import { accordion, code, counted, el, inQuotes, paged } from "./dom.js";
import { MapDiagram, MapTable } from "./map.js";
import { Picture } from "./picture.js";
import { capitalised, explain, labelOf, tally, titleOf } from "./problems.js";
import { Stepper } from "./run.js";

/** @type {Map<string, [adjective: string, meaning: string]>} the questions that have names, and what it means that one holds */
const namedQuestions = new Map([
  ["sound", ["sound", "can always finish, leaves no token behind, and has no dead step"]],
  ["safe", ["safe", "never has two tokens on a place"]],
  ["relaxed-sound", ["relaxed sound", "has every transition on some run that finishes"]],
  ["relaxed-lazy-sound", ["relaxed lazy sound", "has every transition on some run that finishes, perhaps with tokens left behind"]],
]);

/**
 * The word “safe” yields to a variable, place or state of that name.
 * @param {Result} result
 */
function namedQuestionOf({ property, table, variables, places }) {
  if (table) return ["sound", "has no gap, overlap or dead rule"];
  const mayBeFormula = property === "safe" && (!places || [...variables, ...places].some((named) => Object.values(named).includes(property)));
  return mayBeFormula ? undefined : namedQuestions.get(property);
}

/**
 * Returns the verdict in words, and what it is about.
 * @param {Result} result
 * @returns {[string, import("./dom.js").Child[]]}
 */
export function headlineOf(result) {
  const { verdict, property, rule, problems, warnings = [] } = result;
  const model = result.part ? `${result.model}, ${result.part}` : result.model;
  if (rule) return [verdictWords[verdict], [`${inQuotes([rule])} in ${model}`, property !== rule && ": ", property !== rule && code(property)]];
  const [adjective, meaning] = namedQuestionOf(result) ?? [];
  if (!adjective) return [verdictWords[verdict], [code(property), ` in ${model}`, problems.length > 0 && `: ${tally(result)}`]];
  if (verdict === "unknown" && problems.length === 0) return ["Unknown", [`whether ${model} is ${adjective}`]];
  const words = { holds: capitalised(adjective), violated: `Not ${adjective}`, unknown: "Unknown" }[verdict];
  const finding = problems.length > 0 ? ` has ${tally(result)}` : verdict === "holds" && (warnings.length > 0 ? " has no problem" : ` ${meaning}`);
  return [words, [model, finding, warnings.length > 0 && ` (${counted(warnings.length, "warning")})`]];
}

/**
 * A model that has not been checked yet.
 * @param {Info} info
 */
export const previewOf = (info) => el("div", { class: "preview" }, new Picture(info).element, notesOf(info.notes));

/**
 * @param {Picture} picture
 * @param {import("./dom.js").Child[]} details
 */
export const beside = (picture, details) => el("div", { class: "beside" }, picture.element, details.some(Boolean) && el("div", { class: "details" }, details));

/**
 * @param {Result} result
 * @param {Info | null} info null if there is nothing to draw, or reading the model ran into a limit
 * @param {(line: number) => void} [goToLine] if there is an editor
 */
export function resultView(result, info, goToLine) {
  const body = result.table ? decisionView(result, result.table, goToLine) : info ? modelView(result, info, goToLine) : undefined;
  return el("div", {}, banner(result, ...headlineOf(result)), notesOf(result.notes), body);
}

/**
 * @param {Result} result
 * @param {Info} info
 * @param {(line: number) => void} [goToLine]
 */
function modelView(result, info, goToLine) {
  const { problems, warnings = [] } = result;
  /** @type {(drawing: Drawing, all: Problem[], sign: string, tone: Label["tone"]) => Label[]} */
  const labels = (drawing, all, sign, tone) => all.flatMap((problem) => drawing.culprits(problem).map((id) => ({ id, text: `${sign} ${labelOf(problem)}`, tone })));
  const picture = new Picture(info, result, (drawing) => [...labels(drawing, problems, "✗", "violated"), ...labels(drawing, warnings, "!", "unknown")]);

  /** @type {Stepper | undefined} the one whose step the picture shows */
  let active;
  /** @param {Stepper} [stepper] */
  const activate = (stepper) => {
    if (active !== stepper) active?.leave();
    active = stepper;
  };
  /** @param {Partial<State>} state */
  const choose = (state) => {
    activate();
    if (map instanceof MapTable) map.follow(state);
    picture.show(state, [], "Chosen");
  };
  const hasMap = picture.drawing.namesStates || result.property !== "sound";
  const map = !hasMap ? undefined : result.map ? new MapTable(result, choose) : result.diagram && new MapDiagram(result, choose);
  map?.follow(info.initial, info.values);
  /** @type {(run: Step[], cycle?: Step[]) => Stepper} */
  const stepperOf = (run, cycle = []) => new Stepper(run, cycle, result.variables, picture, (step, stepper) => {
    activate(stepper);
    map?.follow(step, step.values);
  });

  const card = accordion();
  /** @param {Problem} problem */
  const cardOf = (problem) => {
    const stepper = problem.run && stepperOf(problem.run, problem.cycle);
    const one = card(titleOf(problem), [...explain(problem, goToLine), stepper && el("h4", {}, "How to get there"), stepper?.element], () => {
      const culprits = picture.drawing.culprits(problem);
      if (stepper) return stepper.go((problem.run?.length ?? 0) - 1, culprits);
      activate();
      picture.show(problem, culprits, problem.kind === "dead-transition" ? `“${problem.name}” never happens` : "Where it happens");
    });
    one.open = problem === (problems[0] ?? warnings[0]);
    return one;
  };
  /** @type {(title: string, all: Problem[]) => Element | false} */
  const section = (title, all) => {
    const list = el("section", { class: `panel ${title.toLowerCase()}` }, el("h3", {}, title));
    paged(list, all, 20, cardOf);
    return all.length > 0 && list;
  };

  const run = result.run && stepperOf(result.run);
  run?.go(0);
  return beside(picture, [
    section("Problems", problems),
    section("Warnings", warnings),
    run && el("section", { class: "panel" }, el("h3", {}, result.verdict === "violated" ? "Counterexample" : "Witness"), run.element),
    map?.element,
  ]);
}
