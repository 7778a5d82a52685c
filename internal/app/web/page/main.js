// The start of the page that ada serve shows: the menu of drafts and examples, the browser's history, and the buttons.
import { ask, drawModel } from "./asking.js";
import { call } from "./client.js";
import { button, byId, el, fill } from "./dom.js";
import { draftOf, Drafts, newDraft } from "./drafts.js";
import { download } from "./files.js";
import { commonQuestions, Form } from "./form.js";
import { place, readFile, successorOf } from "./opening.js";
import { output } from "./output.js";
import { unfoldForPrint } from "./print.js";
import { tidy } from "./tidy.js";

const menu = byId("example", HTMLSelectElement);
const upload = byId("upload", HTMLInputElement);
const notice = byId("notice", HTMLElement);

/** @type {Example[]} */
let examples = [];
/** @type {Draft | undefined} the one that was shown before the current one */
let previous;
/** @type {WeakMap<Draft, Draft>} for a draft that began with a file, a paste or a repair, the one to which an undo leads back */
const replaced = new WeakMap();
let redraw = 0;
/** @type {Recognition["kind"] | undefined} what the file that is being chosen is meant as */
let wantedKind;

const drafts = new Drafts(showMenu);
const form = new Form(newDraft({}), { onChange, onSubmit, onReplace, onUndoAll, onBranch: start });

function showMenu() {
  const { draft } = form;
  const when = (/** @type {Draft} */ { changed }) => new Date(changed || Date.now()).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const own = byId("own", HTMLOptGroupElement);
  fill(own, drafts.latestFirst.map((one) => el("option", { value: one.id }, `${one.name}${one.given ? ", changed" : ""} · ${when(one)}`)));
  own.hidden = drafts.all.size === 0;
  menu.value = draft.example || drafts.all.has(draft.id) ? draft.id : "";
  byId("forget", HTMLElement).hidden = !drafts.all.has(draft.id);
  byId("kept", HTMLElement).textContent = drafts.failed ? "This browser can't keep your work: download it." : drafts.saved && drafts.all.has(draft.id) ? "Kept in this browser." : "";
  document.title = `${draft.name} · ada`;
}

/** @param {string} what */
function onChange(what) {
  const { draft } = form;
  const typed = what === "property" && !["", ...commonQuestions.keys(), ...draft.suggestions].includes(draft.texts.property);
  if (!draft.example || typed || (what !== "task" && what !== "property")) drafts.keep(draft);
  if (history.state !== draft.id) history.replaceState(draft.id, "");
  showMenu();
  output.outdate();
  if (what !== "model") return;
  clearTimeout(redraw);
  redraw = setTimeout(() => output.answer || !output.idle || drawModel(form, true), 700);
}

function onSubmit() {
  clearTimeout(redraw);
  ask(form);
}

/**
 * A text that is pasted or typed over the whole model is another model, and the old one is kept.
 * @param {string} text
 */
function onReplace(text) {
  start(successorOf(form.draft, "pasted model", text, true));
  if (text.length < 20) form.editors.model.moveToEnd();
  drawModel(form, true);
}

function onUndoAll() {
  const earlier = replaced.get(form.draft);
  if (earlier) open(earlier);
}

/** @param {Draft} draft */
function show(draft) {
  const left = form.draft;
  previous = left.texts.model ? left : previous;
  const wasOwn = previous && previous !== draft && drafts.all.has(previous.id);
  fill(notice, wasOwn && [`Your work on ${previous?.name} is kept in the menu. `, button("Bring it back", () => previous && open(previous), { class: "link" })]);
  if (!left.texts.model && !left.texts.rules && !left.texts.formula && !left.texts.property) drafts.forget(left);
  clearTimeout(redraw);
  output.stop();
  output.show();
  form.show(draft);
  showMenu();
}

/** @param {Draft} draft a new one */
function start(draft) {
  if (draft.texts.model) drafts.keep(draft);
  const earlier = form.draft.texts.model ? form.draft : replaced.get(form.draft);
  if (earlier) replaced.set(draft, earlier);
  history.pushState(draft.id, "");
  show(draft);
}

/** @param {Draft} draft */
function open(draft) {
  history.pushState(draft.id, "");
  show(draft);
  drawModel(form);
}

/** @param {unknown} id */
const draftCalled = (id) => drafts.all.get(String(id)) ?? examples.map(draftOf).find((example) => example.id === id);

/**
 * @param {File[]} files
 * @param {Recognition["kind"]} [kind]
 */
async function openFiles(files, kind) {
  let whole = /** @type {boolean | undefined} */ (undefined);
  await output.attempt("Reading…", async ({ signal }) => {
    const read = await Promise.all(files.map((file) => readFile(file, kind)));
    signal.throwIfAborted();
    whole = place(form, read, start);
  }, (fault) => output.showFault(fault).scrollIntoView({ block: "nearest" }));
  clearTimeout(redraw);
  if (whole) ask(form);
  else if (whole === false) drawModel(form);
}

/** @type {Record<string, () => void>} by the button's id */
const buttons = {
  "download": () => download(fileNameOf(form.draft), form.draft.texts.model, form.draft.lineEnd),
  "download-rules": () => download("rules.rules", form.draft.texts.rules),
  "save-result": () => download(form.draft.name.replace(/(\.\w+)?$/, "-result.json"), [output.answer].flat().map((one) => JSON.stringify(one) + "\n").join("")),
  "print": () => print(),
  "tidy": () => (form.editors.model.text = tidy(form.draft.texts.model)),
  "cancel"() {
    output.stop("Cancelled.");
    byId("check", HTMLElement).focus();
  },
  "forget"() {
    if (!confirm(`Remove ${form.draft.name} and all that was entered with it from this browser?`)) return;
    drafts.forget(form.draft);
    open(drafts.latestFirst[0] ?? draftOf(examples[0]));
  },
};
for (const [id, onClick] of Object.entries(buttons)) byId(id, HTMLButtonElement).addEventListener("click", onClick);

/** @param {Draft} draft */
function fileNameOf({ name, format, texts }) {
  const ending = { bpmn: "bpmn", dmn: "dmn", system: "txt", model: texts.model.trimStart().startsWith("<") ? "pnml" : "json" }[format];
  return /\.\w+$/.test(name) ? name : `${name}.${ending}`;
}

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => {
    wantedKind = /** @type {Recognition["kind"]} */ (opener.getAttribute("data-opens")) || undefined;
    upload.click();
  });
}
upload.addEventListener("change", () => {
  openFiles([...upload.files ?? []], wantedKind);
  wantedKind = undefined;
  upload.value = ""; // so that the same file can be opened again once it is mended
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}
menu.addEventListener("change", () => open(draftCalled(menu.value) ?? form.draft));
addEventListener("beforeprint", unfoldForPrint);
addEventListener("popstate", () => {
  show(draftCalled(history.state) ?? newDraft({}));
  drawModel(form);
});

await drafts.load();
await output.attempt("Loading…", async () => void (examples = await call("examples?all")), output.showFault);
for (const example of examples) byId(`${example.kind}-examples`, HTMLOptGroupElement).append(el("option", { value: draftOf(example).id }, example.title));
const first = draftCalled(history.state) ?? drafts.latestFirst[0] ?? (examples.length > 0 ? draftOf(examples[0]) : form.draft);
history.replaceState(first.id, "");
show(first);
drawModel(form);
