// What the water must do in a game's own renderer, for one release of three.js.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFar, assertNear } from "./colors.js";
import { useFixture } from "./run.js";

/** `folder` is the release's in `node_modules`. One that is not the newest runs only a case of each kind. */
export function testFeatures(folder, isNewest, expected = "webgpu") {
  const run = useFixture(folder, expected);
  const play = async (t, name, argument) => {
    const work = async (_, { name, argument }) => (await import("/test/three/game.js"))[name](argument);
    const seen = await run(t, work, { name, argument });
    t.diagnostic(JSON.stringify(seen));
    return seen;
  };
  const msaa = { antialias: true };
  const some = (all, count) => (isNewest ? all : all.slice(0, count));

  const ways = [["canvas", msaa], ["pass", {}], ["pass", msaa], ["linear canvas", {}], ["target", { reversedDepthBuffer: true }]];
  for (const [way, parameters] of some(ways, 2)) {
    test(`a game's ${way} with ${JSON.stringify(parameters)} gets water, and nothing else changes`, async (t) => {
      const { backend, dry, water, blended, restored, isUnhooked } = await play(t, "dropIn", { way, parameters });
      assert.deepEqual([backend, dry, restored, isUnhooked], [expected, 0, 0, true]);
      assert.ok(water > 0.9);
      // three.js has no MSAA in compatibility mode.
      if (parameters.antialias && expected !== "webgpu-compatibility") assert.ok(blended >= 4, "an edge against the water is smoothed");
    });
  }

  for (const argument of some([{ isPrepass: false }, { isPrepass: true }, { isPrepass: false, parameters: msaa }], 2)) {
    test(`a pass's outputs get the water's normal, depth and id, with ${JSON.stringify(argument)}`, async (t) => {
      const { water, wall, ids, depth, color, plain } = await play(t, "outputs", argument);
      assertNear(...water, "the water's normal", 6);
      assertNear(...wall, "a wall's normal", 2);
      assert.deepEqual(ids, [0, 1, 2]);
      assert.ok(Math.abs(depth[0] - depth[1]) < 4);
      if (color) assertNear(color, plain, "the colour", 1);
    });
  }

  const skip = expected === "webgpu-compatibility" && "three.js's GTAO does not compile in this mode";
  test("ambient occlusion does not print the bed on the surface", { skip }, async (t) => {
    const { dry, flat, wet } = await play(t, "occlusion");
    assert.ok(dry < flat - 50 && Math.abs(wet - flat) < 3);
  });

  for (const kind of some(["CSMShadowNode", "SunLight"], 1)) {
    test(`a ${kind} lights the water, and each cascade shades it`, async (t) => {
      for (const { shaded, lit } of await play(t, "shadows", kind)) assert.ok(lit > 100 && shaded < 0.6 * lit);
    });
  }

  test("a fogNode fogs the water as it does a card in the water's place, and a bed only once", async (t) => {
    for (const [wet, dry] of await play(t, "fogNode")) assertNear(wet, dry, "the fog", 5);
  });

  test("a backgroundNode and a SkyMesh are reflected, and followed as they change", async (t) => {
    const seen = await play(t, "skies");
    for (const [name, sides] of Object.entries(seen)) {
      for (const [reflected, shown] of sides) assertNear(reflected, shown, name, 6);
      assertFar(sides[0][1], sides[1][1], `the two sides of ${name}`, 10);
    }
  });

  test("an ArrayCamera's views share their waves, and a scissor confines the water", async (t) => {
    const { waves, halves, dry, water, scissors, outside } = await play(t, "views");
    assert.ok(waves[0] > 0 && waves[1] === waves[0]);
    assert.deepEqual([halves, dry, scissors], [[0, 0], 0, [0, 0]]);
    assert.ok(water > 0.9);
    // On WebGL2, three.js clears only within it.
    assertNear(outside, expected === "webgl2" ? [0, 0, 0] : [128, 128, 128], "outside the scissor", 1);
  });

  test("a batch and instances give a bed where they stand", async (t) => {
    // The boxes span 480 to 560, and a model that ends in walls gets one more 2 m cell at their foot.
    for (const bed of await play(t, "batches")) assert.deepEqual(bed, [478, 562, 1, 3]);
  });
}
