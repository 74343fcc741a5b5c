// A studio with some files, and a browser to open it in. STUDIO=page chooses the one-file page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const program = resolve(process.env.ODDSMITH ?? "target/debug/oddsmith");
export const isFirefox = process.env.BROWSER === "firefox";
export const isStandalone = process.env.STUDIO === "page";
export const PAGE = resolve("dist/oddsmith.html");

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** Tries `check` until it passes. @param {() => unknown} check */
export async function soon(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Playwright 1.65 asks of Firefox what its extended release lacks, so package.json pins 1.64. @param {string} [downloadsPath] */
export function launch(downloadsPath) {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  if (isFirefox) return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath });
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** @param {string} folder @param {string} port */
async function start(folder, port) {
  const server = spawn(program, ["studio", folder, "--port", port, "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return { server, address: String(address) };
}

/** @typedef {Record<string, string | Buffer>} Files */
/** @typedef {import("playwright-core").Page} Page */

/** @param {Files} files */
export function scratch(files) {
  const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** `oddsmith studio`, in a folder of these files. @param {Files} files */
export async function local(files) {
  const folder = scratch(files);
  const studio = {
    folder,
    ...(await start(folder, "0")),
    /** @param {Page} page @param {string} route */
    enter: (page, route) => page.goto(studio.address + route),
    read: async (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8"),
    /** Null deletes it. @param {string} name @param {string | null} text */
    async write(name, text) {
      if (text === null) rmSync(join(folder, name));
      else writeFileSync(join(folder, name), text);
    },
    async halt() {
      if (studio.server.kill()) await once(studio.server, "exit");
    },
    /** On the same port, with a new token. */
    async restart() {
      Object.assign(studio, await start(folder, new URL(studio.address).port));
    },
    async stop() {
      await studio.halt();
      rmSync(folder, { recursive: true });
    },
  };
  return studio;
}

/** In the page: stores files as format 1 does. @param {Record<string, string | null>} changes */
function keep(changes) {
  for (const [name, bytes] of Object.entries(changes)) {
    if (bytes === null) localStorage.removeItem(`oddsmith:file:project-0:${name}`);
    else localStorage.setItem(`oddsmith:file:project-0:${name}`, JSON.stringify(bytes));
  }
  const label = { format: 1, title: "Test", version: String(Math.random()) };
  localStorage.setItem("oddsmith:project:project-0", JSON.stringify(label));
}

/**
 * The one-file page, opened from disk, in a browser that has these files as a project. Its folder
 * has a copy of them, for the command line.
 * @param {Files} files
 */
export function standalone(files, address = pathToFileURL(PAGE).href) {
  const folder = scratch(files);
  const encoded = (/** @type {string | Buffer} */ text) => Buffer.from(text).toString("base64");
  /** @type {Page} */
  let first;
  return {
    folder,
    address,
    /** @param {Page} page @param {string} route */
    async enter(page, route) {
      const isBare = !!first || Object.keys(files).length === 0;
      first ??= page;
      await page.goto(address + (isBare ? route : ""));
      if (isBare) return;
      // Not by a script at the start: Chromium may lose what a file stores that early.
      await page.evaluate((route) => {
        localStorage.clear();
        history.replaceState(null, "", route || location.href);
      }, route);
      const all = Object.entries(files).map(([name, text]) => [name, encoded(text)]);
      await page.evaluate(keep, Object.fromEntries(all));
      await page.reload();
    },
    async read(/** @type {string} */ name) {
      const kept = await first.evaluate(
        (key) => localStorage.getItem(key),
        `oddsmith:file:project-0:${name}`,
      );
      return Buffer.from(JSON.parse(String(kept)), "base64").toString();
    },
    /** @param {string} name @param {string | null} text */
    write: (name, text) => first.evaluate(keep, { [name]: text && encoded(text) }),
    stop: async () => rmSync(folder, { recursive: true }),
  };
}

export const serve = isStandalone ? standalone : local;
