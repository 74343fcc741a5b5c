// Bundles a script of the page, for the local studio or for the one-file page.

import { build } from "esbuild";

import { notices } from "../scripts/notices.js";

/** @param {string} entry @param {boolean} isStandalone @param {Record<string, string>} [alias] */
export async function bundle(entry, isStandalone, alias) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    outdir: "unwritten",
    bundle: true,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    define: { IS_STANDALONE: String(isStandalone) },
    alias,
    minify: true,
    lineLimit: 400,
    charset: "utf8",
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const text = (/** @type {string} */ ending) =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const packages = [...new Set(folders)].sort().map((folder) => ({
    name: folder.replace(/^.*node_modules\//, ""),
    folder,
  }));
  return { script: text(".js"), styles: text(".css"), notices: notices(packages) };
}
