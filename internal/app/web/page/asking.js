// Putting the form's question to the server, and showing where a fault lies.
import { Refusal } from "./client.js";
import { button, byId } from "./dom.js";
import { recognise } from "./files.js";
import { modeOf } from "./form.js";
import { optionsInForce } from "./options.js";
import { output } from "./output.js";
import { modes, preview, repairedName } from "./tasks.js";
import { previewOf } from "./view.js";

/** @typedef {import("./form.js").Form} Form */

/**
 * Finds out what the model is. A system that only a hyperproperty can be asked of turns the form to that task.
 * @param {Form} form
 * @param {Work} work
 */
async function identify(form, { signal }) {
  const { draft } = form;
  const { kind } = await recognise("", new Blob([draft.texts.model.slice(0, 32_000)]));
  signal.throwIfAborted();
  const was = draft.format;
  draft.format = kind === "bpmn" || kind === "dmn" || kind === "system" ? kind : "model";
  if (modeOf(draft) !== "monitor" && draft.format === "system") draft.task = "hyper";
  else if ((modeOf(draft) !== "monitor" && draft.format === "dmn") || (draft.task === "hyper" && was === "system")) draft.task = "check";
  form.refresh();
}

/**
 * @param {Form} form
 * @param {Fault} fault
 * @param {"focus" | "move" | "mark"} urgency how far to take the user to it
 */
function showFault(form, fault, urgency) {
  const { editors, draft } = form;
  const question = draft.task === "replay" ? editors.judged : editors.property;
  const field = fault.file === draft.name ? undefined : { property: question, formula: editors.formula, rules: editors.rules }[fault.file ?? ""];
  const editor = field ?? (fault.file === draft.name && fault.line ? editors.model : undefined);
  const shown = field && field !== editors.rules ? { ...fault, file: undefined, message: fault.message.replace(`${draft.name}: `, "") } : fault;
  const view = output.showFault(fault.file === "request" ? { ...fault, file: undefined } : shown);
  const exact = field !== undefined || !fault.label;
  if (fault.message.includes("” under Options")) byId("options", HTMLDetailsElement).open = true;
  if (urgency === "focus") view.scrollIntoView({ block: "nearest" });
  editor?.point(fault, { exact, move: urgency !== "mark", focus: urgency === "focus" });
  if (editor && shown.file) view.append(button(`Go to line ${fault.line}`, () => editor.point(fault, { exact, focus: true })));
}

/**
 * Returns what the question lacks, if anything.
 * @param {Draft} draft
 */
function lackOf(draft) {
  const { task, texts, log } = draft;
  if (modeOf(draft) !== "monitor" && !texts.model.trim()) return "There is no model yet: paste one, open a file, or choose an example.";
  if (task === "hyper" && !texts.formula.trim()) return 'This takes a hyperproperty. Write one, such as forall A. forall B. G {"x"_A = "x"_B}, or open a .hq file.';
  if (task === "rules" && !texts.rules.trim()) return "There is no rule yet: write one, or open a rule book.";
  return task === "replay" && !log ? "There is no log yet: open one, or drop it on the page." : undefined;
}

/**
 * Draws the model, and marks a fault in it without taking the cursor from a user who is typing.
 * @param {Form} form
 */
export function drawModel(form, typing = false) {
  return output.attempt("Reading…", async (work) => {
    await identify(form, work);
    const { draft } = form;
    if (!draft.texts.model.trim() || draft.format === "system") return output.show();
    if (draft.format === "dmn") return draft.task === "check" ? answerQuestion(form, work, () => {}) : output.show();
    const onRead = (/** @type {Info} */ { properties }) => {
      draft.suggestions = [...new Set([...draft.suggestions, ...properties])];
      form.refresh();
    };
    output.show(await preview({ draft, options: optionsInForce(), work, onRead }));
  }, (fault) => {
    output.show();
    showFault(form, fault, typing ? "mark" : "move");
  });
}

/**
 * @param {Form} form
 * @param {Work} work
 * @param {(info: Info) => void} onRead
 */
async function answerQuestion(form, work, onRead) {
  const lack = lackOf(form.draft);
  if (lack) throw new Refusal({ message: lack });
  const actions = {
    goToLine: (/** @type {number} */ line) => form.editors.model.point({ line, message: "" }, { focus: true }),
    repair() {
      form.change("task", { task: "repair" });
      ask(form);
    },
    askForDiagram() {
      byId("diagram", HTMLInputElement).click();
      ask(form);
    },
    /** @param {string} text */
    apply(text) {
      form.branch({ name: repairedName(asked.name), task: "check", given: undefined, texts: { ...form.draft.texts, model: text, property: "" } });
      ask(form);
    },
  };
  const asked = { ...form.draft };
  const { view, answer } = await modes[modeOf(asked)]({ draft: asked, options: optionsInForce(), work, onRead, actions });
  work.signal.throwIfAborted();
  output.show(view, answer);
}

/** @param {Form} form */
export function ask(form) {
  /** @type {Info | undefined} */
  let read;
  for (const editor of Object.values(form.editors)) editor.clearMarks();
  return output.attempt("Working…", async (work) => {
    const started = performance.now();
    await identify(form, work);
    await answerQuestion(form, work, (info) => (read = info));
    output.reveal();
    return `Done in ${((performance.now() - started) / 1000).toFixed(2)} s.`;
  }, (fault) => {
    output.show(read && previewOf(read));
    showFault(form, fault, "focus");
  });
}
