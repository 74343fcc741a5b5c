// The way to the session: one socket, on which each request has a number.

import { signal } from "@preact/signals";

import type { PlacedProblem, Reply, Request, RequestKind } from "../messages";
import { isNarrow, isRussian } from "../preferences";

export type ReplyOf<Event> = Extract<Reply, { event: Event }>;

/** The session answered with problems. */
export class Refusal extends Error {
  constructor(readonly problems: PlacedProblem[]) {
    super(problems[0]?.cause);
  }
}

/** The session can't be reached, or the asker no longer waits. */
export class Unanswered extends Error {}

const RETRY_MS = 1500;

export const connection = signal<"opening" | "open" | "lost">("opening");

const listeners = new Map<number, (reply: Reply | null) => void>();
let [socket, opened] = connect();
let lastId = 0;

function connect(): [WebSocket, Promise<boolean>] {
  const address = new URL("api", location.href);
  address.protocol = "ws:";
  const fresh = new WebSocket(address);
  fresh.onmessage = ({ data }: MessageEvent<string>) => {
    const { id, reply } = JSON.parse(data) as { id: number; reply: Reply };
    listeners.get(id)?.(reply);
  };
  const isOpen = new Promise<boolean>((resolve) => {
    fresh.onopen = () => {
      resolve(true);
      connection.value = "open";
    };
    fresh.onclose = () => {
      resolve(false);
      connection.value = "lost";
      listeners.forEach((listener) => listener(null));
      setTimeout(() => ([socket, opened] = connect()), RETRY_MS);
    };
  });
  return [fresh, isOpen];
}

export function request(task: RequestKind, more: Partial<Request> = {}): Request {
  const usual = { name: "", texts: {}, variant: null };
  return { task, ...usual, isRussian: isRussian.peek(), isNarrow: isNarrow.peek(), ...more };
}

/** Gives `hear` each reply but the last. */
export async function listen(asked: Request, hear: (reply: Reply) => void, stop?: AbortSignal) {
  if (!(await opened) || socket.readyState !== WebSocket.OPEN || stop?.aborted) {
    throw new Unanswered();
  }
  const id = ++lastId;
  const ending = new Promise<void>((resolve, reject) => {
    listeners.set(id, (reply) => {
      if (!reply) reject(new Unanswered());
      else if (reply.event === "problems") reject(new Refusal(reply.problems));
      else if (reply.event === "done") resolve();
      else hear(reply);
    });
    stop?.addEventListener("abort", () => {
      if (listeners.delete(id)) socket.send(JSON.stringify({ id }));
      reject(new Unanswered());
    });
  });
  socket.send(JSON.stringify({ id, request: asked }));
  await ending.finally(() => listeners.delete(id));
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
