/**
 * Queries and buoyancy, for servers, workers and pages. There is no GPU code in it.
 * @module neaptide/sim
 */

import init, * as bindings from "../wasm/sim/neaptide_web.js";
import { Loader, type Module } from "./load.js";
import type { WasmSource } from "./wasm-source.js";
import { World } from "./query/world.js";
import type { WorldSettings } from "./settings.js";
import { HullBase } from "./ships/hull.js";

export type { WasmSource } from "./wasm-source.js";
export { parseBuoy } from "./query/buoy.js";
export * from "./query/index.js";
export * from "./ships/index.js";

const url = () => new URL("../wasm/sim/neaptide_web_bg.wasm", import.meta.url);
const loader = new Loader(bindings, init, url, '`createWorld` from "neaptide/sim"');

/** The closed shape that the water pushes on. Any number of bodies can share one. */
export class Hull extends HullBase {
  /** @internal */
  static override readonly loaded = (): Module => loader.loaded();
}

/** Loads the wasm from a URL or from bytes. The file is `neaptide/sim.wasm`. Call it before anything else. */
export async function loadWasm(source: WasmSource): Promise<void> {
  await loader.load(source);
}

/**
 * A world to ask about. The first call loads the wasm.
 * @throws {@link SettingsError}
 */
export async function createWorld(settings: WorldSettings = {}): Promise<World> {
  return new World(await loader.load(), settings);
}
