// The lower half of the page: the work that is under way, and then its answer or its fault.
import { faultView } from "./banner.js";
import { Refusal } from "./client.js";
import { byId, counted, fill } from "./dom.js";

const cancel = byId("cancel", HTMLButtonElement);
const status = byId("status", HTMLElement);
const busy = byId("busy", HTMLProgressElement);
const faults = byId("fault", HTMLElement);
const result = byId("result", HTMLElement);
const save = byId("keep-result", HTMLElement);

let running = new AbortController();
let outdated = false;
/** @type {object | undefined} what the view is made of */
let answer;

/** @param {boolean} on */
function showBusy(on) {
  cancel.disabled = !on;
  busy.hidden = !on;
}

/**
 * A phase that knows how far it is says so as it would in a terminal, by a share or a bar such as [###--].
 * @param {Progress} progress
 */
function showProgress({ phase, count }) {
  const [bar = "", done = "", left = ""] = /\[(#*)(-*)\] /.exec(phase) ?? [];
  const share = bar ? done.length / (done.length + left.length) : parseInt(phase) / 100;
  if (Number.isNaN(share)) busy.removeAttribute("value");
  else busy.value = share;
  return phase.replace(bar, "") + (count > 0 ? ` (${counted(count, "state")})` : "");
}

export const output = {
  get answer() {
    return answer;
  },

  get idle() {
    return cancel.disabled;
  },

  /**
   * Does one piece of work, in place of any that is under way.
   * @param {string} doing
   * @param {(work: Work) => Promise<string | void>} task returns what to say when it is done
   * @param {(fault: Fault) => void} onFault
   */
  async attempt(doing, task, onFault) {
    running.abort();
    const { signal } = (running = new AbortController());
    const started = performance.now();
    let phase = "";
    const tick = () => {
      const seconds = Math.floor((performance.now() - started) / 1000);
      if (!signal.aborted) status.textContent = seconds > 0 ? `${doing} ${seconds} s${phase && ` · ${phase}`}` : doing;
    };
    const clock = setInterval(tick, 250);
    tick();
    outdated = false;
    fill(faults);
    result.classList.add("stale");
    busy.removeAttribute("value");
    showBusy(true);
    try {
      const said = await task({ signal, onProgress: (progress) => (phase = showProgress(progress)) });
      signal.throwIfAborted();
      status.textContent = said ?? "";
      result.classList.remove("stale");
      showBusy(false);
      if (outdated) output.outdate();
    } catch (error) {
      if (signal.aborted) return;
      status.textContent = "";
      showBusy(false);
      onFault(error instanceof Refusal ? error.fault : { message: error instanceof Error ? error.message : String(error) });
    } finally {
      clearInterval(clock);
    }
  },

  /**
   * @param {Element} [view]
   * @param {object} [json] none for a preview
   */
  show(view, json) {
    answer = json;
    save.hidden = !json;
    fill(result, view);
    result.classList.remove("stale");
  },

  /** Brings the answer into view, unless the user has gone on typing. */
  reveal() {
    if (outdated) return;
    result.querySelector("h2")?.focus({ preventScroll: true });
    result.scrollIntoView();
  },

  /** @param {Fault} fault */
  showFault(fault) {
    fill(faults, faultView(fault));
    return /** @type {Element} */ (faults.firstElementChild);
  },

  /** Says that the form has changed since the answer, or the work under way, was asked for. */
  outdate() {
    outdated = true;
    if (!answer || !output.idle) return;
    result.classList.add("stale");
    status.textContent = "The result below is from before your change.";
  },

  stop(said = "") {
    running.abort();
    showBusy(false);
    fill(faults);
    status.textContent = said;
  },
};
