// The upper half of the page, which shows the current draft and writes every change back to it.
import { button, byId, code, digits, el, fill } from "./dom.js";
import { newDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { optionValues, setOptions, summariseOptions } from "./options.js";
import { needsTidying } from "./tidy.js";

const form = byId("form", HTMLFormElement);
const nameField = byId("name", HTMLInputElement);
const taskField = /** @type {RadioNodeList} */ (form.elements.namedItem("task"));

/** @type {Record<string, string>} */
const verbs = { check: "Check", hyper: "Check", replay: "Replay", monitor: "Judge the log", rules: "Judge the model", repair: "Propose repairs" };

/** What may be asked of any net, with what it means. */
export const commonQuestions = new Map([
  ["sound", "Can it always finish, with no token left behind, and can every step happen?"],
  ["safe", "Does no place ever hold two tokens?"],
  ["relaxed-sound", "Is every transition on some run that finishes?"],
  ["A G E F final", "Wherever it gets, can it still finish?"],
]);

/**
 * Rules are judged on the log if there is one, else on the model.
 * @param {Draft} draft
 */
export const modeOf = ({ task, log }) => (task === "rules" && log ? "monitor" : task);

/** @param {number} bytes */
const sizeOf = (bytes) => (bytes < 1e6 ? `${digits(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export class Form {
  /** @type {Draft} */
  draft;
  /** @type {Record<keyof Texts, Editor>} */
  editors;
  /** @type {WeakMap<Draft, Editor["state"][]>} so that undo still works on a draft that was left */
  #histories = new WeakMap();
  #hooks;

  /**
   * @param {Draft} draft
   * @param {{onChange: (what: string) => void, onSubmit: () => void, onReplace: (text: string) => void, onUndoAll: () => void,
   *   onBranch: (draft: Draft) => void}} hooks
   */
  constructor(draft, hooks) {
    const { onSubmit, onReplace, onUndoAll } = hooks;
    this.draft = draft;
    this.#hooks = hooks;
    /** @type {(key: keyof Texts, more?: object) => Editor} */
    const editor = (key, more) => new Editor(key, { onSubmit, onChange: () => this.change(key, { texts: { ...this.draft.texts, [key]: this.editors[key].text } }), ...more });
    this.editors = { model: editor("model", { onReplace, onUndoAll }), property: editor("property"), formula: editor("formula"), judged: editor("judged"), rules: editor("rules") };
    form.addEventListener("input", ({ target }) => {
      if (target === nameField) this.change("name", { name: nameField.value.trim() || "model" });
      else if (target instanceof HTMLInputElement && target.name === "task") this.change("task", { task: /** @type {Task} */ (taskField.value) });
      else if (target instanceof Element && target.matches("[name]:not(.cm-editor *)")) this.change("options", { options: optionValues() });
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
  }

  /**
   * @param {string} what
   * @param {Partial<Draft>} parts
   */
  change(what, parts) {
    Object.assign(this.draft, parts);
    this.refresh();
    this.#hooks.onChange(what);
  }

  /**
   * Goes on in a copy of the draft, with some parts changed. The draft itself is kept as it is.
   * @param {Partial<Draft>} parts
   */
  branch(parts) {
    this.#hooks.onBranch(newDraft({ ...this.draft, ...parts }));
  }

  /** @param {Draft} draft */
  show(draft) {
    const editors = Object.entries(this.editors);
    this.#histories.set(this.draft, editors.map(([, editor]) => editor.state));
    const states = draft === this.draft ? undefined : this.#histories.get(draft);
    this.draft = draft;
    editors.forEach(([key, editor], i) => (editor.state = states?.[i] ?? editor.stateOf(draft.texts[/** @type {keyof Texts} */ (key)])));
    nameField.value = draft.name;
    setOptions(draft.options);
    this.refresh();
  }

  /** Shows the parts of the form that suit the draft. */
  refresh() {
    const { task, format, log, others, texts } = this.draft;
    const mode = modeOf(this.draft);
    taskField.value = task;
    for (const part of form.querySelectorAll("[data-for], [data-format]")) {
      if (part instanceof HTMLElement) part.hidden = !(part.dataset.for ?? mode).split(" ").includes(mode) || !(part.dataset.format ?? format).split(" ").includes(format);
    }
    byId("check", HTMLElement).textContent = verbs[mode];
    byId("tidy", HTMLElement).hidden = !needsTidying(texts.model);
    /** @type {(name: string, detail: string, remove: () => void) => Element} */
    const chip = (name, detail, remove) => el("span", { class: "chip" }, code(name), detail, button("×", remove, { "aria-label": `Remove ${name}`, "title": "Remove" }));
    fill(byId("log", HTMLElement), log ? chip(log.name, ` ${sizeOf(log.size)}`, () => this.change("log", { log: undefined })) : el("span", { class: "aside" }, "Drop one here: XES, CSV or JSON Lines"));
    fill(byId("others", HTMLElement), others.map((other) => chip(other.name, "", () => this.change("others", { others: others.filter((one) => one !== other) }))));
    summariseOptions();
    this.#suggest();
  }

  #suggest() {
    const isNet = this.draft.format === "model" && this.draft.texts.model.trimStart().startsWith("<");
    const all = new Set(["sound", ...(isNet ? ["safe", "relaxed-sound"] : []), "A G E F final", ...this.draft.suggestions]);
    const list = byId("suggestions", HTMLElement);
    if (list.textContent === [...all].join("")) return;
    fill(list, [...all].map((text) => button(text, () => {
      this.editors.property.text = text === "sound" ? "" : text;
      this.#hooks.onSubmit();
    }, { title: commonQuestions.get(text) ?? text })));
  }
}
