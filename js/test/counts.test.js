// What a frame asks of the GPU, counted and not timed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useFixture } from "./three/run.js";

const run = useFixture();

const TIERS = ["low", "medium", "high", "ultra"];
/** Metres from the queried surface down to a marker. */
const BELOW = 0.6;

/** Runs in the page. Each count is of what some frames added. */
async function visitOpenSea({ THREE, box, setUp }, { tiers, below }) {
  let tally = { made: [], waterPasses: [], dispatches: 0 };
  const spy = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...given) {
      const result = original.apply(this, given);
      note(given[0], this, result);
      return result;
    };
  };
  for (const name of Object.getOwnPropertyNames(GPUDevice.prototype)) {
    // Every frame needs its encoders, and a view of the canvas.
    if (!name.startsWith("create") || name === "createCommandEncoder") continue;
    spy(GPUDevice.prototype, name, (descriptor) => tally.made.push(`${name} ${descriptor?.label}`));
  }
  const underWay = [];
  for (const name of ["createRenderPipelineAsync", "createComputePipelineAsync"]) {
    spy(GPUDevice.prototype, name, (_, __, promise) => underWay.push(promise));
  }
  const used = new Set();
  spy(GPURenderPassEncoder.prototype, "setPipeline", (pipeline) => used.add(pipeline));
  const canvases = new WeakSet();
  spy(GPUCanvasContext.prototype, "getCurrentTexture", (_, __, texture) => canvases.add(texture));
  spy(GPUTexture.prototype, "createView", (_, it) => canvases.has(it) || tally.made.push(`createView ${it.label}`));
  for (const name of ["beginRenderPass", "beginComputePass"]) {
    spy(GPUCommandEncoder.prototype, name, (descriptor) => {
      if (descriptor?.label?.startsWith("water")) tally.waterPasses.push(`${name} ${descriptor.label}`);
    });
  }
  for (const name of ["dispatchWorkgroups", "dispatchWorkgroupsIndirect"]) {
    spy(GPUComputePassEncoder.prototype, name, () => tally.dispatches++);
  }

  const { water, scene, camera, picture } = await setUp({ sky: {}, antialias: true, render: {} });
  water.renderer.setSize(48, 27);
  scene.background = null;
  water.add({ kind: "ocean", preset: "open-ocean", waves: { wind_speed: 12 } });
  const look = (from, at) => {
    camera.position.set(...from);
    camera.lookAt(...at);
    camera.updateMatrixWorld();
  };
  /** Reading the picture waits for the GPU. */
  const frames = (count, { seconds = 1 / 60, each } = {}) => {
    for (let frame = 0; frame < count; frame++) {
      water.time += seconds;
      each?.();
      picture();
    }
    const counted = tally;
    tally = { made: [], waterPasses: [], dispatches: 0 };
    return counted;
  };

  look([0, 16, 0], [0, 0, -100]);
  const [first, second] = [frames(1), frames(1)];
  await Promise.all(underWay);
  const third = frames(1);
  await Promise.all(underWay);
  await water.compile();
  const [rest, general] = [frames(0), underWay.length];
  // Whitecaps take turns between two textures, and do not step in every frame.
  const later = { settling: frames(4) };
  const steady = (later.steady = frames(3));
  const [running, stopped] = [frames(1), frames(1, { seconds: 0 })];
  for (const quality of [...tiers, "medium"]) {
    water.configure({ quality });
    later[`a change to ${quality}`] = frames(1);
  }
  const swimmer = new THREE.Object3D();
  swimmer.position.z = -40;
  scene.add(swimmer);
  const wake = water.wake(swimmer, { length: 12, beam: 4 });
  water.splash(swimmer.position, 1, 8);
  later["a first wake"] = frames(3, { seconds: 0.1, each: () => (swimmer.position.x += 0.8) });
  // Until nothing more is asked for, and so the wake has its lean pipeline.
  for (let asked = 0; asked < underWay.length; ) {
    asked = underWay.length;
    await Promise.all(underWay);
    later[`a wake, after ${asked} pipelines`] = frames(1, { each: () => (swimmer.position.x += 0.13) });
  }
  used.clear();
  frames(1, { seconds: 0 });
  const drawnWithLean = (await Promise.all(underWay.slice(general))).some((it) => used.has(it));
  const ownMethods = Object.keys(water.renderer.backend.device).filter((it) => it.includes("Pipeline"));
  wake.remove();
  look([0, water.surface.height(0, 0), 0], [0, 0, -100]);
  later["the waterline"] = frames(1, { seconds: 0 });
  look([0, -6, 0], [0, 10, -30]);
  later["a dive"] = frames(1);
  look([0, 200, 0], [0, 300, -30]);
  const away = { running: frames(1), stopped: frames(1, { seconds: 0 }) };

  const [x, z] = [500, 20];
  const height = water.surface.height(x, z);
  scene.add(box("white", [x, height - below - 0.1, z], [2, 0.2, 2]));
  camera.fov = 5;
  camera.updateProjectionMatrix();
  look([x, height + 4, z], [x, -50, z - 0.001]);
  const depths = tiers.map((quality) => {
    water.configure({ quality, layer: "water-depth" });
    const [red] = picture().at(x, height, z);
    return ((red / 255 + 0.055) / 1.055) ** 2.4;
  });
  return { first, second, third, rest, later, steady, running, stopped, away, depths, drawnWithLean, ownMethods };
}

