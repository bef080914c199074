// How the three.js adapter starts, changes, fails and ends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFar, assertNear, hue } from "./three/colors.js";
import { useFixture } from "./three/run.js";

const run = useFixture();

test("nothing is compiled before the first body; bodies are added, changed and removed", async (t) => {
  const seen = await run(t, async ({ STILL, setUp }) => {
    const { water, picture } = await setUp();
    const middle = () => picture().at(0, 0, 4);
    const ours = () => globalThis.ledger.made.filter((it) => /water|wave|ComputePipeline/i.test(it)).length;
    const dry = { color: middle(), ours: ours(), height: water.surface.height(0, 0) };
    const lake = water.add({ ...STILL, optics: { color: [0, 0, 0.5] } });
    const added = { color: middle(), ours: ours(), height: water.surface.height(0, 0) };
    lake.set({ level: 1, optics: { color: [0.5, 0, 0] } });
    const changed = { height: water.surface.height(0, 0), color: middle() };
    lake.remove();
    return { dry, added, changed, removed: { height: water.surface.height(0, 0), color: middle() } };
  });
  assert.deepEqual(seen.dry, { color: [128, 128, 128], ours: 0, height: undefined });
  assert.ok(seen.added.ours > 0);
  assert.deepEqual([hue(seen.added.color), hue(seen.changed.color)], ["blue", "red"]);
  assert.ok(Math.abs(seen.added.height) < 0.01 && Math.abs(seen.changed.height - 1) < 0.01);
  assert.deepEqual(seen.removed, { color: [128, 128, 128], height: undefined });
});

test("the clock stands still within a frame, until the caller takes it", async (t) => {
  const seen = await run(t, async ({ createWater }) => {
    const water = await createWater();
    const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
    const times = [water.time];
    await pause();
    times.push(water.surface.time);
    water.renderer.updateFrame();
    times.push(water.time);
    water.time = 1e6;
    water.renderer.updateFrame();
    return [...times, water.surface.time];
  });
  assert.ok(seen[0] === seen[1] && seen[2] > seen[1] && seen[3] === 1e6, String(seen));
});

test("a clock that jumps an hour, or back, leaves a raft afloat and costs few steps", async (t) => {
  const frames = await run(t, async ({ STILL, box, setUp }) => {
    const { water, scene, picture } = await setUp();
    water.add(STILL);
    const raft = box("red", [0, 0, 0], [4, 1, 4]);
    scene.add(raft);
    const floater = water.float(raft, { density: 500 });
    const step = floater.step.bind(floater);
    let steps;
    floater.step = (...given) => {
      steps++;
      step(...given);
    };
    return [1, 1.125, 3601.125, 3601.25, 2, 2.125].map((time) => {
      steps = 0;
      water.time = time;
      const color = picture().at(...raft.position.clone().setY(0.4).toArray());
      const state = [raft.position, raft.quaternion, floater.velocity, floater.angularVelocity];
      const isFinite = state.flatMap((it) => it.toArray()).every(Number.isFinite);
      return { steps, color, isFinite, offset: raft.position.y - water.surface.height(0, 0) };
    });
  });
  // At 60 Hz, an eighth of a second is 7 or 8 steps. A frame catches up by at most a quarter of a second.
  assert.deepEqual(frames.map(({ steps }) => steps), [0, 8, 15, 7, 0, 8]);
  for (const { color, isFinite, offset } of frames) {
    assert.ok(isFinite && Math.abs(offset) < 0.2, `its centre is ${offset} m above the water`);
    assert.equal(hue(color), "red");
  }
});

test("a floating object that is put at NaN is refused, and floats again once it is put right", async (t) => {
  const seen = await run(t, async ({ STILL, box, setUp }) => {
    const { water } = await setUp();
    water.add(STILL);
    const raft = box("red", [0, 0, 0], [4, 1, 4]);
    water.float(raft, { density: 500 });
    const fields = [];
    for (const x of [0, NaN, 5]) {
      raft.position.set(x, 0, 0);
      water.time += 0.125;
      fields.push(await Promise.try(() => water.update()).catch((error) => error.field));
    }
    return { fields, position: raft.position.toArray() };
  });
  assert.deepEqual(seen.fields, [undefined, "position.x", undefined]);
  assert.ok(Math.hypot(seen.position[0] - 5, seen.position[1]) < 0.2, String(seen.position));
});

