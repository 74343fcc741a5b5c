// What a link holds after its `#`: a project's zip, or some rolls. Later releases must read both.

const PROJECT = /#project=([^&]*)/;

/** Firefox takes no address of a megabyte. */
export const LONGEST_LINK = 500_000;
/** Messengers and forums cut or refuse what is much longer. */
export const SAFE_LINK = 2000;

const here = () => location.href.replace(/[?#].*/s, "");

/** `zip` is in Base64. */
export function projectLink(zip: string) {
  const safe = zip.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // A messenger may leave a last `-` or `_` out of the link, or read it as emphasis.
  return `${here()}#project=${safe}&end`;
}

/** In Base64. What mail does to a long line is undone. */
export function projectIn(link: string) {
  const letters = PROJECT.exec(link)?.[1]?.replace(/%[\da-f]{2}|[^-\w]/gi, "");
  return letters
    ?.replaceAll("-", "+")
    .replaceAll("_", "/")
    .padEnd(Math.ceil(letters.length / 4) * 4, "=");
}

export function rollsLink(rolls: string[], dialect: string) {
  const escaped = (roll: string) =>
    encodeURIComponent(roll)
      .replaceAll("%2B", "+")
      .replace(/[!()*']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const parts = rolls.map((roll) => `roll=${escaped(roll)}`);
  return `${here()}#${[...parts, ...(dialect === "strict" ? [] : [`dialect=${dialect}`])].join("&")}`;
}

/** A `+` is a plus, as it is in a roll that was typed into the address. */
export function rollsIn(link: string) {
  const asked = new URLSearchParams(/#(roll=.*)/s.exec(link)?.[1]?.replaceAll("+", "%2B"));
  return { rolls: asked.getAll("roll"), dialect: asked.get("dialect") ?? "strict" };
}
