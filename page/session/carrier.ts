// What takes a request to the session: a socket to the local studio, or the page's own workers.

import { signal } from "@preact/signals";

import type { PlacedProblem, Reply, Request } from "../messages";

/** It ends after the last reply, or without one if the session can't be reached or `stop` says so. */
export type Carrier = (
  request: Request,
  hear: (reply: Reply) => void,
  stop?: AbortSignal,
) => Promise<void>;

export const connection = signal<"opening" | "open" | "lost">("opening");

export const isLast = ({ event }: Reply) => event === "done" || event === "problems";

/** A problem that the page finds itself. */
export function unplaced(cause: string, hints: string[] = []): PlacedProblem {
  return {
    cause,
    hints,
    path: [],
    isMissing: false,
    key: "",
    file: null,
    line: null,
    columns: [0, 0],
  };
}
