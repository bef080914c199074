import init, * as bindings from "../../wasm/gpu/neaptide_web.js";
import { loader, type Module } from "../load.js";
import type { World } from "../query/world.js";

export { bindings };

const start = loader(bindings, init, () => new URL("../../wasm/gpu/neaptide_web_bg.wasm", import.meta.url));
let isLoaded = false;

export async function load(): Promise<Module> {
  const module = await start();
  isLoaded = true;
  return module;
}

/** For what is made from neither a world nor a device, and so can be asked for too early. */
export function checkLoaded(): void {
  if (!isLoaded) throw new Error('the wasm is not loaded yet: await `createWorld` or `openGpu` from "neaptide" first');
}

/** A world's own object in this module. */
export function drawable(world: World): bindings.World {
  const raw = world.handle.get();
  if (raw instanceof bindings.World) return raw;
  throw new TypeError('a world from "neaptide/sim" cannot be drawn: use `createWorld` from "neaptide"');
}
