// The line above an answer, which says how far it has got and whether it can be trusted.

import { h } from "./dom.js";
import { counted, say } from "./preferences.js";
import { button } from "./widgets.js";

/** @import { Job } from "./job.js" */

/** @param {Job} job @returns {[state: string, words: string]} */
function state({ isRunning, isStale, shown, problems, wasCancelled }) {
  const trials = shown?.trials !== undefined && counted(shown.trials);
  if (isRunning) {
    const sharpening = say(
      `Sharpening: ${trials} trials so far`,
      `Уточняется; испытаний пока: ${trials}`,
    );
    return ["running", trials && !isStale ? sharpening : say("Working…", "Идёт расчёт…")];
  }
  if (problems.length > 0) {
    const last = say(
      "Stale: this is the last good answer",
      "Устарело: это последний удачный ответ",
    );
    return ["stale", shown ? last : say("No answer yet", "Ответа пока нет")];
  }
  if (shown && isStale) {
    return [
      "stale",
      say("Stale: the spec has changed since", "Устарело: файл с тех пор изменился"),
    ];
  }
  if (wasCancelled) {
    const rough = say(
      `Stopped: a preview from ${trials} trials`,
      `Остановлено; предварительно, испытаний: ${trials}`,
    );
    return ["stale", trials ? rough : say("Stopped", "Остановлено")];
  }
  return shown ? ["done", say("Finished", "Готово")] : ["idle", ""];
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
        "aria-label": say("Progress", "Ход расчёта"),
      }),
      button(say("Cancel", "Отменить"), () => job.cancel(), { class: "small", key: "cancel" }),
    ],
    h("span.buttons", {}, buttons),
  );
}
