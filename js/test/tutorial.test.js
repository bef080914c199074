// The tutorial's code blocks, pasted in order into one module, and the example that is the same program.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { startHarness } from "./harness.js";
import { manualFrames, step } from "./three/frames.js";

const SIZE = { width: 96, height: 54 };

const IMPORTS = {
  three: "/node_modules/three/build/three.webgpu.js",
  "three/webgpu": "/node_modules/three/build/three.webgpu.js",
  "three/tsl": "/node_modules/three/build/three.tsl.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "neaptide/three": "/lib/three/index.js",
};

const read = (relative) => readFile(new URL(relative, import.meta.url), "utf8");

const blocks = [...(await read("../../docs/tutorial.md")).matchAll(/^```js\r?\n(.*?)^```/gms)];
const program = blocks.map(([, code]) => code).join("\n");

test("the example has the tutorial's lines, in order", async () => {
  const lines = (code) =>
    code
      .replace(/^import [^;]*;/gm, "")
      .replaceAll("?.", ".")
      .split("\n")
      .map((line) => line.trim().replace(/^await /, ""))
      .filter(Boolean);
  const example = lines(await read("../examples/tutorial/main.ts"));
  let next = 0;
  for (const line of lines(program)) {
    next = example.indexOf(line, next) + 1;
    assert.ok(next > 0, `the example lacks: ${line}`);
  }
});

test("the tutorial gives a sea, a lake, a river, a boat that floats and a storm", async (t) => {
  const harness = await startHarness();
  t.after(() => harness.close());
  const { page, problems } = await harness.open(t, "/test/blank.html", { beforeLoad: manualFrames, viewport: SIZE });
  await page.addScriptTag({ type: "importmap", content: JSON.stringify({ imports: IMPORTS }) });
  await page.evaluate(async (code) => {
    globalThis.tutorial = await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  }, `${program}\nexport { boat, model, sea, water };`);
  await step(page, 0.1);
  await step(page, 0.1);

  const found = await page.evaluate(() => {
    const { boat, model, sea, water } = globalThis.tutorial;
    const { bodies } = water.world;
    const start = model.position.clone();
    for (let tick = 1; tick <= 120; tick++) {
      water.time = 0.2 + tick / 30;
      water.update();
    }
    const { x, y, z } = model.position;
    return {
      kinds: bodies.map((body) => body.settings.kind),
      lakeLevel: bodies[1].basin?.level,
      inValley: water.surface.sample(7 * Math.sin(80 / 14), 80)?.body === bodies[2].id,
      storms: sea.settings.weather.length,
      draft: boat.draft,
      overSurface: y - water.surface.height(x, z),
      upright: model.up.clone().applyQuaternion(model.quaternion).y,
      sailed: model.position.distanceTo(start),
    };
  });
  assert.deepEqual(problems, []);
  assert.deepEqual(found.kinds, ["ocean", "lake", "river"]);
  assert.ok(found.lakeLevel > 9, `the lake stands at ${found.lakeLevel} m`);
  assert.ok(found.inValley, "the river runs down the valley");
  assert.equal(found.storms, 1);
  assert.ok(found.draft > 0.1 && Math.abs(found.overSurface) < 0.8 && found.upright > 0.9, JSON.stringify(found));
  assert.ok(found.sailed > 1, "the boat is under way");
});
