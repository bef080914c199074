// What touches the water: objects that disturb it, and floats that collide, run aground and flood.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "./three/colors.js";
import { useFixture } from "./three/run.js";

const run = useFixture();

/** Calls a function of `three/touch.js` in a new page. */
const measure = (t, name, backend = "webgpu") =>
  run(
    t,
    async (_, { name, backend }) => {
      if (backend === "webgl2") delete Navigator.prototype.gpu;
      return (await import("/test/three/touch.js"))[name]();
    },
    { name, backend },
  );

function assertWithin(found, expected, bound, name) {
  assert.ok(Math.abs(found - expected) <= bound, `${name}: ${found} against ${expected}`);
}

test("ripples", async (t) => {
  const seen = await measure(t, "ripples");
  t.diagnostic(JSON.stringify(seen));

  await t.test("come from a mesh that moves, and from a bone", () => {
    for (const { near, far } of [seen.moved, seen.skinned]) assert.ok(near > 0.3 && far === 0);
  });
  await t.test("do not come from one that is still, or in the air", () => {
    for (const it of [seen.still, seen.inTheAir]) assert.deepEqual(it, { near: 0, far: 0, isSame: true });
  });
});

for (const backend of ["webgpu", "webgl2"]) {
  test(`a disturber on ${backend}`, async (t) => {
    const seen = await measure(t, "contacts", backend);
    assert.equal(seen.backend, backend);

    await t.test("has a sphere's depth and immersion", () => {
      const radius = 0.5;
      for (const { y, level, depth, immersion } of seen.depths) {
        const under = Math.max(level - y + radius, 0);
        const cap = Math.min(under, 2 * radius);
        assertWithin(depth, under, 0.01, `the depth at ${y}`);
        assertWithin(immersion, (cap ** 2 * (3 * radius - cap)) / (4 * radius ** 3), 0.01, `the immersion at ${y}`);
      }
    });
    await t.test("has the current as its flow", () => {
      const [x, , z] = seen.drifting.flow;
      [x, z].forEach((speed, axis) => assertWithin(speed, seen.current[axis], 0.05, "the flow"));
      assert.deepEqual(seen.depths[0].flow, [0, 0, 0]);
    });
    await t.test("enters once and leaves once, though it comes 2 cm clear between", () => {
      const events = seen.depths.flatMap(({ y, events }) => events.map((name) => `${name} at ${y}`));
      assert.deepEqual(events, ["enter at 0.3", "leave at 0.7"]);
      const inside = seen.depths.filter((it) => it.isInWater).map((it) => it.y);
      assert.deepEqual(inside, [0.3, 0, -0.25, -2, 0.4, 0.52, 0.4]);
      assert.deepEqual(seen.afterRemoval, []);
    });
    await t.test("follows a skinned mesh's bones", () => {
      const [raised, lowered] = seen.bones;
      assert.equal(raised.isInWater, false);
      assertWithin(lowered.depth, lowered.level + 0.35, 0.01, "the depth");
    });
    await t.test("is wet as far as it was dipped, until it dries or is removed", () => {
      const { out, ...others } = seen.wetness;
      assertNear(out.foot, [255, 255, 255], "what came out", 2);
      assert.equal(out.other[2], 0, "another object of the same material");
      assertNear(out.top, [0, 255, 0], "what stayed out", 2);
      for (const [name, { foot }] of Object.entries(others)) assertNear(foot, [0, 255, 0], name, 2);
    });
  });
}

test("floats", async (t) => {
  const { gaps, open, closed, untouched, adrift, aground } = await measure(t, "floats");
  t.diagnostic(JSON.stringify({ gaps, open, closed, untouched, adrift, aground }));

  await t.test("that are driven at each other meet, and do not pass through", () => {
    assertWithin(gaps.headOn, 3, 0.05, "between the middles of boats 3 m long");
    assert.ok(gaps.passing < -2, "those that miss go on");
  });
  await t.test("run aground", () => {
    assert.ok(adrift.clearance < -1 && adrift.headway > 5, "with no bed it goes where the ground would be");
    assertWithin(aground.clearance, 0, 0.02, "from the ground");
    assert.ok(aground.x < 0 && aground.headway < 0.05, "full throttle takes it no further");
  });
  await t.test("flood and sink if they are open and pushed under", () => {
    assert.ok(open.flooded > 0.99 && open.y < -2);
    for (const { y, flooded } of [closed, untouched]) {
      // Four tenths of its 0.6 m are under water.
      assertWithin(y, 0.06, 0.03, "afloat");
      assert.equal(flooded, 0);
    }
  });
});

test("bad input is refused by name", async (t) => {
  const seen = await measure(t, "refusals");
  assert.match(seen.nothing, /^TypeError: `object` must be an Object3D/);
  assert.match(seen.empty, /^SettingsError: the Group "ghost": `object` has no visible mesh/);
  assert.match(seen.instanced, /^SettingsError: .*neither instanced/);
  assert.match(seen.flat, /^SettingsError: .*`object` .*scale/);
  assert.match(seen.closed, /^SettingsError: `flooded` is for a boat that is `open`/);
  assert.match(seen.overfull, /^SettingsError: `flooded` must be from 0 to 1, not 2/);
  assert.match(seen.disposed, /has been disposed/);
  assert.deepEqual(seen.lost, Array(4).fill("accepted"), "an object that is nowhere does not stop the frame");
  assertWithin(seen.depth, 0.5, 0.02, "and is followed when it is back");
});
