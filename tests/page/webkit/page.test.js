// The one-file page's main paths in WebKit, which Playwright can't drive in Debian's build.
// It needs the packages webkit2gtk-driver, xvfb and xauth.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { strFromU8, unzipSync, zipSync } from "fflate";

import { PAGE, program, scratch, soon } from "../studio.js";

const SPECS = ["experiments/overwhelm", "experiments/boss", "experiments/pool-table"];

async function webkit(t) {
  const free = createServer().listen(0, "127.0.0.1");
  await once(free, "listening");
  const { port } = free.address();
  free.close();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const call = async (path, body, method = "POST") => {
    const sent = { method, body: JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/session${path}`, sent)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await soon(() => call("", { capabilities: {} }));
  t.after(() => call(`/${sessionId}`, undefined, "DELETE").finally(() => driver.kill()));
  const run = (work, ...args) =>
    call(`/${sessionId}/execute/sync`, { script: `return (${work})(...arguments)`, args });
  const button = (name) =>
    [...document.querySelectorAll("button:enabled")]
      .findLast((it) => it.innerText === name)
      .click();
  return {
    run,
    go: (route) => call(`/${sessionId}/url`, { url: pathToFileURL(PAGE).href + route }),
    reload: () => call(`/${sessionId}/refresh`, {}),
    press: (name) => soon(() => run(button, name)),
    sees: (text) => soon(async () => assert.match(await run(() => document.body.innerText), text)),
  };
}

/** In the page: keeps the next download in Base64, in the place of saving it. */
function catchDownload() {
  window.caught = null;
  HTMLAnchorElement.prototype.click = () => undefined;
  URL.createObjectURL = (blob) => {
    const reader = new FileReader();
    reader.onload = () => (window.caught = reader.result.split(",")[1]);
    reader.readAsDataURL(blob);
    return "blob:none";
  };
}

test("in WebKit, links give the native numbers, and a change is kept", async (t) => {
  const { run, go, reload, press, sees } = await webkit(t);
  await go("#roll=4d6kh3");
  await sees(/12\.2446/);

  for (const path of SPECS) {
    const [name, text] = [path.split("/")[1], readFileSync(`${path}.toml`)];
    const folder = scratch({ [`${name}.toml`]: text });
    t.after(() => rmSync(folder, { recursive: true }));
    execFileSync(program, ["run", `${name}.toml`, "--quiet", "--formats", "csv"], { cwd: folder });
    await go(`#project=${Buffer.from(zipSync({ [`${name}.toml`]: text })).toString("base64url")}`);
    await sees(new RegExp(`${name}\\.toml[^]*Finished`));
    await run(catchDownload);
    await press("Whole report");
    await press("Download every file");
    const zip = await soon(async () => Buffer.from(await run(() => window.caught), "base64"));
    const native = readFileSync(`${folder}/reports/${name}/summary.csv`, "utf8");
    assert.equal(strFromU8(unzipSync(zip)["summary.csv"]), native.replace(/^\ufeff/, ""));
    await press("Close");
  }

  await go("#starter/encounter.toml");
  await sees(/encounter\.toml[^]*Finished/);
  await run(() => {
    const slider = document.querySelector('[data-id="party.hero.hp"] [type=range]');
    Object.assign(slider, { value: 9 }).dispatchEvent(new Event("input", { bubbles: true }));
  });
  await sees(/HP = 9/);
  await press("Save");
  await sees(/File name/);
  await press("Save");
  await sees(/encounter\.toml\s+saved/);
  await reload();
  await sees(/HP = 9/);
});
