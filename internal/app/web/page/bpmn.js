// A BPMN diagram as its modeller laid it out, drawn by bpmn-js. Its nodes have the ids of the file's elements.
import { el } from "./dom.js";
import { loadLibrary } from "./library.js";

/** BPMN lets a reference have the prefix of a namespace, which bpmn-js takes for a part of the id. */
const prefixedReference = /(\s(?:bpmnElement|processRef|sourceRef|targetRef|attachedToRef|default)\s*=\s*["'])[\w.-]+:/g;

/** @implements {Drawing} */
export class BpmnDiagram {
  #xml;
  #process;
  #elements;
  /** @type {BpmnViewer | undefined} */
  #viewer;
  /** @type {SVGSVGElement | undefined} */
  #svg;
  scales = { readable: 0.7, full: 1.15 };
  obstacles = ".djs-shape:not(.container) > .djs-visual";
  lines = ".djs-connection > .djs-visual > path";
  namesStates = false;
  legend = "● token";
  /** A file has a plane for each collapsed subprocess, and may have one for each process. */
  chooser = el("select", { "aria-label": "Part of the diagram", "hidden": "" });

  /**
   * @param {string} xml
   * @param {{places?: Place[], process?: string}} model the one of the file's models that is shown
   */
  constructor(xml, { places = [], process }) {
    this.#xml = xml;
    this.#process = process;
    this.#elements = new Map(places.map((place) => [place.id, place.element]));
    this.absent = /<([\w.-]+:)?BPMNShape\b/.test(xml) ? undefined : ["This file has no layout, so there is no diagram to show."];
  }

  /** @param {HTMLElement} canvas */
  async draw(canvas) {
    this.#viewer ??= await this.#read(canvas);
    const { warnings } = await this.#viewer.open(this.#viewer.getDefinitions().diagrams[this.chooser.selectedIndex]);
    if (warnings.length > 0) this.legend = "● token · some shapes of the file could not be drawn";
    for (const { id, children, businessObject } of this.#viewer.get("elementRegistry").getAll()) {
      const encloses = children?.some((child) => child.type !== "label") || /Participant|Lane|Group/.test(businessObject?.$type);
      this.#viewer.get("elementRegistry").getGraphics(id)?.classList.toggle("container", Boolean(encloses));
    }
    return (this.#svg = /** @type {SVGSVGElement} */ (canvas.querySelector(".djs-container > svg")));
  }

  /** @param {HTMLElement} canvas */
  async #read(canvas) {
    await loadLibrary("BpmnJS", "bpmn-js.js");
    canvas.replaceChildren();
    const viewer = new BpmnJS.Viewer({ container: canvas, additionalModules: [BpmnJS.core, BpmnJS.translate] });
    await viewer.importXML(this.#xml.replace(prefixedReference, "$1"));
    const planes = viewer.getDefinitions().diagrams.map(({ plane }) => plane?.bpmnElement);
    this.chooser.append(...planes.map((plane, i) => el("option", {}, plane?.name || (i === 0 ? "Main diagram" : plane?.id))));
    const holdsProcess = planes.findIndex((plane) => [plane, ...(plane?.participants ?? []).map((p) => p.processRef)].some((p) => p?.id === this.#process));
    this.chooser.selectedIndex = this.#process ? Math.max(holdsProcess, 0) : 0;
    this.chooser.hidden = planes.length < 2;
    return viewer;
  }

  measure() {
    return /** @type {SVGGraphicsElement} */ (this.#svg?.querySelector(".viewport")).getBBox();
  }

  /**
   * Returns an element's shape, or that of the collapsed subprocess which hides it.
   * @param {string} id
   */
  node(id) {
    const registry = this.#viewer?.get("elementRegistry");
    for (let element = registry?.get(id)?.businessObject; element; element = element.$parent) {
      const node = registry?.getGraphics(element.id);
      if (node?.classList.contains("djs-element") && this.#svg?.contains(node) && node.getClientRects().length > 0) return node;
    }
    return undefined;
  }

  /** @param {Element} node */
  outlineOf(node) {
    return [...node.querySelectorAll(":scope > .djs-visual > :is(rect, circle, polygon, path)")].slice(0, 1);
  }

  /** @param {Partial<State>} state */
  tokensOf({ marking = {} }) {
    /** @type {Map<string, number>} */
    const tokens = new Map();
    for (const [place, n] of Object.entries(marking)) {
      const element = this.#elements.get(place);
      if (element) tokens.set(element, Math.max(n, tokens.get(element) ?? 0));
    }
    return tokens;
  }

  /** @param {TransitionKey} key */
  transition({ element }) {
    return element ? [element] : [];
  }

  /** @param {Problem} problem */
  culprits(problem) {
    return this.transition(problem);
  }
}
