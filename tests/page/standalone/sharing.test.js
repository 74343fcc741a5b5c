// Projects on their way to others in links, pages and zips.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { unzipSync } from "fflate";

import { local, PAGE, program, scratch, standalone } from "../studio.js";
import { FIGHT, soon, visit } from "../visit.js";
import { hpBox, lists, open, TITLE } from "./things.js";

const host = standalone;
const SPEC = `title = "${TITLE}"\ninclude = "звери.csv"\n${FIGHT.replace('"dangerous"', '"bear"')}`;
const files = {
  "fight.toml": SPEC,
  "звери.csv": "name;preset;hp\nbear;dangerous;5\n",
  "diary.toml": 'kind = "pool"\ndice = 3\n',
};

/** An author who has changed the hero's HP, not saved it, and pressed Share. */
async function author(t, options) {
  const tab = await visit(t, "#own/fight.toml", { files, host, ...options });
  await hpBox(tab).fill("11");
  await tab.sees("HP = 11");
  await tab.state("done");
  const answer = await tab.table();
  await tab.press("Share");
  await tab.sees("It holds: diary.toml, fight.toml, звери.csv.");
  return { ...tab, answer };
}

async function shows(tab, answer) {
  await tab.state("done");
  await soon(async () => assert.equal(await tab.table(), answer));
  assert.equal(await tab.page.locator("img").count(), 0);
}

test("a link carries the project, and spoils nothing of its reader's", async (t) => {
  const sender = await author(t);
  const link = await sender.dialog.getByRole("textbox").inputValue();
  const reader = await visit(t, new URL(link).hash, { host });
  await shows(reader, sender.answer);
  await hpBox(reader).fill("2");
  await reader.press("Save");
  await reader.sees(/^saved$/);
  await reader.page.reload();
  await soon(async () => assert.equal(await hpBox(reader).inputValue(), "2"));

  // The changed copy stays, and an untouched one is not made twice.
  for (let again = 0; again < 2; again++) {
    await reader.go("#");
    await reader.press("Open a link");
    await reader.dialog.getByRole("textbox").fill(link.replace(/^.*#/, "https://example.org/#"));
    await reader.press("Open", reader.dialog);
    await shows(reader, sender.answer);
  }
  await reader.go("#");
  await lists(reader, ["Test", "Test 2", "Test 3"]);
  assert.equal(await reader.studio.read("fight.toml"), FIGHT);

  await reader.go(new URL(link).hash);
  await reader.sees("Your earlier changes to it are in the project “Test 2”");
  await reader.go("#");

  await reader.go(new URL(link).hash.slice(0, -41));
  await reader.sees("damaged, cut short");
  await lists(reader, ["Test", "Test 2", "Test 3"]);
});

test("a link to one's own project opens a copy, and Back leads to the original", async (t) => {
  const tab = await visit(t, "#own/fight.toml", { host });
  await tab.press("Share");
  await tab.go(new URL(await tab.dialog.getByRole("textbox").inputValue()).hash);
  await tab.sees("“Test 2” is open");
  await hpBox(tab).fill("3");
  await tab.sees("HP = 3");
  await tab.press("Save");
  await tab.sees(/^saved$/);
  await tab.page.evaluate(() => history.back());
  await tab.sees("Test /");
  await tab.sees("HP = 7");
  assert.equal(await tab.studio.read("fight.toml"), FIGHT);
});

test("a roll in the address is answered, and shared as it is", async (t) => {
  const { page, press, dialog } = await visit(t, "#roll=4d6kh3&roll=2d6+1", { files: {}, host });
  await page.getByRole("row", { name: /^4d6kh3 12\.2446/ }).waitFor();
  await page.getByRole("row", { name: /^2d6\+1 8\.0000/ }).waitFor();
  await press("Share");
  assert.equal(
    new URL(await dialog.getByRole("textbox").inputValue()).hash,
    "#roll=4d6kh3&roll=2d6+1",
  );
});

test("a saved page opens by itself with live sliders, and in another page", async (t) => {
  const sender = await author(t);
  await sender.named("combobox", "What to share").selectOption("spec");
  await sender.sees("It holds: fight.toml, звери.csv.");
  const saved = await sender.downloads("Save as a page");
  const folder = scratch({ [saved.name]: saved.buffer });
  t.after(() => rmSync(folder, { recursive: true }));
  const address = pathToFileURL(`${folder}/fight.html`).href;
  const reader = await visit(t, "", { files: {}, host: (files) => standalone(files, address) });
  await shows(reader, sender.answer);
  await reader.named("slider", "HP", reader.group("hero")).press("ArrowLeft");
  await soon(async () => assert.notEqual(await reader.table(), sender.answer));
  await reader.page.reload();
  await soon(async () => assert.equal(await hpBox(reader).inputValue(), "10"));

  const other = await visit(t, "", { host });
  await open(other, saved);
  await shows(other, sender.answer);
});

test("a zip runs on the command line, and goes to the local studio and back", async (t) => {
  const sender = await author(t);
  const zip = await sender.downloads("Save as a zip");
  const folder = scratch(unzipSync(zip.buffer));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(program, ["run", ".", "--quiet"], { cwd: folder });
  assert.match(readFileSync(`${folder}/reports/fight/report.md`, "utf8"), /HP = 11/);

  const studio = await visit(t, "", { host: local });
  await open(studio, zip);
  await shows(studio, sender.answer);
  assert.equal(await studio.studio.read("fight.toml"), FIGHT);
  assert.equal(await studio.studio.read("Test/звери.csv"), files["звери.csv"]);
  await studio.go("#");
  const back = await studio.downloads("Save as a zip");
  await sender.go("#");
  await open(sender, back);
  await sender.named("link", TITLE).click();
  await shows(sender, sender.answer);
});

test("a link and a saved page of format 1 open whole", async (t) => {
  const link = readFileSync("tests/compat/projects/link.txt", "utf8").trim();
  const tab = await visit(t, link, { files: {}, host });
  await tab.sees("“Пустошь” is open");
  await tab.state("done");
  const answer = await tab.table();
  await tab.go("#");
  await open(tab, { name: "page.html", buffer: readFileSync("tests/compat/projects/page.html") });
  await shows(tab, answer);
});

test("on a static host with no special headers, it asks for nothing but itself", async (t) => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}/`;
  const sender = await author(t, { host: (files) => standalone(files, address) });
  await sender.press("Copy the link");
  await sender.sees("Copied.");
  assert.deepEqual([...new Set(asked)], ["/"]);
});

test("on plain HTTP, with no locks or clipboard, tabs keep their drafts and a link is copied", async (t) => {
  const plainly = (files) => {
    const studio = standalone(files, "http://plain.invalid/");
    const enter = async (page, route) => {
      await page.route(studio.address, (request) => request.fulfill({ path: PAGE }));
      await studio.enter(page, route);
    };
    return { ...studio, enter };
  };
  const one = await author(t, { host: plainly });
  assert.equal(await one.page.evaluate(() => isSecureContext), false);
  await one.press("Copy the link");
  await one.sees("Copied.");
  await (await one.newTab("#own/fight.toml")).sees("Another tab has unsaved changes");
  await one.page.reload();
  await one.sees("Your unsaved changes are back");
});
