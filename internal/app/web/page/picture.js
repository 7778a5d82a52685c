// The drawing of a model, and the marks on it.
import { button, code, counted, el, fill } from "./dom.js";

/** @type {ReturnType<typeof Viz.instance> | undefined} */
let graphviz;

// Scales are in pixels per point of Graphviz. Below the readable one, a picture scrolls instead of shrinking.
const readableScale = 0.85;
const fullScale = 1.4;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

export class Picture {
  #info;
  #canvas = el("div", { class: "canvas", tabindex: "0", role: "group", "aria-label": "Picture of the model" });
  #caption = el("span", { class: "shown" });
  #legend = el("p", { class: "legend" });
  /** @type {SVGSVGElement | undefined} */
  #svg;
  #scale = 1;
  /** @type {Map<string, string[]>} words that stay on a node, by its id in the picture */
  #flags = new Map();
  /** @type {{tokens: Map<string, number>, fired: string[]}} */
  #shown = { tokens: new Map(), fired: [] };

  /** @param {Info} info */
  constructor(info) {
    this.#info = info;
    const nodes = counted(info.places.length, info.kind === "net" ? "place" : "state");
    this.element = el("figure", { class: "picture" });
    if (!info.dot) {
      this.element.classList.add("absent");
      const size = `${nodes} and ${counted(info.transitions.length, "transition")}`;
      fill(this.element, `With ${size}, this model is too large to draw here. `, code("ada info --dot"), " prints it for Graphviz.");
      return;
    }
    const tools = el("span", { class: "tools" },
      button("−", () => this.#zoom(this.#scale / 1.3), { "aria-label": "Zoom out" }),
      button("+", () => this.#zoom(this.#scale * 1.3), { "aria-label": "Zoom in" }),
      button("Fit", () => this.#zoom(this.#fit())));
    fill(this.element, el("figcaption", {}, this.#caption, tools), this.#canvas, this.#legend);
    this.#canvas.textContent = "Drawing…";
    this.#dragToPan();
    this.show(info.initial, [], "At the start");
    this.#draw(info.dot).catch((error) => (this.#canvas.textContent = `This browser could not draw the model: ${error}`));
  }

  /** @param {string} dot */
  async #draw(dot) {
    const viz = await (graphviz ??= Viz.instance());
    await new Promise((resolve) => setTimeout(resolve)); // the verdict is painted before the layout blocks
    const svg = (this.#svg = viz.renderSVGElement(dot));
    for (const title of svg.querySelectorAll("title")) title.remove();
    this.#info.transitions.forEach((t, i) => {
      const node = svg.getElementById(`t${i}`);
      if (node) addShape(node, "title", {}, `${t.name} (line ${t.line})${t.guard === "true" ? "" : "\n" + t.guard}`);
    });
    fill(this.#canvas, svg);
    this.#zoom(Math.max(this.#fit(), readableScale));
    this.#paint();
  }

  #fit() {
    const box = this.#svg?.viewBox.baseVal;
    if (!box) return 1;
    return Math.min(fullScale, (this.#canvas.clientWidth - 40) / box.width, (this.#canvas.clientHeight - 32) / box.height);
  }

  /** @param {number} scale */
  #zoom(scale) {
    if (!this.#svg) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#canvas;
    const ratio = Math.min(Math.max(scale, 0.02), 5) / this.#scale;
    this.#scale *= ratio;
    this.#svg.setAttribute("width", String(this.#svg.viewBox.baseVal.width * this.#scale));
    this.#svg.setAttribute("height", String(this.#svg.viewBox.baseVal.height * this.#scale));
    this.#canvas.scrollTo((scrollLeft + clientWidth / 2) * ratio - clientWidth / 2, (scrollTop + clientHeight / 2) * ratio - clientHeight / 2);
  }

  #dragToPan() {
    this.#canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) this.#canvas.scrollBy(-event.movementX, -event.movementY);
    });
  }

  /**
   * Returns the tokens of a state, by the ids of places in the picture.
   * @param {Partial<State>} state
   */
  tokensOf({ state, marking }) {
    const tokens = new Map(Object.entries(marking ?? {}));
    const counts = this.#info.places.map((p) => (this.#info.kind === "net" ? (tokens.get(p.id) ?? 0) : Number(p.name === state)));
    return new Map(counts.flatMap((n, i) => (n ? [[`p${i}`, n]] : [])));
  }

  /**
   * Returns the ids in the picture of the places with some names.
   * @param {string[]} names
   */
  placesNamed(names) {
    const places = this.#info.places;
    return names.map((name) => {
      const named = places.flatMap((p, i) => (p.name === name ? [i] : []));
      return `p${named.length === 1 ? named[0] : places.findIndex((p) => p.id === name)}`;
    });
  }

  /**
   * Returns the ids in the picture of the transitions that fit. In a DDSA, several may share a name.
   * @param {{id?: string, name?: string, line?: number, from?: string, to?: string}} wanted
   */
  transitionsLike({ id, name, line, from, to }) {
    const names = new Map(this.#info.places.map((p) => [p.id, p.name]));
    /** @type {(arcs: Arc[], state?: string) => boolean} */
    const joins = (arcs, state) => this.#info.kind === "net" || state === undefined || names.get(arcs[0].place) === state;
    return this.#info.transitions.flatMap((t, i) => {
      const fits = (id === undefined ? t.name === name : t.id === id) && (!line || t.line === line);
      return fits && joins(t.in, from) && joins(t.out, to) ? [`t${i}`] : [];
    });
  }

  /**
   * Puts a word on nodes for good.
   * @param {Iterable<string>} ids
   * @param {string} word
   */
  flag(ids, word) {
    for (const id of ids) this.#flags.set(id, [...new Set([...(this.#flags.get(id) ?? []), word])]);
    this.#paint();
  }

  /**
   * Marks a state, and the transitions that led to it.
   * @param {Partial<State>} state
   * @param {string[]} fired
   * @param {string} caption
   */
  show(state, fired, caption) {
    this.#shown = { tokens: this.tokensOf(state), fired };
    fill(this.#caption, caption, state.state && [": ", code(state.state)]);
    this.#paint();
  }

  #paint() {
    const svg = this.#svg;
    if (!svg) return;
    const { tokens, fired } = this.#shown;
    for (const old of svg.querySelectorAll(".badge")) old.remove();
    for (const old of svg.querySelectorAll(".marked, .fired")) old.classList.remove("marked", "fired");
    for (const [id, words] of this.#flags) this.#badge(id, "flagged", (badge, box) => {
      const x = box.x + box.width / 2;
      const text = addShape(badge, "text", { x, y: box.y + box.height + 7 }, `✗ ${words.join(", ")}`);
      const width = /** @type {SVGTextElement} */ (text).getComputedTextLength() + 8;
      text.before(addShape(badge, "rect", { class: "flag", x: x - width / 2, y: box.y + box.height - 3, width, height: 13, rx: 3 }));
    });
    for (const [id, n] of tokens) this.#badge(id, "marked", (badge, box) => {
      const [x, y] = [box.x + box.width * 0.92, box.y + 3];
      addShape(badge, "circle", { class: "token", cx: x, cy: y, r: n > 1 ? 5 + 2.5 * String(n).length : 6 });
      if (n > 1) addShape(badge, "text", { x, y: y + 3.5 }, String(n));
    });
    for (const id of fired) svg.getElementById(id)?.classList.add("fired");
    const net = this.#info.kind === "net";
    fill(this.#legend, [net ? "● token" : "● current state", "◎ final", "[…] guard", net && "grey: invisible", "thick: the last step"].filter(Boolean).join(" · "));
    this.#reveal([...svg.querySelectorAll(".marked, .fired")]);
  }

