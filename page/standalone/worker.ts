// Runs in a worker: it hands each errand to src/browser, which posts its own news, as JSON.

import { initSync, serve } from "oddsmith-wasm";

export interface WorkerLetter {
  module: WebAssembly.Module;
  errand: string;
  done: Uint8Array[];
}

export type WorkerEnding =
  { is: "end"; share?: Uint8Array; memoryBytes: number } | { is: "crash"; cause: string };

onmessage = ({ data: { module, errand, done } }: MessageEvent<WorkerLetter>) => {
  let ending: WorkerEnding;
  try {
    const { memory } = initSync({ module });
    ending = { is: "end", share: serve(errand, done), memoryBytes: memory.buffer.byteLength };
  } catch (error) {
    ending = { is: "crash", cause: String(error) };
  }
  postMessage(ending);
};
