// Asking the session, wherever it runs.

import type { PlacedProblem, Reply, Request, RequestKind } from "../messages";
import { isNarrow, isRussian } from "../preferences";
import { workersCarrier } from "../standalone/carrier";
import { isLast } from "./carrier";
import { socketCarrier } from "./socket";

export type ReplyOf<Event> = Extract<Reply, { event: Event }>;

/** The session answered with problems. */
export class Refusal extends Error {
  constructor(readonly problems: PlacedProblem[]) {
    super(problems[0]?.cause);
  }
}

/** The session can't be reached, or the asker no longer waits. */
export class Unanswered extends Error {}

const carry = IS_STANDALONE ? workersCarrier() : socketCarrier();

export function request(task: RequestKind, more: Partial<Request> = {}): Request {
  const usual = { name: "", texts: {}, variant: null };
  return { task, ...usual, isRussian: isRussian.peek(), isNarrow: isNarrow.peek(), ...more };
}

/** Gives `hear` each reply but the last. */
export async function listen(asked: Request, hear: (reply: Reply) => void, stop?: AbortSignal) {
  let last: Reply | undefined;
  await carry(asked, (reply) => (isLast(reply) ? (last = reply) : hear(reply)), stop);
  if (last?.event === "problems") throw new Refusal(last.problems);
  if (!last) throw new Unanswered();
}

export async function ask<Event extends Reply["event"]>(event: Event, asked: Request) {
  let found: Reply | undefined;
  await listen(asked, (reply) => (found = reply.event === event ? reply : found));
  return found as ReplyOf<Event>;
}

/** None for a lost connection, of which the page tells in one place. */
export function problemsOf(error: unknown): PlacedProblem[] {
  if (error instanceof Refusal) return error.problems;
  if (error instanceof Unanswered) return [];
  throw error;
}
