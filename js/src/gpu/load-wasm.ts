import type { WasmSource } from "../wasm-source.js";
import { load } from "./module.js";

/**
 * Loads the wasm from a URL or from bytes, for a bundler that does not follow `new URL(..., import.meta.url)`, or a page
 * that keeps it elsewhere. The file is `neaptide/neaptide.wasm`. Call it before anything else.
 */
export async function loadWasm(source: WasmSource): Promise<void> {
  await load(source);
}
