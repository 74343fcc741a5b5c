import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { program } from "./studio.js";
import { FIGHT, visit } from "./visit.js";

const OWN = "#own/fight.toml";
const TOUGHER = FIGHT.replace("hp = 6", "hp = 9");

test("unsaved work survives a reload, and can be discarded", async (t) => {
  const { page, studio, field, button, changed, text } = await visit(t, OWN);
  await changed(() => field("party.hero.hp").getByRole("textbox").fill("9"));
  await page.reload();
  assert.equal(await text(), TOUGHER);
  assert.equal(studio.read("fight.toml"), FIGHT);
  await changed(() => button("Discard them").click());
  assert.equal(await text(), FIGHT);
});

test("a change made elsewhere is kept, and ours is saved beside it", async (t) => {
  const { page, studio, field, changed } = await visit(t, OWN);
  await changed(() => field("party.hero.hp").getByRole("textbox").fill("9"));
  studio.write("fight.toml", `${FIGHT}# Theirs.\n`);
  await page.click("#save");
  await page.getByText("changed elsewhere").waitFor();
  await page.press("#file-name", "Enter");
  await page.locator("#saved.calm").waitFor();
  assert.equal(studio.read("fight.toml"), `${FIGHT}# Theirs.\n`);
  assert.equal(studio.read("fight-2.toml"), TOUGHER);
});

test("a starter is saved under a new name, but not a taken one", async (t) => {
  const { page, studio } = await visit(t, "#starter/pool.toml");
  await page.click("#save");
  await page.fill("#file-name", "fight");
  await page.press("#file-name", "Enter");
  await page.getByText("of that name already").waitFor();
  await page.fill("#file-name", "мой пул");
  await page.press("#file-name", "Enter");
  await page.locator("#saved.calm").waitFor();
  assert.match(studio.read("мой пул.toml"), /kind = "pool"/);
  assert.equal(studio.read("fight.toml"), FIGHT);
});

test("a chart is downloaded, and a table copied", async (t) => {
  const { page, button, state } = await visit(t, OWN);
  await state("done");
  await page.locator("figure .export button").first().click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("Download PNG").click(),
  ]);
  assert.equal(readFileSync(await download.path()).toString("latin1", 1, 4), "PNG");
  await page.locator("section.table .export button").first().click();
  await button("Copy BBCode").click();
  await page.getByText("Copied.").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /\[table\]/);
});

test("the whole report is downloaded as the command line writes it", async (t) => {
  const { page, studio, button, state } = await visit(t, OWN);
  await state("done");
  await button("Download the whole report").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button("report.html").click(),
  ]);
  execFileSync(program, ["run", "fight.toml", "--quiet"], { cwd: studio.folder });
  assert.equal(download.suggestedFilename(), "report.html");
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    studio.read("reports/fight/report.html"),
  );
});
