// Worlds and queries, through the built package in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createWorld, parseBuoy, SAMPLE_STRIDE, SettingsError } from "neaptide/sim";
import init from "../wasm/sim/neaptide_web.js";

const SEA = { waves: { significant_height: 4, peak_period: 8 } };
const POND = { kind: "lake", level: 20, outline: [[0, 0], [10, 0], [10, 10], [0, 10]] };

/** The module is already running, so `init` only hands back its exports. */
const wasmBytes = async () => (await init()).memory.buffer.byteLength;

test("a late joiner gets the same sea from the world's JSON", async () => {
  const world = await createWorld({ seed: 3 });
  world.add(POND).remove();
  world.add({ preset: "storm", weather: [{ start: 10, duration: 30, waves: { wind_speed: 4.1 } }] });
  const joiner = await createWorld(JSON.parse(JSON.stringify(world)));
  assert.equal(joiner.surfaceAt(21.3).height(5, 1e6), world.surfaceAt(21.3).height(5, 1e6));
  assert.deepEqual(joiner.settings, world.settings);
});

test("worlds that release 0.1.0 saved keep their settings", async () => {
  const folder = new URL("../../crates/neaptide-stage/src/scene/saved/0.1.0/", import.meta.url);
  const read = (name) => JSON.parse(readFileSync(new URL(name, folder), "utf8"));
  for (const name of ["world-from-js.json", "world-from-rust.json"]) {
    const world = await createWorld(read(name));
    assert.deepEqual(JSON.parse(JSON.stringify(world)), { ...read("world-from-js.json"), wave_model: 2 });
  }
});

test("bodies are added, changed and removed, and a surface follows when it advances", async () => {
  const world = await createWorld({ water: [SEA] });
  const surface = world.surfaceAt(0);
  const pond = world.add(POND);
  assert.deepEqual(world.bodies.map((body) => body.id), [0, 1]);
  assert.equal(surface.sample(5, 5).body, 0);

  pond.set({ level: 30 });
  surface.advance(1);
  assert.equal(surface.sample(5, 5).body, pond.id);
  assert.ok(Math.abs(surface.height(5, 5) - 30) < 0.1);

  world.bodies[0].remove();
  assert.equal(pond.settings.level, 30);
  pond.remove();
  pond.remove();
  surface.advance(2);
  assert.equal(surface.height(5, 5), undefined);
  assert.throws(() => pond.set({ level: 1 }), /removed/);
  assert.throws(() => pond.settings, /removed/);
});

test("a change keeps what it leaves out, and replaces what it contradicts", async () => {
  const world = await createWorld();
  const body = world.add({ waves: { wind_speed: 5, fetch_km: 9, wind_from_deg: 10 }, optics: { visibility: 3 } });
  body.set({ waves: { wind_speed: 6 } });
  assert.deepEqual(body.settings.waves, { wind_speed: 6, fetch_km: 9, wind_from_deg: 10 });
  body.set({ waves: { significant_height: 1 }, optics: { absorption: [1, 1, 1] } });
  assert.deepEqual(body.settings.waves, { significant_height: 1, wind_from_deg: 10 });
  assert.equal(body.settings.optics.visibility, undefined);
  body.set({ preset: "storm", waves: undefined });
  assert.deepEqual(body.settings.waves, { beaufort: 9 });
  const whole = body.settings;
  body.set(whole);
  assert.deepEqual(body.settings, whole);
});

test("batches of any length agree with single queries, after wasm memory grows too", async () => {
  const surface = (await createWorld({ water: [SEA] })).surfaceAt(5);
  surface.sample(0, 0);
  (await init()).memory.grow(1);
  const points = Float32Array.from({ length: 5000 }, (_, at) => (at * 37) % 1001);
  const options = { shortestWavelength: 10, depth: 2 };
  const [heights, samples] = [surface.heights(points, undefined, options), surface.samples(points, undefined, options)];
  const out = surface.sample(0, 0);
  assert.equal(heights.length, 2500);
  heights.forEach((height, at) => {
    const [x, z] = points.subarray(2 * at);
    assert.equal(height, surface.height(x, z, options));
    assert.equal(surface.sample(x, z, options, out), out);
    const expected = [out.body, height, ...Object.values(out.normal), ...Object.values(out.velocity), out.breaking];
    assert.deepEqual([...samples.subarray(at * SAMPLE_STRIDE, (at + 1) * SAMPLE_STRIDE)], expected);
  });
});

test("a ray lands on the surface", async () => {
  const surface = (await createWorld({ water: [SEA] })).surfaceAt(5);
  const [origin, direction] = [{ x: 1, y: 20, z: 2 }, { x: 6, y: -2, z: 3 }];
  const { point } = surface.raycast(origin, direction);
  assert.ok(Math.abs(point.y - surface.height(point.x, point.z)) < 0.01);
  assert.equal(surface.raycast(origin, direction, { maxDistance: 5 }), undefined);
  assert.equal(surface.raycast(origin, { x: 0, y: 1, z: 0 }), undefined);
  assert.equal(surface.raycast(origin, { x: 0, y: 0, z: 0 }), undefined);
});

