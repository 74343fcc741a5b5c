// The language and the theme, which follow the browser until the user chooses.

import { effect, signal } from "@preact/signals";

import { recall, remember } from "./store";

function preference(key: string, usual: boolean) {
  const chosen = signal(Boolean(recall(key) ?? usual));
  const toggle = () => remember(key, (chosen.value = !chosen.value));
  return [chosen, toggle] as const;
}

function follows(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.onchange = () => (matches.value = media.matches);
  return matches;
}

export const [isRussian, toggleLanguage] = preference(
  "isRussian",
  navigator.language.startsWith("ru"),
);
export const [isDark, toggleTheme] = preference(
  "isDark",
  follows("(prefers-color-scheme: dark)").value,
);
/** Charts are drawn for a phone. */
export const isNarrow = follows("(max-width: 560px)");

effect(() => {
  document.documentElement.lang = isRussian.value ? "ru" : "en";
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});
