// The large libraries, which are loaded when a picture first needs them.
import { el } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const libraries = new Map();

/**
 * A saved report has its libraries inline, and loads nothing.
 * @param {string} name of the global that it defines
 * @param {string} file
 */
export async function loadLibrary(name, file) {
  if (name in globalThis) return;
  const loading = libraries.get(name) ?? new Promise((resolve, reject) => {
    const script = el("script", { src: `third_party/${file}` });
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => {
      libraries.delete(name);
      reject(new Error("the server doesn't answer"));
    });
    document.head.append(script);
  });
  libraries.set(name, loading);
  await loading;
}
