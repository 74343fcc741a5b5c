// Projects in the browser, and on their way to others in links, pages and zips.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { unzipSync } from "fflate";

import { local, PAGE, program, scratch, standalone } from "../studio.js";
import { FIGHT, soon, visit } from "../visit.js";

const host = standalone;
const TITLE = "</script><img src=x onerror=alert(1)> Бой";
const SPEC = `title = "${TITLE}"\ninclude = "звери.csv"\n${FIGHT.replace('"dangerous"', '"bear"')}`;
const files = {
  "fight.toml": SPEC,
  "звери.csv": "name;preset;hp\nbear;dangerous;5\n",
  "diary.toml": 'kind = "pool"\ndice = 3\n',
};

const hpBox = ({ named, group }) => named("textbox", "HP", group("hero"));
const lists = (tab, titles) =>
  soon(async () =>
    assert.deepEqual(
      await tab.named("combobox", "Project").getByRole("option").allInnerTexts(),
      titles,
    ),
  );
const open = (tab, ...chosen) =>
  tab.page
    .locator(".project input[type=file]")
    .setInputFiles(chosen.map((it) => ({ ...it, mimeType: "" })));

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

test("the page is one file of at most 6 MB, with its licences", async (t) => {
  assert.ok(statSync(PAGE).size <= 6_000_000);
  const { downloads } = await visit(t, "", { files: {}, host });
  const notices = String(
    (await downloads("Download the licences of oddsmith and its parts")).buffer,
  );
  for (const name of ["Bitstream", "preact", "calamine", "wasm-encoder"])
    assert.ok(notices.includes(name), name);
});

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

  await reader.go(new URL(link).hash.slice(0, -41));
  await reader.sees("damaged, cut short");
  await lists(reader, ["Test", "Test 2", "Test 3"]);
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

test("files are opened, replaced only with leave, downloaded and deleted", async (t) => {
  const tab = await visit(t, "", { files: {}, host });
  const newer = `title = "${TITLE}"\n${FIGHT}`;
  const file = (name, text) => ({ name, buffer: Buffer.from(text) });
  await tab.sees("kept in this browser alone");
  await open(tab, file("a.toml", FIGHT), file("a.exe", ""));
  await tab.sees("neither a spreadsheet nor a spec");
  await tab.page.getByText("The project's files").click();
  for (const [verb, kept] of [
    ["Cancel", FIGHT],
    ["Replace", newer],
  ]) {
    await open(tab, file("a.toml", newer));
    await tab.press(verb, tab.dialog);
    await tab.dialog.waitFor({ state: "detached" });
    assert.equal(String((await tab.downloads("Download", tab.group("a.toml"))).buffer), kept);
  }
  await tab.press("New project");
  await tab.page.keyboard.type("Болото\n");
  await tab.group("a.toml").waitFor({ state: "detached" });
  await tab.press("Delete");
  await tab.press("Delete", tab.dialog);
  await tab.named("link", TITLE).waitFor();
  await lists(tab, ["My project"]);
});

test("a worker that runs out of memory ends alone, and nothing is lost", async (t) => {
  const tab = await visit(t, "#own/fight.toml", { host });
  await tab.state("done");
  await tab.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    // What a worker says when its memory can't grow.
    Worker.prototype.postMessage = function (letter) {
      if (!letter.errand.includes("hp = 13")) post.call(this, letter);
      else this.onmessage({ data: { is: "crash", cause: "RuntimeError: unreachable" } });
    };
  });
  await hpBox(tab).fill("13");
  await tab.sees("too heavy for a tab");
  await tab.press("Undo");
  await tab.state("done");
  await hpBox(tab).fill("12");
  await tab.saves(FIGHT.replace("hp = 7", "hp = 12"));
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
  assert.deepEqual(asked, ["/"]);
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

test("a formula whose work would overflow 32 bits is sampled, as it is natively", async (t) => {
  const { sees } = await visit(t, "#roll=(d65536+d65536)>65536", { files: {}, host });
  await sees(/1,000,000 trials/);
});
