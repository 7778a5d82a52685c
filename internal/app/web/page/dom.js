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
  for (const child of children.flat()) if (child) element.append(child);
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

/** @param {string} text */
export const code = (text) => el("code", {}, text);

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

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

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
      paged(parent, items.slice(batch), Math.min(5 * batch, 2000), render, wrap)?.querySelector("button")?.focus();
    };
    const more = wrap(button(`${(items.length - batch).toLocaleString("en")} more…`, showMore, { class: "more" }));
    parent.append(more);
  }
  return shown.at(0);
}

const verdictSigns = { holds: "✓", violated: "✗", unknown: "?" };

/**
 * A verdict as a sign and words, so that colour is never the only signal.
 * @param {Verdict} verdict
 * @param {string} words
 */
export const stamp = (verdict, words) =>
  el("span", { class: `stamp ${verdict}` }, el("span", { "aria-hidden": "true" }, verdictSigns[verdict] + " "), words);
