// What there is to open, as the session last told it.

import { signal } from "@preact/signals";

import { freeName } from "../form/editing";
import type { Gallery } from "../messages";
import { withoutEnding } from "../session/download";
import { ask, problemsOf, request } from "../session/host";

export const gallery = signal<Gallery | null>(null);

export async function readGallery() {
  await ask("gallery", request({ gallery: {} })).then((read) => (gallery.value = read), problemsOf);
}

/** A file name like `wanted` that no spec of the folder has, and that is none of `others`. */
export function freeSpecName(wanted: string, ...others: string[]) {
  const taken = [...(gallery.value?.own.map(({ name }) => name) ?? []), ...others];
  return `${freeName(withoutEnding(wanted), taken.map(withoutEnding))}.toml`;
}
