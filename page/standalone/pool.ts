// The page's workers. Each has a session of its own, and does one errand at a time.

import type { Reply, Request } from "../messages";
import { say } from "../say";
import { connection, unplaced } from "../session/carrier";
import { compile, workerAddress } from "./parts";
import { keepFiles, type ProjectFiles, type ProjectSnapshot } from "./shelf";
import type { WorkerEnding, WorkerLetter } from "./worker";

/** src/browser has the other side of these two. */
export interface Errand {
  request: Request;
  /** One for all of a study's errands, lest their shares be of different files. */
  project: ProjectSnapshot;
  isGlance?: boolean;
  previews?: number;
  seat?: number;
  size?: number;
  done?: Uint8Array[];
}
type WorkerNews =
  | { is: "reply"; it: Reply }
  | { is: "files"; it: ProjectFiles }
  | { is: "summons"; it: number }
  | { is: "fault"; it: string };

/** A worker's memory never shrinks, so only one that has grown past this is kept. */
const LARGE_BYTES = 256 << 20;

let program: [Promise<WebAssembly.Module>, string] | undefined;

export function loadProgram() {
  return (program ??= [compile(), workerAddress()]);
}

function failure(cause: string, hints: string[]): Reply {
  return { event: "problems", problems: [unplaced(cause, hints)] };
}

export class SessionWorker {
  readonly #worker = new Worker(loadProgram()[1]);
  /** The version of the project's files that it has. */
  #version = "";
  #finish?: (share?: Uint8Array) => void;
  isAlive = true;
  isLarge = false;
  /** The questions whose reports its session still has. */
  answered: string[] = [];

  constructor() {
    this.#worker.onerror = () => (connection.value = "lost");
  }

  /** Gives its share of a step, if it came to one. A crash is heard as a reply. */
  async run(errand: Errand, hear: (reply: Reply) => void, onSummons?: (seats: number) => void) {
    const { project: kept, done = [], ...rest } = errand;
    const module = await loadProgram()[0];
    const project = this.#version === kept.version ? null : kept;
    this.#version = kept.version;
    const usual = { isGlance: false, previews: 0, seat: 0, size: 1 };
    const letter: WorkerLetter = {
      module,
      errand: JSON.stringify({ ...usual, ...rest, project }),
      done,
    };
    const changed = (files: ProjectFiles) =>
      Object.fromEntries(
        Object.entries(files).filter(([name, bytes]) => kept.files[name] !== bytes),
      );
    let fault: string | undefined;
    const crash = (cause: string) => {
      hear(
        fault === undefined
          ? failure(say("this is too heavy for a tab of a browser"), [
              say(
                "ask for fewer cases or combatants, or save the project as a zip and run it on the command line; nothing is lost",
              ),
              cause,
            ])
          : failure(say("oddsmith failed on this spec"), [
              say("this is a fault of the program; please report it, with the spec"),
              fault,
            ]),
      );
      this.end();
    };
    return new Promise<Uint8Array | undefined>((finish) => {
      this.#finish = finish;
      if (!this.isAlive) return finish(undefined);
      this.#worker.onerror = ({ message }) => crash(message);
      this.#worker.onmessage = ({ data }: MessageEvent<string | WorkerEnding>) => {
        const news = typeof data === "string" ? (JSON.parse(data) as WorkerNews) : data;
        if (news.is === "reply") hear(news.it);
        else if (news.is === "files") keepFiles(kept.id, changed(news.it));
        else if (news.is === "summons") onSummons?.(news.it);
        else if (news.is === "fault") fault = news.it;
        else if (news.is === "crash") crash(news.cause);
        else {
          this.isLarge = news.memoryBytes > LARGE_BYTES;
          finish(news.share);
        }
      };
      this.#worker.postMessage(letter);
    });
  }

  end() {
    [this.isAlive, this.#worker.onmessage] = [false, null];
    this.#worker.terminate();
    this.#finish?.();
  }
}

export class WorkerPool {
  /** The one that has rested longest is first. */
  #idle: SessionWorker[] = [];

  constructor(readonly mostIdle: number) {}

  /** An idle one that `suits`, if there is any. */
  take(suits: (worker: SessionWorker) => boolean) {
    const worker = this.#idle.filter(suits).at(-1);
    this.#idle = this.#idle.filter((other) => other !== worker);
    return worker;
  }

  release(worker: SessionWorker) {
    if (!worker.isAlive) return;
    const isSpare = (other: SessionWorker, at: number) =>
      (other.isLarge && worker.isLarge) || at <= this.#idle.length - this.mostIdle;
    this.#idle.filter(isSpare).forEach((other) => other.end());
    this.#idle = [...this.#idle.filter(({ isAlive }) => isAlive), worker];
  }
}
