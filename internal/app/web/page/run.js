// A run that can be stepped through.
import { button, code, counted, el, fill, paged } from "./dom.js";

/**
 * @param {Variable} variable
 * @param {Values} values
 */
export const spell = ({ name, type }, values) => (type === "string" ? `"${values[name]}"` : String(values[name]));

export class Stepper {
  #steps;
  #variables;
  #picture;
  #onStep;
  #at = -1;
  #position = el("span", { class: "position", "aria-live": "polite" });
  #list = el("ol", { class: "steps" });
  #values = el("div", { class: "values" });
  #back = button("← Back", () => this.go(this.#at - 1), { class: "back" });
  #next = button("Next →", () => this.go(this.#at + 1), { class: "next" });

  /**
   * @param {Step[]} run
   * @param {Step[]} cycle goes on from the end of run
   * @param {Variable[]} variables
   * @param {import("./picture.js").Picture} picture
   * @param {(step: Step, stepper: Stepper) => void} onStep
   */
  constructor(run, cycle, variables, picture, onStep) {
    this.#steps = [...run, ...cycle.filter((step) => step.action || step.repeat)];
    this.#variables = variables;
    this.#picture = picture;
    this.#onStep = onStep;
    paged(this.#list, [...this.#steps.keys()], 200, (i) => this.#row(i, i === run.length), (more) => el("li", {}, more));
    this.element = el("div", { class: "run" }, el("div", { class: "controls" }, this.#back, this.#next, this.#position), this.#list, this.#values);
    this.element.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: this.#steps.length - 1 }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      this.go(to);
    });
    this.leave();
  }

  /** @param {number} i */
  #written(i) {
    const [before, step] = [this.#steps[i - 1], this.#steps[i]];
    return this.#variables.filter(({ name }) => before && (step.written?.includes(name) || step.values[name] !== before.values[name]));
  }

  /**
   * @param {number} i
   * @param {boolean} opensCycle
   */
  #row(i, opensCycle) {
    const { action, repeat, actions, values } = this.#steps[i];
    const name = repeat ? `${repeat} × ${actions?.join(", ")}` : (action ?? "At the start");
    const written = this.#written(i).flatMap((v, n, all) => [" ", code(`${v.name} = ${spell(v, values)}${n < all.length - 1 ? "," : ""}`)]);
    return el("li", {},
      opensCycle && el("span", { class: "cycle" }, "↻ From here it repeats"),
      button([el("span", { class: "number" }, String(i)), el("span", {}, name, written)], () => this.go(i)));
  }

  /** @param {number} to */
  go(to) {
    const i = Math.min(Math.max(to, 0), this.#steps.length - 1);
    const [before, step] = [this.#steps[i - 1], this.#steps[i]];
    this.#select(i, `Step ${i} of ${this.#steps.length - 1}`);
    const fired = step.actions?.flatMap((name) => this.#picture.transitionsLike({ name }))
      ?? (before ? this.#picture.transitionsLike({ id: step.transition, name: step.action, from: before.state, to: step.state }) : []);
    this.#picture.show(step, fired, i === 0 ? "At the start" : `After step ${i}`);
    const written = this.#written(i);
    const value = (/** @type {Variable} */ v) => el(written.includes(v) ? "mark" : "span", {}, code(`${v.name} = ${spell(v, step.values)}`));
    fill(this.#values, el("span", {}, "In ", code(step.state)), this.#variables.map(value));
    this.#onStep(step, this);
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
    // A button that is disabled outright would lose the keyboard's focus.
    this.#back.setAttribute("aria-disabled", String(i <= 0));
    this.#next.setAttribute("aria-disabled", String(i === this.#steps.length - 1));
    const row = this.#list.children[i]?.querySelector("button:not(.more)");
    if (!row) return;
    row.setAttribute("aria-current", "step");
    const [box, view] = [row.getBoundingClientRect(), this.#list.getBoundingClientRect()];
    this.#list.scrollBy(0, Math.min(box.top - view.top, 0) + Math.max(box.bottom - view.bottom, 0));
  }
}
