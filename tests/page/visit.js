// One user's visit to a studio of their own. It fails on any error in the page, and on any request
// that leaves the studio.

import assert from "node:assert/strict";
import { after, before } from "node:test";

import { launch, serve } from "./studio.js";

export const FIGHT = `# Three against one.
kind = "encounter"
trials = 50000

[party.hero]
preset = "starting"
weapon = "knife"
hp = 6  # assumed

[foes.thug]
preset = "dangerous"
weapon = "knife"
count = 3
`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

export async function visit(test, route, { files = { "fight.toml": FIGHT }, ...options } = {}) {
  const studio = await serve(files);
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ locale: "en-GB", permissions, ...options });
  context.setDefaultTimeout(90_000);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().includes(new URL(studio.address).origin)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    studio.stop();
    assert.deepEqual(faults, []);
  });
  await page.goto(studio.address + route);

  const state = (name) => page.locator(`.status[data-state=${name}]`).waitFor();
  const table = () => page.locator("section.table table").first().innerText();
  return {
    page,
    studio,
    state,
    table,
    field: (id) => page.locator(`[data-id="${id}"]`),
    button: (name) => page.getByRole("button", { name, exact: true }),
    /** Does `act`, and gives the table of the finished answer that follows. */
    async changed(act) {
      await state("done");
      const old = await table();
      await act();
      await page.waitForFunction(
        (old) =>
          document.querySelector(".status[data-state=done]") &&
          document.querySelector("section.table table").innerText !== old,
        old,
      );
      return table();
    },
    async text() {
      await page.click("#tab-text");
      const text = await page.inputValue("#source");
      await page.click("#tab-form");
      return text;
    },
  };
}
