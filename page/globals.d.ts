/** True in the one-file page, which has no server. The bundler writes the value in. */
declare const IS_STANDALONE: boolean;

/** What wasm-bindgen makes of src/browser. */
declare module "oddsmith-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function serve(errand: string, done: Uint8Array[]): Uint8Array | undefined;
}
