// The same scenes on WebGPU, on WebGL2 and in WebGPU's compatibility mode.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startHarness, VIEWPORT } from "./harness.js";
import { flip } from "./pictures.js";
import { BEFORE_LOAD } from "./three/run.js";

const MOST_FLIP = 0.03;
/** Each, with the backends that are held against WebGPU and what it changes of the usual options. */
const CASES = [
  ...["mirror lake", "SSR lake", "open sea", "surf", "dry cockpit", "toon", "lava", "falls"].map((name) => [name, ["webgl2"]]),
  ["under water", ["webgl2", "webgpu-compatibility"]],
  ["barrel", ["webgl2", "webgpu-compatibility"], { sky: { cloud_cover: 0.4 } }],
  ["wake", ["webgl2"]],
];

let harness;
before(async () => (harness = await startHarness()));
after(() => harness?.close());

async function draw(t, name, backend, options) {
  const { page, problems } = await harness.open(t, "/test/three/page.html", { beforeLoad: BEFORE_LOAD[backend] });
  const work = async ([name, options]) => {
    const picture = await (await import("/test/three/scenes.js")).pictureOf(name, options);
    return { ...picture, hasGlsl: performance.getEntriesByType("resource").some((it) => it.name.includes("/lib/webgl/")) };
  };
  const seen = await page.evaluate(work, [name, { ...VIEWPORT, ...options }]);
  await page.close();
  assert.deepEqual([seen.backend, seen.hasGlsl, problems], [backend, backend === "webgl2", []]);
  return Buffer.from(seen.url.split(",")[1], "base64");
}

for (const [name, backends, options] of CASES) {
  test(`${name} looks as on WebGPU on ${backends.join(" and ")}`, async (t) => {
    const webgpu = await draw(t, name, "webgpu", options);
    for (const backend of backends) {
      const mean = await flip(name, { webgpu, [backend]: await draw(t, name, backend, options) }, MOST_FLIP);
      t.diagnostic(`${backend}: a mean FLIP of ${mean.toFixed(3)}`);
    }
  });
}
