// The configuration map, with states grouped by their condition, and fields for trying values against it.
import { button, code, counted, el, fill, paged, stamp } from "./dom.js";
import { addVariables, readValue, verdictAt } from "./evaluate.js";
import { spell } from "./run.js";

/** @param {Entry} entry */
function conditionOf({ text, at_least, at_most }) {
  if (text === undefined) {
    return [el("div", {}, "surely if ", code(at_least?.text ?? "false")), el("div", {}, "only if ", code(at_most?.text ?? "true"))];
  }
  return text === "true" ? "for all data" : text === "false" ? "for no data" : code(text);
}

export class MapTable {
  #entries;
  #onChoose;
  #words;
  /** @type {{variable: Variable, input: HTMLInputElement | HTMLSelectElement, fault: HTMLElement}[]} */
  #fields;
  /** @type {Map<Element, Entry>} */
  #cells = new Map();
  /** @type {Map<string, import("./evaluate.js").Datum> | undefined} undefined while a field has a fault */
  #values;
  #body = el("tbody");
  #chosen = "";

  /**
   * @param {Result} result
   * @param {Values} start
   * @param {(entry: Entry) => void} onChoose
   */
  constructor(result, start, onChoose) {
    this.#entries = result.map ?? [];
    this.#onChoose = onChoose;
    const sound = result.property === "sound";
    this.#words = { holds: sound ? "yes" : "holds", violated: sound ? "no" : "violated", unknown: "unknown" };
    /** @type {Set<string>} */
    const read = new Set();
    for (const entry of this.#entries) for (const part of [entry, entry.at_least, entry.at_most]) addVariables(part?.condition, read);
    this.#fields = result.variables.filter((v) => read.has(v.name)).map((variable) => ({
      variable,
      fault: el("small", { class: "fault", role: "alert" }),
      input: variable.type === "bool"
        ? el("select", {}, el("option", { value: "" }, "not known"), el("option", {}, "true"), el("option", {}, "false"))
        : el("input", { placeholder: "not known", autocomplete: "off", autocapitalize: "off", spellcheck: "false" }),
    }));
    const trying = this.#fields.length > 0 && el("fieldset", { class: "try" }, el("legend", {}, "Try values"),
      this.#fields.map(({ variable, input, fault }) => el("label", {}, code(variable.name), input, fault)));
    if (trying) trying.addEventListener("input", () => this.#apply());
    const search = el("input", { type: "search", placeholder: "Find a state", "aria-label": "Find a state" });
    search.addEventListener("input", () => this.#list(search.value.toLowerCase()));
    const heads = ["State", sound ? "Can always finish" : "Holds", trying && "Your values"];
    this.element = el("section", { class: "map" },
      el("h3", {}, sound ? "For which data it can always finish" : "For which data it holds"),
      el("p", { class: "aside" }, `${counted(this.#entries.length, "state")}; choose one to see it in the picture.`,
        result.scope === "reachable" && " The map is true of reachable configurations only.",
        !result.exact && " The search didn't end, so some conditions are bounds."),
      trying,
      this.#entries.length > 30 && search,
      el("table", {}, el("thead", {}, el("tr", {}, heads.map((head) => head && el("th", { scope: "col" }, head)))), this.#body));
    this.tryValues(start);
    this.#list("");
  }

  /** @param {string} search */
  #list(search) {
    /** @type {Map<string, Entry[]>} */
    const groups = new Map();
    for (const entry of this.#entries.filter(({ state }) => state.toLowerCase().includes(search))) {
      const key = entry.text ?? `${entry.at_least?.text}\n${entry.at_most?.text}`;
      groups.get(key)?.push(entry) ?? groups.set(key, [entry]);
    }
    this.#cells.clear();
    fill(this.#body);
    paged(this.#body, [...groups.values()], 60, (group) => this.#row(group), (more) => el("tr", {}, el("td", { colspan: "3" }, more)));
  }

  /** @param {Entry[]} group */
  #row(group) {
    const states = el("td", { class: "states" });
    paged(states, group, 24, (entry) =>
      button(entry.state, () => this.#onChoose(entry), { class: "state", "aria-pressed": String(entry.state === this.#chosen) }));
    const verdict = this.#fields.length > 0 && el("td", { class: "tried" });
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
    const verdict = this.#values ? verdictAt(entry, this.#values) : "unknown";
    fill(cell, stamp(verdict, this.#words[verdict]));
  }

  #apply() {
    this.#values = new Map();
    for (const { variable, input, fault } of this.#fields) {
      const read = readValue(variable, input.value);
      fault.textContent = read.fault ?? "";
      input.setAttribute("aria-invalid", String(Boolean(read.fault)));
      this.#values = read.fault ? undefined : this.#values?.set(variable.name, read.value);
    }
    for (const [cell, entry] of this.#cells) this.#judge(cell, entry);
  }

  /** @param {Values} values */
  tryValues(values) {
    for (const { variable, input } of this.#fields) input.value = spell(variable, values);
    this.#apply();
  }

  /** @param {string} state */
  highlight(state) {
    this.#chosen = state;
    for (const chip of this.#body.querySelectorAll(".state")) chip.setAttribute("aria-pressed", String(chip.textContent === state));
  }
}
