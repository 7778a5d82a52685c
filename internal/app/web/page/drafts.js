// The user's work, kept in the browser. A draft is a model with all that was entered beside it.
import { del, set, update, values } from "./third_party/idb-keyval.js";

const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

/**
 * @param {Partial<Draft>} parts
 * @returns {Draft}
 */
export const newDraft = (parts) => ({
  name: "model", task: "check", format: "model", lineEnd: "\n", suggestions: [], others: [], options: {}, ...parts,
  texts: { model: "", property: "", formula: "", judged: "", rules: "", ...parts.texts }, id: newId(), example: undefined, changed: 0,
});

/**
 * An example is stored only once it is changed, and then under an id of its own.
 * @param {Example} example
 * @returns {Draft}
 */
export function draftOf({ name, title, kind, model, properties, log, rules = "", options = {} }) {
  const task = kind === "monitor" ? "rules" : kind;
  const texts = { model, rules, property: "", judged: "", formula: task === "hyper" ? properties[0] : "" };
  const bytes = new Blob([log?.text ?? ""]);
  const draft = newDraft({ name, task, texts, options, given: texts, suggestions: task === "check" ? properties : [], log: log && { name: log.name, size: bytes.size, bytes, given: true } });
  return { ...draft, id: task === "check" ? name : `${task}/${name}`, example: title };
}

export class Drafts {
  /** @type {Map<string, Draft>} the user's own */
  all = new Map();
  /** @type {Set<Draft>} */
  #unsaved = new Set();
  #saving = false;
  /** The browser refused to store a draft, so it lasts only as long as the tab. */
  failed = false;
  #onSaved;

  /** @param {() => void} onSaved is called when all is stored, or storing has failed */
  constructor(onSaved) {
    this.#onSaved = onSaved;
    addEventListener("beforeunload", (event) => (this.#saving || this.failed) && event.preventDefault());
  }

  async load() {
    try {
      for (const draft of await values()) this.all.set(draft.id, draft);
    } catch {
      // The first attempt to save tells the user.
    }
  }

  get latestFirst() {
    return [...this.all.values()].sort((a, b) => b.changed - a.changed);
  }

  get saved() {
    return !this.#saving && !this.failed;
  }

  /** @param {Draft} draft */
  keep(draft) {
    if (draft.example) Object.assign(draft, { id: newId(), example: undefined });
    this.all.set(draft.id, draft);
    this.#unsaved.add(draft);
    if (!this.#saving) this.#saveAll();
  }

  async #saveAll() {
    this.#saving = true;
    try {
      for (const draft of this.#unsaved) {
        this.#unsaved.delete(draft);
        await this.#save(draft);
      }
      this.failed = false;
    } catch {
      this.failed = true;
    }
    this.#saving = false;
    this.#onSaved();
  }

  /**
   * If another tab has changed the same draft meanwhile, its version is kept too.
   * @param {Draft} draft
   */
  async #save(draft) {
    const known = draft.changed;
    const changed = Math.max(Date.now(), known + 1);
    /** @type {Draft | undefined} */
    let theirs;
    await update(draft.id, (/** @type {Draft | undefined} */ stored) => {
      theirs = stored && stored.changed !== known ? { ...stored, id: newId() } : undefined;
      return { ...draft, changed };
    });
    draft.changed = changed;
    if (!theirs) return;
    this.all.set(theirs.id, theirs);
    await set(theirs.id, theirs);
  }

  /** @param {Draft} draft */
  async forget(draft) {
    this.all.delete(draft.id);
    this.#unsaved.delete(draft);
    await del(draft.id).catch(() => {});
  }
}