test("a bad point is no water, and a bad time or batch is an error", async () => {
  const world = await createWorld({ water: [SEA] });
  const surface = world.surfaceAt(0);
  assert.equal(surface.height(NaN, 0), undefined);
  assert.equal(surface.sample(0, Infinity), undefined);
  assert.deepEqual([...surface.heights([NaN, 0])], [NaN]);
  assert.throws(() => world.surfaceAt(NaN), RangeError);
  assert.throws(() => surface.advance(Infinity), RangeError);
  assert.throws(() => surface.heights([1, 2, 3]), /x, z pairs/);
  assert.throws(() => surface.heights([[1, 2], [3, 4]]), /x, z pairs/);
  assert.throws(() => surface.samples([1, 2], new Float64Array(1)), /must hold 9/);
});

test("a bad setting throws an error that names it, and changes nothing", async () => {
  const world = await createWorld({ water: [SEA] });
  const before = world.settings;
  const names = (field) => (error) => {
    assert.ok(error instanceof SettingsError, error);
    assert.equal(error.field, field);
    return error.message.includes(field);
  };
  for (const [field, settings] of [
    ["waves.wind_speed", { waves: { wind_speed: NaN } }],
    ["waves.wind_speed", { waves: { wind_speed: 500 } }],
    ["waves.windSpeed", { waves: { windSpeed: 5 } }],
    ["level", { level: -Infinity }],
    ["level", { level: "high" }],
    ["level", { level: 1n }],
    ["preset", { preset: "soup" }],
    ["optics.color.1", { optics: { color: Float32Array.of(0, NaN, 0) } }],
    ["outline", { kind: "lake" }],
    ["outline.1", { ...POND, outline: [[0, 0], [1, 0, 0], [0, 1]] }],
    ["waves.swell.0", { waves: { swell: [[1, 12, 300, 10]] } }],
  ]) {
    assert.throws(() => world.add(settings), names(field));
    assert.throws(() => world.bodies[0].set(settings), names(field));
    await assert.rejects(createWorld({ water: [settings] }), names(`water.0.${field}`));
  }
  for (const seed of [-1, 0.5, 2 ** 53]) await assert.rejects(createWorld({ seed }), names("seed"));
  assert.throws(() => world.add({ waves: [5] }), names("waves"));
  assert.throws(() => world.add({ level: "high" }), /"high", expected a number$/);
  assert.throws(() => world.add({ level: 1e300 }), /must be from -100000 to 100000 m, not 1e300$/);
  assert.throws(() => world.add("ocean"), TypeError);
  assert.deepEqual(world.settings, before);
});

test("use after dispose is a clear error", async () => {
  const world = await createWorld({ water: [SEA] });
  const [body, surface] = [world.bodies[0], world.surfaceAt(0)];
  world.dispose();
  world.dispose();
  surface.dispose();
  body.remove();
  for (const use of [() => world.add({}), () => world.surfaceAt(0), () => body.set({}), () => body.settings]) {
    assert.throws(use, /this World has been disposed/);
  }
  for (const use of [() => surface.height(0, 0), () => surface.sample(0, 0), () => surface.advance(0)]) {
    assert.throws(use, /this Surface has been disposed/);
  }
});

test("making and disposing of worlds leaves wasm memory flat", async () => {
  const cycle = async () => {
    const world = await createWorld({ water: [SEA, POND] });
    world.surfaceAt(1).heights(new Float64Array(4000));
    world.dispose();
  };
  await cycle();
  const before = await wasmBytes();
  for (let round = 0; round < 50; round++) await cycle();
  assert.equal(await wasmBytes(), before);
});

test("a buoy file is a sea state", async () => {
  const text = "YYYY MM DD hh .100 .110 .120\n2000 02 29 05 1.0 9.0 2.0\n2000 02 29 06 999.00 999.00 999.00\n";
  const [first, second] = await parseBuoy("44004w2000.txt", { "44004w2000.txt": text });
  assert.equal(first.time, "2000-02-29T05:00Z");
  assert.equal(second.spectrum, undefined);
  const world = await createWorld({ water: [{ waves: { measured: first.spectrum } }] });
  assert.notEqual(world.surfaceAt(0).height(0, 0), 0);
  const [unpacked] = await parseBuoy("44004w2000.txt.gz", { "44004w2000.txt.gz": gzipSync(text) });
  assert.deepEqual(unpacked, first);
  await assert.rejects(parseBuoy("absent.txt", {}), /absent\.txt/);
});
