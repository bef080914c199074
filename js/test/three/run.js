import assert from "node:assert/strict";
import { after, before } from "node:test";
import { startHarness } from "../harness.js";
import { keepLedger } from "./ledger.js";

/** As in a browser that has never heard of WebGPU. */
function forgetWebGpu() {
  delete Navigator.prototype.gpu;
  for (const name of Object.getOwnPropertyNames(globalThis)) if (name.startsWith("GPU")) delete globalThis[name];
}

/** As on a phone that has only OpenGL ES: three.js asks for every feature that it is shown. */
function hideCoreFeatures() {
  const { get } = Object.getOwnPropertyDescriptor(GPUAdapter.prototype, "features");
  Object.defineProperty(GPUAdapter.prototype, "features", {
    get() {
      return new Set([...get.call(this)].filter((name) => name !== "core-features-and-limits"));
    },
  });
}

export const BEFORE_LOAD = { webgpu: keepLedger, webgl2: forgetWebGpu, "webgpu-compatibility": hideCoreFeatures };

/**
 * Returns `run(t, work, argument)`, which calls `work(fixture, argument)` in a new page that must report no problem.
 * `three` is the folder in `node_modules` that the page takes three.js from, and `backend` the one that its
 * browser leaves three.js to choose.
 */
export function useFixture(three = "three", backend = "webgpu") {
  let harness;
  before(async () => (harness = await startHarness({ webgpu: backend !== "webgl2" })));
  after(() => harness?.close());
  return async (t, work, argument) => {
    const { page, problems } = await harness.open(t, "/test/three/page.html", { beforeLoad: BEFORE_LOAD[backend], three });
    const result = await page.evaluate(`(${work})(globalThis.fixture, ${JSON.stringify(argument)})`);
    assert.deepEqual(problems, []);
    return result;
  };
}
