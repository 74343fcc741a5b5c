// What the address names: the start page, or a spec and perhaps one of its drafts.

import { signal } from "@preact/signals";

import type { Origin } from "./messages";

export interface SpecAddress {
  source: Origin;
  name: string;
  draft?: string;
  /** One that it includes, whose text is to be shown. */
  file?: string;
}

export function href({ source, name, draft, file }: SpecAddress) {
  const rest = draft === undefined ? (file ? `?${encodeURIComponent(file)}` : "") : `/${draft}`;
  return `#${source}/${encodeURIComponent(name)}${rest}`;
}

function read(): SpecAddress | null {
  const [, source, name, draft, file] =
    /^#(own|starter|shipped)\/([^/?]+)(?:\/([-\w]*)|\?(.+))?$/.exec(location.hash) ?? [];
  try {
    return name
      ? {
          source: source as Origin,
          name: decodeURIComponent(name),
          draft,
          file: file && decodeURIComponent(file),
        }
      : null;
  } catch {
    return null;
  }
}

export const route = signal(read());

addEventListener("hashchange", () => (route.value = read()));
