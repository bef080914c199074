/**
 * Queries alone, for servers, workers and pages. There is no GPU code in it.
 * @module neaptide/sim
 */

import init, * as bindings from "../wasm/sim/neaptide_web.js";
import { loader } from "./load.js";
import { type BuoyRecord, readBuoy } from "./query/buoy.js";
import { World } from "./query/world.js";
import type { WorldSettings } from "./settings.js";

export * from "./query/index.js";

const load = loader(bindings, init, () => new URL("../wasm/sim/neaptide_web_bg.wasm", import.meta.url));

/**
 * A world to ask about. The first call loads the wasm.
 * @throws {@link SettingsError}
 */
export async function createWorld(settings: WorldSettings = {}): Promise<World> {
  return new World(await load(), settings);
}

/**
 * The records of the NOAA NDBC spectrum file `name`. `files` holds its text by name, and that of any direction
 * files that go with it. The first call loads the wasm.
 */
export async function parseBuoy(name: string, files: Readonly<Record<string, string>>): Promise<BuoyRecord[]> {
  return readBuoy(await load(), name, files);
}
