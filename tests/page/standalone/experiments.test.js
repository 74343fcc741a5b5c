// The page gives the command line's files, byte for byte.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { unzipSync } from "fflate";

import { program, standalone } from "../studio.js";
import { visit } from "../visit.js";

const LONG = { "smart-play.toml": 400, "what-it-rests-on.toml": 400 };

function filesOf(folder, under) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  return names.map((name) => [under + name, readFileSync(join(folder, name))]);
}

const files = Object.fromEntries(filesOf("experiments", ""));
for (const [name, trials] of Object.entries(LONG))
  files[name] = `trials = ${trials}\n${String(files[name]).replace(/^trials = .*/m, "")}`;
// A real game with rare rules, and one cell of many blocks.
for (const name of ["dungeon", "firefight"])
  files[`${name}.toml`] =
    `trials = 300000\n${readFileSync(`benches/specs/${name}.toml`, "utf8").replace(/^trials = .*/m, "")}`;
const isPart = (name) => name === "book/barrow-rules.toml";

test("the shipped experiments give the native files", async (t) => {
  const { page, studio, go, named, press, state, dialog, downloads } = await visit(t, "", {
    files,
    host: standalone,
  });
  page.setDefaultTimeout(900_000);
  for (const name of Object.keys(files).filter((name) => name.endsWith(".toml") && !isPart(name))) {
    await t.test(name, async () => {
      const command = /^\[rating\]/m.test(files[name]) ? "rate" : "run";
      const native = promisify(execFile)(program, [command, name, "--quiet"], {
        cwd: studio.folder,
      });
      await go(`#own/${encodeURIComponent(name)}`);
      await named("heading", name).waitFor();
      await Promise.all([state("done"), native]);
      await press("Whole report");
      const given = unzipSync((await downloads("Download every file", dialog)).buffer);
      await press("Close", dialog);

      const report = filesOf(join(studio.folder, "reports", basename(name, ".toml")), "");
      assert.ok(report.some(([file]) => file.endsWith(".csv")));
      for (const [file, bytes] of report.filter(([file]) => !file.endsWith(".json")))
        assert.ok(bytes.equals(given[file]), file);
    });
  }
});
