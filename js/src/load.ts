// The `sim` and `gpu` wasm modules both have the bindings for queries and buoyancy, so one set of classes serves either.

import type * as Raw from "../wasm/sim/neaptide_web.js";

export type { Raw };

type Shared = Pick<typeof Raw, "World" | "Surface" | "parseBuoy" | "Hull" | "FloatingBody" | "upAxis">;

/** A running wasm module. */
export interface Module<Bindings = Shared> {
  bindings: Bindings;
  memory: WebAssembly.Memory;
}

type Init = (options: { module_or_path: Response | Uint8Array }) => Promise<{ memory: WebAssembly.Memory }>;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

/** Starts a module once, and keeps it. */
export class Loader<Bindings> {
  readonly #start: () => Promise<Module<Bindings>>;
  readonly #advice: string;
  #started: Promise<Module<Bindings>> | undefined;
  #module: Module<Bindings> | undefined;

  /** `advice` names the calls that load it. */
  constructor(bindings: Bindings, init: Init, url: () => URL, advice: string) {
    this.#advice = advice;
    this.#start = async () => {
      try {
        return (this.#module = { bindings, memory: (await init({ module_or_path: await read(url()) })).memory });
      } catch (cause) {
        this.#started = undefined;
        throw new Error(`neaptide could not load ${url().href}: ${String(cause)}`, { cause });
      }
    };
  }

  /** After a failed download, the next call tries again. */
  load(): Promise<Module<Bindings>> {
    return (this.#started ??= this.#start());
  }

  /** For what is made from neither a world nor a device, and so can be asked for too early. */
  loaded(): Module<Bindings> {
    if (!this.#module) throw new Error(`the wasm is not loaded yet: await ${this.#advice} first`);
    return this.#module;
  }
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
