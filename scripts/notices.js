// The licence notices that must go with a copy of oddsmith. Run with a Rust target's name, it prints
// those of the program for that target.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, folder: string, terms?: string }} Licensed */
/** @typedef {{ name: string, version: string, manifest_path: string, license: string, authors: string[] }} Crate */

const read = (/** @type {string} */ path) => readFileSync(path, "utf8").replaceAll("\r", "").trim();

/** Where a package offers a choice, the MIT licence is taken. @param {Licensed} licensed */
function textsOf({ name, folder, terms }) {
  const all = readdirSync(folder, { withFileTypes: true })
    .filter((it) => it.isFile() && /^(licen[sc]e|copying|copyright|notice)/i.test(it.name))
    .map((it) => it.name)
    .sort();
  const mit = terms?.includes(" AND ") ? [] : all.filter((file) => /mit/i.test(file));
  const texts = (mit.length > 0 ? mit : all).map((file) => read(join(folder, file)));
  if (texts.length > 0) return texts;
  if (!terms) throw new Error(`${name} states no licence.`);
  return [terms];
}

/** Each text once, under the packages that have it. @param {Licensed[]} packages */
export function notices(packages) {
  /** @type {Map<string, string[]>} */
  const owners = new Map();
  for (const licensed of packages)
    for (const text of textsOf(licensed))
      owners.set(text, [...(owners.get(text) ?? []), licensed.name]);
  return [...owners].map(([text, names]) => `${names.join(", ")}\n\n${text}\n`).join("\n\n");
}

export function ownNotices() {
  const files = ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-FONT"].map(read);
  const heading =
    "oddsmith, under either of the first two licences, and its font DejaVu Sans. " +
    "It is built with Rust's standard library, which the Rust Project Developers offer under the same two.";
  return `${heading}\n\n${files.join("\n\n")}\n`;
}

/** Of the crates that end up in a build with these flags. @param {string[]} flags */
export function crateNotices(flags) {
  const cargo = (/** @type {string[]} */ words) =>
    execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
  const tree = cargo(["tree", "--edges", "normal,no-proc-macro", "--prefix", "none", ...flags]);
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(cargo(["metadata", "--format-version", "1"]));
  const crates = packages.filter(
    (it) => it.name !== "oddsmith" && used.has(`${it.name} v${it.version}`),
  );
  return notices(
    crates.map(({ name, manifest_path, license, authors }) => ({
      name,
      folder: dirname(manifest_path),
      terms: `${license}, by ${authors.join(", ") || `the authors of ${name}`}`,
    })),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const crates = crateNotices(["--target", String(process.argv[2])]);
  console.log([ownNotices(), read("src/studio/bundle/licences.txt"), crates].join("\n\n"));
}
