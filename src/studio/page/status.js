// The line above an answer, which says how far it has got and whether it can be trusted.

import { h } from "./dom.js";
import { say } from "./say.js";
import { button } from "./widgets.js";

/** @import { Job } from "./job.js" */

/** @param {Job} job @returns {[state: string, words: string]} */
function state({ isRunning, isStale, shown, problems, wasCancelled }) {
  const trials = shown?.stage === "preview" ? shown.trials : 0;
  if (isRunning) {
    const sharpening = say("Sharpening: {trials} {trials|trial|trials} so far", { trials });
    return ["running", trials && !isStale ? sharpening : say("Working…")];
  }
  if (problems.length > 0) {
    const last = say("Stale: this is the last good answer");
    return ["stale", shown ? last : say("No answer yet")];
  }
  if (shown && isStale) {
    return ["stale", say("Stale: the spec has changed since")];
  }
  if (wasCancelled) {
    const rough = say("Stopped: a preview from {trials} {trials|trial|trials}", { trials });
    return ["stale", trials ? rough : say("Stopped")];
  }
  return shown ? ["done", say("Finished")] : ["idle", ""];
}

/** @param {Job} job @param {import("./dom.js").View} buttons */
export function statusBar(job, buttons = null) {
  const [name, words] = state(job);
  return h(
    "div.status",
    { "data-state": name },
    h("span.state", { role: "status" }, words),
    job.isRunning && [
      h("progress", {
        max: 100,
        value: String(job.percent),
        "aria-label": say("Progress"),
      }),
      button(say("work::Cancel"), () => job.cancel(), { class: "small", key: "cancel" }),
    ],
    h("span.buttons", {}, buttons),
  );
}
