// The proposals for making a model sound.
import { banner, notesOf } from "./banner.js";
import { atLine, button, code, counted, digits, el, inQuotes } from "./dom.js";
import { Picture } from "./picture.js";
import { beside } from "./view.js";

const changeVerbs = { restrict: "Tighten", extend: "Loosen", replace: "Correct", remove: "Remove" };

/** @type {(fit: Fit) => string} */
const fitOf = ({ fits = 0, cases = 0 }) => `${digits(fits)} of ${counted(cases, "case")}`;

/** @param {Repairs} answer */
function repairBanner(answer) {
  const { verdict, model, repairs } = answer;
  if (repairs.length > 0) return banner(answer, counted(repairs.length, "repair"), [`${repairs.length > 1 ? "each makes" : "makes"} ${model} sound`]);
  if (verdict === "holds") return banner(answer, "Sound", [`${model} needs no repair`]);
  return banner(answer, verdict === "violated" ? "No repair" : "No repair found", [verdict === "violated" ? `no change of guards makes ${model} sound` : `for ${model}`]);
}

/**
 * @param {Repairs} answer
 * @param {Info} info
 * @param {{apply: (text: string) => void, download: (text: string) => void, goToLine: (line: number) => void}} actions
 */
export function repairView(answer, info, { apply, download, goToLine }) {
  /** @type {(drawing: Drawing, change: Change) => string[]} */
  const nodesOf = (drawing, { transition, name, line }) => {
    const onLine = info.transitions.flatMap((t, i) => (t.id === transition && t.line === line ? [i] : []));
    return drawing.transition({ transition, name, position: onLine.length === 1 ? onLine[0] : undefined });
  };
  const picture = new Picture(info, info, (drawing) => answer.repairs.flatMap(({ changes }, i) =>
    changes.flatMap((change) => nodesOf(drawing, change).map((id) => ({ id, text: `repair ${i + 1}`, tone: "count" })))));
  const proposals = answer.repairs.map((repair, i) => {
    const changes = repair.changes.map(({ kind, name, line, was, guard, cures }) => el("div", { class: "change" },
      el("p", {}, el("strong", {}, changeVerbs[kind]), ` ${inQuotes([name])}`, atLine(line, goToLine)),
      kind !== "remove" && [el("del", {}, code(was || "true")), el("ins", {}, code(guard || "true"))],
      cures && el("p", { class: "aside" }, `Cures ${cures}`)));
    const proposal = el("section", { class: "panel repair" }, el("h3", {}, `Repair ${i + 1}`), changes,
      repair.cases !== undefined && el("p", {}, `${fitOf(repair)} would fit; now ${fitOf(answer)} do.`),
      el("div", { class: "controls" }, button("Apply and check", () => apply(answer.files[i]), { class: "apply" }), button("Download", () => download(answer.files[i]), { class: "download" })));
    const point = () => picture.show({}, repair.changes.flatMap((change) => nodesOf(picture.drawing, change)), `What repair ${i + 1} changes`);
    for (const type of ["pointerenter", "focusin"]) proposal.addEventListener(type, point);
    if (i === 0) point();
    return proposal;
  });
  return el("div", {}, repairBanner(answer), notesOf(answer.notes), beside(picture, proposals));
}
