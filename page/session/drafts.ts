// Unsaved work. Each tab writes only a draft that it holds, so none can spoil another's.

import type { Origin, PathStep, SpecEdit } from "../messages";
import { href, type SpecAddress } from "../route";
import { recall, remember, storedKeys } from "../store";

export interface FileDraft {
  text: string;
  /** That of the file when the work on it began. */
  stamp: string | null;
}

/** A change that only the session can make to the text. */
export type Change = { file?: string; variant?: string | null; field?: string } & (
  { edits: SpecEdit[] } | { table: string } | { rename: PathStep[]; to: string }
);

/** The first release stored `text` and `stamp` alone, under a key with an empty id. */
export interface Draft extends FileDraft {
  includes?: Record<string, FileDraft>;
  waiting?: Change[];
  time?: number;
  /** It opens only if it is chosen. */
  isSetAside?: boolean;
}

export type DraftAddress = SpecAddress & { draft: string };
export type StoredDraft = Draft & DraftAddress;

/** How long a tab that was just reloaded may take to let go. */
const LET_GO_MS = 300;

export function newId() {
  return `-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
}

export function store(folder: string, at: DraftAddress, draft: Draft | null) {
  remember(`draft${at.draft}:${folder}:${at.source}/${at.name}`, draft);
}

/** The newest first. */
export function allDrafts(folder: string): StoredDraft[] {
  const all = storedKeys().flatMap((key) => {
    const [, draft, rest] = /^draft([-\w]*):(.*)$/s.exec(key) ?? [];
    if (draft === undefined || !rest?.startsWith(`${folder}:`)) return [];
    const [, source, name] =
      /^(own|starter|shipped)\/(.+)$/s.exec(rest.slice(folder.length + 1)) ?? [];
    const stored = recall(key) as Draft | null;
    const isWhole = name && typeof stored?.text === "string";
    return isWhole ? [{ ...stored, source: source as Origin, name, draft }] : [];
  });
  return all.sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

/** Gives the way to let go of the draft, or null if another tab holds it. */
export function hold(folder: string, at: DraftAddress) {
  const name = folder + href(at);
  return new Promise<(() => void) | null>((resolve) => {
    if (!isSecureContext) return holdByAsking(name, resolve);
    const signal = AbortSignal.timeout(LET_GO_MS);
    const held = () => new Promise<void>((release) => resolve(release));
    navigator.locks.request(name, { signal }, held).catch(() => resolve(null));
  });
}

/** A page on plain HTTP has no locks, so a draft's holder answers whoever asks for it. */
function holdByAsking(name: string, resolve: (release: (() => void) | null) => void) {
  const channel = new BroadcastChannel(name);
  const silence = setTimeout(() => {
    channel.onmessage = () => channel.postMessage("held");
    resolve(() => channel.close());
  }, LET_GO_MS);
  channel.onmessage = () => {
    clearTimeout(silence);
    channel.close();
    resolve(null);
  };
  channel.postMessage("wanted");
}

/** Opens `text` as a spec that has no file yet, beside the files that it may include. */
export function openAsNew(folder: string, name: string, text: string) {
  const at = { source: "own" as const, name, draft: newId() };
  store(folder, at, { text, stamp: null, time: Date.now() });
  location.hash = href(at);
}
