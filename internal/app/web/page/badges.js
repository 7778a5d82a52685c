// Tokens and labels on a picture. A label goes to the side of its node where it covers the least; a count, to its corner.
import { addShape } from "./dom.js";

/** @type {(a: DOMRect, b: DOMRect) => number} */
const overlap = (a, b) => Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);

/**
 * Returns the box around some shapes, in the units of their picture. Of a line, it returns its middle.
 * @param {SVGSVGElement} svg
 * @param {Element[]} shapes
 */
export function boxOf(svg, shapes) {
  const toPicture = svg.getScreenCTM()?.inverse();
  const corners = shapes.flatMap((shape) => {
    if (shape instanceof SVGPathElement) {
      const { x, y } = shape.getPointAtLength(shape.getTotalLength() / 2);
      return [new DOMPoint(x, y).matrixTransform(shape.getScreenCTM() ?? undefined)];
    }
    const { left, top, right, bottom } = shape.getBoundingClientRect();
    return [new DOMPoint(left, top), new DOMPoint(right, bottom)];
  }).map((point) => point.matrixTransform(toPicture));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
}

/**
 * Returns small boxes along a line, which stand for it as an obstacle.
 * @param {SVGSVGElement} svg
 * @param {Element} line
 */
export function boxesAlong(svg, line) {
  if (!(line instanceof SVGPathElement)) return [];
  const toPicture = svg.getScreenCTM()?.inverse().multiply(line.getScreenCTM() ?? undefined);
  const length = line.getTotalLength();
  const count = Math.min(Math.ceil(length / 10), 20);
  return Array.from({ length: count }, (_, i) => {
    const { x, y } = line.getPointAtLength((length * (i + 0.5)) / count).matrixTransform(toPicture);
    return new DOMRect(x - 3, y - 3, 6, 6);
  });
}

/**
 * Returns where a token sits on a node: on the line itself, or at the top right.
 * @param {DOMRect} box
 */
const tokenAt = (box) => new DOMPoint(box.right - Math.min(box.width * 0.08, 6), box.top + Math.min(box.height, 3));

/**
 * @param {Element} layer
 * @param {DOMRect} box
 * @param {number} tokens
 */
export function drawTokens(layer, box, tokens) {
  const { x, y } = tokenAt(box);
  addShape(layer, "circle", { class: "token", cx: x, cy: y, r: tokens > 1 ? 5 + 2.5 * String(tokens).length : 6.5 });
  if (tokens > 1) addShape(layer, "text", { x, y: y + 3.5 }, String(tokens));
}

const labelHeight = 14;

/** @type {(box: DOMRect) => DOMRect} a label that touches a second node could belong to either */
const widened = ({ x, y, width, height }) => new DOMRect(x - 10, y - 5, width + 20, height + 10);

/**
 * Lists the places for a label around a box, the best first.
 * @param {DOMRect} box
 * @param {number} width
 */
function placesAround(box, width) {
  const [centre, middle] = [box.x + (box.width - width) / 2, box.y + (box.height - labelHeight) / 2];
  return [0, 1, 2, 3].flatMap((ring) => {
    const gap = 1 + ring * (labelHeight + 1);
    const [below, above, right, left] = [box.bottom + gap, box.top - gap - labelHeight, box.right + 1, box.left - 1 - width];
    const beside = ring === 0 ? [middle] : [middle + gap, middle - gap];
    return [...beside.flatMap((y) => [[right, y], [left, y]]), [centre, below], [centre, above], [box.right - 12, below], [box.left + 12 - width, below]];
  }).map(([x, y]) => new DOMRect(x, y, width, labelHeight));
}

/**
 * @param {Element} layer
 * @param {{box: DOMRect, text: string, tone: string}[]} labels
 * @param {DOMRect[]} obstacles
 * @returns {DOMRect[]} where they went
 */
export function drawLabels(layer, labels, obstacles) {
  const drawn = labels.map(({ text, tone }) => /** @type {SVGTextElement} */ (addShape(addShape(layer, "g", { class: `label ${tone}` }), "text", {}, text)));
  const widths = drawn.map((text) => text.getComputedTextLength() + 8);
  /** @type {DOMRect[]} */
  const taken = [];
  labels.forEach(({ box, tone }, i) => {
    const corner = new DOMRect(box.left - 6, box.top + 2 - labelHeight, widths[i], labelHeight);
    const candidates = [...(tone === "count" ? [corner] : []), ...placesAround(box, widths[i])];
    const token = new DOMRect(tokenAt(box).x - 7, tokenAt(box).y - 7, 14, 14);
    const reach = new DOMRect(box.x - widths[i] - 1, box.y - 5 * labelHeight, box.width + 2 * widths[i] + 2, box.height + 10 * labelHeight);
    const [near, nearLabels] = [[...obstacles, token], taken].map((all) => all.filter((other) => overlap(reach, other) > 0));
    /** @type {(place: DOMRect, others: DOMRect[]) => number} */
    const covered = (place, others) => others.reduce((sum, other) => sum + overlap(place, other), 0);
    const neighbours = near.filter((other) => other.width > 14 && overlap(other, box) === 0);
    /** @type {(place: DOMRect) => number} */
    const clutter = (place) => (place === corner ? 0 : covered(place, near) + 3 * covered(widened(place), neighbours));
    const costs = candidates.map((place, rank) => 12 * rank + clutter(place) + 100 * covered(place, nearLabels));
    const place = candidates[costs.indexOf(Math.min(...costs))];
    taken.push(place);
    drawn[i].setAttribute("x", String(place.x + place.width / 2));
    drawn[i].setAttribute("y", String(place.y + 10.5));
    drawn[i].before(addShape(layer, "rect", { x: place.x, y: place.y, width: place.width, height: place.height, rx: 3 }));
  });
  return taken;
}
