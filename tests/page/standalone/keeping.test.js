// What the browser keeps, and what it can't hold.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { PAGE, standalone as host } from "../studio.js";
import { FIGHT, soon, visit } from "../visit.js";
import { hpBox, lists, open, TITLE } from "./things.js";

test("files are opened, replaced only with leave, downloaded and deleted", async (t) => {
  const tab = await visit(t, "", { files: {}, host });
  const newer = `title = "${TITLE}"\n${FIGHT}`;
  const file = (name, text) => ({ name, buffer: Buffer.from(text) });
  await tab.sees("kept in this browser alone");
  await open(tab, file("a.toml", FIGHT), file("a.exe", ""));
  await tab.sees("neither a spreadsheet nor a spec");
  await tab.page.getByText("The project's files").click();
  for (const [verb, kept] of [
    ["Cancel", FIGHT],
    ["Replace", newer],
  ]) {
    await open(tab, file("a.toml", newer));
    await tab.press(verb, tab.dialog);
    await tab.dialog.waitFor({ state: "detached" });
    assert.equal(String((await tab.downloads("Download", tab.group("a.toml"))).buffer), kept);
  }
  await tab.press("New project");
  await tab.page.keyboard.type("Болото\n");
  await tab.group("a.toml").waitFor({ state: "detached" });
  await tab.press("Delete");
  await tab.press("Delete", tab.dialog);
  await tab.named("link", TITLE).waitFor();
  await lists(tab, ["My project"]);
});

test("a worker that runs out of memory ends alone, and nothing is lost", async (t) => {
  const tab = await visit(t, "#own/fight.toml", { host });
  await tab.state("done");
  await tab.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    // What a worker says when its memory can't grow.
    Worker.prototype.postMessage = function (letter) {
      if (!letter.errand.includes("hp = 13")) post.call(this, letter);
      else this.onmessage({ data: { is: "crash", cause: "RuntimeError: unreachable" } });
    };
  });
  await hpBox(tab).fill("13");
  await tab.sees("too heavy for a tab");
  await tab.press("Undo");
  await tab.state("done");
  await hpBox(tab).fill("12");
  await tab.saves(FIGHT.replace("hp = 7", "hp = 12"));
});

test("a formula whose work would overflow 32 bits is sampled, as it is natively", async (t) => {
  const { sees } = await visit(t, "#roll=(d65536+d65536)>65536", { files: {}, host });
  await sees(/1,000,000 trials/);
});

test("the page is one file of at most 6 MB, with its licences", async (t) => {
  assert.ok(statSync(PAGE).size <= 6_000_000);
  const { downloads } = await visit(t, "", { files: {}, host });
  const notices = String(
    (await downloads("Download the licences of oddsmith and its parts")).buffer,
  );
  for (const name of ["Bitstream", "preact", "calamine", "wasm-encoder"])
    assert.ok(notices.includes(name), name);
});

test("a sheet with no room spoils no other tab's save, and is kept once there is room", async (t) => {
  const one = await visit(t, "", { host });
  const sheet = (name) => ({ name, buffer: Buffer.alloc(2_500_000, "a") });
  await open(one, sheet("a.csv"), sheet("b.csv"));
  await one.sees("storage is full");
  const two = await one.newTab("#own/fight.toml");
  await hpBox(two).fill("15");
  await two.saves(FIGHT.replace("hp = 7", "hp = 15"));
  await one.page.bringToFront();
  await one.page.getByText("The project's files").click();
  await one.press("Delete", one.group("a.csv"));
  await one.press("Delete", one.dialog);
  await one.page.getByText("storage is full").waitFor({ state: "hidden" });
  assert.equal((await one.studio.read("b.csv")).length, 2_500_000);
  assert.match(await one.studio.read("fight.toml"), /hp = 15/);
});

test("work goes on in a project that another tab has deleted", async (t) => {
  const one = await visit(t, "", { host });
  const two = await one.newTab("#own/fight.toml");
  await two.state("done");
  await one.page.bringToFront();
  await one.press("Delete");
  await one.press("Delete", one.dialog);
  await two.page.bringToFront();
  await hpBox(two).fill("15");
  await two.sees("HP = 15");
  await two.page.reload();
  await soon(async () => assert.equal(await hpBox(two).inputValue(), "15"));
});
