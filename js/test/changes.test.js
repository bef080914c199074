// Tiles, edits, tides, weather and zones, through the built package in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "neaptide/sim";

const SEA = { waves: { significant_height: 2, peak_period: 10 } };

function field(origin, cell, side, height) {
  const sample = (_, at) => height(origin[0] + cell * (at % side), origin[1] + cell * Math.floor(at / side));
  return { origin, cell, columns: side, heights: Float32Array.from({ length: side * side }, sample) };
}

/** It rises eastward, to a waterline at x = 0. */
const BEACH = field([-900, -500], 10, 101, (x) => x / 30);
const reef = (name, z) => ({ name, ground: field([-200, z], 2, 33, () => -1) });
const SHORE = Float64Array.from({ length: 200 }, (_, at) => (at % 2 ? at - 100 : -30 - at));
const rms = (values) => Math.sqrt(values.reduce((sum, it) => sum + it * it, 0) / values.length);

test("any series of edits gives the bits of the settings that it ends in", async () => {
  const world = await createWorld({ water: [SEA], bed: BEACH });
  const surface = world.surfaceAt(7);
  const seen = [surface.samples(SHORE)];
  for (const edit of [
    () => world.setTile(reef("south", 0)),
    () => world.setTile(reef("north", -64)),
    () => world.editGround(field([-120, -20], 10, 5, () => -2)),
    () => assert.ok(world.removeTile("south") && !world.removeTile("south")),
    () => world.bodies[0].set({ level: 0.7 }),
  ]) {
    edit();
    surface.advance(7);
    seen.push(surface.samples(SHORE));
    assert.notDeepEqual(seen.at(-1), seen.at(-2));
  }
  const joiner = await createWorld(JSON.parse(JSON.stringify(world)));
  let calls = 1;
  while (!joiner.prepare(-100, 0, 100, 7)) calls++;
  assert.ok(calls > 1, "the work is spread over calls");
  assert.deepEqual(joiner.surfaceAt(7).samples(SHORE), seen.at(-1));
});

test("a tile with a start takes effect then, and is ground only where it lies", async () => {
  const world = await createWorld({ water: [SEA], bed: BEACH });
  const before = world.surfaceAt(9).heights(SHORE);
  world.setTile({ ...reef("reef", 0), start: 10 });
  assert.deepEqual(world.surfaceAt(9).heights(SHORE), before);
  assert.deepEqual([9, 10].map((time) => world.groundHeight(-180, 10, time)), [-6, -1]);
  assert.equal(world.groundHeight(-180, -30, 10), -6);
  assert.equal(world.groundHeight(5000, 0), undefined);
});

test("a bad tile or patch throws an error that names it, and changes nothing", async () => {
  const world = await createWorld({ water: [SEA], tiles: [reef("reef", 0)] });
  const [before, { ground }] = [world.settings, reef("reef", 0)];
  for (const [tile, key] of [
    [undefined, "tile"],
    [{ name: "reef" }, "ground"],
    [{ name: 4, ground }, "name"],
    [{ name: "reef", start: NaN, ground }, "start"],
    [{ name: "reef", ground: { ...ground, cell: -2 } }, "cell"],
    [{ name: "reef", ground: { ...ground, heights: ground.heights.subarray(1) } }, "heights"],
    [{ name: "reef", ground: { ...ground, heights: ground.heights.map(() => Infinity) } }, "heights"],
  ]) {
    assert.throws(() => world.setTile(tile), { name: "SettingsError", field: new RegExp(`^tile.*${key === "tile" ? "" : key}$`) });
  }
  assert.throws(() => world.editGround({ ...ground, cell: 0 }), { name: "SettingsError", field: "patch.cell" });
  assert.throws(() => world.editGround({ ...ground, origin: [1e5, 0] }), { name: "SettingsError", field: /^patch/ });
  assert.deepEqual(world.settings, before);
});

test("weather that is sent elsewhere in mid-change does not jump", async () => {
  const world = await createWorld({ water: [{ waves: { beaufort: 2 } }] });
  const [sea] = world.bodies;
  const points = SHORE.map((it) => 20 * it);
  sea.changeWeather({ start: 0, duration: 20, waves: { beaufort: 9 } });
  const before = world.surfaceAt(10).heights(points);
  sea.changeWeather({ start: 10, duration: 20, waves: { beaufort: 2 } });
  assert.ok(rms(before) > 0.8);
  assert.ok(rms(world.surfaceAt(10).heights(points).map((it, at) => it - before[at])) < 1e-4);
  assert.ok(rms(world.surfaceAt(30).heights(points)) < 0.1);
});

test("the waterline follows the tide, and a zone calms its harbour", async () => {
  const tide = { range: 6, period: 100, high_at: 0 };
  const world = await createWorld({ water: [{ ...SEA, tide, zone: [{ centre: [-400, 0], radius: 60, wave_scale: 0 }] }], bed: BEACH });
  assert.deepEqual([0, 50].map((time) => world.bodies[0].level(time)), [3, -3]);
  assert.ok(Math.abs(world.surfaceAt(0).sample(30, 0).depth - 2) < 1);
  assert.equal(world.surfaceAt(50).sample(-30, 0), undefined);
  assert.equal(world.surfaceAt(0).height(-400, 10), 3);
});

test("a point in space is in the lake, under it in the air, or in the sea below", async () => {
  const outline = [[0, 0], [10, 0], [10, 10], [0, 10]];
  const flat = { wind_speed: 0 };
  const world = await createWorld({ water: [{ waves: flat }, { kind: "lake", level: 20, bottom: 17, outline, waves: flat }] });
  const surface = world.surfaceAt(0);
  const at = (y) => surface.immersion({ x: 5, y, z: 5 });
  assert.deepEqual([at(19).sample.body, at(19).depth, at(19).sample.depth], [1, 1, 3]);
  assert.deepEqual([at(21), at(10)], [undefined, undefined]);
  assert.deepEqual([at(-4).sample.body, at(-4).depth, at(-4).sample.depth], [0, 4, Infinity]);
  assert.equal(surface.height(5, 5, { fromHeight: 10 }), 0);
});

test("the host is told when settings name wave model 1", async (t) => {
  const warn = t.mock.method(console, "warn", () => undefined);
  const [old, none] = [await createWorld({ wave_model: 1, water: [SEA] }), await createWorld({ water: [SEA] })];
  assert.match(old.notice, /opens as 2/);
  assert.equal(none.notice, undefined);
  assert.equal(warn.mock.callCount(), 1);
  assert.deepEqual(old.settings, none.settings);
});
