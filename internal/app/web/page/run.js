// A run that can be stepped through.
import { button, code, counted, digits, el, fill, paged, stateCode } from "./dom.js";
import { spell } from "./evaluate.js";

/** The list holds this many steps at a time, so that a long run doesn't stall the page. */
const stepsListed = 200;
const valuesShown = 24;

/**
 * @param {Variable} variable
 * @param {Values} values
 */
const assignment = (variable, values) => `${variable.name} = ${spell(variable, values[variable.name]) || "?"}`;

export class Stepper {
  #steps;
  #cycleStart;
  #variables;
  #picture;
  #onStep;
  #at = -1;
  #firstListed = -1;
  #position = el("span", { class: "position", "aria-live": "polite" });
  #list = el("ol", { class: "steps" });
  #values = el("div", { class: "values" });
  #back = button("← Back", () => this.go(this.#at - 1), { class: "back" });
  #next = button("Next →", () => this.go(this.#at + 1), { class: "next" });
  #slider = el("input", { type: "range", min: "0", "aria-label": "Step" });

  /**
   * @param {Step[]} run
   * @param {Step[]} cycle goes on from the end of run
   * @param {Variable[]} variables
   * @param {import("./picture.js").Picture} picture
   * @param {(step: Step, stepper: Stepper) => void} onStep
   */
  constructor(run, cycle, variables, picture, onStep) {
    this.#steps = [...run, ...cycle.filter((step) => step.action || step.repeat)];
    this.#cycleStart = run.length;
    this.#variables = variables;
    this.#picture = picture;
    this.#onStep = onStep;
    this.#slider.max = String(this.#steps.length - 1);
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    const controls = el("div", { class: "controls" }, this.#back, this.#next, this.#steps.length > 12 && this.#slider, this.#position);
    this.element = el("div", { class: "run" }, controls, this.#list, this.#values);
    this.element.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: this.#steps.length - 1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      this.go(to);
    });
    this.#listFrom(0);
    this.leave();
  }

  /** @param {number} i */
  #written(i) {
    const [before, step] = [this.#steps[i - 1], this.#steps[i]];
    return this.#variables.filter(({ name }) => before && (step.written?.includes(name) || step.values[name] !== before.values[name]));
  }

  /** @param {number} first */
  #listFrom(first) {
    const end = Math.min(first + stepsListed, this.#steps.length);
    /** @type {(steps: number, side: string, to: number) => Element | false} */
    const more = (steps, side, to) => steps > 0 && el("li", {}, button(`${counted(steps, `${side} step`)}…`, () => this.go(to), { class: "more" }));
    const hadFocus = this.#list.contains(document.activeElement);
    this.#firstListed = first;
    fill(this.#list, more(first, "earlier", first - 1), this.#steps.slice(first, end).map((_, i) => this.#row(first + i)), more(this.#steps.length - end, "later", end));
    if (hadFocus) this.#next.focus({ preventScroll: true });
  }

  /** @param {number} i */
  #row(i) {
    const { action, repeat, actions, values, remark } = this.#steps[i];
    const name = repeat ? `${repeat} × ${actions?.join(", ")}` : (action ?? "At the start");
    const written = this.#written(i).flatMap((v, n, all) => [" ", code(assignment(v, values) + (n < all.length - 1 ? "," : ""))]);
    return el("li", {},
      i === this.#cycleStart && el("span", { class: "cycle" }, "↻ From here it repeats"),
      button([el("span", { class: "number" }, String(i)), el("span", {}, name, written, remark && el("em", {}, ` ${remark}`))], () => this.go(i), { "data-step": String(i) }));
  }

  /**
   * @param {number} to
   * @param {string[]} [focus] the nodes to keep in view
   */
  go(to, focus) {
    const i = Math.min(Math.max(to, 0), this.#steps.length - 1);
    const step = this.#steps[i];
    if (i < this.#firstListed || i >= this.#firstListed + stepsListed) this.#listFrom(Math.max(i - stepsListed / 2, 0));
    this.#select(i, `Step ${digits(i)} of ${digits(this.#steps.length - 1)}`);
    const { transition, element, positions = [] } = step;
    const fired = (step.actions ?? (step.action ? [step.action] : [])).flatMap((name, n) => this.#picture.drawing.transition({ name, transition, element, position: positions[n] }));
    this.#picture.show(step, fired, i === 0 ? "At the start" : `After step ${digits(i)}`, focus);
    this.#showValues(i);
    this.#onStep(step, this);
  }

  /**
   * Of many variables, those that the step wrote come first.
   * @param {number} i
   */
  #showValues(i) {
    const { state, values } = this.#steps[i];
    const written = this.#written(i);
    const variables = this.#variables.length > valuesShown ? [...new Set([...written, ...this.#variables])] : this.#variables;
    fill(this.#values, this.#picture.drawing.namesStates && el("span", {}, "In ", stateCode(state)));
    paged(this.#values, variables, valuesShown, (v) => el(written.includes(v) ? "mark" : "span", {}, code(assignment(v, values))));
  }

  /** Shows no step, because the picture now shows something else. */
  leave() {
    this.#select(-1, counted(this.#steps.length - 1, "step"));
    fill(this.#values);
  }

  /**
   * @param {number} i
   * @param {string} position
   */
  #select(i, position) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#at = i;
    this.#position.textContent = position;
    this.#slider.value = String(i);
    // A button that is disabled outright would lose the keyboard's focus.
    this.#back.setAttribute("aria-disabled", String(i <= 0));
    this.#next.setAttribute("aria-disabled", String(i === this.#steps.length - 1));
    const row = this.#list.querySelector(`[data-step="${i}"]`);
    if (!row) return;
    row.setAttribute("aria-current", "step");
    const [box, view] = [row.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    this.#list.scrollBy(0, Math.min(box.top - view.top, 0) + Math.max(box.bottom - view.bottom, 0));
  }
}
