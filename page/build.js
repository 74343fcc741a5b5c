// Bundles the page into src/studio/bundle, which is committed so that installing needs no Node.
// With --check, it only fails if that is out of date.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const BUNDLE = "src/studio/bundle";

const { outputFiles, metafile } = await build({
  entryPoints: ["page/main.tsx"],
  outdir: BUNDLE,
  bundle: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  minify: true,
  lineLimit: 400,
  charset: "utf8",
  legalComments: "none",
  metafile: true,
  write: false,
});

/** Each bundled package's licence asks that its notice go with it. @param {string} folder */
function notice(folder) {
  const licence = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
  const text = readFileSync(`${folder}/${String(licence)}`, "utf8");
  return `${folder.replace(/^.*node_modules\//, "")}\n\n${text.trim()}\n`;
}

const inputs = Object.keys(metafile.inputs);
const packages = new Set(
  inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const notices = {
  path: `${BUNDLE}/licences.txt`,
  text: [...packages].sort().map(notice).join("\n\n"),
};

for (const { path, text } of [...outputFiles, notices]) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text)
    throw new Error(`${path} is old: \`npm run build\``);
}
