// One user's visit to a studio of their own. It fails on any error in the page, and on any request
// that leaves the studio.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";

import { isFirefox, launch, PATIENCE_MS, scratch, serve, soon } from "./studio.js";

export { soon };

export const FIGHT = `# Three against one.
kind = "encounter"
trials = 20000

[party.hero]
preset = "starting"
weapon = "knife"
hp = 7  # playtest 3

[foes.thug]
preset = "dangerous"
weapon = "knife"
count = 3
`;

let browser;
const downloaded = scratch({});
before(async () => (browser = await launch(downloaded)));
after(async () => {
  await browser.close();
  rmSync(downloaded, { recursive: true, force: true });
});

/** Firefox saves a download, but doesn't tell Playwright. */
function takeDownload() {
  const [name, ...unfinished] = readdirSync(downloaded);
  const buffer = readFileSync(join(downloaded, name));
  assert.ok(buffer.length > 0 && unfinished.length === 0 && !name.endsWith(".part"));
  rmSync(join(downloaded, name));
  return { name, buffer };
}

/** The things on a page, by the names that a user sees. */
function user(page, studio) {
  const named = (role, name, within = page) => within.getByRole(role, { name, exact: true });
  const state = (name) => page.locator(`.panel > .status[data-state=${name}]`).waitFor();
  return {
    page,
    studio,
    named,
    state,
    go: (route) => page.goto(studio.address + route),
    press: (name, within) => named("button", name, within).click(),
    tab: (name) => page.getByRole("tab", { name }).click(),
    group: (name) => named("group", name),
    dialog: page.getByRole("dialog"),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    table: () => page.locator(".panel > .blocks table").first().innerText(),
    /** Saves, and waits for the file to say `text`. */
    async saves(text, file = "fight.toml") {
      await page.keyboard.press("Control+s");
      await soon(async () => assert.equal(await studio.read(file), text));
    },
    /** The name and bytes of the file that a button gives. */
    async downloads(name, within) {
      if (isFirefox)
        return named("button", name, within)
          .click()
          .then(() => soon(takeDownload));
      const [file] = await Promise.all([
        page.waitForEvent("download"),
        named("button", name, within).click(),
      ]);
      return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
    },
  };
}

export async function visit(
  test,
  route,
  { files = { "fight.toml": FIGHT }, host = serve, ...options } = {},
) {
  const studio = await host(files);
  const permissions = isFirefox ? [] : ["clipboard-read", "clipboard-write"];
  const viewport = { width: 1360, height: 860 };
  const context = await browser.newContext({ locale: "en-GB", permissions, viewport, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  // Shares that don't come out even, on any machine.
  await context.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
  );
  const faults = [];
  test.after(async () => {
    await context.close();
    await studio.stop();
    assert.deepEqual(faults, []);
  });
  const newTab = async (route) => {
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const isFault = message.type() === "error" && !message.text().includes("WebSocket");
      if (isFault) faults.push(message.text());
    });
    page.on("request", (request) => {
      const isOurs = studio.server
        ? request.url().includes(new URL(studio.address).origin)
        : request.isNavigationRequest();
      if (!isOurs && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    await studio.enter(page, route);
    return user(page, studio);
  };
  return { ...(await newTab(route)), newTab };
}
