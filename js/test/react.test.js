// What `neaptide/react` does to the water as props change. The example's test looks at its pictures.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { startHarness } from "./harness.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

let harness;
before(async () => {
  // The bundle lies where the library's wasm is the same way from it as from `lib/gpu`.
  const outfile = path("../generated/react/page.js");
  const define = { "process.env.NODE_ENV": '"development"' };
  await build({ entryPoints: [path("three/react-page.js")], outfile, bundle: true, format: "esm", define });
  harness = await startHarness();
});
after(() => harness?.close());

async function inPage(t, work) {
  const { page, problems } = await harness.open(t, "/test/blank.html");
  await page.evaluate(async () => void (globalThis.show = (await import("/generated/react/page.js")).show));
  const result = await page.evaluate(work);
  assert.deepEqual(problems, []);
  return result;
}

test("a change of props keeps the body, and a prop that is taken away returns to its default", async (t) => {
  const result = await inPage(t, async () => {
    const { show } = globalThis;
    const props = { sky: { cloud_cover: 0.5, sun_elevation_deg: 10 } };
    const { water } = await show(props, { kind: "ocean", level: 2, waves: { wind_speed: 3, wind_from_deg: 70 } });
    const [body] = water.world.bodies;
    await show({ sky: { sun_elevation_deg: 30 } }, { kind: "ocean", waves: { wind_speed: 9 } });
    const { bodies } = water.world;
    const fresh = water.add({ kind: "ocean", waves: { wind_speed: 9 } });
    return { isKept: bodies.length === 1 && bodies[0] === body, now: body.settings, fresh: fresh.settings, sky: JSON.stringify(water.sky.settings) };
  });
  assert.ok(result.isKept);
  assert.deepEqual(result.now, result.fresh);
  assert.deepEqual(JSON.parse(result.sky), { sun_elevation_deg: 30 });
});

test("`useBed` gives the depth, and `useFloat` Archimedes' draft", async (t) => {
  const { depth, y } = await inPage(t, async () => {
    const { water, scene } = await globalThis.show({}, { kind: "ocean", waves: { wind_speed: 0 } });
    for (let frame = 0; frame <= 600; frame++) {
      water.time = frame / 30;
      water.update();
    }
    return { depth: water.surface.sample(5, 5).depth, y: scene.getObjectByName("crate").position.y };
  });
  assert.ok(Math.abs(depth - 3) < 0.01, `the depth is ${depth}`);
  assert.ok(Math.abs(y - (0.5 - 250 / 1025)) < 0.02, `the crate's middle is at ${y}`);
});

test("a panorama follows its prop, and the last props win over a picture that is still on its way", async (t) => {
  const { files, shown } = await inPage(t, async () => {
    const picture = async (colour) => {
      const pen = new OffscreenCanvas(16, 8).getContext("2d");
      Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 16, 8);
      return URL.createObjectURL(await pen.canvas.convertToBlob());
    };
    const files = await Promise.all(["red", "green", "blue"].map(picture));
    const show = (file) => globalThis.show({ sky: { model: "panorama", file } }, { kind: "ocean" });
    const { water } = await show(files[0]);
    const arrival = async (file) => {
      while (water.sky.settings.file !== file) await new Promise((resolve) => setTimeout(resolve, 5));
    };
    await show(files[1]);
    await arrival(files[1]);
    const [{ fetch }, gate] = [globalThis, Promise.withResolvers()];
    globalThis.fetch = (...given) => gate.promise.then(() => fetch(...given));
    await show(files[2]);
    await show(files[1]);
    const [{ load }, shown, twice] = [water.sky, [], Promise.withResolvers()];
    water.sky.load = async (changes) => {
      shown.push(water.sky.settings.file);
      await load.call(water.sky, changes);
      shown.push(water.sky.settings.file);
      twice.resolve();
    };
    gate.resolve();
    await twice.promise;
    return { files, shown };
  });
  assert.deepEqual(shown, [files[2], files[1]]);
});
