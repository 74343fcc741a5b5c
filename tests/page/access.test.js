// A keyboard alone, a screen reader, the dark theme, a phone, and Russian.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { FIGHT, visit } from "./visit.js";

/** Calls `look` on the start page, and on each tab of a spec that has one of everything. */
async function tour({ page, go, state }, look) {
  await page.locator(".cards").first().waitFor();
  await page.getByRole("textbox").fill("2d6");
  await page.getByRole("table").first().waitFor();
  await look("start");
  for (const spec of ["starter/d20-bestiary", "shipped/house-rule"]) {
    await go(`#${spec}.toml`);
    await page.getByRole("heading", { name: spec.split("/")[1] }).waitFor();
    await state("done");
    for (const half of [".edit", ".results"]) {
      const switcher = page.locator(".switcher button").nth(half === ".edit" ? 0 : 1);
      if (await switcher.isVisible()) await switcher.click();
      for (const tab of await page.locator(half).getByRole("tab").all()) {
        await tab.click();
        await page.waitForTimeout(400);
        await look(`${spec}: ${await tab.innerText()}`);
      }
    }
  }
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault in the ${colorScheme} theme`, async (t) => {
    const [tab, faults] = [await visit(t, "", { colorScheme }), new Set()];
    await tab.page.evaluate(axe.source);
    await tour(tab, async (screen) => {
      const { violations } = await tab.page.evaluate(() =>
        window.axe.run(
          { exclude: ["svg"] },
          { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] },
        ),
      );
      violations.forEach(({ id, nodes }) =>
        faults.add(`${screen}: ${id}: ${nodes[0].html.slice(0, 160)}`),
      );
    });
    assert.deepEqual([...faults], []);
  });
}

test("in Russian on a phone, nothing overhangs and no sentence is English", async (t) => {
  const [tab, faults] = [
    await visit(t, "", { locale: "ru-RU", viewport: { width: 360, height: 740 } }),
    [],
  ];
  await tour(tab, async (screen) => {
    const found = await tab.page.evaluate(() => {
      const wide = [...document.querySelectorAll("html, main, .panel")].filter(
        (it) => it.scrollWidth > it.clientWidth + 1,
      );
      const words = [...document.querySelectorAll("p, h2, h3, label, button, a, th")].filter(
        (it) => it.checkVisibility() && !it.querySelector("code"),
      );
      const english = words.filter(({ innerText }) =>
        /\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b/.test(innerText),
      );
      return [...wide.map((it) => `wide ${it.className}`), ...english.map((it) => it.innerText)];
    });
    faults.push(...found.map((fault) => `${screen}: ${fault}`));
  });
  assert.deepEqual(faults, []);
});

test("a keyboard alone changes a number, tunes another, and saves", async (t) => {
  const { page, named, group, state, dialog, saves } = await visit(t, "#own/fight.toml");
  const reach = async (target) => {
    await target.waitFor();
    for (
      let presses = 0;
      !(await target.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 200);
      await page.keyboard.press("Tab");
    }
  };
  await reach(named("slider", "HP", group("hero")));
  await page.keyboard.press("ArrowRight");
  await reach(named("tab", "Answer"));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await reach(named("textbox", "Among"));
  await page.keyboard.type("2..2\n");
  await state("done");
  await reach(named("button", "Apply"));
  await page.keyboard.press("Enter");
  await dialog.locator("ins").waitFor();
  await reach(named("button", "Apply", dialog));
  await page.keyboard.press("Enter");
  await saves(`${FIGHT.replace("hp = 7", "hp = 8")}hp = 2\n`);
});
