// One question's answer as it comes: previews, progress, and the finished screen.

import { batch, signal } from "@preact/signals";

import type { AxisChoice, PlacedProblem, Reply, Request, Shown } from "../messages";
import { listen, problemsOf } from "./host";

export interface Finished {
  shown: Extract<Shown, { stage: "finished" }>;
  /** To ask for its files by. */
  request: Request;
}

/** While a slider moves, a run has this long to show something before the next cancels it. */
const GRACE_MS = 300;

export class Job {
  readonly state = signal<"idle" | "working" | "done" | "failed" | "stopped">("idle");
  readonly shown = signal<Shown | null>(null);
  readonly finished = signal<Finished | null>(null);
  readonly problems = signal<PlacedProblem[]>([]);
  readonly percent = signal(0);
  readonly axes = signal<AxisChoice[]>([]);
  /** All that the shown screen rests on, as `start` was told it. */
  readonly basis = signal("");

  /** The same for the last question that was asked. */
  asked = "";

  #running: AbortController | null = null;
  #grace: ReturnType<typeof setTimeout> | null = null;
  #next: (() => void) | null = null;

  start(request: Request, basis: string) {
    [this.asked, this.state.value] = [basis, "working"];
    if (this.#grace !== null) {
      this.#next = () => this.start(request, basis);
      return;
    }
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    this.#grace = setTimeout(() => this.#endGrace(), GRACE_MS);
    this.percent.value = 0;
    const end = (state: "done" | "failed", problems: PlacedProblem[]) => {
      if (running.signal.aborted) return;
      if (!this.#next) batch(() => ([this.state.value, this.problems.value] = [state, problems]));
      this.#endGrace();
    };
    listen(request, (reply) => this.#hear(reply, request, basis), running.signal).then(
      () => end("done", []),
      (error: unknown) => end("failed", problemsOf(error)),
    );
  }

  #hear(reply: Reply, request: Request, basis: string) {
    if (reply.event === "progress") this.percent.value = reply.percent;
    if (reply.event === "axes")
      batch(() => ([this.axes.value, this.problems.value] = [reply.axes, []]));
    if (reply.event !== "screen") return;
    batch(() => {
      [this.shown.value, this.basis.value] = [reply, basis];
      if (reply.stage === "finished") this.finished.value = { shown: reply, request };
    });
    this.#endGrace();
  }

  #endGrace() {
    const next = this.#next;
    clearTimeout(this.#grace ?? undefined);
    this.#grace = this.#next = null;
    next?.();
  }

  stop() {
    this.#next = null;
    this.#endGrace();
    this.#running?.abort();
    if (this.state.peek() === "working") this.state.value = "stopped";
  }

  /** The finished answer, if it is the one to `basis`. */
  answerTo(basis: string) {
    const finished = this.finished.value;
    return finished?.shown === this.shown.value && this.basis.value === basis ? finished : null;
  }
}
