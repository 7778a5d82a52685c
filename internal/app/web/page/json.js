// Reading what ada wrote as JSON.

/**
 * Keeps the digits of a number of rounds that a double would round.
 * @type {(key: string, value: unknown, context?: {source?: string}) => unknown}
 */
const exactRepeats = (key, value, context) => (key === "repeat" && typeof value === "number" ? (context?.source ?? value) : value);

/** @param {string} text */
export const decode = (text) => JSON.parse(text, text.includes('"repeat":') ? exactRepeats : undefined);
