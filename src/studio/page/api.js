// Requests to the server. Each reply is a stream of events, one on a line.

import { preferences } from "./preferences.js";
import { say } from "./say.js";

/** Below this width the server draws charts for a narrow window. */
export const narrow = matchMedia("(max-width: 560px)");

export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.cause);
    this.problems = problems;
  }
}

/** @param {string} cause @param {string} hint */
function refusal(cause, hint) {
  return new Refusal([{ cause, hints: [hint], key: "", file: null, line: null }]);
}

function unreachable() {
  return refusal(
    say("The studio doesn't answer"),
    say("start `oddsmith studio` again, and open the address that it prints; unsaved work is kept"),
  );
}

/** @param {unknown} error @returns {Problem[]} */
export function problemsOf(error) {
  return (error instanceof Refusal ? error : unreachable()).problems;
}

/**
 * Ends when the work does. Aborting `signal` stops the work on the server.
 * @param {Asked} asked @param {(reply: Reply) => void} hear @param {AbortSignal | null} signal
 */
export async function follow(asked, hear, signal = null) {
  const body = JSON.stringify({
    ...asked,
    isRussian: preferences.isRussian,
    isNarrow: narrow.matches,
  });
  const response = await fetch("api", { method: "POST", body, signal });
  if (response.status === 413) {
    throw refusal(say("The spec is too large"), say("a spec may have at most 1 MB"));
  }
  if (!response.ok || !response.body) throw unreachable();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, isDone] = ["", false];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      /** @type {Reply} */
      const reply = JSON.parse(line);
      if (reply.event === "problems") throw new Refusal(reply.problems);
      isDone = reply.event === "done";
      hear(reply);
    }
  }
  if (!isDone) throw unreachable();
}

/**
 * @template {keyof Replies} Name
 * @param {Name} event the one that answers it @param {Asked} asked @returns {Promise<Replies[Name]>}
 */
export async function call(event, asked) {
  /** @type {unknown[]} */
  const replies = [];
  await follow(asked, (reply) => reply.event === event && replies.push(reply));
  return /** @type {Replies[Name]} */ (replies[0]);
}
