// Beds, surf, rivers and filled lakes, through the built package in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as drawing from "neaptide";
import { createWorld } from "neaptide/sim";

const SEA = { waves: { significant_height: 2, peak_period: 10 } };

function field(origin, cell, side, height) {
  const sample = (_, at) => height(origin[0] + cell * (at % side), origin[1] + cell * Math.floor(at / side));
  return { origin, cell, columns: side, heights: Float32Array.from({ length: side * side }, sample) };
}

/** It rises eastward, to a waterline at x = 0. */
const BEACH = field([-900, -500], 10, 101, (x) => x / 30);
const BOWL = field([-50, -50], 2, 51, (x, z) => Math.hypot(x, z) / 5);

function whitest(world) {
  const surface = world.surfaceAt(12.5);
  return Math.max(...Array.from({ length: 400 }, (_, at) => surface.sample(-20 - (at % 40), at - 200).breaking));
}

test("waves break once there is a bed, and not after it is removed", async () => {
  const world = await createWorld({ water: [SEA] });
  assert.equal(whitest(world), 0);
  world.setBed(BEACH);
  assert.ok(whitest(world) > 0.3);
  assert.deepEqual(world.bed, BEACH);
  world.setBed(undefined);
  assert.equal(whitest(world), 0);
  assert.equal(world.bed, undefined);
});

test("a late joiner gets the same surf from the world's JSON", async () => {
  const given = structuredClone(BEACH);
  const world = await createWorld({ water: [SEA], bed: given });
  given.heights.fill(0);
  world.bed.heights.fill(0);
  const joiner = await createWorld(JSON.parse(JSON.stringify(world.settings)));
  assert.deepEqual(joiner.surfaceAt(3).sample(-45, 0), world.surfaceAt(3).sample(-45, 0));
});

test("a lake fills its basin, and a river runs downhill", async () => {
  const world = await createWorld({ bed: BOWL });
  const lake = world.add({ kind: "lake", level: 4, fill: [0, 0] });
  const course = [[200, 3, 0], [200, 0, 100]].map((position) => ({ position, width: 10 }));
  const river = world.add({ kind: "river", course });
  const surface = world.surfaceAt(0);
  assert.equal(surface.sample(15, 0).body, lake.id);
  assert.equal(surface.sample(35, 0), undefined);
  const { body, velocity } = surface.sample(200, 50);
  assert.ok(body === river.id && velocity.z > 0.5);
  lake.set({ level: 11 });
  assert.match(lake.notice, /leaks at/);
  assert.deepEqual(world.bed, BOWL);
});

test("a lake with no level fills to its rim, drains through a breach, and is saved with its name and id", async () => {
  const world = await createWorld({ bed: BOWL });
  world.add({}).remove();
  const lake = world.add({ kind: "lake", name: "Mill pond", fill: [0, 0] });
  const [full, told] = [lake.basin, []];
  assert.deepEqual(world.basinAt(0, 0), full);
  assert.equal(full.level, world.groundHeight(...full.outlet));
  assert.ok(full.area > 1000 && full.shoreline.length === 1);
  for (const [x, z] of full.shoreline[0]) assert.ok(Math.abs(world.groundHeight(x, z) - full.level) < 1e-6);

  world.onLakeChange = (it) => told.push([it.name, it.basin?.level]);
  world.editGround({ origin: [10, 0], cell: 1, columns: 500, heights: new Float32Array(1000).fill(2) });
  const joiner = await createWorld(JSON.parse(JSON.stringify(world)));
  assert.equal(joiner.named("Mill pond").id, 1);
  assert.deepEqual(joiner.named("Mill pond").basin, lake.basin);
  world.setBed(undefined);
  assert.deepEqual(told, [["Mill pond", 2], ["Mill pond", undefined]]);
  assert.throws(() => world.add({ kind: "lake", fill: [0, 0] }), { name: "SettingsError", field: "fill" });
});

test("a bad bed throws an error that names it, and changes nothing", async () => {
  const world = await createWorld({ bed: BOWL });
  for (const [key, value] of [
    ["heights", undefined],
    ["heights", [[0, 0], [0, 0]]],
    ["heights", BOWL.heights.subarray(1)],
    ["heights", BOWL.heights.map(() => NaN)],
    ["cell", 0],
    ["cell", NaN],
    ["columns", 2.5],
    ["rows", 51],
  ]) {
    const [bed, error] = [{ ...BOWL, [key]: value }, { name: "SettingsError", field: `bed.${key}` }];
    assert.throws(() => world.setBed(bed), error);
    await assert.rejects(createWorld({ bed }), error);
  }
  assert.deepEqual(world.bed, BOWL);
});

test("a bed comes from triangles that face up, and stops at the floor", async () => {
  await drawing.createWorld();
  const positions = [0, -8, 0, 0, -8, 10, 20, 0, 10, 20, 0, 0];
  const ramp = { positions, indices: [0, 1, 2, 0, 2, 3] };
  assert.deepEqual(drawing.bedFromTriangles(ramp, { resolution: 3, floor: -6 }), {
    origin: [0, 0],
    cell: 10,
    columns: 3,
    heights: Float32Array.of(-6, -4, 0, -6, -4, 0),
  });
  assert.throws(() => drawing.bedFromTriangles({ positions, indices: [0, 2, 1] }), /face up/);
  assert.throws(() => drawing.bedFromTriangles(ramp, { floor: 1 }), /above the floor/);
  assert.throws(() => drawing.bedFromTriangles(ramp, { resolution: 1 }), { field: "resolution" });
});
