// A game that is made by forms alone: monsters, rules, names and claims.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FIGHT, soon, visit } from "./visit.js";

const SHEET = "Monster;preset;HP;AC;XP\nwolf;casual;4;1;50\nbear;dangerous;9;2;200\n";

const paste = (cell, text) =>
  cell.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

test("the grid takes a pasted table, typing, and pasted cells", async (t) => {
  const { page, named, press, tab, dialog, saves } = await visit(t, "#own/fight.toml");
  await tab("Monsters");
  await press("Paste or import a table");
  await dialog.getByRole("textbox").fill(SHEET.replaceAll(";", "\t"));
  await named("combobox", "AC").selectOption("Armour");
  await press("Take in 2 rows");
  const presets = (wolf, bear) =>
    `${FIGHT}\n[presets.wolf]\npreset = "casual"\nhp = ${wolf}\narmour = 1\nnotes.XP = "50"\n\n[presets.bear]\npreset = "dangerous"\nhp = ${bear}\narmour = 2\nnotes.XP = "200"\n`;
  await saves(presets(4, 9));

  await named("gridcell", "4").click();
  await page.keyboard.type("3..5", { delay: 100 });
  await page.keyboard.press("Enter");
  await saves(presets('"3..5"', 9));
  await page.keyboard.press("ArrowUp");
  await paste(page.locator("td:focus"), "6\r\n12\r\n");
  await saves(presets(6, 12));
});

test("a spreadsheet is imported, only read, and followed", async (t) => {
  const { page, studio, named, group, press, tab, dialog, state, table } = await visit(
    t,
    "#own/fight.toml",
  );
  await tab("Monsters");
  await press("Paste or import a table");
  await dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "beasts.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET) });
  await press("Take in 2 rows");
  await named("gridcell", "9").dblclick();
  assert.equal(await page.locator(".grid input").count(), 0);
  await tab("Setup");
  await named("combobox", "Preset", group("thug")).selectOption("bear");
  await page.getByText("preset = bear").first().waitFor();
  await state("done");
  const before = await table();
  await studio.write("beasts.csv", SHEET.replace(";9;", ";1;"));
  await soon(async () => assert.notEqual(await table(), before));
  assert.equal(await studio.read("beasts.csv"), SHEET.replace(";9;", ";1;"));
});

test("a monster of an included file is changed and saved in that file", async (t) => {
  const beasts = "[presets.wolf]\npreset = 'casual'\nhp = 4  # lean\n";
  const files = { "fight.toml": `include = "beasts.toml"\n${FIGHT}`, "beasts.toml": beasts };
  const { page, studio, named, tab, saves } = await visit(t, "#own/fight.toml", { files });
  await tab("Monsters");
  await named("gridcell", "4").click();
  await page.keyboard.type("6\n");
  await saves(beasts.replace("4", "6"), "beasts.toml");
  assert.equal(await studio.read("fight.toml"), files["fight.toml"]);
});

test("an ability is built, tuned by its chance, renamed and removed", async (t) => {
  const { page, named, group, press, tab, dialog, saves, state } = await visit(
    t,
    "#own/fight.toml",
  );
  await press("Build one", group("thug"));
  await named("textbox", "Name").fill("gash");
  await named("combobox", "If").selectOption("HP of the target");
  await dialog.getByRole("slider").fill("30");
  await named("textbox", "Number or dice").fill("d3");
  await press("Add", dialog);
  const built = (name, chance) =>
    `${FIGHT}abilities = ["${name}"]\n\n[abilities.${name}]\non = "hit"\nwhen = "target.hp <= 3 and chance(${chance}%)"\ndo = "target.hp -= d3"\n`;
  await saves(built("gash", 30));

  await tab("Rules");
  await named("slider", "Chance").press("ArrowRight");
  await press("Rename gash");
  await page.keyboard.type("rend\n");
  await saves(built("rend", 31));

  await press("Remove rend");
  await state("stale");
  await press("Remove it");
  await state("done");
  await saves(`${FIGHT}abilities = []\n`);
});

test("a wave's enemies and a chart's axis are picked", async (t) => {
  const text = `kind = "mission"\ntrials = 1000\nsquad.all.preset = "rifleman"\n[sweep]\nturns = [4, 5]\n[[wave]]\nturn = 2\narrive.fast = 1\n[[chart]]\n`;
  const { page, named, tab, saves } = await visit(t, "#own/fight.toml", {
    files: { "fight.toml": text },
  });
  await named("combobox", "Add to Arrive").selectOption("heavy");
  await tab("Report");
  await named("textbox", "Along").click();
  await page
    .getByRole("option", { name: /^turns/ })
    .last()
    .click();
  await saves(`${text.replace("fast = 1", "fast = 1\narrive.heavy = 1")}x = "turns"\n`);
});

test("a group, a variant and a claim are added by their names on the screen", async (t) => {
  const { page, named, group, press, tab, dialog, saves, sees } = await visit(t, "#own/fight.toml");
  await press("+ Add to Foes");
  await named("textbox", "Name").fill("снайпер");
  await named("combobox", "It starts from").selectOption("casual");
  await press("Add", dialog);
  await tab("Compare");
  await press("+ Add a variant");
  await page.keyboard.type("tough\n");
  await soon(async () =>
    assert.equal(await named("combobox", "Changes go to").inputValue(), "tough"),
  );
  await tab("Setup");
  await named("textbox", "HP", group("hero")).fill("20");
  await tab("Report");
  await press("+ Add a claim");
  await named("combobox", "Variant").selectOption("tough");
  await named("textbox", "With what").fill("40");
  await press("Add", dialog);
  await sees("holds");
  await saves(
    `${FIGHT}\n[foes."снайпер"]\npreset = "casual"\n\n[variants.as-it-is]\n\n[variants.tough]\nparty.hero.hp = 20\n\n[[claim]]\nwhere = "variant == 'tough'"\nexpect = "win >= 40%"\n`,
  );
});
