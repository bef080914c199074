// The `sim` and `gpu` wasm modules both have the bindings for queries and buoyancy, so one set of classes serves either.

import type * as Raw from "../wasm/sim/neaptide_web.js";
import type { WasmSource } from "./wasm-source.js";

export type { Raw };

type Shared = Pick<typeof Raw, "World" | "Surface" | "Hull" | "FloatingBody" | "upAxis">;

/** A running wasm module. */
export interface Module<Bindings = Shared> {
  bindings: Bindings;
  memory: WebAssembly.Memory;
}

type Init = (options: { module_or_path: Response | ArrayBuffer | Uint8Array }) => Promise<{ memory: WebAssembly.Memory }>;

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

/** Starts a module once, and keeps it. */
export class Loader<Bindings> {
  readonly #start: (given?: WasmSource) => Promise<Module<Bindings>>;
  readonly #advice: string;
  #started: Promise<Module<Bindings>> | undefined;
  #module: Module<Bindings> | undefined;

  /** `advice` names the calls that load it. */
  constructor(bindings: Bindings, init: Init, url: () => URL, advice: string) {
    this.#advice = advice;
    this.#start = async (given) => {
      const named = typeof given === "object" && "href" in given ? given.href : given;
      const source = typeof named === "string" ? new URL(named, pageUrl()) : named;
      try {
        const file = source === undefined || source instanceof URL ? await read(source ?? url()) : source;
        return (this.#module = { bindings, memory: (await init({ module_or_path: file })).memory });
      } catch (cause) {
        this.#started = undefined;
        const what = source instanceof URL ? source.href : "its wasm";
        const fix = source ? "" : ". If your bundler left the file out, give its URL to `loadWasm`, or for buoys to `parseBuoy`";
        throw new Error(`neaptide could not load ${what}: ${String(cause)}${fix}`, { cause });
      }
    };
  }

  /** After a failed download, the next call tries again. Once it has loaded, `source` is not read. */
  load(source?: WasmSource): Promise<Module<Bindings>> {
    return (this.#started ??= this.#start(source));
  }

  /** For what is made from neither a world nor a device, and so can be asked for too early. */
  loaded(): Module<Bindings> {
    if (!this.#module) throw new Error(`the wasm is not loaded yet: await ${this.#advice} first`);
    return this.#module;
  }
}

function pageUrl(): string | undefined {
  const { document, location } = globalThis as { document?: { baseURI: string }; location?: { href: string } };
  return document?.baseURI ?? location?.href;
}

async function read(url: URL): Promise<Response | Uint8Array> {
  // Node cannot fetch a file, and an import of `node:fs` would trouble bundlers.
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs/promises");
  if (files && url.protocol === "file:") return files.readFile(url);
  // Before version 8, Vite's dev server moves a package's code into its cache and leaves the wasm behind.
  const response = await fetch(url.href.replace("/node_modules/.vite/wasm/", "/node_modules/neaptide/wasm/"));
  if (!response.ok) throw new Error(`the server answered ${String(response.status)} for ${url.href}`);
  return response;
}
