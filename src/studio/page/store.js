// What the browser keeps between visits. Its storage can be full or forbidden.

/** @param {string} key @returns {unknown} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`oddsmith:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets the key. Says whether it worked. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`oddsmith:${key}`);
    else localStorage.setItem(`oddsmith:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
