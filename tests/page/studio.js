// A studio in a scratch folder, and a browser to open it in.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const program = resolve(process.env.ODDSMITH ?? "target/debug/oddsmith");

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** @param {Record<string, string>} files */
export async function serve(files) {
  const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
  /** @param {string} name @param {string} text */
  const write = (name, text) => writeFileSync(join(folder, name), text);
  Object.entries(files).forEach(([name, text]) => write(name, text));
  const server = spawn(program, ["studio", folder, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return {
    folder,
    address: String(address),
    pid: server.pid,
    write,
    read: (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8"),
    stop: () => {
      server.kill();
      rmSync(folder, { recursive: true });
    },
  };
}
