import init, * as bindings from "../../wasm/gpu/neaptide_web.js";
import { loader } from "../load.js";

export { bindings };

export const load = loader(bindings, init, () => new URL("../../wasm/gpu/neaptide_web_bg.wasm", import.meta.url));
