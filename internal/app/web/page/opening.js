// Where a file goes when it is opened or dropped. Only a model starts a new draft; any other file joins the current one,
// or a copy of it if the file takes the place of a text of the user's.
import { Refusal } from "./client.js";
import { newDraft } from "./drafts.js";
import { logOf, recognise, textOf } from "./files.js";

/** @typedef {Recognition & {name: string, text: string, log?: Log}} Opened */

/**
 * @param {File} file
 * @param {Recognition["kind"]} [kind] if the user has said what it is
 * @returns {Promise<Opened>}
 */
export async function readFile(file, kind) {
  const found = kind ? { kind } : await recognise(file.name, file);
  if (found.kind === "log") return { ...found, name: file.name, text: "", log: await logOf(file) };
  const text = await textOf(file);
  if (found.kind === "unknown") {
    const what = text.trim() ? "this is no model, formula, rule book or log that ada knows" : "the file is empty";
    throw new Refusal({ file: file.name, message: `${what}; nothing was changed` });
  }
  return { ...found, name: file.name, text };
}

/**
 * Returns the draft for a new model. What the user gave beside the old one comes along, but nothing of an example.
 * @param {Draft} old
 * @param {string} name
 * @param {string} text
 * @param {boolean} revised it is pasted over the old model, or has its name, so the question and the options are still meant
 */
export function successorOf(old, name, text, revised = name === old.name) {
  const own = (/** @type {keyof Texts} */ key) => (old.texts[key] === old.given?.[key] || old.suggestions.includes(old.texts[key]) ? "" : old.texts[key]);
  const texts = { model: text.replace(/\r\n?/g, "\n"), property: revised ? own("property") : "", judged: revised ? own("judged") : "", formula: own("formula"), rules: own("rules") };
  const log = old.log?.given ? undefined : old.log;
  const stillAsked = { check: true, repair: revised, hyper: Boolean(texts.formula), replay: Boolean(log), rules: Boolean(texts.rules) }[old.task];
  const kept = revised && !old.given ? { options: old.options, others: old.others } : {};
  return newDraft({ name, texts, log, format: old.format, task: stillAsked ? old.task : "check", lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n", ...kept });
}

/**
 * Puts files into the form.
 * @param {import("./form.js").Form} form
 * @param {Opened[]} files
 * @param {(draft: Draft) => void} start
 * @returns {boolean} they make a whole question, which can be asked at once
 */
export function place(form, files, start) {
  const of = (/** @type {Recognition["kind"][]} */ ...kinds) => kinds.flatMap((kind) => files.filter((file) => file.kind === kind));
  const [model, ...more] = of("bpmn", "model", "system", "dmn");
  const [[formula], [book], [logFile]] = [of("formula"), of("rules"), of("log")];
  const belongs = (/** @type {Opened} */ file) => (file.kind === "dmn" ? model.kind === "bpmn" : Boolean(formula) && model.kind !== "bpmn");
  for (const { name, text } of more.filter((file) => !belongs(file))) start(successorOf(form.draft, name, text));
  if (model) start(successorOf(form.draft, model.name, model.text));

  const { draft } = form;
  /** @type {(key: keyof Texts, file?: Opened) => boolean} */
  const overwrites = (key, file) => file !== undefined && !["", file.text.trim(), draft.given?.[key].trim()].includes(draft.texts[key].trim());
  if (!model && (overwrites("formula", formula) || overwrites("rules", book))) form.branch({});

  const others = [...more.filter(belongs), ...of("other")].map(({ name, text }) => ({ name, model: text }));
  if (others.length > 0) form.change("others", { others: [...form.draft.others.filter(({ name }) => !others.some((one) => one.name === name)), ...others] });
  const properties = of("properties").flatMap((file) => file.properties ?? []);
  if (properties.length > 0) {
    form.editors.property.text = properties[0];
    form.change("suggestions", { task: "check", suggestions: [...new Set([...properties, ...form.draft.suggestions])] });
  }
  if (logFile) form.change("log", { log: logFile.log, task: form.draft.task === "rules" || form.draft.task === "repair" ? form.draft.task : "replay" });
  if (formula) {
    form.editors.formula.text = formula.text.trim();
    form.change("task", { task: "hyper" });
  }
  if (book) {
    form.editors.rules.text = book.text;
    form.change("task", { task: "rules" });
  }
  const { task, texts, log } = form.draft;
  return Boolean((logFile || book) && log && (task === "rules" ? texts.rules : texts.model));
}
