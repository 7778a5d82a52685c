// A net or a DDSA, laid out by Graphviz. Place i has the id "pi" in it, and transition i the id "ti".
import { addShape, counted, withIsolates } from "./dom.js";
import { loadLibrary } from "./library.js";
import { isAboutTransition } from "./problems.js";

/** @type {ReturnType<typeof Viz.instance> | undefined} */
let graphviz;
/** The latest layout, since the pictures of a model before a check and of each of its results share one. */
let latest = { dot: "", svg: /** @type {SVGSVGElement | undefined} */ (undefined) };

/** @param {string} dot */
async function layOut(dot) {
  await loadLibrary("Viz", "viz-global.js");
  const viz = await (graphviz ??= Viz.instance());
  if (latest.dot !== dot) await new Promise((resolve) => setTimeout(resolve)); // the verdict is painted before the layout blocks
  const withRoomForLabels = dot.replace(/}\s*$/, "graph [ranksep=0.4 nodesep=0.5]}");
  const svg = (latest.dot === dot && latest.svg) || viz.renderSVGElement(withRoomForLabels);
  latest = { dot, svg };
  return /** @type {SVGSVGElement} */ (svg.cloneNode(true));
}

/** @implements {Drawing} */
export class Graph {
  #info;
  /** @type {Map<string, number>} by a net's ids, or a DDSA's names */
  #places;
  /** @type {SVGSVGElement | undefined} */
  #svg;
  scales = { readable: 0.85, full: 1.4 };
  obstacles = ".node, .edge text";
  lines = ".edge > path";
  namesStates = true;

  /** @param {Info} info */
  constructor(info) {
    const net = info.kind === "net";
    this.#info = info;
    this.#places = new Map(info.places.map((p, i) => [net ? p.id : p.name, i]));
    this.legend = net ? "● token · ◎ final · […] guard · grey: invisible" : "● current state · ◎ final · […] guard";
    const size = `${counted(info.places.length, net ? "place" : "state")} and ${counted(info.transitions.length, "transition")}`;
    this.absent = info.dot ? undefined : [`With ${size}, this model is too large to draw.`];
  }

  /** @param {HTMLElement} canvas */
  async draw(canvas) {
    const svg = await layOut(this.#info.dot ?? "");
    this.#svg = svg;
    for (const title of svg.querySelectorAll("title")) title.remove();
    for (const text of svg.querySelectorAll("text")) text.textContent = withIsolates(text.textContent ?? "");
    this.#info.transitions.forEach((t, i) => {
      const node = this.node(`t${i}`);
      if (node) addShape(node, "title", {}, `${t.name} (line ${t.line})${t.guard === "true" ? "" : "\n" + t.guard}`);
    });
    canvas.replaceChildren(svg);
    return svg;
  }

  /** Graphviz knows the widths of Latin letters only, so it makes a node too narrow for other scripts. */
  measure() {
    const lines = [...this.#svg?.querySelectorAll(".node text") ?? []].filter((text) => text instanceof SVGTextElement).map((text) => {
      const outline = /** @type {SVGGraphicsElement} */ (text.parentElement?.firstElementChild);
      return { text, room: outline.getBBox().width - 4, width: text.getComputedTextLength() };
    });
    for (const { text, room, width } of lines) if (width > room + 4) text.setAttribute("font-size", String(Number(text.getAttribute("font-size")) * room / width));
    const { x, y, width, height } = this.#svg?.viewBox.baseVal ?? new DOMRect();
    return new DOMRect(x, y, width, height);
  }

  /** @param {string} id */
  node(id) {
    return this.#svg?.getElementById(id) ?? undefined;
  }

  /** @param {Element} node */
  outlineOf(node) {
    return node.classList.contains("edge") && node.querySelector("text") ? [...node.querySelectorAll("text")] : [node];
  }

  /** @param {Partial<State>} state */
  tokensOf({ state, marking }) {
    const marked = this.#info.kind === "net" ? Object.entries(marking ?? {}) : state ? [/** @type {const} */ ([state, 1])] : [];
    return new Map(marked.map(([key, tokens]) => [`p${this.#places.get(key)}`, tokens]));
  }

  /**
   * Returns the one transition that is meant. If nothing tells it from others of its name, it returns none.
   * @param {TransitionKey} key
   */
  transition({ position, transition, name }) {
    if (position !== undefined) return [`t${position}`];
    const byId = transition !== undefined && this.#info.kind === "net";
    const fitting = this.#info.transitions.flatMap((t, i) => ((byId ? t.id === transition : t.name === name) ? [`t${i}`] : []));
    return fitting.length === 1 ? fitting : [];
  }

  /**
   * Returns the nodes that carry a problem's label. Of a stuck marking, that is the place before a transition that waits.
   * @param {Problem} problem
   */
  culprits(problem) {
    const { places = [], waiting = [], marking = {}, cycle = [] } = problem;
    if (isAboutTransition(problem)) return this.transition(problem);
    if (places.length > 0) return places.map((label) => this.#placeCalled(label));
    if (this.#info.kind !== "net") return [...this.tokensOf(problem).keys()];
    const stuckOnData = waiting.filter((one) => !one.lacks);
    const suspects = [...cycle, ...stuckOnData, ...waiting].flatMap(({ transition }) => this.#info.transitions.find((t) => t.id === transition)?.in ?? []);
    const unfinished = Object.keys(marking).filter((id) => !this.#info.finals.some((final) => Object.hasOwn(final.marking ?? {}, id)));
    const place = suspects.find((arc) => Object.hasOwn(marking, arc.place))?.place ?? unfinished[0] ?? Object.keys(marking)[0];
    return place === undefined ? [] : [`p${this.#places.get(place)}`];
  }

  /** @param {string} label a place's name, or its id if it shares its name */
  #placeCalled(label) {
    const named = this.#info.places.flatMap((p, i) => (p.name === label ? [i] : []));
    return `p${named.length === 1 ? named[0] : this.#places.get(label)}`;
  }
}