  /**
   * @param {string} id
   * @param {string} className for the node
   * @param {(badge: Element, box: DOMRect) => void} draw
   */
  #badge(id, className, draw) {
    const node = this.#svg?.getElementById(id);
    const graph = node?.parentElement;
    if (!(node instanceof SVGGraphicsElement) || !graph) return;
    node.classList.add(className);
    const lastLine = [...node.querySelectorAll("text")].at(-1);
    const box = node.classList.contains("edge") && lastLine ? lastLine.getBBox() : node.getBBox();
    if (node.classList.contains("edge")) box.y += 4;
    draw(addShape(graph, "g", { class: "badge" }), box);
  }

  /**
   * Scrolls the picture, and not the page, until nodes are in view; or the first of them, if they lie too far apart.
   * @param {Element[]} nodes
   */
  #reveal(nodes) {
    if (nodes.length === 0) return;
    const view = this.#canvas.getBoundingClientRect();
    const boxes = nodes.map((node) => node.getBoundingClientRect());
    /** @type {(from: "left" | "top", to: "right" | "bottom") => number} */
    const shift = (from, to) => {
      const [start, end] = [Math.min(...boxes.map((box) => box[from])), Math.max(...boxes.map((box) => box[to]))];
      const margin = (view[to] - view[from]) / 6; // room for the neighbours
      if (start >= view[from] + margin && end <= view[to] - margin) return 0;
      const middle = end - start < view[to] - view[from] ? start + end : boxes[0][from] + boxes[0][to];
      return (middle - view[from] - view[to]) / 2;
    };
    this.#canvas.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
