// What the browser keeps. What it refuses to keep lasts at least as long as the tab.

import { signal } from "@preact/signals";

const PREFIX = "oddsmith:";

const refused = new Map<string, unknown>();

/** Something is kept only in this tab. */
export const isFull = signal(false);
/** It rises with each change, in any tab. */
export const revision = signal(0);

addEventListener("storage", ({ key }) => {
  // What another tab has stored is newer.
  refused.delete(key?.slice(PREFIX.length) ?? "");
  storeRefused();
});
addEventListener("beforeunload", (event) => isFull.value && event.preventDefault());

export function recall(key: string): unknown {
  try {
    return refused.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

export const isRefused = (key: string) => isFull.value && refused.has(key);

function write(key: string, value: unknown) {
  refused.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) refused.set(key, value);
  }
}

/** Room may have been made. */
function storeRefused() {
  [...refused].forEach(([key, value]) => write(key, value));
  isFull.value = refused.size > 0;
  revision.value = revision.peek() + 1;
}

/** Null forgets it. */
export function remember(key: string, value: unknown) {
  write(key, value);
  storeRefused();
}

export function storedKeys() {
  const keys = new Set(refused.keys());
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    ours.forEach((key) => keys.add(key.slice(PREFIX.length)));
  } catch {
    // Storage is turned off.
  }
  return [...keys];
}
