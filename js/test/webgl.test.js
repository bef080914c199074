// Players without WebGPU: the three.js adapter on WebGL2.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { startHarness } from "./harness.js";
import { distance, hue } from "./three/colors.js";
import { manualFrames, step } from "./three/frames.js";
import { BEFORE_LOAD } from "./three/run.js";

const SIZE = { width: 192, height: 108 };

let harness;
before(async () => {
  await build({ configFile: fileURLToPath(new URL("../examples/vite.config.js", import.meta.url)), logLevel: "error" });
  harness = await startHarness({ webgpu: false });
});
after(() => harness?.close());

/** Calls `work(fixture)` in a new page, which must report no problem but the `expected` one. */
async function run(t, work, expected) {
  const { page, problems } = await harness.open(t, "/test/three/page.html", { beforeLoad: BEFORE_LOAD.webgl2 });
  const result = await page.evaluate(`(${work})(globalThis.fixture)`);
  assert.deepEqual(problems.filter((it) => !expected?.test(it)), []);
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

test("every shader compiles, within the least limits of WebGL2", async (t) => {
  const { count, faults } = await run(t, async () => (await import("/test/every-pipeline.js")).compileEveryStage());
  t.diagnostic(`${count} stages`);
  assert.ok(count > 50);
  assert.deepEqual(faults, []);
});

test("the drawn sea is within 3 cm RMS of the queries, far from the origin", async (t) => {
  const { count, spread, error } = await run(t, async ({ THREE, TSL, setUp }) => {
    const { water, scene, camera } = await setUp();
    const [{ renderer }, [width, height]] = [water, [480, 270]];
    water.add({ kind: "ocean", waves: { significant_height: 3, peak_period: 6 } });
    water.configure({ spray: false });
    water.origin.set(1e6, 0, -2e6);
    camera.position.set(0, 9, 8);
    camera.lookAt(0, 0, 0);
    renderer.setSize(width, height);
    const pass = water.pass(scene, camera);
    const target = new THREE.RenderTarget(width, height, { type: THREE.FloatType, depthBuffer: false });
    const material = Object.assign(new THREE.NodeMaterial(), { fragmentNode: TSL.vec4(pass.getViewZNode()) });
    renderer.setRenderTarget(target);
    new THREE.QuadMesh(material).render(renderer);
    const depths = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);

    const [heights, errors] = [[], []];
    for (let y = 0; y < height; y += 7) {
      for (let x = 0; x < width; x += 7) {
        // Its rows run upward.
        const ray = new THREE.Vector3((2 * x + 1) / width - 1, (2 * y + 1) / height - 1, 0).applyMatrix4(camera.projectionMatrixInverse);
        const point = ray.multiplyScalar(depths[4 * (y * width + x)] / ray.z).applyMatrix4(camera.matrixWorld).add(water.origin);
        heights.push(point.y);
        errors.push(point.y - water.surface.height(point.x, point.z));
      }
    }
    const rms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
    return { count: errors.length, spread: rms(heights), error: rms(errors) };
  });
  t.diagnostic(`${(100 * error).toFixed(2)} cm RMS at ${count} points, whose heights are ${spread.toFixed(2)} m RMS`);
  assert.ok(spread > 0.3, "a flat sea would pass");
  assert.ok(error < 0.03);
});

test("a lost context is reported, queries go on, and the water can be made again", async (t) => {
  const seen = await run(t, async ({ STILL, setUp }) => {
    const first = await setUp({ seed: 5, sky: {} });
    first.water.add({ ...STILL, preset: "alpine" });
    const before = first.picture();
    first.water.renderer.getContext().getExtension("WEBGL_lose_context").loseContext();
    // The page is told only later, and a frame may come first.
    first.water.time = 1.5;
    first.water.render(first.scene, first.camera);
    const error = await first.water.lost;
    first.water.time = 1;
    first.water.render(first.scene, first.camera);
    const height = first.water.surface.height(1, 1);
    const second = await setUp({ ...first.water.world.settings, sky: {} });
    await first.water.dispose();
    return { name: error.name, equal: second.picture().equals(before), heights: [height, second.water.surface.height(1, 1)] };
  }, /Device Lost/);
  assert.deepEqual([seen.name, seen.equal], ["DeviceLostError", true]);
  assert.equal(...seen.heights);
});

test("the water leaves no texture or buffer in a game's context, but that of a material that outlives it", async (t) => {
  const { left, outlived } = await run(t, async ({ THREE, TSL, box }) => {
    const { startGame } = await import("/test/three/game.js");
    const { renderer, scene, picture, addWater } = await startGame();
    const [gl, alive] = [renderer.getContext(), new Set()];
    for (const kind of ["Texture", "Buffer", "Renderbuffer"]) {
      const [create, free] = ["create", "delete"].map((verb) => gl[verb + kind].bind(gl));
      gl[`create${kind}`] = () => [...alive.add(create())].at(-1);
      gl[`delete${kind}`] = (it) => void (alive.delete(it), free(it));
    }
    await picture();
    const left = [];
    for (let round = 0; round < 2; round++) {
      const water = await addWater();
      await picture();
      await water.dispose();
      left.push(alive.size);
    }
    const water = await addWater();
    const material = new THREE.MeshBasicNodeMaterial({ colorNode: TSL.vec3(water.nodes.wetness(), 0, 1) });
    scene.add(Object.assign(box("white", [0, -1, 0], [3, 3, 3]), { material }));
    await picture();
    await water.dispose();
    return { left, outlived: (await picture()).at(0, -1, 1.5) };
  });
  assert.equal(...left);
  assert.deepEqual(outlived, [0, 0, 255]);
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
const MOVING = { marker: 0.3, react: 0.3, bloom: 0.1, ponds: 0.002 };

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
