// The parts of the one file: its program, its worker's script, and a saved page's project.

import { bytesOf } from "../session/download";

const PROJECT = "project";

function part(id: string, within = document) {
  return within.getElementById(id)?.textContent;
}

export function compile() {
  const packed = new Blob([bytesOf(part("program") ?? "")]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
}

export function workerAddress() {
  return URL.createObjectURL(new Blob([part("worker") ?? ""], { type: "text/javascript" }));
}

export const licences = () => part("licences") ?? "";

/** The zip, in Base64, that this page or another was saved with. */
export const savedProject = (page?: Document) => part(PROJECT, page);

/** This file as it came, but with `zip` for its project. It holds nothing of what is on screen. */
export function pageWith(zip: string) {
  const own = [...document.querySelectorAll("head > [data-own]")].map((it) => it.outerHTML);
  const project = `<script id="${PROJECT}" type="application/zip">${zip}</script>`;
  return `<!doctype html>\n<html lang="en"><head>${own.join("\n")}\n${project}</head></html>\n`;
}
