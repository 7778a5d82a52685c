// The start of the page that ada serve shows: the form, and what it asks of the server.
import { call, Refusal } from "./client.js";
import { button, byId, el, fill } from "./dom.js";
import { Editor, textOf } from "./editor.js";
import { tracesView } from "./traces.js";
import { faultView, previewOf, resultView } from "./view.js";

const editor = new Editor();
const form = byId("form", HTMLFormElement);
const examples = byId("example", HTMLSelectElement);
const upload = byId("upload", HTMLInputElement);
const kind = byId("kind", HTMLSelectElement);
const property = byId("property", HTMLTextAreaElement);
const cancel = byId("cancel", HTMLButtonElement);
const status = byId("status", HTMLElement);
const faults = byId("fault", HTMLElement);
const output = byId("result", HTMLElement);

let fileName = "model";
let running = new AbortController();
/** @type {Info | undefined} of the model, if the work under way has read it */
let drawn;
let editedSinceStart = false;

/**
 * Does one piece of work, in place of any that is under way.
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<string | void>} work returns what to say when it is done
 */
async function attempt(doing, work) {
  running.abort();
  const { signal } = (running = new AbortController());
  const started = performance.now();
  const clock = setInterval(() => signal.aborted || (status.textContent = `${doing} ${Math.round((performance.now() - started) / 1000)} s`), 1000);
  drawn = undefined;
  editedSinceStart = false;
  fill(faults);
  property.removeAttribute("aria-invalid");
  output.classList.add("stale");
  status.textContent = doing;
  cancel.disabled = false;
  try {
    const said = await work(signal);
    signal.throwIfAborted();
    status.textContent = said ?? "";
    output.classList.remove("stale");
    if (editedSinceStart) markStale();
  } catch (error) {
    if (!signal.aborted) showFault(error instanceof Refusal ? error.fault : { file: fileName, message: error instanceof Error ? error.message : String(error) });
  } finally {
    clearInterval(clock);
    if (!signal.aborted) cancel.disabled = true;
  }
}

function markStale() {
  if (!output.querySelector(".verdict")) return;
  output.classList.add("stale");
  status.textContent = "The result below is from before your change.";
}

/** @param {Fault} fault */
function showFault(fault) {
  const { file, line, column, marker } = fault;
  const inProperty = column && file !== fileName;
  const view = faultView(inProperty ? { ...fault, file: undefined, message: fault.message.replace(`${fileName}: `, "") } : fault);
  fill(output, drawn && previewOf(drawn));
  output.classList.remove("stale");
  fill(faults, view);
  status.textContent = "";
  if (fault.message.includes("” under Options")) byId("options", HTMLDetailsElement).open = true;
  if (line && file === fileName) {
    view.append(button(`Go to line ${line}`, () => editor.point(line)));
    editor.point(line);
  } else if (inProperty) {
    const before = property.value.split("\n").slice(0, (line ?? 1) - 1).reduce((length, text) => length + text.length + 1, 0);
    const from = before + [...property.value.slice(before)].slice(0, column - 1).join("").length;
    property.setAttribute("aria-invalid", "true");
    property.focus();
    if (line || !property.value.includes("\n")) property.setSelectionRange(from, from + (marker?.trim().length ?? 0));
  }
  view.scrollIntoView({ block: "nearest" });
}

function modelRequest() {
  const [init, final] = ["init", "final"].map((id) => byId(id, HTMLInputElement).value);
  return { name: fileName, model: editor.text.value, init, final };
}

/** @param {AbortSignal} signal */
async function check(signal) {
  const started = performance.now();
  if (kind.value === "hyper") {
    const request = { systems: [{ name: fileName, model: editor.text.value }], formula: property.value };
    fill(output, tracesView(await call("hyper", request, signal)));
  } else {
    const model = modelRequest();
    const question = { ...model, property: property.value.trim() ? property.value : "sound", runs: byId("runs", HTMLSelectElement).value };
    const info = (drawn = await call("info", model, signal));
    fill(output, resultView(await call("check", question, signal), info, (line) => editor.point(line)));
  }
  if (!editedSinceStart) {
    output.querySelector("h2")?.focus({ preventScroll: true });
    output.scrollIntoView();
  }
  return `Checked in ${((performance.now() - started) / 1000).toFixed(2)} s.`;
}

/** @param {string[]} properties */
function suggest(properties) {
  const all = kind.value === "hyper" ? [] : new Set(["sound", ...properties, "A G E F final"]);
  fill(byId("suggestions", HTMLElement), [...all].map((text) => button(text, () => {
    property.value = text === "sound" ? "" : text;
    form.requestSubmit();
  })));
}

function showKind() {
  form.dataset.kind = kind.value;
  property.placeholder = kind.value === "hyper" ? 'forall A. forall B. G {"x"_A = "x"_B}' : "Leave empty to check soundness";
}

/**
 * Puts a model in the editor, and draws it.
 * @param {string} name
 * @param {() => Promise<string>} read
 * @param {string[]} properties
 */
function open(name, read, properties) {
  byId("name", HTMLElement).textContent = fileName = name;
  for (const id of ["init", "final"]) byId(id, HTMLInputElement).value = "";
  suggest(properties);
  showKind();
  return attempt("Reading…", async (signal) => {
    editor.set("");
    const text = await read();
    signal.throwIfAborted();
    editor.set(text);
    if (kind.value === "hyper") return fill(output);
    /** @type {Info} */
    const info = await call("info", modelRequest(), signal);
    suggest([...properties, ...info.properties]);
    property.value ||= info.properties[0] ?? "";
    fill(output, previewOf(info));
  });
}

/** @param {File | undefined} file */
function openFile(file) {
  if (!file) return;
  if (examples.value || kind.value === "check") property.value = "";
  if (examples.value && /\.(a?pnmlx?|xml|json)$/i.test(file.name)) kind.value = "check";
  if (/\.(smv|bp)$/i.test(file.name)) kind.value = "hyper";
  examples.value = "";
  open(file.name, () => textOf(file), []);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt("Checking…", check);
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || (event.target === property && !event.shiftKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
form.addEventListener("input", () => {
  editedSinceStart = true;
  if (cancel.disabled) markStale();
});
cancel.addEventListener("click", () => {
  running.abort();
  cancel.disabled = true;
  status.textContent = "Cancelled.";
  byId("check", HTMLButtonElement).focus();
});
kind.addEventListener("change", () => {
  suggest([]);
  showKind();
});
byId("open", HTMLButtonElement).addEventListener("click", () => upload.click());
upload.addEventListener("change", () => {
  openFile(upload.files?.[0]);
  upload.value = ""; // so that the same file can be opened again once it is mended
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}

attempt("Loading…", async () => {
  /** @type {Example[]} */
  const all = await call("examples");
  const keyOf = (/** @type {Example} */ { kind, name }) => (kind === "hyper" ? `hyper/${name}` : name);
  for (const example of all) byId(`${example.kind}-examples`, HTMLOptGroupElement).append(el("option", { value: keyOf(example) }, example.title));
  const choose = () => {
    const example = all.find((one) => keyOf(one) === examples.value);
    if (!example) return;
    kind.value = example.kind;
    property.value = example.kind === "hyper" ? example.properties[0] : "";
    open(example.name, async () => example.model, example.properties);
  };
  examples.addEventListener("change", choose);
  examples.value = keyOf(all[0]);
  choose();
});
