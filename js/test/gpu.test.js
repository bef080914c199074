// The main entry in Chromium: its life cycle, and what it does with a host's mistakes.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openGpu, WebGpuUnavailableError } from "neaptide";
import { startHarness } from "./harness.js";

let harness;
before(async () => (harness = await startHarness()));
after(() => harness?.close());

/** Runs `action` in a page, with the exports of the package and of the small host. */
async function inPage(t, action, options) {
  const { page, problems } = await harness.open(t, "/test/blank.html", options);
  const modules = await page.evaluateHandle(async () => ({
    ...(await import("/lib/index.js")),
    ...(await import("/test/small-host.js")),
  }));
  const result = await page.evaluate(action, modules);
  assert.deepEqual(problems, []);
  return result;
}

test("without WebGPU the error is typed", async (t) => {
  await assert.rejects(openGpu(), WebGpuUnavailableError);
  const noApi = () => delete Navigator.prototype.gpu;
  const noAdapter = () => (GPU.prototype.requestAdapter = async () => null);
  for (const beforeLoad of [noApi, noAdapter]) {
    assert.match(await inPage(t, ({ openGpu, thrown }) => thrown(openGpu), { beforeLoad }), /^WebGpuUnavailableError/);
  }
});

test("the device has the limits that the host asks for", async (t) => {
  const found = await inPage(t, async ({ openGpu }) => {
    const { device } = await openGpu({ powerPreference: "low-power", requiredLimits: { maxBufferSize: 2 ** 29 } });
    return device.limits.maxBufferSize;
  });
  assert.equal(found, 2 ** 29);
});

test("the water takes a host's own device, and leaves it open", async (t) => {
  const seen = await inPage(t, async ({ openGpu }) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const { createTexture } = device;
    let made = 0;
    device.createTexture = (descriptor) => (made++, createTexture.call(device, descriptor));
    const gpu = await openGpu({ device });
    const { Sky } = await import("/lib/index.js");
    new Sky(gpu, { model: "uniform" });
    gpu.dispose();
    const state = await Promise.race([device.lost, device.queue.onSubmittedWorkDone().then(() => "open")]);
    return [gpu.device === device, made > 0, state, Object.hasOwn(navigator.gpu, "requestAdapter")];
  });
  assert.deepEqual(seen, [true, true, "open", false]);
});

test("nothing is made before the first body, and nothing is left after dispose", async (t) => {
  const found = await inPage(t, async ({ createWorld, emptyTarget, openGpu, paintedRows, Sky, watch, Water }) => {
    const [gpu, world] = [await openGpu(), await createWorld()];
    const seen = watch(gpu.device);
    const water = new Water(gpu);
    const view = water.createView({ quality: "low" });
    water.update(world, 0);
    const empty = { ...(await paintedRows(gpu.device, water, view)), ...seen };

    world.add({ preset: "calm", reflection: "planar" });
    water.update(world, 0);
    const sky = new Sky(gpu, { model: "uniform" }, { faceSize: 16 });
    const maps = emptyTarget(gpu.device, { layers: 2 }).depth;
    const filled = await paintedRows(gpu.device, water, view, {
      ...sky.lighting,
      sun: { direction: [0, 1, 1], irradiance: [3, 3, 3] },
      shadows: { maps, clipFromWorld: [new DOMMatrix().toFloat32Array()] },
      fog: { kind: "smooth", color: [1, 1, 1], near: 10, far: 100 },
    });
    const held = seen.alive > 0;
    water.dispose();
    sky.dispose();
    return { empty, filled, held, left: seen.alive };
  });
  assert.deepEqual(found, {
    empty: { top: false, bottom: false, mirrors: 0, shaders: 0, alive: 0 },
    filled: { top: false, bottom: true, mirrors: 1 },
    held: true,
    left: 0,
  });
});

test("a view lets go of the textures that the host has stopped using", async (t) => {
  const found = await inPage(t, async ({ CAMERA, createWorld, emptyTarget, openGpu, Water }) => {
    const { Texture } = await import("/wasm/gpu/neaptide_web.js");
    const { free } = Texture.prototype;
    let freed = 0;
    Texture.prototype.free = function () {
      freed++;
      free.call(this);
    };
    const gpu = await openGpu();
    const water = new Water(gpu);
    const view = water.createView({ quality: "low" });
    water.update(await createWorld({ water: [{ preset: "calm" }] }), 0);
    const drawSixTimes = (target) => {
      for (let frame = 0; frame < 6; frame++) {
        water.plan(view, CAMERA);
        water.draw(view, { ...target, lighting: {} });
      }
      return freed;
    };
    const counts = [drawSixTimes(emptyTarget(gpu.device)), drawSixTimes(emptyTarget(gpu.device))];
    await gpu.device.queue.onSubmittedWorkDone();
    gpu.dispose();
    return [...counts, freed];
  });
  assert.deepEqual(found, [0, 2, 4]);
});

