// The start of the file that ada check --html writes.
import { decode } from "./client.js";
import { byId, el, fill } from "./dom.js";
import { faultView, resultView } from "./view.js";

/** @type {Saved} */
const saved = decode(byId("saved", HTMLScriptElement).text);
const menu = byId("sections", HTMLSelectElement);

function showSection() {
  const { model, result, error } = saved.sections[menu.selectedIndex];
  fill(byId("result", HTMLElement), result ? resultView(result, saved.models[model]) : error && faultView(error));
}

fill(menu, saved.sections.map(({ file, result }) => el("option", {}, result ? `${result.verdict}: ${file}: ${result.property}` : `no result: ${file}`)));
menu.addEventListener("change", showSection);
byId("choice", HTMLElement).hidden = saved.sections.length < 2;
showSection();