test("a shifted origin moves nothing", async (t) => {
  const seen = await run(t, async ({ box, setUp }) => {
    const { water, scene, camera, picture } = await setUp();
    water.add({ kind: "ocean", preset: "calm", reflection: "planar" });
    const things = [box("red", [0, 2, 0]), box("lime", [3, 0, 0], [2, 3, 2], { transparent: true, opacity: 0.5 })];
    scene.add(...things);
    const before = picture().data;
    water.origin.set(64, 8, -32);
    for (const thing of [camera, ...things]) thing.position.sub(water.origin);
    return picture().data.reduce((sum, level, index) => sum + Math.abs(level - before[index]), 0) / before.length;
  });
  assert.ok(seen < 0.1, `the mean difference is ${seen}`);
});

test("through 0x0, 1x1, 333x777, 4K and a pixel ratio, the picture equals a fresh one", async (t) => {
  const seen = await run(t, async ({ STILL, box, setUp }) => {
    const build = async () => {
      const parts = await setUp({ antialias: true });
      parts.water.add({
        ...STILL,
        preset: "alpine",
        reflection: "planar",
        outline: [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ],
      });
      parts.scene.add(box("red", [0, 1, -2]));
      return parts;
    };
    const { water, scene, camera, picture } = await build();
    picture();
    for (const [width, height] of [
      [0, 0],
      [1, 1],
      [333, 777],
      [3840, 2160],
    ]) {
      water.renderer.setSize(width, height);
      // Scissored, the last pass is cheap at 4K; every target still has its full size.
      water.renderer.setScissor(0, 0, 8, 8);
      water.renderer.setScissorTest(width > 1000);
      water.render(scene, camera);
    }
    water.renderer.setScissorTest(false);
    water.renderer.setPixelRatio(2);
    water.renderer.setSize(80, 45);
    const resized = picture();
    return { equal: resized.equals((await build()).picture()), water: resized.at(0, 0, 0.5), sky: resized.at(5, 0, 0) };
  });
  assert.ok(seen.equal);
  assertFar(seen.water, seen.sky, "the water");
});

test("creating and disposing 50 times leaves GPU and wasm memory flat", async (t) => {
  const seen = await run(t, async ({ STILL, setUp }) => {
    const { ledger } = globalThis;
    // A software GPU takes seconds to compile for each new device. A destroyed one takes the same calls and does no
    // work, and the ledger counts the calls. Only the last round has a working device.
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      device.destroy();
      return Object.defineProperty(device, "lost", { value: new Promise(() => undefined) });
    };
    const { water, scene, camera } = await setUp();
    const parts = [];
    for (let round = 0; round < 50; round++) {
      const [lake, pass] = [water.add({ ...STILL, reflection: "planar" }), water.pass(scene, camera)];
      pass.updateBefore();
      pass.dispose();
      lake.remove();
      water.render(scene, camera);
      parts.push([ledger.alive(), ledger.wasmBytes()]);
    }
    await water.dispose();

    const wholes = [];
    for (let round = 0; round < 50; round++) {
      if (round === 49) GPUAdapter.prototype.requestDevice = requestDevice;
      const { water, scene, camera } = await setUp({ sky: {} });
      water.add({ ...STILL, reflection: "planar" });
      water.surface.height(0, 0);
      water.render(scene, camera);
      // Either frees everything.
      await (round % 2 ? water : water.renderer).dispose();
      wholes.push([ledger.alive(), ledger.wasmBytes(), scene.children.length, scene.environmentNode]);
    }
    return { parts, wholes };
  });
  assert.deepEqual(seen.parts.at(-1), seen.parts[2], "bodies and passes on one device");
  assert.ok(seen.wholes[2][1] > 0);
  assert.deepEqual(seen.wholes.at(-1), [0, seen.wholes[2][1], 0, null], "the whole water");
});

test("a lost device is reported, and the water can be made again", async (t) => {
  const seen = await run(t, async ({ STILL, setUp }) => {
    const first = await setUp({ seed: 5 });
    first.water.add({ ...STILL, preset: "alpine" });
    const before = first.picture();
    first.water.renderer.getContext().getConfiguration().device.destroy();
    const error = await first.water.lost;
    first.water.render(first.scene, first.camera);
    const height = first.water.surface.height(1, 1);
    const second = await setUp(first.water.world.settings);
    await first.water.dispose();
    const after = second.picture();
    return {
      name: error.name,
      equal: after.equals(before),
      heights: [height, second.water.surface.height(1, 1)],
      color: after.at(0, 0, 4),
    };
  });
  assert.equal(seen.name, "DeviceLostError");
  assert.ok(seen.equal);
  assert.equal(...seen.heights);
  assertFar(seen.color, [128, 128, 128], "the new water");
});

