// How soon the studio's page redraws, and whether its memory grows. It prints a table.
// STUDIO=page measures the one-file page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { launch, serve } from "../../tests/page/studio.js";

const FIGHT = `kind = "encounter"
party.hero = { preset = "starting", weapon = "knife", hp = 6, violence = 5, initiative = 4 }
foes.thug = { preset = "dangerous", weapon = "knife", count = 3 }
`;
const DUNGEON = readFileSync("benches/specs/dungeon.toml", "utf8");
const PRESETS = Array.from(
  { length: 300 },
  (_, at) =>
    `[presets.beast-${at}]\npreset = "dangerous"\nhp = ${3 + (at % 20)}\nweapon = "knife"\n`,
);
const [MOVES, OPENINGS, EDITS] = [50, 10, 1000];

/**
 * In the page: does one thing, and gives the milliseconds until a new chart has been painted.
 * @param {{ route: string } | { id: string, value: number }} deed @returns {Promise<number>}
 */
async function untilRedrawn(deed) {
  const chart = () => document.querySelector(".blocks:not([data-stale]) figure svg")?.innerHTML;
  const [old, start] = [chart(), performance.now()];
  if ("route" in deed) location.hash = deed.route;
  else {
    const slider = document.querySelector(`[data-id="${deed.id}"] [type=range]`);
    Object.assign(slider ?? {}, { value: deed.value });
    slider?.dispatchEvent(new Event("input", { bubbles: true }));
  }
  do await new Promise(requestAnimationFrame);
  while ([old, undefined].includes(chart()));
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}

/** @param {string} name @param {number[]} times */
function printTimes(name, times) {
  const sorted = [...times].sort((a, b) => a - b).map(Math.round);
  console.log(`| ${name} | ${sorted[times.length >> 1]} | ${sorted.at(-1)} |`);
}

const [studio, browser] = await Promise.all([
  serve({ "fight.toml": FIGHT, "dungeon.toml": DUNGEON, "beasts.toml": FIGHT + PRESETS.join("") }),
  launch(),
]);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const finished = () => page.locator(".status[data-state=done]").waitFor();

/** No two steps give one spec, so no answer is one that the server has kept. @param {number} step */
function move(step) {
  const stats = ["hp", "violence", "initiative"];
  const digit = step % 100 === 0 ? 2 : step % 10 === 0 ? 1 : 0;
  const value = 1 + (Math.floor(step / 10 ** digit) % 10);
  return page.evaluate(untilRedrawn, { id: `party.hero.${stats[digit]}`, value });
}

/** From each key's press until the next paint, at eight keys a second. @param {string} text */
async function keyTimes(text) {
  const times = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const all = [];
    onkeydown = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => all.push(performance.now() - timeStamp)));
    return all;
  });
  await page.keyboard.type(text, { delay: 125 });
  return times.jsonValue();
}

async function megabytes() {
  await finished();
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { processInfo } = await (
    await browser.newBrowserCDPSession()
  ).send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const pids = "server" in studio ? [studio.server.pid] : tabs;
  const sizes = String(execFileSync("ps", ["-o", "rss=", "-p", pids.join()])).split("\n");
  return `${Math.round(Math.max(...sizes.map(Number)) / 1024)} | ${(usedSize / 2 ** 20).toFixed(1)}`;
}

try {
  console.log("| until it is painted | median, ms | worst, ms |\n| --- | --- | --- |");
  const firsts = [];
  for (let time = 0; time < OPENINGS; time += 1) {
    const fresh = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    // The browser is still busy with starting this tab, and with closing the last.
    await fresh.waitForTimeout(1500);
    await fresh.goto(`${studio.address}#starter/encounter.toml`, { waitUntil: "commit" });
    const isDrawn = () => document.querySelector(".blocks figure svg") && performance.now();
    firsts.push(Number(await (await fresh.waitForFunction(isDrawn)).jsonValue()));
    await fresh.close();
  }
  printTimes("from opening the address to a fight's first answer, with nothing cached", firsts);

  const openings = [];
  for (let time = 0; time < OPENINGS; time += 1) {
    await studio.enter(page, "");
    await page.locator(".cards a").first().waitFor();
    openings.push(await page.evaluate(untilRedrawn, { route: "#shipped/overwhelm.toml" }));
    await page.goto("about:blank");
  }
  printTimes("opening `overwhelm` from the start page", openings);

  await page.goto(`${studio.address}#own/dungeon.toml`);
  await finished();
  const id = String(
    await page.locator('.row[data-id^="party."][data-id$=".hp"]').first().getAttribute("data-id"),
  );
  const slides = [];
  for (let value = 5; value < 25; value += 1) {
    slides.push(await page.evaluate(untilRedrawn, { id, value }));
    await page.waitForTimeout(300);
  }
  printTimes("moving a slider in `dungeon`", slides);

  await page.goto(`${studio.address}#own/beasts.toml`);
  await finished();
  await page.getByLabel("Title", { exact: true }).click();
  printTimes(
    "a key in the form, with 300 presets",
    await keyTimes("Three hundred beasts of the marsh"),
  );
  await page.getByRole("tab", { name: "Monsters" }).click();
  await page.getByRole("gridcell", { name: "3", exact: true }).first().click();
  printTimes("a key in their grid", await keyTimes("12\n7\n".repeat(8)));
  await page.getByRole("tab", { name: "Text" }).click();
  await page.locator(".cm-line").first().click();
  printTimes("a key in their text", await keyTimes(" # three hundred beasts of the marsh"));

  await page.goto(`${studio.address}#own/fight.toml`);
  await page.getByRole("heading", { name: "fight.toml" }).waitFor();
  await page.getByRole("slider").first().waitFor();
  const moves = [];
  for (let step = 1; step <= MOVES; step += 1) moves.push(await finished().then(() => move(step)));
  printTimes("moving a slider in a one-against-three", moves);

  console.log("\n| edits | server or tab, MB | page's heap, MB |\n| --- | --- | --- |");
  for (let step = 0; step <= EDITS; step += 1) {
    await move(MOVES + 1 + step);
    if (step % (EDITS / 4) === 0) console.log(`| ${step} | ${await megabytes()} |`);
  }
} finally {
  await browser.close();
  studio.stop();
}
