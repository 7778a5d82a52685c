// Applies a map to values as ada eval does: exact fractions, and Kleene's logic where a value is missing.

/** @typedef {[top: bigint, bottom: bigint]} Fraction bottom is positive */
/** @typedef {Fraction | string | boolean | undefined} Datum undefined is missing */

/**
 * @param {string} text as in 7, -19.95, 1e3 or 3/2
 * @returns {Fraction | undefined}
 */
function fraction(text) {
  const ratio = /^([+-]?\d+)\/(0*[1-9]\d*)$/.exec(text);
  if (ratio) return [BigInt(ratio[1]), BigInt(ratio[2])];
  const decimal = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,3}))?$/i.exec(text);
  if (!decimal) return undefined;
  const top = BigInt(decimal[1] + decimal[2] + decimal[3]);
  const shift = BigInt(decimal[4] ?? 0) - BigInt(decimal[3].length);
  return shift < 0n ? [top, 10n ** -shift] : [top * 10n ** shift, 1n];
}

/** @type {(a: Fraction, b: Fraction) => Fraction} */
const plus = (a, b) => [a[0] * b[1] + b[0] * a[1], a[1] * b[1]];
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const minus = (a, b) => plus(a, [-b[0], b[1]]);
/** @type {(a: Fraction, b: Fraction) => Fraction} */
const times = (a, b) => [a[0] * b[0], a[1] * b[1]];
/** @type {(a: Fraction) => Fraction} */
const floor = ([top, bottom]) => [top / bottom - (top % bottom < 0n ? 1n : 0n), 1n];

/**
 * @param {string} text as in 2024-06-01 or 2024-06-01T10:00:00+01:00; with no offset it is in UTC
 * @returns {Fraction | undefined} milliseconds since 1970
 */
function instant(text) {
  const [, day, clock = "00:00", offset = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const millis = Date.parse(`${day}T${clock}${offset}`);
  return Number.isNaN(millis) || !new Date(day).toISOString().startsWith(day) ? undefined : [BigInt(millis), 1n];
}

/**
 * Spells a value as a formula would, and as readValue reads it.
 * @param {Variable} variable
 * @param {string | boolean | undefined} value
 */
export function spell({ type, date }, value) {
  if (value === undefined) return "";
  if (type === "string") return `"${String(value).replace(/["\\]/g, "\\$&")}"`;
  const time = date && /^-?\d+$/.test(String(value)) && new Date(Number(value));
  if (!time || !(time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999)) return String(value);
  return time.toISOString().replace(/T00:00:00\.000Z|\.000/, "");
}

/**
 * @param {Variable} variable
 * @param {string} text empty for a missing value; a string may be in double quotes, with a backslash before " and \
 * @returns {{value?: Datum, fault?: string}}
 */
export function readValue({ type, min, max, date }, text) {
  if (type === "string") return { value: text === "" ? undefined : (/^"((?:[^"\\]|\\.)*)"$/s.exec(text)?.[1].replace(/\\(["\\])/g, "$1") ?? text) };
  if (text.trim() === "") return {};
  if (type === "bool") return { value: text === "true" };
  const value = fraction(text.trim()) ?? instant(text.trim());
  if (!value && date) return { fault: "not a date; write 2024-06-01 or 2024-06-01T10:00" };
  const [least, most] = [fraction(min ?? ""), fraction(max ?? "")];
  if (!value) return { fault: "not a number; write 19.95 or 1/3" };
  if (type === "int" && value[0] % value[1] !== 0n) return { fault: "not a whole number" };
  if (least && minus(value, least)[0] < 0n) return { fault: `below its minimum, ${min}` };
  if (most && minus(value, most)[0] > 0n) return { fault: `above its maximum, ${max}` };
  return { value };
}

/**
 * @param {string} op
 * @param {Fraction[]} args
 * @returns {Datum}
 */
function calculate(op, args) {
  const [a, b] = args;
  switch (op) {
    case "+": return args.reduce(plus, [0n, 1n]);
    case "-": return minus(a, b);
    case "*": return times(a, b);
    case "floor": return floor(a);
    case "%": return minus(a, times(b, floor(times(a, [b[1], b[0]]))));
  }
  const gap = minus(a, b)[0];
  return { "==": gap === 0n, "!=": gap !== 0n, "<": gap < 0n, "<=": gap <= 0n, ">": gap > 0n, ">=": gap >= 0n }[op];
}

/**
 * @param {Tree} tree
 * @param {Map<string, Datum>} values
 * @param {Map<string, number>} marking
 * @returns {Datum}
 */
function evaluate(tree, values, marking = new Map()) {
  if (typeof tree === "boolean") return tree;
  if ("var" in tree) return values.get(tree.var);
  if ("tokens" in tree) return [BigInt(marking.get(tree.tokens) ?? 0), 1n];
  if ("number" in tree) return fraction(tree.number);
  if ("string" in tree) return tree.string;
  const args = tree.args.map((arg) => evaluate(arg, values, marking));
  const junction = tree.op === "and" || tree.op === "or";
  const decisive = tree.op === "or";
  if (junction && args.includes(decisive)) return decisive;
  if (args.includes(undefined)) return undefined;
  if (junction) return !decisive;
  if (tree.op === "not") return !args[0];
  if (args.every((arg) => typeof arg === "object")) return calculate(tree.op, args);
  return (args[0] === args[1]) === (tree.op === "==");
}

/**
 * @param {Entry} entry
 * @param {Map<string, Datum>} values
 * @returns {Verdict}
 */
export function verdictAt(entry, values) {
  if (evaluate(entry.condition ?? entry.at_least?.condition ?? false, values) === true) return "holds";
  return evaluate(entry.condition ?? entry.at_most?.condition ?? true, values) === false ? "violated" : "unknown";
}

/**
 * Follows a diagram. Past a test of a missing value, it goes both ways.
 * @param {Diagram} diagram
 * @param {Map<string, number>} marking
 * @param {Map<string, Datum>} values
 * @returns {Verdict | undefined} undefined if the marking is no state of the model
 */
export function verdictInDiagram({ tests, nodes, states, holds, at_least, at_most }, marking, values) {
  /** @type {(root: Branch, end: boolean) => boolean} */
  const mayEndIn = (root, end) => {
    const reached = new Set([root]);
    for (const branch of reached) {
      if (typeof branch === "boolean") continue;
      const outcome = evaluate(tests[nodes[branch].if], values, marking);
      if (outcome !== false) reached.add(nodes[branch].then);
      if (outcome !== true) reached.add(nodes[branch].else);
    }
    return reached.has(end);
  };
  if (mayEndIn(states, false)) return undefined;
  if (!mayEndIn(holds ?? at_least ?? false, false)) return "holds";
  return mayEndIn(holds ?? at_most ?? true, true) ? "unknown" : "violated";
}

/**
 * @param {Tree | undefined} tree
 * @param {Set<string>} names
 */
export function addVariables(tree, names) {
  if (typeof tree !== "object") return;
  if ("var" in tree) names.add(tree.var);
  if ("args" in tree) for (const arg of tree.args) addVariables(arg, names);
}
