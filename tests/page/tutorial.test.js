// The tutorial's steps in the studio, by the names that it prints in bold.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { soon, visit } from "./visit.js";

const tutorial = readFileSync("docs/guide/fight.md", "utf8").split(/^## /m);
const steps = tutorial.find((part) => part.startsWith("In the studio")).match(/^\d\. .*/gm);
const names = steps.map((step) => [...step.matchAll(/\*\*(.*?)\*\*/g)].map((match) => match[1]));

test("the tutorial can be followed", async (t) => {
  const { page, studio, named, group, press, tab, state, table, dialog, sees } = await visit(t, "");
  const deeds = [
    async (question, game) => {
      await named("link", game, group(question)).click();
      await state("done");
      assert.match(await table(), /^2\s+47%/m);
      assert.match(steps[0], /47%/);
    },
    async (pin, stat, undo) => {
      await press(pin);
      await named("slider", stat, group("thug")).press("ArrowRight");
      await named("columnheader", "Change", group("Pin 1")).first().waitFor();
      await press(undo);
      await sees("Nothing has changed");
    },
    async (trial, next) => {
      await tab(trial);
      await sees(/Trial 1\b/);
      await press(next);
      await sees(/Trial 2\b/);
    },
    async (tune, vary, search, apply) => {
      await tab(tune);
      assert.equal(await named("combobox", vary).inputValue(), "foes.thug.hp");
      await press(search);
      await state("done");
      const promised = (await table()).match(/([\d.]+)%/)[1];
      await named("button", apply).first().click();
      await dialog.locator("ins").waitFor();
      await press(apply, dialog);
      await tab("Answer");
      await soon(async () =>
        assert.ok(Math.abs((await table()).match(/^2\s+(\d+)%/m)[1] - promised) < 1.5),
      );
    },
    async (library, ability) => {
      await press(library, group("thug"));
      await dialog.getByRole("button", { name: new RegExp(`^${ability}`) }).click();
      await named("button", `Remove ${ability}`).waitFor();
    },
    async (whole, copy, save) => {
      await state("done");
      await named("button", whole).first().click();
      await page.frameLocator("dialog iframe").getByRole("heading", { level: 1 }).waitFor();
      await press("Close");
      await named("button", copy).first().waitFor();
      await press(save);
      await press(save, dialog);
      await soon(async () =>
        assert.match(await studio.read("encounter.toml"), /abilities = \["venom"\]/),
      );
    },
  ];
  assert.deepEqual(
    names.map((all) => all.length),
    deeds.map((deed) => deed.length),
  );
  for (const [at, deed] of deeds.entries()) await deed(...names[at]);
});
