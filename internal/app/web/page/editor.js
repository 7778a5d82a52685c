// The editors of models, formulas and rule books, on CodeMirror.
import { excerptParts } from "./banner.js";
import { byId, rightToLeftName } from "./dom.js";
import {
  Decoration, Direction, EditorState, EditorView, history, historyKeymap, keymap, lineNumbers, MatchDecorator, placeholder,
  search, searchKeymap, standardKeymap, StateEffect, StateField, undoDepth, ViewPlugin,
} from "./third_party/codemirror.js";

/** @typedef {import("./third_party/codemirror.js").DecorationSet} DecorationSet */

/**
 * Decorates what a pattern finds on the screen.
 * @param {RegExp} regexp
 * @param {Decoration | ((match: RegExpExecArray) => Decoration)} decoration
 */
function decorating(regexp, decoration) {
  const matcher = new MatchDecorator({ regexp: new RegExp(regexp), decoration });
  return ViewPlugin.define((view) => ({
    found: matcher.createDeco(view),
    /** @param {import("./third_party/codemirror.js").ViewUpdate} update */
    update(update) {
      this.found = matcher.updateDeco(update, this.found);
    },
  }), {
    decorations: (plugin) => plugin.found,
    provide: (plugin) => EditorView.bidiIsolatedRanges.of((view) => view.plugin(plugin)?.found ?? Decoration.none),
  });
}

const isolatedNames = decorating(rightToLeftName, Decoration.mark({ tagName: "bdi", bidiIsolate: Direction.RTL }));

const tokenMarks = ["comment", "keyword", "string"].map((kind) => Decoration.mark({ class: `token-${kind}` }));
const colours = decorating(/(<!--.*?-->|^\s*(?:#|--|\/\/).*)|(<\/?[\w:.-]+|"[\w-]+"(?=:)|^[^:"]+(?=:=))|("(?:[^"\\]|\\.)*")/g,
  (match) => tokenMarks[match.slice(1).findIndex(Boolean)]);

/** @type {ReturnType<typeof StateEffect.define<DecorationSet>>} */
const setMarks = StateEffect.define();

/** The marks on a fault or a line. An edit clears them. */
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {((text: string) => string)[]} the ways in which a file may spell a guard */
const spellings = [
  (text) => text,
  (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
  (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
  (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  (text) => JSON.stringify(text).slice(1, -1),
];

/**
 * Finds the part of text that a fault marks. The text starts with the fault's line.
 * @param {string} text
 * @param {Fault} fault
 * @param {boolean} exact the fault's column counts in this text, and not in a guard within it
 * @returns {[number, number] | undefined}
 */
function locate(text, fault, exact) {
  const [before, wrong, after] = excerptParts(fault);
  if (exact && fault.column) {
    const from = [...text.slice(0, 2 * fault.column)].slice(0, fault.column - 1).join("").length;
    return [from, from + wrong.length];
  }
  for (const [start, end] of [[before, after], ["", ""]]) {
    for (const spelt of spellings) {
      const at = wrong || start ? text.indexOf(spelt(start + wrong + end)) : -1;
      if (at >= 0) return [at + spelt(start).length, at + spelt(start + wrong).length];
    }
  }
  return undefined;
}

/**
 * @typedef {object} Hooks
 * @property {() => void} onChange
 * @property {() => void} onSubmit
 * @property {(text: string) => void} [onReplace] takes the place of an edit that leaves nothing of a text
 * @property {() => void} [onUndoAll] is called for an undo when there is no edit to undo
 */

export class Editor {
  #view;
  #extensions;

  /**
   * @param {string} id of an element, which has the editor's label and placeholder as data
   * @param {Hooks} hooks
   */
  constructor(id, { onChange, onSubmit, onReplace, onUndoAll }) {
    const parent = byId(id, HTMLElement);
    const { label = "", hint = "" } = parent.dataset;
    const isFile = parent.classList.contains("file");
    const submit = () => (onSubmit(), true);
    /** @type {(view: EditorView) => boolean} */
    const undoAll = (view) => undoDepth(view.state) === 0 && onUndoAll !== undefined && (onUndoAll(), true);
    this.#extensions = [
      history(), marks, isolatedNames, placeholder(hint), EditorView.lineWrapping,
      EditorView.cspNonce.of(document.querySelector("script")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }), // the page opens it
      isFile ? [lineNumbers(), colours, search({ top: true }), keymap.of(searchKeymap)] : keymap.of([{ key: "Enter", run: submit }]),
      keymap.of([{ key: "Mod-Enter", run: submit }, { key: "Mod-z", run: undoAll }, ...standardKeymap, ...historyKeymap]),
    ];
    this.#view = new EditorView({
      parent, state: this.stateOf(""),
      dispatchTransactions(changes, view) {
        const [change] = changes;
        const old = change.startState.doc.length;
        let replacesAll = false;
        change.changes.iterChangedRanges((from, to) => (replacesAll ||= from === 0 && to === old && old > 20));
        if (onReplace && replacesAll && (change.isUserEvent("input") || change.isUserEvent("delete"))) return onReplace(change.newDoc.toString());
        view.update(changes);
        if (changes.some((one) => one.docChanged)) onChange();
      },
    });
  }

  /** @param {string} doc */
  stateOf(doc) {
    return EditorState.create({ doc, extensions: this.#extensions });
  }

  /** The text with its history of edits. */
  get state() {
    return this.#view.state;
  }

  set state(state) {
    this.#view.setState(state);
    this.#view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head) });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Setting the text is an edit, which can be undone. */
  set text(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  moveToEnd() {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } });
  }

  clearMarks() {
    this.#view.dispatch({ effects: setMarks.of(Decoration.none) });
  }

  /**
   * Marks a fault, or just its line. It selects nothing, so that the next key changes one character.
   * @param {Fault} fault
   * @param {{exact?: boolean, move?: boolean, focus?: boolean}} how move brings the cursor there
   */
  point(fault, { exact = !fault.label, move = true, focus = false }) {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(fault.line || 1, doc.lines));
    const span = locate(doc.sliceString(line.from, line.to + 5000), fault, exact)?.map((offset) => Math.min(line.from + offset, doc.length));
    const anchor = span?.[1] ?? line.to - line.text.trimStart().length;
    const tone = Decoration.line({ class: fault.message ? "faulty-line" : "chosen-line" });
    const decorations = [tone.range(doc.lineAt(anchor).from), ...(span && span[0] < span[1] ? [Decoration.mark({ class: "wrong" }).range(span[0], span[1])] : [])];
    const effects = [setMarks.of(Decoration.set(decorations, true)), ...(move ? [EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 60 })] : [])];
    this.#view.dispatch({ effects, selection: move ? { anchor } : undefined });
    if (focus) this.#view.focus();
  }
}
