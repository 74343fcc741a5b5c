// Typing, key by key and slowly, in the form and in the text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { FIGHT, soon, visit } from "./visit.js";

const SLOWLY = { delay: 500 };
const hasFocus = (box) => box.evaluate((element) => element === document.activeElement);

test("a range that passes through a wrong one keeps its box, focus and text", async (t) => {
  const { page, named, group, press, state, saves, table } = await visit(t, "#own/fight.toml");
  await press("Try several values of HP", group("hero"));
  const box = page.locator("input.axis");
  await box.selectText();
  await page.keyboard.type("2..1", SLOWLY);
  await state("stale");
  assert.ok(await hasFocus(box));
  await page.keyboard.type("0", SLOWLY);
  await state("done");
  assert.equal(await box.inputValue(), "2..10");
  assert.equal((await table()).split("\n").length, 10);
  await saves(`${FIGHT}\n[sweep]\nparty.hero.hp = "2..10"\n`);

  await press("Try several values of HP", group("hero"));
  await soon(async () =>
    assert.equal(await named("textbox", "HP", group("hero")).inputValue(), "7"),
  );
  await saves(FIGHT);
});

test("Backspace and a digit change the number alone, and undo restores the file", async (t) => {
  const { page, named, group, saves } = await visit(t, "#own/fight.toml");
  await named("textbox", "HP", group("hero")).press("End");
  await page.keyboard.press("Backspace", SLOWLY);
  await page.keyboard.type("8", SLOWLY);
  await saves(FIGHT.replace("hp = 7", "hp = 8"));
  await page.keyboard.press("Control+z");
  await saves(FIGHT);
  await soon(async () =>
    assert.equal(await named("textbox", "HP", group("hero")).inputValue(), "7"),
  );
});

test("a wrong value is told at its field, which stays", async (t) => {
  const { page, named, group, state } = await visit(t, "#own/fight.toml");
  const box = named("textbox", "HP", group("hero"));
  await box.selectText();
  await page.keyboard.type("-[4", SLOWLY);
  await group("hero").getByRole("alert").waitFor();
  await state("stale");
  assert.ok(await hasFocus(box));
  assert.equal(await box.inputValue(), "-[4");
});

test("tactics that are turned to smart and back are the list that they were", async (t) => {
  const text = `${FIGHT}tactics = [\n  'all-out',  # brave\n  "attack",\n]\n`;
  const { named, group, saves } = await visit(t, "#own/fight.toml", {
    files: { "fight.toml": text },
  });
  const tactics = named("combobox", "Tactics", group("thug"));
  await tactics.selectOption("smart");
  await saves(`${FIGHT}tactics = "smart"\n`);
  await tactics.selectOption("this list");
  await saves(text);
});

test("the text completes a key, marks an error at its place, and moves the form", async (t) => {
  const { page, named, group, tab, saves } = await visit(t, "#own/fight.toml");
  await tab("Text");
  await named("textbox", "The text of fight.toml").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("armo", { delay: 150 });
  await page.getByRole("option", { name: "armour" }).first().click();
  await page.keyboard.type(" = -3");
  await soon(async () => assert.equal(await page.locator(".cm-lintRange-error").innerText(), "-3"));
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2");
  await saves(`${FIGHT}armour = 2`);
  await tab("Setup");
  await soon(async () =>
    assert.equal(await named("textbox", "Armour", group("thug")).inputValue(), "2"),
  );
});
