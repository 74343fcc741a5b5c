import assert from "node:assert/strict";
import { test } from "node:test";

import { FIGHT, visit } from "./visit.js";

const OWN = "#own/fight.toml";

test("a pinned answer turns later ones into differences", async (t) => {
  const { page, field, changed, state } = await visit(t, OWN);
  await state("done");
  await page.click("#pin");
  await page.getByText("No result has changed").waitFor();
  const table = await changed(() => field("party.hero.hp").getByRole("textbox").fill("9"));
  assert.match(table, /Pinned[^]*\+2\d/);
});

test("trials are read one after another", async (t) => {
  const { page } = await visit(t, OWN);
  await page.click("#tab-trial");
  const first = await page.locator(".story").innerText();
  await page.click("#next");
  await page.locator(".opening", { hasText: "Trial 2" }).waitFor();
  assert.notEqual(await page.locator(".story").innerText(), first);
});

test("a tuned value is applied with one click", async (t) => {
  const { page, button, text } = await visit(t, OWN);
  await page.click("#tab-tune");
  await page.selectOption("#vary-0", "foes.thug.count");
  await page.fill("#amount", "5%");
  await page.click("#go");
  await button("Apply").first().click();
  await page.locator("#saved:not(.calm)").waitFor();
  assert.equal(await text(), FIGHT.replace("count = 3", "count = 4"));
});

test("smart tactics are found, and put in the spec", async (t) => {
  const files = { "fight.toml": FIGHT.replace("50000", "2000") };
  const { page, button, text } = await visit(t, OWN, { files });
  await page.click("#tab-smart");
  await page.click("#go");
  await button("Put these lists in the spec").click();
  await page.locator("#saved:not(.calm)").waitFor();
  assert.match(await text(), /# assumed\n[^]*tactics = \[[^]*\[foes\.thug\]/);
});

test("weighing can be cancelled, and then finishes", async (t) => {
  const files = { "fight.toml": FIGHT.replace("50000", "100000000000") };
  const { page, button, state, table } = await visit(t, OWN, { files });
  await page.click("#tab-weigh");
  await page.click("#go");
  await page.getByRole("progressbar").waitFor();
  await button("Cancel").click();
  await page.getByText("Stopped").waitFor();
  await page.click("#tab-text");
  await page.fill("#source", FIGHT.replace("50000", "5000"));
  await page.click("#go");
  await state("done");
  assert.match(await table(), /HP/);
});

test("a spec's own monsters are rated", async (t) => {
  const monsters =
    '[presets.rat]\npreset = "casual"\n[presets.ogre]\npreset = "dangerous"\nhp = 9\n';
  const { page, state } = await visit(t, OWN, { files: { "fight.toml": FIGHT + monsters } });
  await page.click("#tab-rate");
  await page.click("#go");
  await state("done");
  const points = async (name) => {
    const row = page.locator("tr", { has: page.getByRole("rowheader", { name }) }).first();
    return Number(await row.locator("td").first().innerText());
  };
  assert.ok((await points("ogre")) > (await points("rat")));
});
