// How a log's cases keep the rules of a book: the table by rule.
import { banner, notesOf } from "./banner.js";
import { code, counted, digits, el, paged, stamp, tableOf } from "./dom.js";

/** @param {RuleTally} tally */
function shareBar({ holds, violated, unknown }) {
  const bar = el("div", { class: "bar", "aria-hidden": "true" });
  for (const [tone, cases] of Object.entries({ holds, violated, unknown })) {
    if (cases > 0) bar.appendChild(el("span", { class: tone })).style.flexGrow = String(cases);
  }
  return bar;
}

/**
 * @param {string} title
 * @param {RuleCase[]} listed
 * @param {number} all
 */
function casesOfRule(title, listed, all) {
  const list = el("div", { class: "cases" });
  paged(list, listed, 40, ({ case: name, step, deadline }) =>
    el("span", {}, code(name || "the stream"), deadline ? ` by ${deadline}` : step !== undefined && ` at step ${step}`));
  return listed.length > 0 && el("details", {}, el("summary", {}, title, listed.length < all && `: the first ${digits(listed.length)}`), list);
}

/** @param {RuleBook} book */
export function ruleBookView(book) {
  if (book.reason) return banner(book, "Unknown", [`the rules on ${book.log}`]);
  const broken = book.rules.filter((rule) => rule.violated > 0).length;
  const open = book.rules.filter((rule) => rule.unknown > 0).length;
  const rules = counted(book.rules.length, "rule");
  const words = broken > 0 ? `${digits(broken)} of ${rules} violated` : open > 0 ? `${digits(open)} of ${rules} still open` : "Every rule holds";
  /** @type {(cases: number | undefined, verdict?: Verdict) => Element} */
  const cell = (cases, verdict) => el("td", { class: "number" }, cases && verdict ? stamp(verdict, digits(cases)) : cases === undefined ? "" : digits(cases));
  const table = tableOf(["Rule", "Holds", "Violated", "Unknown", "Activated"], book.rules, (tally) => el("tr", {},
    el("td", {}, tally.rule !== tally.formula && el("strong", {}, tally.rule), el("div", {}, code(tally.formula)), shareBar(tally),
      casesOfRule("Violations", tally.violations, tally.violated), casesOfRule("Deadlines", tally.deadlines, tally.due)),
    cell(tally.holds, "holds"), cell(tally.violated, "violated"), cell(tally.unknown, "unknown"), cell(tally.activated)), 500);
  return el("div", {}, banner(book, words, [`in ${counted(book.count, book.unit)} of ${book.log}`]), notesOf(book.notes),
    el("section", { class: "panel rules" }, el("div", { class: "wide" }, table),
      el("p", { class: "aside" }, `The numbers count ${book.unit}s. A rule G (p -> q) is activated where p held.`,
        open > 0 && !book.options?.closed && " Unknown means that more events could still decide it, as the cases are not taken to have ended.")));
}
