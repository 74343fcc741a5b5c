import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { program } from "./studio.js";
import { FIGHT, visit } from "./visit.js";

const OWN = "#own/fight.toml";

test("a slider moved by keys changes the text, and the answer is that of run", async (t) => {
  const { page, studio, field, changed, text } = await visit(t, OWN);
  const table = await changed(() => field("party.hero.hp").getByRole("slider").press("ArrowRight"));
  assert.equal(await text(), FIGHT.replace("hp = 6", "hp = 7"));
  await page.keyboard.press("Control+s");
  await page.locator("#saved.calm").waitFor();
  const flags = ["run", "fight.toml", "--formats", "csv"];
  const printed = execFileSync(program, flags, { cwd: studio.folder, stdio: "pipe" }).toString();
  const figures = (text) => text.match(/\d+\.\d+%/g).slice(0, 3);
  assert.deepEqual(figures(table), figures(printed));
});

test("typed TOML reaches the form, and undo and redo bring back each answer", async (t) => {
  const { page, field, changed, state, table } = await visit(t, OWN);
  await state("done");
  const before = await table();
  await page.click("#tab-text");
  const after = await changed(() => page.fill("#source", FIGHT.replace("count = 3", "count = 2")));
  await page.click("#tab-form");
  await field("foes.thug.count").getByRole("slider").waitFor();
  await page.waitForFunction(() => document.getElementById("field foes.thug.count").value === "2");
  assert.equal(await changed(() => page.click("#undo")), before);
  assert.equal(await changed(() => page.keyboard.press("Control+Shift+z")), after);
});

test("an error shows at its field and its line, over the last good answer", async (t) => {
  const { page, field, state, table } = await visit(t, OWN);
  await state("done");
  const good = await table();
  await field("party.hero.hp").getByRole("textbox").fill("-4");
  await state("stale");
  assert.match(await field("party.hero.hp").getByRole("alert").innerText(), /-4/);
  assert.equal(await table(), good);
  await page.click("#tab-text");
  assert.equal(await page.locator(".lines [data-wrong]").innerText(), "hp = -4  # assumed");
});

test("one click makes an axis, and another takes it away", async (t) => {
  const { field, changed, state, table, text } = await visit(t, OWN);
  await state("done");
  const [single, flip] = [await table(), field("foes.thug.count").locator("[aria-pressed]")];
  await changed(() => flip.click());
  assert.match(await text(), /\[sweep\]\nfoes\.thug\.count = "1\.\.5"/);
  assert.equal(await changed(() => flip.click()), single);
});

test("tactics are reordered from the keyboard", async (t) => {
  const files = { "fight.toml": `${FIGHT}tactics = ["attack", "all-out"]\n` };
  const { page, changed, text } = await visit(t, OWN, { files });
  await changed(() => page.locator('[id="down foes.thug.tactics 1"]').press("Enter"));
  assert.match(await text(), /tactics = \["all-out", "attack"\]/);
});

test("a change cancels a run that would never end", async (t) => {
  const files = { "fight.toml": FIGHT.replace("50000", "100000000000") };
  const { page, state } = await visit(t, OWN, { files });
  await page.getByText("Sharpening").waitFor();
  assert.equal(await page.locator("figure svg").count(), 1);
  await page.click("#tab-text");
  await page.fill("#source", FIGHT);
  await state("done");
  assert.match(await page.locator("figure svg").first().textContent(), /50,000/);
});
