// The configuration map: as a table with states grouped by their condition, or as a diagram that is asked about one state.
import { button, code, counted, el, fill, paged, searchField, stamp, tableOf } from "./dom.js";
import { verdictAt, verdictInDiagram } from "./evaluate.js";
import { Trial } from "./trial.js";

/** @param {Partial<Entry>} entry */
function conditionOf({ text, at_least, at_most }) {
  const [least, most] = [text ?? at_least?.text ?? "false", text ?? at_most?.text ?? "true"];
  if (least === most) return least === "true" ? "for all data" : least === "false" ? "for no data" : code(least);
  if (least === "false" && most === "true") return "not known";
  return [least !== "false" && el("div", {}, "surely if ", code(least)), most !== "true" && el("div", {}, "only if ", code(most))];
}

/** @type {(result: Result, verdict: Verdict) => Element} */
const triedStamp = ({ property }, verdict) => stamp(verdict, property === "sound" ? { holds: "yes", violated: "no", unknown: "unknown" }[verdict] : verdict);

/** @type {(result: Result, size: string, advice: string, ...content: import("./dom.js").Child[]) => Element} */
const mapSection = (result, size, advice, ...content) =>
  el("section", { class: "map panel" },
    el("h3", {}, result.property === "sound" ? "For which data it can always finish" : "For which data it holds"),
    el("p", { class: "aside" }, size, el("span", { class: "advice" }, ` ${advice}`),
      result.scope === "reachable" && " The map is true of reachable configurations only.",
      !result.exact && " The search didn't end, so some conditions are bounds."),
    content);

export class MapTable {
  #result;
  #entries;
  #onChoose;
  #trial;
  /** @type {Map<Element, Entry>} */
  #cells = new Map();
  #table = el("div");
  #chosen = "";

  /**
   * @param {Result} result
   * @param {(state: State) => void} onChoose
   */
  constructor(result, onChoose) {
    this.#result = result;
    this.#entries = result.map ?? [];
    this.#onChoose = onChoose;
    const conditions = this.#entries.flatMap((entry) => [entry.condition, entry.at_least?.condition, entry.at_most?.condition]);
    this.#trial = new Trial(result.variables, conditions, () => this.#cells.forEach((entry, cell) => this.#judge(cell, entry)));
    const search = searchField("Find a state", (text) => this.#list(text));
    this.element = mapSection(result, `${counted(this.#entries.length, "state")}.`, "Choose one to see it in the picture.",
      this.#trial.element, this.#entries.length > 30 && search, this.#table);
    this.#list("");
  }

  /** @param {string} search */
  #list(search) {
    const found = this.#entries.filter(({ state }) => state.toLowerCase().includes(search));
    const groups = Map.groupBy(found, (entry) => entry.text ?? `${entry.at_least?.text}\n${entry.at_most?.text}`);
    const heads = ["State", this.#result.property === "sound" ? "Can always finish" : "Holds", this.#trial.element && "Your values"];
    this.#cells.clear();
    fill(this.#table, tableOf(heads, [...groups.values()], (group) => this.#row(group), 60));
  }

  /** @param {Entry[]} group */
  #row(group) {
    const states = el("td", { class: "states" });
    paged(states, group, 24, (entry) =>
      button(entry.state, () => this.#onChoose(entry), { class: "state", "aria-pressed": String(entry.state === this.#chosen) }));
    const verdict = this.#trial.element && el("td", { class: "tried" });
    if (verdict) {
      this.#cells.set(verdict, group[0]);
      this.#judge(verdict, group[0]);
    }
    return el("tr", {}, states, el("td", { class: "condition" }, conditionOf(group[0])), verdict);
  }

  /**
   * @param {Element} cell
   * @param {Entry} entry
   */
  #judge(cell, entry) {
    fill(cell, triedStamp(this.#result, this.#trial.values ? verdictAt(entry, this.#trial.values) : "unknown"));
  }

  /**
   * @param {Partial<State>} state
   * @param {Values} [values]
   */
  follow({ state = "" }, values) {
    this.#chosen = state;
    for (const chip of this.#table.querySelectorAll(".state")) chip.setAttribute("aria-pressed", String(chip.textContent === state));
    if (values) this.#trial.set(values);
  }
}

/** @param {Result} result */
function statesIn({ markings }) {
  if (!markings) return "The states are";
  return markings.length > 15 ? `Its 10^${markings.length - 1} or more states are` : `Its ${Number(markings).toLocaleString("en")} states are`;
}

export class MapDiagram {
  #result;
  #trial;
  /** @type {Map<string, HTMLInputElement>} */
  #counts = new Map();
  #verdict = el("p", { class: "tried", role: "status" });

  /**
   * @param {Result} result
   * @param {(state: Partial<State>) => void} onChoose
   */
  constructor(result, onChoose) {
    this.#result = result;
    this.#trial = new Trial(result.variables, result.diagram?.tests ?? [], () => this.#judge());
    const places = result.places ?? result.diagram?.state_names?.map((name) => ({ id: name, name })) ?? [];
    const tokens = el("fieldset", { class: "try marking" }, el("legend", {}, "Tokens"), places.map(({ id, name }) => {
      const input = el("input", { type: "number", min: "0", step: "1", placeholder: "0" });
      this.#counts.set(id, input);
      return el("label", {}, code(name), input);
    }));
    tokens.addEventListener("input", () => {
      this.#judge();
      onChoose(result.places ? { marking: Object.fromEntries(this.#marking()) } : { state: [...this.#marking().keys()][0] });
    });
    const search = searchField("Find a place", (text) => {
      for (const label of tokens.querySelectorAll("label")) label.hidden = !label.textContent.toLowerCase().includes(text);
    });
    this.element = mapSection(result, `${statesIn(result)} not listed.`, "Ask about one: step through a run, or set its tokens here.",
      result.diagram?.text && el("p", { class: "condition" }, "In any of them: ", conditionOf({ text: result.diagram.text })),
      this.#verdict, this.#trial.element, places.length > 30 && search, tokens);
  }

  #marking() {
    return new Map([...this.#counts].filter(([, input]) => input.valueAsNumber >= 1).map(([id, input]) => [id, Math.floor(input.valueAsNumber)]));
  }

  #judge() {
    const { diagram } = this.#result;
    const verdict = diagram && this.#trial.values ? verdictInDiagram(diagram, this.#marking(), this.#trial.values) : "unknown";
    fill(this.#verdict, verdict ? ["With these tokens and values: ", triedStamp(this.#result, verdict)] : "No run of the model has these tokens.");
  }

  /**
   * @param {Partial<State>} state
   * @param {Values} [values]
   */
  follow({ state = "", marking = { [state]: 1 } }, values) {
    for (const [id, input] of this.#counts) input.value = Object.hasOwn(marking, id) ? String(marking[id]) : "";
    if (values) this.#trial.set(values);
    this.#judge();
  }
}
