// Breaks a model that is all on one line into lines. It only adds white space, and only where that means nothing.

/** @param {string} text */
export const needsTidying = (text) => /^\s*[<{[]/.test(text) && text.length > 400 && text.length / text.split("\n", 1000).length > 300;

/** @param {number} depth */
const newLine = (depth) => "\n" + "  ".repeat(Math.min(Math.max(depth, 0), 20));

/** @param {string} text */
function tidyXML(text) {
  const tokens = text.match(/<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(?:"[^"]*"|'[^']*'|[^<>"'])*>|[^<]+|</gs) ?? [];
  const isTag = (/** @type {string} */ token = "") => /^<(?!!\[)/.test(token) && token.endsWith(">");
  const opens = (/** @type {string} */ token) => isTag(token) && /^<[^/!?]/.test(token) && !token.endsWith("/>");
  let depth = 0;
  return tokens.map((token, i) => {
    const closes = token.startsWith("</");
    if (closes) depth--;
    const betweenTags = isTag(token) && isTag(tokens[i - 1]) && !(closes && opens(tokens[i - 1]));
    const line = betweenTags ? newLine(depth) + token : token;
    if (opens(token)) depth++;
    return line;
  }).join("");
}

/**
 * Gives each item of the top object's lists a line.
 * @param {string} text
 */
function tidyJSON(text) {
  let depth = 0;
  return text.replace(/"(?:[^"\\]|\\.)*"|[[{,]\s*|[\]}]/gs, (token) => {
    if (token[0] === '"') return token;
    if (token === "]" || token === "}") return --depth < 2 ? newLine(depth) + token : token;
    if (token[0] !== ",") depth++;
    return depth <= 2 ? token[0] + newLine(depth) : token;
  });
}

/** @param {string} text */
export const tidy = (text) => (text.trimStart().startsWith("<") ? tidyXML(text) : tidyJSON(text));
