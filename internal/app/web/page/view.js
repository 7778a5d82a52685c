// A result as the page and the saved report both show it: the verdict, then the picture beside the details.
import { code, el, fill, paged, stamp } from "./dom.js";
import { MapTable } from "./map.js";
import { Picture } from "./picture.js";
import { explain, flagWords, nodesOf, tally, titleOf } from "./problems.js";
import { Stepper } from "./run.js";

/** @param {string[]} [notes] */
export const notesOf = (notes = []) => notes.length > 0 && el("ul", { class: "notes" }, notes.map((note) => el("li", {}, el("strong", {}, "Note: "), note)));

/**
 * @param {Answer} answer
 * @param {string} words
 * @param {import("./dom.js").Child[]} subject
 */
export const banner = ({ verdict, reason }, words, subject) =>
  el("header", { class: `verdict ${verdict}` },
    el("h2", { tabindex: "-1" }, stamp(verdict, words), " ", el("span", { class: "subject" }, subject)),
    reason && el("p", {}, `Reason: ${reason}`));

export const verdictWords = { holds: "Holds", violated: "Violated", unknown: "Unknown" };

/** @param {Result} result */
function verdictOf(result) {
  if (result.property !== "sound") {
    return banner(result, verdictWords[result.verdict], [code(result.property), ` in ${result.model}`, result.runs === "final" && ", on runs that end in a final state"]);
  }
  const words = { holds: "Sound", violated: "Not sound", unknown: "Soundness unknown" }[result.verdict];
  const sound = result.verdict === "holds" && " can always finish, finishes cleanly, and has no dead transition";
  return banner(result, words, [result.model, result.problems.length > 0 ? ` has ${tally(result)}` : sound]);
}

/** @param {Fault} fault */
export function faultView({ file, line, message, label, excerpt, marker }) {
  const lead = label ? `${label}: ` : "";
  return el("div", { class: "failure", role: "alert" },
    el("p", {}, el("strong", {}, "✗ ", file && (line ? `${file}, line ${line}: ` : `${file}: `)), message),
    excerpt && el("pre", {}, `${lead}${excerpt}\n${" ".repeat(lead.length)}${marker}`));
}

/**
 * A model that has not been checked yet.
 * @param {Info} info
 */
export const previewOf = (info) => el("div", { class: "preview" }, new Picture(info).element, notesOf(info.notes));

/**
 * @param {Result} result
 * @param {Info | null} info null if reading the model ran into a limit
 * @param {(line: number) => void} [goToLine] if there is an editor
 */
export function resultView(result, info, goToLine) {
  if (!info) return el("div", {}, verdictOf(result), notesOf(result.notes));
  const picture = new Picture(info);
  /** @type {Stepper | undefined} the one whose step the picture shows */
  let active;
  /** @param {Stepper} [stepper] */
  const activate = (stepper) => {
    if (active !== stepper) active?.leave();
    active = stepper;
  };
  const map = result.map && new MapTable(result, info.values, (entry) => {
    activate();
    map?.highlight(entry.state);
    picture.show(entry, [], "Chosen");
  });
  /** @type {(run: Step[], cycle?: Step[]) => Stepper} */
  const stepperOf = (run, cycle = []) => new Stepper(run, cycle, result.variables, picture, (step, stepper) => {
    activate(stepper);
    map?.highlight(step.state);
    map?.tryValues(step.values);
  });

  const problems = el("section", { class: "problems" }, el("h3", {}, "Problems"));
  for (const kind of new Set(result.problems.map((problem) => problem.kind))) {
    picture.flag(result.problems.filter((problem) => problem.kind === kind).flatMap((problem) => nodesOf(problem, picture)), flagWords[kind]);
  }
  const first = paged(problems, result.problems, 20, (problem) => {
    const stepper = problem.run && stepperOf(problem.run, problem.cycle);
    const card = el("details", { name: "problem" }, el("summary", {}, titleOf(problem)), explain(problem, goToLine),
      stepper && [el("h4", {}, "How to get there"), stepper.element]);
    card.addEventListener("toggle", () => {
      if (!card.open) return;
      if (stepper) return stepper.go((problem.run?.length ?? 0) - 1);
      activate();
      picture.show(problem, nodesOf(problem, picture), `“${problem.name}” never fires`);
    });
    return card;
  });
  first?.setAttribute("open", "");

  const run = result.run && stepperOf(result.run);
  run?.go(0);
  const details = el("div", { class: "details" });
  fill(details,
    first && problems,
    run && el("section", {}, el("h3", {}, result.verdict === "violated" ? "Counterexample" : "Witness"), run.element),
    map?.element);
  return el("div", {}, verdictOf(result), notesOf(result.notes), el("div", { class: "beside" }, picture.element, details.hasChildNodes() && details));
}
