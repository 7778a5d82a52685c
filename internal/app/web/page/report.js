// The start of the file that --html writes.
import { byId, fill } from "./dom.js";
import { decode } from "./json.js";
import { unfoldForPrint } from "./print.js";
import { replayView } from "./replay.js";
import { resultsView } from "./results.js";
import { ruleBookView } from "./rulebook.js";
import { unpack } from "./unpack.js";

/** @type {Saved} */
const saved = decode(byId("saved", HTMLScriptElement).text);

function savedView() {
  if (saved.rules) return ruleBookView(saved.rules);
  if (saved.replay && saved.models[0]) return replayView(saved.replay, saved.models[0]);
  for (const { result } of saved.sections) if (result) unpack(result);
  return resultsView(saved.sections, (section) => saved.models[section.model ?? 0]);
}

fill(byId("result", HTMLElement), savedView());
addEventListener("beforeprint", unfoldForPrint);
