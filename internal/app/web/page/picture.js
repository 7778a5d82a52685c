// The frame around the drawing of a model: zooming, and the tokens and labels on it.
import { boxesAlong, boxOf, drawLabels, drawTokens } from "./badges.js";
import { BpmnDiagram } from "./bpmn.js";
import { addShape, button, code, el, fill } from "./dom.js";
import { Graph } from "./graph.js";

export class Picture {
  /** @type {Drawing} */
  drawing;
  #canvas = el("div", { class: "canvas", tabindex: "0", role: "group", "aria-label": "Picture of the model" });
  #caption = el("span", { class: "shown" });
  #legend = el("p", { class: "legend" });
  /** @type {SVGSVGElement | undefined} once it is drawn */
  #drawn;
  /** @type {SVGSVGElement | undefined} once it is also on the screen, and measured */
  #svg;
  #scale = 1;
  #zoomedByHand = false;
  /** @type {Label[]} */
  #labels;
  /** @type {{tokens: Map<string, number>, fired: string[], focus: string[]}} */
  #shown = { tokens: new Map(), fired: [], focus: [] };

  /**
   * @param {Info} info
   * @param {{places?: Place[], process?: string}} model
   * @param {(drawing: Drawing) => Label[]} labelsOf returns the words that stay on nodes
   */
  constructor(info, model = info, labelsOf = () => [], moreLegend = "") {
    const drawing = (this.drawing = /** @type {Drawing} */ (info.bpmn ? new BpmnDiagram(info.bpmn, model) : new Graph(info)));
    this.#labels = drawing.absent ? [] : labelsOf(drawing);
    this.element = el("figure", { class: drawing.absent ? "picture absent" : info.bpmn ? "picture bpmn" : "picture" }, drawing.absent);
    if (drawing.absent) return;
    /** @type {(label: string, title: string, scale: () => number) => Element} */
    const tool = (label, title, scale) => button(label, () => {
      this.#zoomedByHand = true;
      this.#zoom(scale());
    }, { "aria-label": title, title });
    const tools = el("span", { class: "tools" }, drawing.chooser,
      tool("−", "Zoom out", () => this.#scale / 1.3), tool("+", "Zoom in", () => this.#scale * 1.3), tool("Fit", "Fit the whole model", () => this.#fit()));
    fill(this.element, el("figcaption", {}, this.#caption, tools), el("div", { class: "frame" }, this.#canvas), this.#legend);
    fill(this.#canvas, el("p", { class: "aside" }, "Drawing…"));
    this.#canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) this.#canvas.scrollBy(-event.movementX, -event.movementY);
    });
    new ResizeObserver(() => setTimeout(() => this.#arrange())).observe(this.#canvas);
    drawing.chooser?.addEventListener("change", () => this.#draw(moreLegend));
    this.show(info.bpmn ? {} : info.initial, [], "At the start", model.places?.flatMap(({ element }) => element ?? []).slice(0, 1));
    this.#draw(moreLegend);
  }

  /** @param {string} moreLegend */
  async #draw(moreLegend) {
    for (const old of this.#canvas.querySelectorAll(".badges")) old.remove();
    for (const old of this.#canvas.querySelectorAll(".flagged, .warned")) old.classList.remove("flagged", "warned");
    this.#svg = undefined;
    try {
      this.#drawn = await this.drawing.draw(this.#canvas);
    } catch (error) {
      fill(this.#canvas, el("p", {}, `The model could not be drawn: ${error instanceof Error ? error.message : error}`));
      return;
    }
    fill(this.#legend, [this.drawing.legend, "thick: the last step", moreLegend].filter(Boolean).join(" · "));
    this.#arrange();
  }

  /** Fits the picture to its frame. Nothing can be measured before it is on the screen. */
  #arrange() {
    if (!this.#drawn || this.#canvas.clientWidth === 0) return;
    if (!this.#svg) this.#addLabels(this.#drawn);
    this.#svg = this.#drawn;
    const { width, height } = this.#svg.viewBox.baseVal;
    const { readable, full } = this.drawing.scales;
    this.element.style.setProperty("--needed", `${height * Math.min(Math.max(this.#canvas.offsetWidth / width, readable), full)}px`);
    const whole = this.#fit();
    this.#zoom(this.#zoomedByHand ? this.#scale : whole > 0.85 * readable ? whole : readable);
    this.#paint();
  }

  /** @param {SVGSVGElement} svg */
  #addLabels(svg) {
    const { drawing } = this;
    const whole = drawing.measure();
    const labels = this.#labels.flatMap(({ id, text, tone }) => {
      const node = drawing.node(id);
      return node ? [{ node, box: boxOf(svg, drawing.outlineOf(node)), text, tone }] : [];
    });
    const distinct = labels.filter((label, i) => !labels.slice(0, i).some(({ node, text }) => node === label.node && text === label.text));
    const all = (/** @type {string} */ selector) => (labels.length > 0 ? [...svg.querySelectorAll(selector)] : []);
    const obstacles = [...all(drawing.obstacles).map((shape) => boxOf(svg, [shape])), ...all(drawing.lines).slice(0, 150).flatMap((line) => boxesAlong(svg, line))];
    for (const { node, tone } of labels) if (tone !== "count") node.classList.add(tone === "violated" ? "flagged" : "warned");
    const boxes = [whole, ...drawLabels(addShape(svg, "g", { class: "badges" }), distinct, obstacles)];
    const margin = 10;
    const [left, top] = [Math.min(...boxes.map((box) => box.x)) - margin, Math.min(...boxes.map((box) => box.y)) - margin];
    const [right, bottom] = [Math.max(...boxes.map((box) => box.x + box.width)) + margin, Math.max(...boxes.map((box) => box.y + box.height)) + margin];
    svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    svg.classList.add("drawing");
  }

  #fit() {
    const box = this.#svg?.viewBox.baseVal;
    if (!box) return 1;
    return Math.min(this.drawing.scales.full, (this.#canvas.offsetWidth - 20) / box.width, (this.#canvas.offsetHeight - 20) / box.height);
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

  /**
   * Marks a state, and the transitions that led to it.
   * @param {Partial<State>} state
   * @param {string[]} fired
   * @param {string} caption
   * @param {string[]} focus the nodes that matter most, if not all fit in the frame
   */
  show(state, fired, caption, focus = []) {
    this.#shown = { tokens: this.drawing.tokensOf(state), fired, focus };
    fill(this.#caption, caption, state.state && this.drawing.namesStates && [": ", code(state.state)]);
    this.#paint();
  }

  #paint() {
    const svg = this.#svg;
    if (!svg) return;
    const { tokens, fired, focus } = this.#shown;
    const nodesOf = (/** @type {string[]} */ ids) => ids.flatMap((id) => this.drawing.node(id) ?? []);
    svg.querySelector(".tokens")?.remove();
    for (const old of svg.querySelectorAll(".marked, .fired")) old.classList.remove("marked", "fired");
    const marked = [...tokens].flatMap(([id, n]) => nodesOf([id]).map((node) => ({ node, n, box: boxOf(svg, this.drawing.outlineOf(node)) })));
    const layer = addShape(svg, "g", { class: "badges tokens" });
    for (const { node, n, box } of marked) {
      node.classList.add("marked");
      drawTokens(layer, box, n);
    }
    for (const node of nodesOf(fired)) node.classList.add("fired");
    this.#reveal(nodesOf([...focus, ...fired, ...tokens.keys()]));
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
      const middle = end - start < view[to] - view[from] - margin ? start + end : boxes[0][from] + boxes[0][to];
      return (middle - view[from] - view[to]) / 2;
    };
    this.#canvas.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}
