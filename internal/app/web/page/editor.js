// The model's text, with line numbers, and the reading of a file into it.
import { byId } from "./dom.js";

export class Editor {
  text = byId("model", HTMLTextAreaElement);
  #gutter = byId("gutter", HTMLElement);
  #lines = 0;

  constructor() {
    this.text.addEventListener("input", () => this.#number());
    this.text.addEventListener("scroll", () => (this.#gutter.scrollTop = this.text.scrollTop));
    this.#number();
  }

  /** @param {string} text */
  set(text) {
    this.text.value = text;
    this.text.scrollTo(0, 0);
    this.#number();
  }

  #number() {
    const lines = this.text.value.split("\n").length;
    if (lines !== this.#lines) this.#gutter.textContent = Array.from({ length: lines }, (_, i) => i + 1).join("\n") + "\n\n\n";
    this.#lines = lines;
  }

  /**
   * Selects a line and brings it into view.
   * @param {number} line from 1
   */
  point(line) {
    const lines = this.text.value.split("\n", line);
    const end = lines.join("\n").length;
    this.text.focus();
    this.text.setSelectionRange(end - (lines.at(-1)?.trimStart().length ?? 0), end, "backward");
    this.text.scrollTo(0, (line - 0.5) * parseFloat(getComputedStyle(this.text).lineHeight) - this.text.clientHeight / 2);
  }
}

/**
 * Decodes a file as ada does: by its byte order mark, else by its XML declaration, else as UTF-8.
 * @param {File} file
 */
export async function textOf(file) {
  if (file.size > 64 << 20) throw new Error("larger than the limit of 64 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[start.slice(0, 2)];
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i.exec(start)?.[1];
  const encoding = marked ?? declared ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`this is not ${encoding.toUpperCase()} text; save the file as UTF-8`);
  }
}