test("a host's mistakes throw errors that name the fix, and the water draws afterwards", async (t) => {
  const { errors, rows, motion } = await inPage(t, async (modules) => {
    const { CAMERA, createWorld, emptyTarget, motionByRow, openGpu, paintedRows, Sky, thrown, Water } = modules;
    const [gpu, world] = [await openGpu(), await createWorld({ water: [{ preset: "calm" }] })];
    const simWorld = await (await import("/lib/sim.js")).createWorld();
    const water = new Water(gpu, { motion: "rg32float" });
    const view = water.createView({ quality: "low" });
    const target = emptyTarget(gpu.device);
    const draw = (changes) => {
      water.plan(view, CAMERA);
      water.draw(view, { ...target, lighting: {}, ...changes });
    };
    water.update(world, 0);

    const errors = [];
    for (const [expected, mistake] of [
      ["SettingsError: `mirror_scale`", () => view.set({ mirror_scale: NaN })],
      ["SettingsError: `quality`", () => water.createView({ quality: "best" })],
      ["SettingsError: `haze`", () => new Sky(gpu, { haze: -1 })],
      ["linear HDR", () => new Water(gpu, { color: "rgba8unorm" }).update(world, 0)],
      ["use `reversedDepth`", () => new Water(gpu, { logarithmicDepth: true })],
      ["`jitter` must be 2", () => water.plan(view, { ...CAMERA, jitter: [NaN, 0] })],
      ["`lights.intensity`", () => draw({ lighting: { lights: [{ position: [0, 1, 0] }] } })],
      ["finite number of seconds", () => water.update(world, NaN)],
      ["neaptide/sim", () => water.update(simWorld, 0)],
      ["`worldFromView` must be 16", () => water.plan(view, { ...CAMERA, worldFromView: [1] })],
      ["`width` must be a whole", () => water.plan(view, { ...CAMERA, width: -1 })],
      ["not made by this Water", () => new Water(gpu).plan(view, CAMERA)],
      ["must be a GPUTexture", () => draw({ color: target.color.createView() })],
      ["must be a GPUTexture", () => draw({ depth: undefined })],
      ["4 samples", () => draw({ depth: emptyTarget(gpu.device, { sampleCount: 4 }).depth })],
      ["1 mirror images", () => draw({ mirrors: [target] })],
      ["cube map", () => draw({ lighting: { environment: target.color } })],
      ["`sun.direction`", () => draw({ lighting: { sun: { direction: [NaN, 0, 0], irradiance: [1, 1, 1] } } })],
    ]) {
      errors.push([expected, await thrown(mistake)]);
    }
    const rows = await paintedRows(gpu.device, water, view);
    const motion = await motionByRow(gpu.device, water, view, 0.5);

    view.dispose();
    errors.push(["this View has been disposed", await thrown(draw)]);
    gpu.dispose();
    errors.push(["this Water has been disposed", await thrown(() => water.update(world, 0))]);
    errors.push(["this Gpu has been disposed", await thrown(() => new Water(gpu))]);
    return { errors, rows, motion };
  });
  assert.deepEqual(errors.filter(([expected, found]) => !found.includes(expected)), []);
  assert.ok(rows.bottom);

  await t.test("with motion vectors that show the parallax of a step aside", (t) => {
    // The ray of row 12 falls 9 m in 32, so from 2 m up it meets level water at this depth.
    const expected = (0.5 * -0.5) / (2 * (32 / 9));
    t.diagnostic(`${motion[12]} against ${expected}`);
    assert.ok(Math.abs(motion[12] / expected - 1) < 0.2);
    assert.equal(motion[0], 0, "the sky is left alone");
  });
});

test("a target of normals gets the water's normal and its number", async (t) => {
  const [sky, sea] = await inPage(t, async ({ createWorld, normalsAtEnds, openGpu, Water }) => {
    const [gpu, world] = [await openGpu(), await createWorld({ water: [{ preset: "calm" }] })];
    const water = new Water(gpu, { normals: "rgba16float" });
    water.update(world, 0);
    return normalsAtEnds(gpu.device, water, water.createView());
  });
  assert.deepEqual(sky, [0, 0, 0, 0]);
  assert.ok(sea[1] > 0.9 && Math.abs(Math.hypot(...sea.slice(0, 3)) - 1) < 2e-3 && sea[3] === 1, `${sea}`);
});

test("a lost device is reported, and the same world is drawn on a new one", async (t) => {
  const found = await inPage(t, async ({ createWorld, DeviceLostError, openGpu, paintedRows, thrown, Water }) => {
    const world = await createWorld({ water: [{ preset: "calm" }] });
    const first = await openGpu();
    const old = new Water(first);
    old.update(world, 0);
    first.device.destroy();
    const typed = (await first.lost) instanceof DeviceLostError;
    const error = await thrown(() => old.update(world, 1));
    first.dispose();

    const second = await openGpu();
    const water = new Water(second);
    water.update(world, 1);
    const { bottom } = await paintedRows(second.device, water, water.createView({ quality: "low" }));
    second.dispose();
    await second.device.lost;
    const lostByDispose = await Promise.race([second.lost, new Promise((resolve) => setTimeout(resolve, 0, false))]);
    return { typed, error: error.split(":")[0], bottom, lostByDispose };
  });
  assert.deepEqual(found, { typed: true, error: "DeviceLostError", bottom: true, lostByDispose: false });
});
