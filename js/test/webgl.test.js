// Players without WebGPU: the three.js adapter on WebGL2.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { startHarness } from "./harness.js";
import { distance, hue } from "./three/colors.js";
import { manualFrames, step } from "./three/frames.js";

const SIZE = { width: 192, height: 108 };

let harness;
before(async () => {
  await build({ configFile: fileURLToPath(new URL("../examples/vite.config.js", import.meta.url)), logLevel: "error" });
  harness = await startHarness({ webgpu: false });
});
after(() => harness?.close());

/** As in a browser that has never heard of WebGPU. The examples keep `navigator.gpu`, and find no adapter. */
function forgetWebGpu() {
  delete Navigator.prototype.gpu;
  for (const name of Object.getOwnPropertyNames(globalThis)) if (name.startsWith("GPU")) delete globalThis[name];
}

/** Calls `work(fixture)` in a new page, which must report no problem. */
async function run(t, work) {
  const { page, problems } = await harness.open(t, "/test/three/page.html", { beforeLoad: forgetWebGpu });
  const result = await page.evaluate(`(${work})(globalThis.fixture)`);
  assert.deepEqual(problems, []);
  return result;
}

test("a pond, its island and a river lie where queries say", async (t) => {
  const { backend, points } = await run(t, async ({ THREE, box, setUp }) => {
    const { water, scene, camera, picture } = await setUp();
    const optics = { color: [0, 0.6, 0], visibility: 0.05 };
    const outline = [[-7, -5], [2, -5], [2, 0], [-2, 0], [-2, 4], [-7, 4]];
    const holes = [[[-5.5, -3.5], [-2.5, -3.5], [-2.5, -0.5], [-5.5, -0.5]]];
    water.add({ kind: "lake", preset: "pond", level: 2, outline, holes, optics });
    const course = [[5, 2.05, -12], [6, 2, 0], [5, 1.95, 12]].map((position) => ({ position, width: 3 }));
    water.add({ kind: "river", course, optics });
    scene.add(box(0xff0000, [0, -3, 0], [200, 1, 200]), new THREE.AmbientLight(0xffffff, Math.PI));
    camera.position.set(0, 16, 12);
    camera.lookAt(0, 2, 0);
    const { at } = picture();

    const isWet = (x, z) => water.surface.height(x, z) !== undefined;
    const points = [];
    for (let x = -8.75; x < 9; x += 0.5) {
      for (let z = -6.25; z < 5; z += 0.5) {
        // A pixel is about 0.3 m long here.
        const around = [-0.4, 0.4].flatMap((east) => [-0.4, 0.4].map((south) => isWet(x + east, z + south)));
        if (around.every((it) => it === isWet(x, z))) points.push({ x, z, wet: isWet(x, z), color: at(x, 2, z) });
      }
    }
    return { backend: water.backend, points };
  });
  assert.equal(backend, "webgl2");
  const wet = points.filter((point) => point.wet).length;
  t.diagnostic(`${wet} wet and ${points.length - wet} dry points`);
  assert.ok(wet > 100 && points.length - wet > 100);
  assert.deepEqual(points.filter((point) => hue(point.color) !== (point.wet ? "green" : "red")), []);
});

test("lava glows in the dark", async (t) => {
  const color = await run(t, async ({ setUp }) => {
    const { water, camera, picture } = await setUp();
    water.add({ kind: "ocean", preset: "lava" });
    camera.position.set(0, 16, 12);
    camera.lookAt(0, 0, 0);
    return picture().at(0, 0, 0);
  });
  assert.equal(hue(color), "red");
});

test("a river with a spring is queried, and floods nothing in the picture", async (t) => {
  const { isWet, color } = await run(t, async ({ THREE, box, setUp }) => {
    const { water, scene, camera, picture } = await setUp();
    const heights = Float32Array.from({ length: 41 * 21 }, (_, at) => (Math.floor(at / 41) - 10) ** 2 / 10 - (at % 41) / 50);
    water.setBed({ origin: [-20, -10], cell: 1, columns: 41, heights });
    water.add({ kind: "river", spring: [-15, 0], discharge: 1, optics: { color: [0, 0.6, 0], visibility: 0.05 } });
    scene.add(box(0xff0000, [0, -3, 0], [200, 1, 200]), new THREE.AmbientLight(0xffffff, Math.PI));
    camera.position.set(0, 16, 12);
    camera.lookAt(0, 0, 0);
    return { color: picture().at(0, 0, -6), isWet: water.surface.height(0, 0) !== undefined };
  });
  assert.ok(isWet);
  assert.equal(hue(color), "red");
});

test("the drawn sea is within 0.3 m of the queries, far from the origin", async (t) => {
  const { heights, above, below } = await run(t, async ({ THREE, box, setUp }) => {
    const { water, scene, camera, picture } = await setUp();
    const optics = { color: [0, 0.6, 0], visibility: 0.05 };
    water.add({ kind: "ocean", waves: { significant_height: 3, peak_period: 9 }, optics });
    water.origin.set(1e6, 0, -2e6);
    camera.position.set(0, 14, 8);
    camera.lookAt(0, 0, 0);
    const tiles = [-6, -2, 2, 6].map((x) => box(0xff0000, [x, 0, 0], [0.8, 0.01, 0.8]));
    scene.add(...tiles, new THREE.AmbientLight(0xffffff, Math.PI));

    const seen = { heights: [], above: [], below: [] };
    for (const time of [1, 3, 5, 7]) {
      water.time = time;
      const heights = tiles.map(({ position }) => water.surface.height(position.x + 1e6, -2e6));
      seen.heights.push(...heights);
      for (const [side, offset] of [["above", 0.3], ["below", -0.3]]) {
        for (const [index, tile] of tiles.entries()) tile.position.y = heights[index] + offset;
        const { at } = picture();
        seen[side].push(...tiles.map(({ position }) => at(...position.toArray())));
      }
    }
    return seen;
  });
  const range = Math.max(...heights) - Math.min(...heights);
  t.diagnostic(`the heights span ${range.toFixed(2)} m`);
  assert.ok(range > 0.6, "a flat sea would pass");
  assert.deepEqual(new Set(above.map(hue)), new Set(["red"]));
  assert.deepEqual(new Set(below.map(hue)), new Set(["green"]));
});

