// What there is to open, as the session last told it.

import { signal } from "@preact/signals";

import type { Gallery } from "../messages";
import { ask, problemsOf, request } from "../session/host";

export const gallery = signal<Gallery | null>(null);

export async function readGallery() {
  await ask("gallery", request({ gallery: {} })).then((read) => (gallery.value = read), problemsOf);
}
