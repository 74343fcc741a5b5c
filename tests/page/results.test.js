// Answers: their status, offers, pins and files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { program } from "./studio.js";
import { FIGHT, soon, visit } from "./visit.js";

test("a tool's answer is stale just while it is not the question's, and offers nothing then", async (t) => {
  const { page, named, group, press, tab, state } = await visit(t, "#own/fight.toml");
  await tab("Tune");
  await press("Search");
  await state("done");
  await named("textbox", "Value").fill("30%");
  await state("stale");
  await named("textbox", "Value").fill("60%");
  await state("done");
  await named("textbox", "HP", group("hero")).fill("9");
  await state("stale");
  await soon(async () => assert.ok(await page.locator(".offer button").first().isDisabled()));
  await press("Undo");
  await state("done");
});

test("a run that is cancelled says so, and can be run again", async (t) => {
  const files = { "fight.toml": FIGHT.replace("20000", "100000000000") };
  const { press, state, sees } = await visit(t, "#own/fight.toml", { files });
  await sees("Sharpening");
  await press("Cancel");
  await sees("Stopped: a preview");
  await press("Run");
  await state("working");
});

test("Apply in one variant shows its change, and leaves the others", async (t) => {
  const text = `${FIGHT}\n[variants.calm]\n[variants.wild]\nfoes.thug.violence = 5\n`;
  const { named, press, tab, state, dialog, saves } = await visit(t, "#own/fight.toml", {
    files: { "fight.toml": text },
  });
  await tab("Tune");
  await named("combobox", "Variant").selectOption("wild");
  await named("textbox", "Among").fill("1..1");
  await press("Search");
  await state("done");
  await press("Apply");
  await dialog.getByText("the variant “wild” alone").waitFor();
  assert.equal(await dialog.getByRole("listitem").innerText(), "HP (thug): 3..5 → 1");
  await press("Apply", dialog);
  await saves(`${text}foes.thug.hp = 1\n`);
  await soon(async () => assert.equal(await named("combobox", "Changes go to").inputValue(), ""));
});

test("several pins outlast a reload, and each says what has changed", async (t) => {
  const { page, named, group, press, state, saves } = await visit(t, "#own/fight.toml");
  for (const hp of ["9", "11"]) {
    await press("Pin this answer");
    await named("textbox", "HP", group("hero")).fill(hp);
    await named("button", "Pin this answer").waitFor();
  }
  await page.reload();
  await press("Since Pin 1");
  for (const [pin, was] of [
    ["Pin 1", 7],
    ["Pin 2", 9],
  ]) {
    await named("row", `HP (hero) ${was} 11`, group(pin)).waitFor();
    await group(pin).getByRole("cell", { name: /^\+\d/ }).first().waitFor();
  }
  await press("Go back to Pin 1");
  await state("done");
  await saves(FIGHT);
});

test("the report's files are the command line's, however many answers came between", async (t) => {
  const { page, studio, named, group, press, tab, state, dialog, downloads } = await visit(
    t,
    "#own/fight.toml",
  );
  execFileSync(program, ["weigh", "fight.toml"], { cwd: studio.folder, stdio: "ignore" });
  await tab("Weigh");
  await press("Weigh");
  await page.getByText("The largest effect found").waitFor();
  await named("textbox", "Find").fill("armour");
  const rows = page.locator("table").first().locator("tbody th:first-child");
  await soon(async () =>
    assert.match((await rows.allInnerTexts()).join(), /^(Armour \(\w+\),?)+$/),
  );

  await tab("Answer");
  for (let hp = 8; hp < 22; hp++) {
    await named("textbox", "HP", group("hero")).fill(String(hp));
    await page.getByText(`HP = ${hp}`).first().waitFor();
    await state("done");
  }
  await named("textbox", "HP", group("hero")).fill("7");
  await tab("Weigh");
  await press("Whole report");
  for (const [format, name] of [
    ["HTML", "weights.html"],
    ["Word", "weights.docx"],
  ]) {
    assert.deepEqual(await downloads(`Download ${format}`, dialog), {
      name: `fight-${name}`,
      buffer: readFileSync(`${studio.folder}/reports/fight/${name}`),
    });
  }
});

test("a table is turned, and copied as a table, with the user's words as text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const text = `${FIGHT}[sweep]\nparty.hero.hp = [5, 6]\nfoes.thug.count = [1, 2, 3]\n[labels]\n"party.hero.hp" = "${name}"\n`;
  const { page, named, state, table, sees } = await visit(t, "#own/fight.toml", {
    files: { "fight.toml": text },
  });
  await state("done");
  const rows = async () => (await table()).split("\n").length;
  const before = await rows();
  await named("button", "Swap rows and columns").first().click();
  await soon(async () => assert.equal(Math.abs((await rows()) - before), 1));
  await named("button", "Copy the table").first().click();
  await sees("Copied.");
  const html = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0].getType("text/html")).text(),
  );
  assert.match(html, /<table.*&lt;img src=x/s);
  assert.equal(await page.locator("img").count(), 0);
});