test("mistakes are named, and leave nothing broken or open", async (t) => {
  const seen = await run(t, async ({ STILL, createWater, setUp }) => {
    const failure = (work) =>
      Promise.try(work).then(
        () => "no error",
        (error) => `${error.name}: ${error.message}`,
      );
    const errors = [];
    for (const options of [{ rendrer: {} }, { sky: { haze: -1 } }, { sky: {}, render: { mirror_scale: 7 } }]) {
      errors.push(await failure(() => createWater(options)));
    }
    const alive = globalThis.ledger.alive();

    const { water, scene, camera, picture } = await setUp({ requiredLimits: { maxColorAttachmentBytesPerSample: 64 } });
    const { limits } = water.renderer.getContext().getConfiguration().device;
    errors.push(await failure(() => water.add({ waves: { wind_speed: -1 } })));
    water.add({ ...STILL, reflection: "planar" });
    const tile = { origin: [0, 0], cell: 1, columns: 2, heights: [0, 0, 0, 0] };
    errors.push(await failure(() => water.addBedTile({ ...tile, cell: -1 })));
    // More than it can hold at once, and the last is left for `dispose`.
    for (let count = 0; count < 70; count++) water.addBedTile(tile).dispose();
    water.addBedTile(tile);
    const before = picture().at(0, 0, 4);
    water.mirrors.onBeforeRender = () => JSON.parse("");
    errors.push(await failure(() => picture()));
    water.mirrors.onBeforeRender = null;
    const after = picture().at(0, 0, 4);
    await water.dispose();
    errors.push(await failure(() => water.render(scene, camera)));
    Object.defineProperty(navigator, "gpu", { value: undefined });
    HTMLCanvasElement.prototype.getContext = () => null;
    errors.push(await failure(createWater));
    return { errors, alive, before, after, limit: limits.maxColorAttachmentBytesPerSample };
  });
  const expected = [
    /^TypeError.*`rendrer`.*`renderer`/,
    /^SettingsError.*haze/,
    /^SettingsError.*mirror_scale/,
    /^SettingsError.*wind_speed/,
    /^SettingsError.*cell/,
    /^SyntaxError/,
    /disposed/,
    /^WebGpuUnavailableError/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(seen.errors[index], pattern);
  assert.deepEqual([seen.alive, seen.limit], [0, 64]);
  assertNear(seen.after, seen.before, "the frame after a hook threw", 0);
});

test("a borrowed renderer is checked, loses no device to the water, and reports its own loss", async (t) => {
  const seen = await run(t, async ({ THREE, TSL, STILL, box, createWater }) => {
    const { startGame } = await import("/test/three/game.js");
    const { renderer, scene, picture, addWater } = await startGame();
    const failure = (options) => createWater(options).then(() => "no error", String);
    const errors = [await failure({ renderer: {} }), await failure({ renderer, stencil: true })];
    errors.push(await failure({ renderer: new THREE.WebGPURenderer({ logarithmicDepthBuffer: true }) }));
    errors.push(await failure({ renderer, water: [{ waves: { windspeed: 3 } }] }));
    renderer._renderOutput = undefined;
    errors.push(await failure({ renderer }));
    delete renderer._renderOutput;

    await picture();
    const card = box("white", [0, -1, 0], [3, 3, 3], { transparent: true });
    const alive = [];
    for (let round = 0; round < 3; round++) {
      const water = await addWater();
      // Neither glass nor a frame asks for the waves on the CPU.
      water.world.surfaceAt = () => JSON.parse("");
      scene.add(card);
      await picture();
      scene.remove(card);
      await water.dispose();
      alive.push(globalThis.ledger.named(/^water/));
    }

    const first = await addWater();
    const colorNode = TSL.vec3(first.nodes.wetness(), 0, 1);
    scene.add(Object.assign(card, { material: new THREE.MeshBasicNodeMaterial({ colorNode }) }));
    await picture();
    await first.dispose();
    const outlived = (await picture()).at(0, -1, 1.5);

    const water = await addWater(STILL);
    renderer.getContext().getConfiguration().device.destroy();
    return { errors, alive, outlived, lost: (await water.lost).name, isUnhooked: !Object.hasOwn(renderer, "render") };
  });
  const expected = [/must be a WebGPURenderer/, /give `stencil` to that renderer/, /reversedDepthBuffer/, /Did you mean `wind_speed`/, /no `_renderOutput`.*0\.183 to/];
  for (const [index, pattern] of expected.entries()) assert.match(seen.errors[index], pattern);
  assert.deepEqual([seen.alive, seen.lost, seen.isUnhooked], [[[], [], []], "DeviceLostError", true]);
  assertNear(seen.outlived, [0, 0, 255], "a material that has outlived the water");
});
