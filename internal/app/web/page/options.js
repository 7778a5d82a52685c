// The fields of the options. One counts only where it is shown for the task at hand, and is then named on the folded box.
import { byId, code, el, fill } from "./dom.js";

const optionFields = [...document.querySelectorAll("#form [name]:not([name=task])")].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLSelectElement);

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @type {(field: Field) => field is HTMLInputElement} */
const isBox = (field) => field.type === "checkbox";

/** @param {Field} field */
const valueOf = (field) => (isBox(field) ? field.checked : field.value);

/** @param {Field} field */
const defaultOf = (field) => (isBox(field) ? field.defaultChecked : "");

/** @param {Field} field */
const applies = (field) => !field.closest("[hidden]");

/** Returns the values that differ from their defaults, for all tasks. */
export const optionValues = () => Object.fromEntries(optionFields.filter((field) => valueOf(field) !== defaultOf(field)).map((field) => [field.name, valueOf(field)]));

/** Returns the options of the task at hand, as a request has them. */
export const optionsInForce = () => Object.fromEntries(optionFields.filter((field) => applies(field) && valueOf(field)).map((field) => [field.name, valueOf(field)]));

/** @param {Draft["options"]} values */
export function setOptions(values) {
  for (const field of optionFields) {
    const value = values[field.name] ?? defaultOf(field);
    if (isBox(field)) field.checked = Boolean(value);
    else field.value = String(value);
  }
}

export function summariseOptions() {
  const folded = byId("options", HTMLDetailsElement);
  const set = optionFields.filter((field) => folded.contains(field) && applies(field) && valueOf(field));
  fill(byId("options-set", HTMLElement), set.map((field) => {
    const shown = field instanceof HTMLSelectElement ? field.selectedOptions[0].text : field.value;
    return el("span", { class: "setting" }, field.labels?.[0].querySelector("span")?.textContent ?? "", !isBox(field) && [" ", code(shown)]);
  }));
}
