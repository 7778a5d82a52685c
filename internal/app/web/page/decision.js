// A decision table, with its gaps, overlaps and dead rules marked.
import { accordion, atLine, code, el, paged, tableOf } from "./dom.js";
import { labelOf, sentence, titleOf } from "./problems.js";

/** @type {Partial<Record<Problem["kind"], string>>} */
const tableMeanings = {
  "gap": "No rule matches these inputs", "possible-gap": "No rule matches these inputs, which may never occur",
  "overlap": "Both rules match these inputs, which the hit policy forbids", "dead-rule": "It never decides the output",
};

/**
 * @param {Result} result
 * @param {Table} table
 * @param {(line: number) => void} [goToLine]
 */
export function decisionView({ problems, warnings = [] }, table, goToLine) {
  const findings = [...problems, ...warnings];
  const numbers = new Map(table.rules.map((rule, i) => [rule.id, i + 1]));
  const toneOf = (/** @type {Problem} */ finding) => (warnings.includes(finding) ? "unknown" : "violated");
  /** @type {(finding: Problem, words: string) => Element} */
  const tagOf = (finding, words) => el("span", { class: `tag ${toneOf(finding)}` }, words);
  const byRule = Map.groupBy(findings.flatMap((finding) => (finding.rules ?? []).map((id) => ({ id, finding }))), ({ id }) => id);

  const ruleRows = table.rules.map((rule) => {
    const own = (byRule.get(rule.id) ?? []).map(({ finding }) => finding);
    const tags = own.map((finding) => {
      const others = finding.rules?.filter((id) => id !== rule.id).map((id) => numbers.get(id));
      return tagOf(finding, finding.kind === "overlap" ? `overlaps ${others?.join(", ")}` : labelOf(finding));
    });
    const row = el("tr", { class: own.length > 0 ? `found ${toneOf(own[0])}` : "" }, el("th", { scope: "row" }, String(numbers.get(rule.id))),
      rule.inputs.map((entry) => el("td", {}, code(entry || "-"))), rule.outputs.map((entry) => el("td", { class: "output" }, code(entry))),
      el("td", {}, tags.slice(0, 4), tags.length > 4 && " …"));
    return { row, own };
  });
  const gapRows = findings.filter((finding) => !finding.rules).map((gap) => ({
    own: [gap],
    row: el("tr", { class: `found missing ${toneOf(gap)}` }, el("th", { scope: "row" }, "+"),
      el("td", { colspan: String(table.inputs.length) }, code(gap.when?.text ?? "")),
      el("td", { class: "output", colspan: String(table.outputs.length || 1) }, "no rule"), el("td", {}, tagOf(gap, labelOf(gap)))),
  }));
  const rows = [...ruleRows, ...gapRows];
  const grid = el("div", { class: "wide", tabindex: "0", role: "group", "aria-label": "Decision table" },
    tableOf(["#", ...table.inputs, ...table.outputs.map((name) => `→ ${name}`), ""], rows, ({ row }) => row, Infinity));

  /** @param {Problem} finding */
  const highlight = (finding) => {
    for (const { row, own } of rows) row.classList.toggle("chosen", own.includes(finding));
    const first = rows.find(({ own }) => own.includes(finding))?.row;
    if (first) grid.scrollTo({ top: first.offsetTop - grid.clientHeight / 3 });
  };
  const card = accordion();
  /** @type {(title: string, all: Problem[]) => Element | false} */
  const section = (title, all) => {
    const list = el("section", { class: `panel ${title.toLowerCase()}` }, el("h3", {}, title));
    paged(list, all, 20, (finding) => {
      const rules = finding.rules?.map((id) => numbers.get(id));
      const example = Object.entries(finding.example ?? {}).map(([name, value]) => el("span", {}, code(`${name} = ${value}`)));
      const one = card(titleOf(finding, rules && (finding.kind === "overlap" ? ` of rules ${rules.join(" and ")}` : ` ${rules.join(", ")}`)),
        [el("p", {}, sentence(finding.detail ?? tableMeanings[finding.kind]), atLine(finding.line, goToLine)), example.length > 0 && el("div", { class: "values" }, "For example", example)],
        () => highlight(finding));
      one.open = finding === findings[0];
      return one;
    });
    return all.length > 0 && list;
  };
  return el("div", { class: "beside" },
    el("section", { class: "panel decision" }, el("h3", {}, table.name, el("span", { class: "aside" }, ` · hit policy ${table.hit_policy}`)), grid),
    findings.length > 0 && el("div", { class: "details" }, section("Problems", problems), section("Warnings", warnings)));
}
