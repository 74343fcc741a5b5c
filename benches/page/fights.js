// How long the one-file page takes over long fights, beside the native program. `npm run bench:page`
// holds both to one core. It prints a table.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { launch, program, standalone } from "../../tests/page/studio.js";

/** Each takes about two seconds natively. */
const TRIALS = { "1v3": 200e6, firefight: 12e6, mission: 25e6, dungeon: 3e6 };
const TURNS = 3;

/** @param {() => unknown} work */
async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const browser = await launch();
console.log("| workload | native, s | the page, s | ratio |\n| --- | --- | --- | --- |");
for (const [name, trials] of Object.entries(TRIALS)) {
  const text = `trials = ${trials}\n${readFileSync(`benches/specs/${name}.toml`, "utf8")}`;
  let [native, inPage] = [Infinity, Infinity];
  for (let turn = 0; turn < TURNS; turn++) {
    const [studio, page] = [standalone({ "fight.toml": text }), await browser.newPage()];
    const flags = ["run", "fight.toml", "--threads", "1", "--formats", "csv", "--quiet"];
    const run = () => execFileSync(program, flags, { cwd: studio.folder });
    native = Math.min(native, await seconds(run));
    await studio.enter(page, "");
    await page.locator(".project .cards a").waitFor();
    const answer = async () => {
      await page.locator(".project .cards a").click();
      await page.locator(".status[data-state=done]").waitFor({ timeout: 600_000 });
    };
    inPage = Math.min(inPage, await seconds(answer));
    await Promise.all([page.close(), studio.stop()]);
  }
  const times = [native, inPage].map((time) => time.toFixed(2)).join(" | ");
  console.log(`| \`${name}\` | ${times} | ${(inPage / native).toFixed(1)}x |`);
}
await browser.close();
