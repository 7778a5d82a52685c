// What the page asks of the server for each task, and the view that it makes of the answer.
import { call } from "./client.js";
import { button } from "./dom.js";
import { base64Of, download } from "./files.js";
import { repairView } from "./repair.js";
import { replayView } from "./replay.js";
import { resultsView } from "./results.js";
import { ruleBookView } from "./rulebook.js";
import { tracesView } from "./traces.js";
import { previewOf } from "./view.js";

/**
 * @typedef {object} Question
 * @property {Draft} draft
 * @property {Record<string, string | boolean>} options those in force
 * @property {Work} work
 * @property {(info: Info) => void} onRead is given the model once it is read
 * @property {{goToLine: (line: number) => void, repair: () => void, askForDiagram: () => void, apply: (text: string) => void}} actions
 * @typedef {(question: Question) => Promise<{view: Element, answer: object}>} Mode
 */

/** @param {Draft} draft */
const modelOf = ({ name, texts }) => ({ name, model: texts.model });

/** @param {Draft} draft */
const tablesOf = ({ format, others }) => (format === "bpmn" && others.length > 0 ? { tables: others } : {});

/** @param {string} name */
export const repairedName = (name) => name.replace(/(\.\w+)?$/, "-repaired$1");

/** @param {Draft} draft */
const logUpload = async ({ log }) => log && { name: log.name, base64: await base64Of(log.bytes) };

/**
 * @param {Pick<Question, "draft" | "options" | "work" | "onRead">} question
 * @returns {Promise<Info>}
 */
async function describe({ draft, options: { init, final, values, process, writes }, work, onRead }) {
  const info = await call("info", { ...modelOf(draft), ...tablesOf(draft), init, final, values, process, writes }, work);
  onRead(info);
  return info;
}

/** @param {Parameters<typeof describe>[0]} question */
export const preview = async (question) => previewOf(await describe(question));

/** @type {(question: Question, asked: object) => ReturnType<Mode>} */
async function checkAll(question, asked) {
  const { draft, options, work, actions } = question;
  const info = draft.format === "dmn" ? null : await describe(question);
  /** @type {{results: (Result | {error: Fault})[]}} */
  const { results } = await call("check-all", { ...modelOf(draft), ...tablesOf(draft), ...options, ...asked }, work);
  const sections = results.map((one) => ("error" in one ? { file: draft.name, error: one.error } : { file: draft.name, result: one }));
  const view = resultsView(sections, () => info, actions.goToLine);
  const { result } = sections[0];
  if (draft.format === "model" && result?.property === "sound" && result.verdict === "violated") {
    view.querySelector(".verdict h2")?.after(button("Propose repairs", actions.repair, { id: "propose" }));
  }
  if (!options.diagram && result?.notes?.some((note) => note.includes("“Map as a diagram”"))) {
    view.querySelector(".verdict h2")?.after(button("Try values", actions.askForDiagram, { id: "try" }));
  }
  return { view, answer: results };
}

/** @type {Record<string, Mode>} */
export const modes = {
  check: (question) => checkAll(question, { property: question.draft.texts.property.trim() ? question.draft.texts.property : "sound" }),

  rules: (question) => checkAll(question, { rules: question.draft.texts.rules }),

  async hyper({ draft, options, work }) {
    const answer = await call("hyper", { systems: [modelOf(draft), ...(draft.format === "bpmn" ? [] : draft.others)], ...tablesOf(draft), formula: draft.texts.formula, ...options }, work);
    return { view: tracesView(answer), answer };
  },

  async replay(question) {
    const { draft, options, work } = question;
    const info = await describe(question);
    const request = { ...modelOf(draft), ...tablesOf(draft), ...options, property: draft.texts.judged, log: await logUpload(draft) };
    const answer = await call("replay", request, work);
    return { view: replayView(answer, info, async (name, signal) => (await call("replay", { ...request, run_of: name }, { signal })).runs[0]), answer };
  },

  async monitor({ draft, options, work }) {
    const answer = await call("monitor", { rules: draft.texts.rules, log: await logUpload(draft), ...options }, work);
    return { view: ruleBookView(answer), answer };
  },

  async repair(question) {
    const { draft, options, work, actions } = question;
    const info = await describe(question);
    const answer = await call("repair", { ...modelOf(draft), ...options, log: await logUpload(draft) }, work);
    const save = (/** @type {string} */ text) => download(repairedName(draft.name), text, draft.lineEnd);
    return { view: repairView(answer, info, { ...actions, download: save }), answer };
  },
};
