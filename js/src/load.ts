// The `sim` and `gpu` wasm modules both have the query bindings, so one set of classes serves either.

import type * as Raw from "../wasm/sim/neaptide_web.js";

export type { Raw };

/** A running wasm module. */
export interface Module<Bindings = Pick<typeof Raw, "World" | "Surface" | "parseBuoy">> {
  bindings: Bindings;
  memory: WebAssembly.Memory;
}

type Init = (options: { module_or_path: Response | Uint8Array }) => Promise<{ memory: WebAssembly.Memory }>;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

/** A function that starts the module at its first call. After a failed download, the next call tries again. */
export function loader<Bindings>(bindings: Bindings, init: Init, url: () => URL): () => Promise<Module<Bindings>> {
  let started: Promise<Module<Bindings>> | undefined;
  const start = async () => ({ bindings, memory: (await init({ module_or_path: await read(url()) })).memory });
  return () =>
    (started ??= start().catch((cause: unknown) => {
      started = undefined;
      throw new Error(`neaptide could not load ${url().href}: ${String(cause)}`, { cause });
    }));
}

async function read(url: URL): Promise<Response | Uint8Array> {
  // Node cannot fetch a file, and an import of `node:fs` would trouble bundlers.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs/promises");
  if (files && url.protocol === "file:") return files.readFile(url);
  // Before version 8, Vite's dev server moves a package's code into its cache and leaves the wasm behind.
  const response = await fetch(url.href.replace("/node_modules/.vite/wasm/", "/node_modules/neaptide/wasm/"));
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  return response;
}
