import assert from "node:assert/strict";
import { test } from "node:test";

import { FIGHT, visit } from "./visit.js";

test("the box answers a formula as it is typed", async (t) => {
  const { page } = await visit(t, "");
  await page.locator("#formula").pressSequentially("2d6 >=");
  await page.locator(".problem").waitFor();
  await page.locator("#formula").pressSequentially(" 7");
  // 21 throws of the 36.
  await page.locator("td", { hasText: "58.3" }).first().waitFor();
  assert.equal(await page.locator(".problem").count(), 0);
});

test("every starter opens as a form with an answer", async (t) => {
  const { page, state } = await visit(t, "");
  const cards = page.locator("#starter a");
  await cards.first().waitFor();
  assert.equal(await cards.count(), 9);
  for (let at = 0; at < 9; at += 1) {
    await cards.nth(at).press("Enter");
    await state("done");
    await page.locator(".form .field").first().waitFor();
    assert.ok((await page.locator("figure svg").count()) > 0);
    await page.click("a.home");
  }
});

test("a Russian browser gets Russian, in a narrow dark window that needs no side scroll", async (t) => {
  const options = { locale: "ru-RU", colorScheme: "dark", viewport: { width: 380, height: 760 } };
  const { page, state, table, changed } = await visit(t, "#own/fight.toml", options);
  await state("done");
  assert.doesNotMatch(await table(), /[a-z]{3}/);
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  assert.doesNotMatch(await changed(() => page.click("#language")), /[а-я]/);
});

test("a user's text stays text", async (t) => {
  const markup = "<img id=theirs src=x></text><a id=theirs>";
  const spec = `title = "${markup}"\n${FIGHT}[variants."${markup}"]\n[variants.b]\n[[claim]]\nsays = "${markup}"\nexpect = "win < 50%"`;
  const { page, state } = await visit(t, "", { files: { "fight.toml": spec } });
  await page.getByRole("link", { name: markup }).click();
  await state("done");
  assert.equal(await page.locator(".claim h3").innerText(), markup);
  assert.ok((await page.locator("figure svg").first().textContent()).includes("<img"));
  assert.equal(await page.locator("#theirs").count(), 0);
});

test("the page's words take their plural forms in each language", async (t) => {
  const { page } = await visit(t, "");
  const said = () =>
    page.evaluate(async () => {
      const { say } = await import("./say.js");
      const sharpening = (trials) =>
        say("Sharpening: {trials} {trials|trial|trials} so far", { trials });
      return [1, 21, 11, 2, 2048].map((trials) => sharpening(trials).replace(/^\D+| so far/g, ""));
    });
  await page.getByText("What are the odds?").waitFor();
  assert.deepEqual(await said(), ["1 trial", "21 trials", "11 trials", "2 trials", "2,048 trials"]);
  await page.click("#language");
  await page.getByText("Каковы шансы?").waitFor();
  const russian = ["1 испытание", "21 испытание", "11 испытаний", "2 испытания"];
  assert.deepEqual(await said(), [...russian, "2\u00a0048 испытаний"]);
});