test("a raft floats at its draft, and the calls that draw nothing still check their input", async (t) => {
  const seen = await run(t, async ({ STILL, box, setUp }) => {
    const { water, scene, picture } = await setUp({ sky: {} });
    water.add({ ...STILL, optics: { visibility: 0.05 } });
    const raft = box(0xff0000, [0, 0, 0], [4, 1.6, 4]);
    scene.add(raft);
    water.float(raft, { density: 250 });
    water.wake(raft, { length: 4, beam: 4 });
    water.mask(raft);
    water.splash(raft.position, 1, 2);
    for (let quarter = 0; quarter < 80; quarter++) {
      water.time += 0.25;
      water.update();
    }
    const { at } = picture();
    const mistakes = [
      () => water.configure({ mirror_scale: 7 }),
      () => water.sky.set({ haze: -1 }),
      () => water.splash(raft.position, -1, 2),
    ];
    const fields = await Promise.all(mistakes.map((work) => Promise.try(work).catch((error) => error.field)));
    await water.dispose();
    const late = await Promise.try(() => water.configure({})).catch(String);
    const children = scene.children.length;
    return { y: raft.position.y, dry: at(0, 0.6, 2), wet: at(0, -0.3, 2), fields, children, late };
  });
  t.diagnostic(`its centre is ${seen.y.toFixed(3)} m up`);
  // A quarter of its 1.6 m is under water.
  assert.ok(Math.abs(seen.y - 0.4) < 0.08);
  assert.equal(hue(seen.dry), "red");
  assert.notEqual(hue(seen.wet), "red");
  assert.deepEqual([seen.fields, seen.children], [["mirror_scale", "haze", "radius"], 1]);
  assert.match(seen.late, /disposed/);
});

test("the water and the sky follow `render` to another scene", async (t) => {
  const seen = await run(t, async ({ THREE, STILL, box, setUp }) => {
    const { water, camera, picture } = await setUp({ sky: {} });
    water.add({ ...STILL, optics: { color: [0, 0.6, 0], visibility: 0.05 } });
    return [new THREE.Scene(), new THREE.Scene()].map((scene) => {
      scene.add(box(0xff0000, [0, -3, 0], [200, 1, 200]));
      const { at } = picture(camera, () => water.render(scene, camera));
      return { color: at(0, 0, 6), hasSun: water.sky.sun.parent === scene };
    });
  });
  for (const { color, hasSun } of seen) {
    assert.notEqual(hue(color), "red");
    assert.ok(hasSun);
  }
});

const pixel = ({ data }, index) => [...data.subarray(4 * index, 4 * index + 3)];

/** The share of the lowest 45% of the picture that differs. */
function changedBelow(a, b) {
  const [first, end] = [Math.floor(0.55 * a.height) * a.width, a.width * a.height];
  let changed = 0;
  for (let index = first; index < end; index++) if (distance(pixel(a, index), pixel(b, index)) > 1) changed++;
  return changed / (end - first);
}

/** The row of the topmost red pixel. */
function topOfRed(picture) {
  for (let index = 0; index < picture.width * picture.height; index++) {
    const [red, , blue] = pixel(picture, index);
    if (red > 2 * blue + 60) return Math.floor(index / picture.width);
  }
  return NaN;
}

/** The least share of the foreground that moving water changes. */
const MOVING = {
  marker: 0.3,
  boat: 0.3,
  rapier: 0.3,
  gltf: 0.3,
  react: 0.3,
  bloom: 0.1,
  coast: 0.1,
  lake: 0.02,
  ponds: 0.002,
};

for (const [example, least] of Object.entries(MOVING)) {
  test(`the ${example} example shows moving water`, async (t) => {
    const url = `/generated/examples/${example}/index.html`;
    const { page, problems } = await harness.open(t, url, { beforeLoad: manualFrames, viewport: SIZE });
    // React sizes its canvas and adds the sea after the loop has started.
    if (example === "react") {
      await page.waitForFunction(() => document.querySelector("canvas")?.width === innerWidth, null, { polling: 50 });
      await page.waitForTimeout(500);
    }
    await step(page);
    if (example === "ponds") {
      await page.addStyleTag({ content: ".overlay { display: none }" });
      await page.mouse.click(0.5 * SIZE.width, 0.65 * SIZE.height);
    }
    const pictures = [await step(page, 1), await step(page, 2), await step(page, 2)];
    const changed = changedBelow(pictures[0], pictures[1]);
    t.diagnostic(`${(100 * changed).toFixed(1)}% of the foreground changed`);
    assert.deepEqual(problems, []);
    assert.ok(await page.evaluate(() => document.querySelector("canvas").getContext("webgl2") !== null));
    assert.ok(changed > least);
    if (example === "marker") {
      const tops = pictures.map(topOfRed);
      assert.ok(Math.max(...tops) - Math.min(...tops) > 3, `the buoy's top was at rows ${tops}`);
    }
  });
}
