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
 * @param {Variable} variable
 * @param {string} text empty for a missing value; a string may be in double quotes
 * @returns {{value?: Datum, fault?: string}}
 */
export function readValue({ type, min, max }, text) {
  if (type === "string") return { value: text === "" ? undefined : (/^"(.*)"$/s.exec(text)?.[1] ?? text) };
  if (text.trim() === "") return {};
  if (type === "bool") return { value: text === "true" };
  const value = fraction(text.trim());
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
 * @returns {Datum}
 */
function evaluate(tree, values) {
  if (typeof tree === "boolean") return tree;
  if ("var" in tree) return values.get(tree.var);
  if ("number" in tree) return fraction(tree.number);
  if ("string" in tree) return tree.string;
  const args = tree.args.map((arg) => evaluate(arg, values));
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
 * @param {Tree | undefined} tree
 * @param {Set<string>} names
 */
export function addVariables(tree, names) {
  if (typeof tree !== "object") return;
  if ("var" in tree) names.add(tree.var);
  if ("args" in tree) for (const arg of tree.args) addVariables(arg, names);
}
