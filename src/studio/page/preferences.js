// The language and the theme, which follow the browser until the user chooses.

import { recall, remember } from "./store.js";

const usual = {
  isRussian: navigator.language.startsWith("ru"),
  isDark: matchMedia("(prefers-color-scheme: dark)").matches,
};

export const preferences = {
  isRussian: Boolean(recall("isRussian") ?? usual.isRussian),
  isDark: Boolean(recall("isDark") ?? usual.isDark),
};

export function language() {
  return preferences.isRussian ? "ru" : "en";
}

function adopt() {
  document.documentElement.lang = language();
  document.documentElement.dataset.theme = preferences.isDark ? "dark" : "light";
}

/** @param {keyof typeof preferences} key */
export function toggle(key) {
  preferences[key] = !preferences[key];
  remember(key, preferences[key]);
  adopt();
}

adopt();
