import init, * as bindings from "../../wasm/gpu/neaptide_web.js";
import { Loader, type Module } from "../load.js";
import type { World } from "../query/world.js";
import type { WasmSource } from "../wasm-source.js";

export { bindings };

const url = () => new URL("../../wasm/gpu/neaptide_web_bg.wasm", import.meta.url);
const loader = new Loader(bindings, init, url, '`createWorld` or `openGpu` from "neaptide"');

export function load(source?: WasmSource): Promise<Module> {
  return loader.load(source);
}

export function loaded(): Module {
  return loader.loaded();
}

/** A world's own object in this module. */
export function drawable(world: World): bindings.World {
  const raw = world.handle.get();
  if (raw instanceof bindings.World) return raw;
  throw new TypeError('a world from "neaptide/sim" cannot be drawn: use `createWorld` from "neaptide"');
}
