import init, * as bindings from "../../wasm/gpu/neaptide_web.js";
import { loader, type Module } from "../load.js";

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
