// Reading the user's files, and saving them again.
import { call, Refusal } from "./client.js";
import { el } from "./dom.js";

/** @param {Blob} bytes */
export const base64Of = (bytes) => /** @type {Promise<string>} */ (new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.addEventListener("load", () => resolve(String(reader.result).replace(/^.*?base64,|^data:$/, "")));
  reader.addEventListener("error", () => reject(reader.error));
  reader.readAsDataURL(bytes);
}));

/**
 * Asks the server what a file is, by its name and its start.
 * @param {string} name
 * @param {Blob} bytes
 * @returns {Promise<Recognition>}
 */
export const recognise = async (name, bytes) => call("recognise", { name, base64: await base64Of(/\.properties$/i.test(name) ? bytes : bytes.slice(0, 32_000)) });

/**
 * Decodes a file as ada does: by its byte order mark, else by its XML declaration, else as UTF-8.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > 64 << 20) throw new Refusal({ file: file.name, message: "larger than the limit of 64 MB" });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[start.slice(0, 2)];
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i.exec(start)?.[1];
  const encoding = marked ?? declared ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal({ file: file.name, message: `this is not ${encoding.toUpperCase()} text; save the file as UTF-8` });
  }
}

/**
 * Copies a log for the server to read. It stays bytes, and is compressed as it streams, so no size of it blocks the page.
 * @param {File} file
 * @returns {Promise<Log>}
 */
export async function logOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const stream = first === 0x1f && second === 0x8b ? file.stream() : file.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = await new Response(stream).blob();
  if (bytes.size > 64 << 20) throw new Refusal({ file: file.name, message: "larger than the page's limit of 64 MB once compressed; the commands take a log of any size" });
  return { name: file.name, size: file.size, bytes };
}

/**
 * Saves text as UTF-8. XML that declares an encoding in which it would then read differently gets its declaration mended.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, lineEnd = "\n") {
  const declaration = /^(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8)([\w.:-]+)/i;
  const misleading = /[^\0-\x7f]/.test(text) || /^utf/i.test(declaration.exec(text)?.[2] ?? "");
  const url = URL.createObjectURL(new Blob([(misleading ? text.replace(declaration, "$1UTF-8") : text).replaceAll("\n", lineEnd)], { type: "application/octet-stream" }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