test("the open sea", async (t) => {
  const seen = await run(t, visitOpenSea, { tiers: TIERS, below: BELOW });
  const pipelines = ({ made }) => made.filter((it) => /^create(Render|Compute)Pipeline/.test(it));
  const stalls = (counts) => pipelines(counts).filter((it) => !it.includes("Async"));

  await t.test("has at most 30 pipelines", (t) => {
    const all = [seen.first, seen.second, seen.third, seen.rest].flatMap(pipelines);
    t.diagnostic(`${all.length} pipelines`);
    assert.ok(all.length > 0 && all.length <= 30, all.join("\n"));
  });

  await t.test("leaves what its first frame does not show to the background, a pipeline at a time", () => {
    const unseen = (counts) => pipelines(counts).filter((it) => /underside|dimming|meniscus/.test(it)).length;
    assert.deepEqual([unseen(seen.first), pipelines(seen.third).length, unseen(seen.rest)], [0, 1, 3]);
    assert.deepEqual([seen.second, seen.third].flatMap(stalls), []);
  });

  await t.test("waits for none in `compile`, or after it", () => {
    assert.deepEqual(stalls(seen.rest), []);
    for (const [name, counts] of Object.entries(seen.later)) {
      assert.ok(counts.waterPasses.length > 0, `${name} has water`);
      assert.deepEqual(stalls(counts), [], name);
    }
  });

  await t.test("draws with a pipeline from the background once it is ready, and leaves the host's device as it was", () => {
    assert.deepEqual([seen.drawnWithLean, seen.ownMethods], [true, []]);
  });

  await t.test("creates no GPU object in a steady frame", () => {
    assert.deepEqual(seen.steady.made, []);
  });

  await t.test("simulates its waves in at most 16 dispatches", (t) => {
    const dispatches = seen.running.dispatches - seen.stopped.dispatches;
    t.diagnostic(`${dispatches} dispatches more than with the clock stopped`);
    assert.ok(dispatches > 0 && dispatches <= 16);
  });

  await t.test("is not drawn when it is out of view", () => {
    const drawn = seen.away.running.waterPasses.filter((it) => it.startsWith("beginRenderPass"));
    assert.deepEqual([drawn, seen.away.stopped.waterPasses], [[], []]);
  });

  await t.test("is drawn at the queried height on every tier", (t) => {
    const errors = seen.depths.map((depth) => depth - BELOW);
    t.diagnostic(errors.map((error, tier) => `${TIERS[tier]} ${error.toFixed(3)} m`).join(", "));
    assert.ok(errors.every((error) => Math.abs(error) < 0.06));
    assert.ok(Math.max(...errors) - Math.min(...errors) < 0.04);
  });
});

test("`water.render` gives the canvas no depth buffer, and an overlay still gets one", async (t) => {
  const seen = await run(t, async ({ THREE, box, setUp }) => {
    const { water, scene, camera, picture } = await setUp({ antialias: true });
    const { renderer } = water;
    const { device } = renderer.backend;
    const [create, formats] = [device.createTexture.bind(device), []];
    device.createTexture = (descriptor) => (formats.push(descriptor.format), create(descriptor));
    picture();
    const depths = formats.filter((it) => it.startsWith("depth"));
    const overlay = new THREE.Scene().add(box("lime", [0, 0, 0]), box("red", [0, 0, -3], [4, 4, 1]));
    overlay.children[1].renderOrder = 1;
    const draw = () => {
      water.render(scene, camera);
      // With linear output, three.js draws straight to the canvas.
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      renderer.render(overlay, camera);
      renderer.outputColorSpace = THREE.SRGBColorSpace;
    };
    return { depths, colors: [0, 1].map(() => picture(camera, draw).at(0, 0, 0.5)) };
  });
  assert.deepEqual(seen, { depths: ["depth32float"], colors: [[0, 255, 0], [0, 255, 0]] });
});

test("a frame budget lowers the settings for slow frames, and not for frames that are left out", async (t) => {
  const seen = await run(t, async ({ createWater, setUp }) => {
    const refusal = await createWater({ frame_budget_ms: 0 }).catch((error) => error.field);
    const { water, scene, camera } = await setUp({ frame_budget_ms: 16.7, render: { quality: "high" } });
    water.renderer.setSize(8, 8);
    let now = performance.now();
    performance.now = () => now;
    const draw = (count, frameMs, everyNth = 1) => {
      for (let frame = 0; frame < count * everyNth; frame++) {
        now += frameMs;
        water.renderer.updateFrame();
        if (frame % everyNth === 0) water.render(scene, camera);
      }
      return water.limits.quality;
    };
    const tiers = [draw(40, 16, 4), draw(40, 60)];
    water.configure({ quality: "low" });
    return { refusal, tiers: [...tiers, water.limits.quality] };
  });
  assert.deepEqual(seen, { refusal: "frame_budget_ms", tiers: ["high", "medium", "low"] });
});
