// Shares out requests among the page's workers, so that no study holds up an edit or a slider.

import type { Reply, Request, Study } from "../messages";
import { type Carrier, connection, isLast } from "../session/carrier";
import { type Errand, loadProgram, SessionWorker, WorkerPool } from "./pool";
import { newProject, openProject, projectId, settle, snapshotOf } from "./shelf";

/** A slider that moves on within this time has started nothing that must be ended. */
const SETTLE_MS = 100;
/** Chromium lets a busy worker run on for this long after it is ended. */
const LINGER_MS = 2000;
/** How long a glance that is no longer wanted may take to end by itself. */
const GRACE_MS = 1500;
/** As many as a session remembers. */
const REPORTS = 12;
const MOST_CREW = 8;

type Hear = (reply: Reply) => void;

export function workersCarrier(): Carrier {
  const size = Math.min(navigator.hardwareConcurrency || 1, MOST_CREW);
  const studies = new Studies(size);
  let [desk, queue] = [new SessionWorker(), Promise.resolve()];
  openProject();
  addEventListener("popstate", () => openProject());
  loadProgram()[0].then(
    () => (connection.value = "open"),
    () => (connection.value = "lost"),
  );

  /** One at a time, so that each sees what the last one saved. */
  const atDesk = (request: Request, id: string, hear: Hear) =>
    (queue = queue.then(async () => {
      if (!desk.isAlive) desk = new SessionWorker();
      await desk.run({ request, project: snapshotOf(id) }, hear);
    }));

  return async (request, hear, stop) => {
    const { task } = request;
    const project = "unpack" in task ? newProject() : projectId.peek();
    const heard: Hear = (reply) => {
      if (reply.event === "unpacked") settle(project, reply.title);
      if (!stop?.aborted) hear(reply);
    };
    if (!(await loadProgram()[0].catch(() => null)) || stop?.aborted) return;
    if (!("study" in task)) return atDesk(request, project, heard);
    await studies.serve({ request, project: snapshotOf(project) }, task.study.study, heard, stop);
  };
}

function questionOf({ project, request }: Errand, study: Study) {
  const { name, texts, isRussian } = request;
  return JSON.stringify([project.id, study, name, texts, isRussian]);
}

class Studies {
  readonly #pool: WorkerPool;
  /** It gave the last answer, which a change that means nothing gets again. So it is spared. */
  #keeper = new SessionWorker();
  /** The more that were ended just now, the longer the next run waits, lest they crowd the cores. */
  #lingering = 0;

  constructor(readonly size: number) {
    this.#pool = new WorkerPool(size + 2);
    this.#pool.release(this.#keeper);
  }

  async serve(errand: Errand, study: Study, hear: Hear, stop?: AbortSignal) {
    const question = questionOf(errand, study);
    const isLive = "answer" in study || "roll" in study;
    let [isOver, previews] = [false, 0];
    const heard =
      (from: SessionWorker): Hear =>
      (reply) => {
        if (isOver) return;
        isOver = isLast(reply);
        if (reply.event === "screen") previews++;
        if (reply.event === "done") {
          from.answered = [question, ...from.answered].slice(0, REPORTS);
          if (isLive) this.#keeper = from;
        }
        hear(reply);
      };
    const knower = this.#pool.take(({ answered }) => answered.includes(question));
    if (isLive && !knower) {
      await this.#glance(errand, heard, stop);
      if (isOver) return;
      await new Promise((settled) => setTimeout(settled, SETTLE_MS * (1 + this.#lingering)));
    }
    if (!stop?.aborted)
      await this.#work({ ...errand, previews }, knower ?? this.#hire(), heard, stop);
  }

  #hire() {
    return this.#pool.take((worker) => worker !== this.#keeper) ?? new SessionWorker();
  }

  async #glance(errand: Errand, heard: (from: SessionWorker) => Hear, stop?: AbortSignal) {
    const worker = this.#pool.take((it) => it === this.#keeper) ?? this.#hire();
    let grace: ReturnType<typeof setTimeout> | undefined;
    const giveUp = () => (grace = setTimeout(() => worker.end(), GRACE_MS));
    stop?.addEventListener("abort", giveUp);
    await worker.run({ ...errand, isGlance: true }, heard(worker));
    stop?.removeEventListener("abort", giveUp);
    clearTimeout(grace);
    this.#pool.release(worker);
  }

  /** `leader` runs the study again after each step that the crew has shared. */
  async #work(
    errand: Errand,
    leader: SessionWorker,
    heard: (from: SessionWorker) => Hear,
    stop?: AbortSignal,
  ) {
    const [crew, done, percents] = [[leader], [] as Uint8Array[], new Map<number, number>()];
    const disband = (spared?: unknown) => {
      crew.forEach((worker) => worker === spared || worker.end());
      this.#lingering += crew.length;
      setTimeout(() => (this.#lingering -= crew.length), LINGER_MS);
    };
    const run = (worker: SessionWorker, seat: number, onSummons: (seats: number) => void) => {
      const [hear, stint] = [heard(worker), done.length + seat];
      const tell: Hear = (reply) => {
        if (reply.event === "progress") {
          const sum = [...percents.set(stint, reply.percent).values()].reduce((a, b) => a + b);
          hear({ event: "progress", percent: Math.min(sum, done.length > 0 ? 99 : 100) });
        } else hear(reply);
        // Any of them may meet an error, or remember the report.
        if (crew.length > 1 && isLast(reply) && (seat > 0 || reply.event === "problems"))
          disband(worker);
      };
      return worker.run({ ...errand, seat, size: this.size, done }, tell, onSummons);
    };
    stop?.addEventListener("abort", disband);
    for (;;) {
      const [shares, helping] = [[] as (Uint8Array | undefined)[], [] as Promise<void>[]];
      let [seats, next] = [1, 0];
      const toil = async (worker: SessionWorker) => {
        while (next < seats && worker.isAlive) {
          const seat = next++;
          shares[seat] = await run(worker, seat, summon);
          // Without one the study has ended, and what is left to the others is soon over.
          if (!shares[seat]) return stop?.removeEventListener("abort", disband);
        }
      };
      const summon = (wanted: number) => {
        seats = wanted;
        for (let member = helping.length + 1; member < this.size; member++)
          helping.push(toil((crew[member] ??= this.#hire())));
      };
      const leading = toil(leader);
      // Once there is a crew, it need not wait to learn that there is another step.
      if (crew.length > 1) summon(this.size);
      await leading.then(() => Promise.all(helping));
      const whole = shares.filter((share) => share !== undefined);
      if (whole.length < seats) break;
      done.push(...whole);
    }
    stop?.removeEventListener("abort", disband);
    crew.reverse().forEach((worker) => this.#pool.release(worker));
  }
}
