// A studio in a scratch folder, and a browser to open it in.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium, firefox } from "playwright-core";

export const program = resolve(process.env.ODDSMITH ?? "target/debug/oddsmith");
export const isFirefox = process.env.BROWSER === "firefox";

/** Playwright 1.65 asks of Firefox what its extended release lacks, so package.json pins 1.64. */
export function launch() {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  if (isFirefox) return firefox.launch({ channel: "moz-firefox", executablePath });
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

/** @param {Record<string, string>} files */
export async function serve(files) {
  const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
  /** @param {string} name @param {string} text */
  const write = (name, text) => writeFileSync(join(folder, name), text);
  Object.entries(files).forEach(([name, text]) => write(name, text));
  const studio = {
    folder,
    ...(await start(folder, "0")),
    write,
    read: (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8"),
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
