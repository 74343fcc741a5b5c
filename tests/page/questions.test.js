// From each question of the start page to its answer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { soon, visit } from "./visit.js";

test("each question about a fight is answered in one click", async (t) => {
  const { page, named, group, state, sees } = await visit(t, "");
  for (const [question, answer] of [
    ["Will this party survive?", "Chance to win"],
    ["How strong should this monster be?", "The nearest settings"],
    ["Rate my bestiary", "Budgets"],
    ["Is this house rule fair?", "House rule (opening)"],
  ]) {
    for (const game of ["Pools of d10s", "A d20 game"]) {
      await group(question).getByRole("link", { name: game }).click();
      await state("done");
      await sees(answer);
      assert.equal(await page.locator(".problem").count(), 0);
      await named("link", "Start").click();
    }
  }
});

test("the dice box compares rolls, marks a slip, and makes a table", async (t) => {
  const { page, named, press, sees, dialog, state, table } = await visit(t, "");
  await named("textbox", "Roll").fill("2d6 + luck");
  await soon(async () =>
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "luck"),
  );
  await named("textbox", "Roll").fill("2d6");
  await press("+ Compare with another");
  await named("textbox", "Roll 2").fill("d12");
  await page.getByRole("row", { name: /^d12 6\.5000/ }).waitFor();
  await named("columnheader", "at most").waitFor();

  await named("button", "Remove this roll").last().click();
  await named("combobox", "Cookbook").selectOption("advantage, at +5 against 15");
  await sees("79.7500%");
  await press("Make a table of it");
  await named("combobox", "Across the columns").selectOption({ index: 3 });
  await press("Make the table", dialog);
  await state("done");
  // 1 - (9 / 20)² at +5 against 15, and 1 - (15 / 20)² at +2 against 18.
  assert.match(await table(), /79\.(8|75)%/);
  assert.match(await table(), /^18\s+43\.(8|75)%/m);
});
