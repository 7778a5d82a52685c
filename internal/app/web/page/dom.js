// Building elements. Text only ever enters the page as text nodes and attribute values, never as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (typeof child === "string") element.append(...isolate(child, (name) => (element instanceof HTMLOptionElement ? marked(name) : bdi(name))));
    else if (child) element.append(child);
  }
}

const rightToLeft = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}`;
const hasRightToLeft = new RegExp(`[${rightToLeft}]`, "u");
const startsRightToLeft = new RegExp(`^\\s*[${rightToLeft}]`, "u");

/** Finds a name in a right-to-left script: its words and digits, and the punctuation of a phrase in quotes. */
export const rightToLeftName = new RegExp(
  String.raw`(?<=["“\x60])[${rightToLeft}][^"”\x60=<>&|]*(?=["”\x60])|[${rightToLeft}](?:[${rightToLeft}\p{M}\d_\u200c\u200d]| +(?=[${rightToLeft}]))*`, "gu");

/** @param {string} name */
const bdi = (name) => Object.assign(document.createElement("bdi"), { textContent: name });

/** @param {string} name */
const marked = (name) => `\u2068${name}\u2069`;

/**
 * Wraps each right-to-left name in text. A browser would otherwise turn round the operators and numbers between such names.
 * @template T
 * @param {string} text
 * @param {(name: string) => T} wrap
 */
function isolate(text, wrap) {
  if (!hasRightToLeft.test(text)) return text ? [text] : [];
  if (startsRightToLeft.test(text) && !/[=<>&|[\]"“”`]| [-+*/%] /.test(text)) return [wrap(text)]; // one name, with no operator
  const names = text.match(rightToLeftName) ?? [];
  return text.split(rightToLeftName).flatMap((between, i) => (i < names.length ? [between, wrap(names[i])] : [between]));
}

/**
 * Isolates names where no element can, as in a picture.
 * @param {string} text
 */
export const withIsolates = (text) => isolate(text, marked).join("");

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = withIsolates(text);
  return parent.appendChild(shape);
}

/**
 * @param {Child | Child[]} content
 * @param {() => void} onClick
 * @param {Record<string, string>} [attributes]
 */
export function button(content, onClick, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} label
 * @param {(text: string) => void} onInput is given the text in lower case
 */
export function searchField(label, onInput) {
  const field = el("input", { "type": "search", "placeholder": label, "aria-label": label });
  field.addEventListener("input", () => onInput(field.value.toLowerCase()));
  return field;
}

/** @param {string} text */
export const code = (text) => el("code", {}, text);

/**
 * Folds the middle of a long list away behind a button.
 * @param {string} text
 * @param {number} room in characters
 * @returns {Child[]}
 */
export function clipped(text, room) {
  const [from, to] = [text.lastIndexOf(", ", room * 0.6) + 1, text.lastIndexOf(", ", text.length - room * 0.3) + 1];
  if (from === 0 || to - from < room * 0.3) return [text];
  const middle = el("span", { class: "folded" }, text.slice(from, to));
  const opener = button("", () => {
    middle.className = "";
    opener.remove();
  }, { "class": "unfold", "aria-label": "Show all", "title": "Show all" });
  return [text.slice(0, from), opener, middle, text.slice(to)];
}

/** @param {string} state a marking may name thousands of places */
export const stateCode = (state) => el("code", {}, clipped(state, 90));

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return element;
}

/** @param {number} n */
export const digits = (n) => n.toLocaleString("en");

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${digits(n)} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Appends the first few items, and a button for more, so that a long list doesn't stall the page.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {number} batch
 * @param {(item: T) => Element} render
 * @param {(more: Element) => Element} [wrap] puts the button in what parent may hold
 */
export function paged(parent, items, batch, render, wrap = (more) => more) {
  const shown = items.slice(0, batch).map(render);
  parent.append(...shown);
  if (items.length > batch) {
    const showMore = () => {
      more.remove();
      paged(parent, items.slice(batch), Math.min(5 * batch, 2000), render, wrap)?.querySelector("button")?.focus({ preventScroll: true });
    };
    const more = wrap(button(`${digits(items.length - batch)} more…`, showMore, { class: "more" }));
    parent.append(more);
  }
  return shown.at(0);
}

/**
 * A table with a row for each item.
 * @template T
 * @param {Child[]} heads
 * @param {T[]} items
 * @param {(item: T) => Element} row
 */
export function tableOf(heads, items, row, batch = 100) {
  const body = el("tbody");
  paged(body, items, batch, row, (more) => el("tr", {}, el("td", { colspan: String(heads.length) }, more)));
  return el("table", {}, el("thead", {}, el("tr", {}, heads.map((head) => head !== false && el("th", { scope: "col" }, head)))), body);
}

/**
 * @param {number | undefined} line
 * @param {(line: number) => void} [goToLine] if there is an editor
 */
export const atLine = (line, goToLine) =>
  !!line && el("span", { class: "aside" }, " (", goToLine ? button(`line ${line}`, () => goToLine(line), { class: "link" }) : `line ${line}`, ")");

/** @param {string[]} [names] */
export const inQuotes = (names = []) => names.map((name) => `“${name}”`).join(", ");

/**
 * Makes cards of which one at a time is open, and keeps the one that is opened in sight.
 * @returns {(title: Child[], content: Child[], onOpen: () => void) => HTMLDetailsElement}
 */
export function accordion() {
  const name = `cards-${Math.random()}`;
  return (title, content, onOpen) => {
    const summary = el("summary", {}, title);
    const card = el("details", { name, class: "card" }, summary, content);
    card.addEventListener("toggle", () => card.open && onOpen());
    summary.addEventListener("click", () => requestAnimationFrame(() => card.open && card.scrollIntoView({ block: "nearest" })));
    return card;
  };
}

const verdictSigns = { holds: "✓", violated: "✗", unknown: "?", warned: "!" };

/**
 * A verdict as a sign and words, so that colour is never the only signal.
 * @param {Tone} verdict
 * @param {string} words
 */
export const stamp = (verdict, words) =>
  el("span", { class: `stamp ${verdict}` }, el("span", { "aria-hidden": "true" }, verdictSigns[verdict] + " "), words);
