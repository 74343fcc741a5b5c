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

function adopt() {
  document.documentElement.lang = preferences.isRussian ? "ru" : "en";
  document.documentElement.dataset.theme = preferences.isDark ? "dark" : "light";
}

/** @param {keyof typeof preferences} key */
export function toggle(key) {
  preferences[key] = !preferences[key];
  remember(key, preferences[key]);
  adopt();
}

/** @param {string} english @param {string} russian */
export function say(english, russian) {
  return preferences.isRussian ? russian : english;
}

/** @param {number} number */
export function counted(number) {
  return number.toLocaleString(say("en", "ru"));
}

adopt();
