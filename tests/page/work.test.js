// No work is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isStandalone } from "./studio.js";
import { FIGHT, soon, visit } from "./visit.js";

const LOCAL = { skip: isStandalone };

const withHp = (hp) => FIGHT.replace("hp = 7", `hp = ${hp}`);
const hpBox = ({ named, group }) => named("textbox", "HP", group("hero"));
const showsHp = (tab, hp) =>
  soon(async () => assert.equal(await hpBox(tab).inputValue(), String(hp)));

async function setHp(tab, hp) {
  await tab.state("done");
  const old = await tab.table();
  await hpBox(tab).fill(String(hp));
  await soon(async () => assert.notEqual(await tab.table(), old));
}

test("with two tabs, each keeps its own changes, and neither save spoils the other", async (t) => {
  const one = await visit(t, "#own/fight.toml");
  await setHp(one, 8);
  const two = await one.newTab("#own/fight.toml");
  await two.sees("Another tab has unsaved changes");
  await showsHp(two, 7);
  await setHp(two, 9);
  for (const [tab, hp] of [
    [one, 8],
    [two, 9],
  ]) {
    await tab.page.reload();
    await showsHp(tab, hp);
  }
  await two.saves(withHp(9));
  await one.page.bringToFront();
  await one.sees("was changed elsewhere");
  await one.page.keyboard.press("Control+s");
  await showsHp(one, 8);
  assert.equal(await one.studio.read("fight.toml"), withHp(9));
});

test("what is changed while the studio is stopped is there when it is back", LOCAL, async (t) => {
  const tab = await visit(t, "#own/fight.toml");
  await setHp(tab, 8);
  await tab.studio.halt();
  await tab.sees("The studio has stopped");
  await tab.named("textbox", "Defense", tab.group("thug")).fill("4");
  await tab.sees("1 change to the form will be made");
  await tab.studio.restart();
  await tab.go("#own/fight.toml");
  await tab.sees("Your unsaved changes are back");
  await tab.saves(`${withHp(8)}defense = 4\n`);
});

test("with the browser's storage full, changes outlast a visit to the start page", async (t) => {
  const tab = await visit(t, "#own/fight.toml");
  await tab.state("done");
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0;) {
      try {
        localStorage.setItem(`filler${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await setHp(tab, 8);
  await tab.sees("The browser's storage is full");
  await tab.named("link", "Start").click();
  await tab.sees("Unsaved work");
  await tab.named("link", "fight.toml").first().click();
  await showsHp(tab, 8);
  // The page keeps its files in that same storage.
  if (isStandalone) await tab.page.evaluate(() => localStorage.removeItem("filler0"));
  await tab.saves(withHp(8));
  await tab.page.getByText("storage is full").waitFor({ state: "hidden" });
});

test("a file that is changed elsewhere is followed, and in a clash both versions are kept", async (t) => {
  const tab = await visit(t, "#own/fight.toml");
  await tab.state("done");
  await tab.studio.write("fight.toml", withHp(5));
  await showsHp(tab, 5);

  await setHp(tab, 8);
  await tab.studio.write("fight.toml", withHp(4));
  await tab.press("See what differs");
  assert.deepEqual(await tab.dialog.locator("del, ins").allInnerTexts(), [
    "-hp = 4  # playtest 3",
    "+hp = 8  # playtest 3",
  ]);
  await tab.press("Take the other");
  await showsHp(tab, 4);

  await tab.named("link", "Start").click();
  await tab.page.reload();
  await tab.sees("set aside after a clash");
  await tab.named("link", "fight.toml").first().click();
  await showsHp(tab, 8);
  await tab.press("See what differs");
  await tab.press("Keep mine");
  await tab.saves(withHp(8));
});

test("the draft of a file that was renamed can still be opened and saved", async (t) => {
  const tab = await visit(t, "#own/fight.toml");
  await setHp(tab, 8);
  await tab.named("link", "Start").click();
  await tab.studio.write("brawl.toml", FIGHT);
  await tab.studio.write("fight.toml", null);
  await tab.page.reload();
  await tab.named("link", "fight.toml").click();
  await tab.sees("The project has no fight.toml");
  await tab.press("Save");
  await tab.named("textbox", "File name").fill("brawl");
  await tab.press("Save", tab.dialog);
  await tab.sees("There is a file of that name already");
  await tab.named("textbox", "File name").fill("мой бой");
  await tab.press("Save", tab.dialog);
  await soon(async () => assert.equal(await tab.studio.read("мой бой.toml"), withHp(8)));
  assert.equal(await tab.studio.read("brawl.toml"), FIGHT);
});

test("a draft that release 0.2 stored opens whole", LOCAL, async (t) => {
  const tab = await visit(t, "");
  await tab.sees("Your project");
  const store = ([folder, text]) => {
    localStorage.setItem(
      `oddsmith:draft:${folder}:starter/encounter.toml`,
      JSON.stringify({ text, stamp: null }),
    );
  };
  await tab.page.evaluate(store, [tab.studio.folder, withHp(3)]);
  await tab.go("#starter/encounter.toml");
  await showsHp(tab, 3);
  await tab.press("Save");
  await tab.press("Save", tab.dialog);
  await soon(async () => assert.equal(await tab.studio.read("encounter.toml"), withHp(3)));
  await tab.named("link", "Start").click();
  await tab.sees("Your project");
  assert.equal(await tab.page.getByText("Unsaved work").count(), 0);
});

test("a save goes through while other tabs run without end", async (t) => {
  const files = { "fight.toml": FIGHT, "long.toml": FIGHT.replace("20000", "100000000000") };
  const tab = await visit(t, "#own/fight.toml", { files });
  await setHp(tab, 8);
  for (let more = 0; more < 6; more++) await (await tab.newTab("#own/long.toml")).state("working");
  await tab.page.bringToFront();
  await tab.saves(withHp(8));
});
