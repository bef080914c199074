// Hooks: the application's own shading for a body of water.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "./three/colors.js";
import { useFixture } from "./three/run.js";

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

/** Calls a function of `three/hooks.js` in a new page. */
function measurer(three, backend) {
  const run = useFixture(three, backend);
  return (t, name) => run(t, async (_, name) => (await import("/test/three/hooks.js"))[name](), name);
}

const [newest, oldest] = [measurer("three"), measurer("three-oldest")];
const [newestOnGl, oldestOnGl] = [measurer("three", "webgl2"), measurer("three-oldest", "webgl2")];

for (const [backend, measure] of Object.entries({ webgpu: newest, webgl2: newestOnGl })) {
  test(`a hook in three.js on ${backend}`, async (t) => {
    const seen = await measure(t, "pictures");
    t.diagnostic(JSON.stringify(seen));

    await t.test("gives the colour, from a uniform and a texture that change", () => {
      assertNear(seen.first, [255, 128, 0], "an sRGB texel");
      assertNear(seen.tinted, RED, "another tint");
      assertNear(seen.swapped, BLUE, "another texture");
    });
    await t.test("that has a mistake leaves the last picture", () => {
      assert.match(seen.mistakes[0], /second texture/);
      assert.match(seen.mistakes[1], backend === "webgl2" ? /must be TSL/ : /no_such_name/);
      assert.ok(seen.isKept);
    });
    await t.test("changes the material, and is updated with the camera", () => assertNear(seen.material, GREEN, "foam"));
    await t.test("of null restores the plain water, though an earlier call ends later", () => assert.ok(seen.isRestored));
  });
}

for (const [release, measure] of Object.entries({ newest, oldest, "WebGL2 backend of the newest": newestOnGl, "WebGL2 backend of the oldest": oldestOnGl })) {
  test(`the ${release} three.js translates what a hook can use, and names what it cannot`, async (t) => {
    const { good, bad } = await measure(t, "translations");
    assert.deepEqual(good, { uniforms: [3, 1, 0.25, 0.5, 1], again: [3] });
    const causes = [/attribute `uv`/, /varying `positionWorld`/, /at\.normal/, /more than 64/, /mix\(\)/, /`toEye`/, /`foam`/];
    for (const [index, cause] of causes.entries()) assert.match(bad[index], cause);
  });
}

test("a mistake in a hook's own GLSL gives the compiler's message", async (t) => {
  assert.match(await newestOnGl(t, "wrongGlsl"), /no_such_name/);
});

test("a hook's inputs are checked without three.js", async (t) => {
  const errors = await newest(t, "plainMistakes");
  const causes = [/must be a Body/, /WGSL text/, /at most 64/, /uniforms\.1/, /GPUTexture/, /filterable/, /no longer/, /disposed/];
  for (const [index, cause] of causes.entries()) assert.match(errors[index], cause);
});
