// Puts the page, its worker and the program into dist/oddsmith.html. scripts/build-page.sh runs it,
// with the folder that wasm-bindgen wrote.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { crateNotices, ownNotices } from "../../scripts/notices.js";
import { bundle } from "../bundle.js";

const MOST_BYTES = 6_000_000;

const bound = resolve(String(process.argv[2]));
const page = await bundle("page/main.tsx", true);
const worker = await bundle("page/standalone/worker.ts", true, {
  "oddsmith-wasm": `${bound}/oddsmith.js`,
});
const program = gzipSync(readFileSync(`${bound}/oddsmith_bg.wasm`), { level: 9 });
const crates = crateNotices(["--no-default-features", "--target", "wasm32-unknown-unknown"]);
const icon = readFileSync("src/studio/bundle/icon.svg", "base64");

/** `data-own` marks what a saved page is made of. @param {string} attributes @param {string} text */
function script(attributes, text) {
  if (/<\/script|<!--/i.test(text))
    throw new Error(`The script with ${attributes} would end early.`);
  return `<script data-own ${attributes}>${text}</script>`;
}

const hash = createHash("sha256").update(page.script).digest("base64");
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const html = `<!doctype html>
<html lang="en">
<head>
<meta data-own charset="utf-8">
<meta data-own http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta data-own name="viewport" content="width=device-width, initial-scale=1">
<title data-own>oddsmith</title>
<link data-own rel="icon" href="data:image/svg+xml;base64,${icon}">
<style data-own>${page.styles}</style>
${script('id="licences" type="text/plain"', [ownNotices(), page.notices, crates].join("\n\n"))}
${script('id="worker" type="text/plain"', worker.script)}
${script('id="program" type="application/gzip"', program.toString("base64"))}
${script('type="module"', page.script)}
</head>
<body><noscript>The studio needs JavaScript. Студии нужен JavaScript.</noscript></body>
</html>
`;

const bytes = Buffer.byteLength(html);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/oddsmith.html", html);
console.log(`dist/oddsmith.html has ${bytes.toLocaleString("en")} bytes.`);
if (bytes > MOST_BYTES) throw new Error("That is over the 6 MB that the page may have.");
