// Bundles the page into src/studio/bundle, which is committed so that installing needs no Node.
// With --check, it only fails if that is out of date.

import { readFileSync, writeFileSync } from "node:fs";

import { bundle } from "./bundle.js";

const { script, styles, notices } = await bundle("page/main.tsx", false);
const files = { "main.js": script, "main.css": styles, "licences.txt": notices };

for (const [name, text] of Object.entries(files)) {
  const path = `src/studio/bundle/${name}`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text)
    throw new Error(`${path} is old: \`npm run build\``);
}
