// Several results: a summary of all, and then each in full.
import { faultView, settingsOf } from "./banner.js";
import { button, counted, digits, el, fill, stamp, tableOf } from "./dom.js";
import { headlineOf, resultView } from "./view.js";

/** Beyond this many, a result is laid out only when it comes near the screen, or is printed. */
const resultsAtOnce = 25;

/**
 * @param {Section[]} sections
 * @param {(section: Section) => void} onChoose
 */
function summaryOf(sections, onChoose) {
  const totals = [...Map.groupBy(sections, ({ result }) => result?.verdict ?? "refused")].map(([verdict, alike]) => `${digits(alike.length)} ${verdict === "holds" && alike.length > 1 ? "hold" : verdict}`);
  const hasSettings = sections.some(({ result }) => result && settingsOf(result).length > 0);
  const table = tableOf(["Verdict", "What was checked", hasSettings && "Options"], sections, (section) => {
    const { result, error } = section;
    const [words, subject] = result ? headlineOf(result) : ["No result", [`${error?.file ?? section.file}: ${error?.message}`]];
    return el("tr", {}, el("td", {}, stamp(result?.verdict ?? "unknown", words)), el("td", {}, button(subject, () => onChoose(section), { class: "link" })),
      hasSettings && el("td", {}, result && settingsOf(result)));
  }, Infinity);
  return el("section", { class: "panel summary" }, el("h2", { tabindex: "-1" }, `${counted(sections.length, "result")}: ${totals.join(", ")}`), table);
}

/**
 * @param {Section[]} sections
 * @param {(section: Section) => Info | null} infoOf
 * @param {(line: number) => void} [goToLine]
 */
export function resultsView(sections, infoOf, goToLine) {
  const articles = new Map(sections.map((section) => [section, el("article")]));
  /** @param {Section} section */
  const layOut = (section) => {
    const article = /** @type {HTMLElement} */ (articles.get(section));
    if (!article.hasChildNodes()) fill(article, section.result ? resultView(section.result, infoOf(section), goToLine) : section.error && faultView(section.error));
    return article;
  };
  if (sections.length === 1) return layOut(sections[0]);
  sections.slice(0, resultsAtOnce).forEach(layOut);
  for (const section of sections.slice(resultsAtOnce)) {
    const article = /** @type {Element} */ (articles.get(section));
    new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && layOut(section)).observe(article);
    article.addEventListener("needed", () => layOut(section));
  }
  return el("div", { class: "several" }, summaryOf(sections, (section) => layOut(section).scrollIntoView()), [...articles.values()]);
}
