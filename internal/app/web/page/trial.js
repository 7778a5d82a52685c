// The fields in which values are tried against a map.
import { code, el } from "./dom.js";
import { addVariables, readValue, spell } from "./evaluate.js";

/** @param {Variable} variable */
function fieldFor(variable) {
  const choices = variable.type === "bool" ? ["true", "false"] : variable.values?.map((value) => spell(variable, value));
  if (choices) return el("select", {}, el("option", { value: "" }, "not known"), choices.map((choice) => el("option", { value: choice }, choice)));
  // A textarea, since a string may hold a line break, which an input would drop.
  const attributes = { placeholder: "not known", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = variable.type === "string" ? el("textarea", { ...attributes, rows: "1" }) : el("input", attributes);
  input.addEventListener("keydown", (event) => event instanceof KeyboardEvent && event.key === "Enter" && !event.shiftKey && event.preventDefault());
  return input;
}

export class Trial {
  #fields;
  #onChange;
  /** @type {Map<string, import("./evaluate.js").Datum> | undefined} undefined while a field has a fault */
  values = new Map();

  /**
   * @param {Variable[]} variables
   * @param {(Tree | undefined)[]} conditions only the variables that they read get a field
   * @param {() => void} onChange
   */
  constructor(variables, conditions, onChange) {
    /** @type {Set<string>} */
    const read = new Set();
    for (const condition of conditions) addVariables(condition, read);
    this.#onChange = onChange;
    this.#fields = variables.filter((v) => read.has(v.name))
      .map((variable) => ({ variable, input: fieldFor(variable), fault: el("small", { class: "fault", role: "alert" }) }));
    this.element = this.#fields.length > 0 && el("fieldset", { class: "try" }, el("legend", {}, "Try values"),
      this.#fields.map(({ variable, input, fault }) => el("label", {}, code(variable.name), input, fault)));
    if (this.element) this.element.addEventListener("input", () => this.#read());
  }

  #read() {
    this.values = new Map();
    for (const { variable, input, fault } of this.#fields) {
      const read = readValue(variable, input.value);
      fault.textContent = read.fault ?? "";
      input.setAttribute("aria-invalid", String(Boolean(read.fault)));
      this.values = read.fault ? undefined : this.values?.set(variable.name, read.value);
    }
    this.#onChange();
  }

  /** @param {Values} values */
  set(values) {
    for (const { variable, input } of this.#fields) input.value = spell(variable, Object.hasOwn(values, variable.name) ? values[variable.name] : undefined);
    this.#read();
  }
}
