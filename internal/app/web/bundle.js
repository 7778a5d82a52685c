// Makes page/third_party's scripts and LICENSE from the packages that package-lock.json pins.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const folder = "page/third_party";

/** @type {Record<string, import("esbuild").BuildOptions>} A saved report holds bpmn-js inline, where it can't be a module. */
const bundles = { "codemirror": { format: "esm" }, "idb-keyval": { format: "esm" }, "bpmn-js": { format: "iife", globalName: "BpmnJS" } };

/** @type {(name: string, options: import("esbuild").BuildOptions) => string[]} returns the packages in it */
function bundle(name, options) {
  const outfile = `${folder}/${name}.js`;
  const stdin = { contents: readFileSync(`${folder}/${name}.d.ts`), loader: /** @type {const} */ ("ts"), resolveDir: "." };
  const { metafile } = buildSync({ stdin, outfile, bundle: true, minify: true, legalComments: "none", metafile: true, target: "es2022", ...options });
  const used = Object.entries(metafile.outputs[outfile].inputs).filter(([, input]) => input.bytesInOutput > 0);
  return [...new Set(used.flatMap(([path]) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []))].sort();
}

/** @type {(path: string, script: string) => string} */
function licenceOf(path, script) {
  const { name, version, license } = JSON.parse(readFileSync(`${path}/package.json`, "utf8"));
  const file = readdirSync(path).find((entry) => /^licen[cs]e/i.test(entry));
  return `---- ${name} ${version}, in ${script}\n\n${file ? readFileSync(`${path}/${file}`, "utf8").trim() : `Licence: ${license}`}\n`;
}

const licences = Object.entries(bundles).flatMap(([name, options]) => bundle(name, options).map((path) => licenceOf(path, `${name}.js`)));
writeFileSync(`${folder}/LICENSE`, licences.join("\n"));
copyFileSync("node_modules/@viz-js/viz/dist/viz-global.js", `${folder}/viz-global.js`);
