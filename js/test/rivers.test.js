// Springs, draped paths and sounds, through the built package in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, SettingsError } from "neaptide";
import * as sim from "neaptide/sim";

/** 120 m square, about the origin. */
function ground(height) {
  const heights = Float32Array.from({ length: 121 * 121 }, (_, at) => height((at % 121) - 60, Math.floor(at / 121) - 60));
  return { origin: [-60, -60], cell: 1, columns: 121, heights };
}

const SLOPE = ground((_, z) => 10 - 0.02 * z);
const DROP = 8;
/** A valley that runs south, over a cliff at z = 0. */
const CLIFF = ground((x, z) => 10 - 0.005 * z + 0.04 * Math.min(x * x, 100) + (z < 0 ? DROP : 0));

const bend = (z) => 10 * Math.sin(z / 20);
const SHAKY = Array.from({ length: 181 }, (_, at) => [bend(at / 2 - 45) + Math.sin(2.4 * at), at / 2 - 45 + Math.sin(1.9 * at)]);

test("a shaky path is draped as a falling course near it, and the world stays as it was", async () => {
  const world = await createWorld({ bed: SLOPE });
  const before = world.settings;
  const { river, course } = world.drape(SHAKY, { width: 4 });
  assert.deepEqual(world.settings, before);
  assert.deepEqual(river, { kind: "river", spring: [course[0].position[0], course[0].position[2]], discharge: river.discharge });
  assert.ok(river.discharge > 0 && river.discharge < world.drape(SHAKY).river.discharge);
  for (const [at, { position: [x, y, z], width }] of course.entries()) {
    assert.equal(width, 4);
    assert.ok(Math.abs(x - bend(z)) < 3 && Math.abs(y - world.groundHeight(x, z)) < 2, `point ${at} is at ${[x, y, z]}`);
    assert.ok(at === 0 || y <= course[at - 1].position[1]);
  }
  const { id } = world.add({ kind: "river", course });
  assert.equal(world.surfaceAt(0).sample(0, 0).body, id);
});

test("the channel lies on the bed's samples, and its river flows down it", async () => {
  const world = await createWorld({ bed: SLOPE });
  const { river, channel } = world.drape(SHAKY);
  assert.ok(channel.heights instanceof Float32Array && channel.heights.length % channel.columns === 0);
  assert.ok(channel.cell === SLOPE.cell && channel.origin.every(Number.isInteger));
  world.editGround(channel);
  const { id } = world.add(river);
  const surface = world.surfaceAt(0);
  for (const z of [-30, -10, 10, 30]) {
    const { body, depth, velocity } = surface.sample(bend(z), z);
    assert.ok(body === id && depth > 0.1 && velocity.z > 0.2, `at z = ${z} it is ${depth} m deep, at ${velocity.z} m/s`);
    assert.ok(world.groundHeight(bend(z), z) < 10 - 0.02 * z - 0.2);
    assert.equal(surface.sample(bend(z) + 12, z), undefined);
  }
});

test("a bad path or width is refused by name", async () => {
  const world = await createWorld({ bed: SLOPE });
  const refuses = (field, ...given) =>
    assert.throws(() => world.drape(...given), (error) => error instanceof SettingsError && error.field.startsWith(field));
  for (const path of [undefined, [0, 0, 9, 9], [[0, 0, 0], [9, 9, 9]], [[0, 0], [NaN, 9]], [], [[0, 0]], [[0, 0], [0, 0]]]) {
    refuses("path", path);
  }
  for (const width of [0, -1, NaN, 1e9, "6"]) refuses("width", SHAKY, { width });
  assert.throws(() => world.drape(SHAKY, { widht: 3 }), /did you mean `width`/);
  world.setBed(undefined);
  assert.throws(() => world.drape(SHAKY), /bed|ground/);
});

test("a fall sounds where it is, with the power of its drop", async () => {
  const world = await createWorld({ bed: CLIFF });
  assert.deepEqual(world.surfaceAt(0).sounds(0, 0, 100), []);
  const { id } = world.add({ kind: "river", spring: [0, -50], discharge: 6 });
  const surface = world.surfaceAt(0);
  const sounds = surface.sounds(0, 0, 100);
  const [{ kind, body, position, power }] = sounds;
  assert.deepEqual([kind, body], ["fall", id]);
  assert.ok(Math.hypot(position.x, position.z) < 8 && position.y > 9 && position.y < 20, JSON.stringify(position));
  assert.ok(Math.abs(power / (1000 * 9.81 * 6 * DROP) - 1) < 0.3, `${power} W`);
  assert.deepEqual(sounds, sounds.toSorted((a, b) => b.power - a.power));
  assert.deepEqual(surface.sounds(50, 50, 10), []);
  assert.deepEqual(surface.sounds(NaN, 0, 100), []);
});

test("surf sounds along the shore", async () => {
  const bed = { ...ground((x) => x / 3), origin: [-600, -600], cell: 10 };
  const world = await createWorld({ bed, water: [{ waves: { significant_height: 2, peak_period: 10 } }] });
  const sounds = world.surfaceAt(0).sounds(0, 0, 200);
  assert.ok(sounds.length > 0);
  for (const { kind, body, position, power } of sounds) {
    assert.ok(kind === "surf" && body === 0 && power > 0 && position.x > -200 && position.x < 20, JSON.stringify(position));
  }
});

test("`neaptide/sim` refuses springs and draping, and says where they are", async () => {
  const world = await sim.createWorld({ bed: SLOPE });
  assert.throws(() => world.add({ kind: "river", spring: [0, 0], discharge: 6 }), /from "neaptide"/);
  assert.throws(() => world.drape(SHAKY), /from "neaptide"/);
});
