// The three.js examples, built as an application would build them, and the benchmark's lake.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { startHarness } from "./harness.js";
import { assertFar, distance, hue } from "./three/colors.js";
import { manualFrames, step } from "./three/frames.js";

const SIZE = { width: 192, height: 108 };

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

let harness;
before(async () => {
  // React's StrictMode does nothing in a production build.
  const define = { "process.env.NODE_ENV": '"development"' };
  await build({ configFile: path("../examples/vite.config.js"), define, logLevel: "error" });
  harness = await startHarness();
});
after(() => harness?.close());

/** Runs `work` on a small page, which must report no problem. */
function visit(name, work) {
  test(name, async (t) => {
    const { page, problems } = await harness.open(t, "/test/blank.html", { beforeLoad: manualFrames });
    await page.setViewportSize(SIZE);
    const go = (url) => page.goto(new URL(url, page.url()).href);
    await work(page, (example) => go(example.startsWith("/") ? example : `/generated/examples/${example}/index.html`));
    assert.deepEqual(problems, []);
  });
}

/** The colours within a box, given in shares of the picture. */
function region({ width, height, data }, [left, top, right, bottom] = [0, 0, 1, 1]) {
  const colors = [];
  for (let y = Math.floor(top * height); y < bottom * height; y++) {
    for (let x = Math.floor(left * width); x < right * width; x++) {
      colors.push([...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)]);
    }
  }
  return colors;
}

function mean(picture, box) {
  const colors = region(picture, box);
  return [0, 1, 2].map((channel) => Math.round(colors.reduce((sum, it) => sum + it[channel], 0) / colors.length));
}

function share(picture, box, wanted) {
  const colors = region(picture, box);
  return colors.filter((color) => hue(color) === wanted).length / colors.length;
}

/** The share of the pixels in a box that differ visibly. */
function changed(a, b, box) {
  const others = region(b, box);
  return region(a, box).filter((color, index) => distance(color, others[index]) > 3).length / others.length;
}

const SKY = [0, 0, 1, 0.15];
const FOREGROUND = [0, 0.7, 1, 1];

/** A user's click would wait for animation frames, which these tests hold back. */
const press = (page, selector) => page.evaluate((selector) => document.querySelector(selector).click(), selector);
const until = (page, condition) => page.waitForFunction(condition, null, { polling: 50 });

visit("the lake switches between a mirror and SSR", async (page, open) => {
  await open("lake");
  const mirror = await step(page, 1);
  await press(page, "[value=ssr]");
  const ssr = await step(page);
  assert.ok(changed(mirror, ssr, [0, 0, 1, 0.45]) < 0.002, "the land stays");
  assert.ok(changed(mirror, ssr, [0, 0.55, 1, 1]) > 0.02, "the reflection changes");
  for (const picture of [mirror, ssr]) {
    const [red, green, blue] = mean(picture, [0, 0.56, 1, 0.62]);
    assert.ok(green > red && green > blue, "the woods are reflected");
  }
});

visit("the ocean surrounds a glTF of the user's", async (page, open) => {
  await open("gltf");
  const lighthouse = await step(page, 1);
  assert.ok(share(lighthouse, [0.45, 0.2, 0.55, 0.6], "red") > 0.05);
  assert.ok(share(lighthouse, FOREGROUND, "blue") > 0.5);

  const corners = Buffer.from(new Float32Array([-1, 0, 0, 1, 0, 0, 0, 2, 0]).buffer);
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 0.6, 0, 1], metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-1, 0, 0], max: [1, 2, 0] }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [
      { byteLength: corners.length, uri: `data:application/octet-stream;base64,${corners.toString("base64")}` },
    ],
  };
  const choose = (name, text) =>
    page.setInputFiles("input", { name, mimeType: "model/gltf+json", buffer: Buffer.from(text) });
  await choose("broken.gltf", "{");
  await until(page, () => document.querySelector("output").value.startsWith("Cannot show broken.gltf"));
  await choose("sail.gltf", JSON.stringify(model));
  await until(page, () => document.querySelector("output").value === "Showing sail.gltf");
  assert.ok(share(await step(page), [0.45, 0.4, 0.55, 0.55], "green") > 0.9);
});

visit("the marker rides the waves", async (page, open) => {
  await open("marker");
  const tops = [];
  for (const seconds of [1, 2, 2]) {
    const picture = await step(page, seconds);
    const red = region(picture).flatMap((color, index) =>
      color[0] > 2 * color[2] + 60 ? [Math.floor(index / SIZE.width)] : [],
    );
    // It is 3.3 m tall and floats with 2.8 m showing, which is 25 pixels.
    const shown = red.at(-1) - red[0];
    assert.ok(shown > 17 && shown < 32, `${shown} pixels of it show`);
    tops.push(red[0]);
  }
  assert.ok(Math.max(...tops) - Math.min(...tops) > 3, `its top was at rows ${tops}`);
});

visit("a click digs a pond, and another fills it in", async (page, open) => {
  await open("ponds");
  await page.addStyleTag({ content: ".overlay { display: none }" });
  const middle = [0.45, 0.62, 0.55, 0.68];
  const click = () => page.mouse.click(0.5 * SIZE.width, 0.65 * SIZE.height);
  const dry = await step(page, 1);
  await click();
  const [wet, later] = [await step(page), await step(page, 0.5)];
  assert.equal(hue(mean(dry, middle)), "green");
  assert.ok(mean(wet, middle)[2] > mean(wet, middle)[0], "the pond reflects the sky");
  assert.ok(changed(wet, later, middle) > 0.02, "it ripples");
  await click();
  assert.equal(changed(dry, await step(page)), 0);
});

visit("a river runs down the island to the surf", async (page, open) => {
  await open("coast");
  const [first, later] = [await step(page, 1), await step(page, 1)];
  const [meadow, river] = [[0.6, 0.37, 0.7, 0.41], [0.47, 0.36, 0.55, 0.43]];
  const [red, green, blue] = mean(first, meadow);
  assert.ok(green > red && green > blue && changed(first, later, meadow) < 0.02, "the meadow is dry");
  assert.ok(changed(first, later, river) > 0.02, "the river flows");
  assert.ok(changed(first, later, FOREGROUND) > 0.2, "the sea moves");
});

visit("React Three Fiber mounts, changes and unmounts the sea under StrictMode", async (page, open) => {
  const settle = async () => {
    await until(page, () => document.querySelector("canvas")?.width === innerWidth);
    await page.waitForTimeout(500);
    return step(page);
  };
  await open("react");
  // The components wait for the wasm, and then for their first frame.
  for (let tries = 0; tries < 60 && !(await page.evaluate(() => globalThis.waterTextures.size)); tries++) await settle();
  const rough = await settle();
  assert.ok(share(rough, [0.45, 0.35, 0.55, 0.6], "red") > 0.2, "the ball");
  assert.ok(share(rough, FOREGROUND, "blue") > 0.5, "the sea");
  assert.equal(await page.evaluate(() => globalThis.openDevices.size), 1);

  await press(page, "label:first-child input");
  const calm = await settle();
  assert.equal(changed(rough, calm, SKY), 0);
  assert.ok(changed(rough, calm, FOREGROUND) > 0.5);

  // A hook comes once it has compiled, and stays through a change of props.
  for (const label of ["nth-child(2)", "first-child"]) {
    await press(page, `label:${label} input`);
    let green = 0;
    for (let tries = 0; tries < 60 && green <= 0.5; tries++) green = share(await settle(), FOREGROUND, "green");
    assert.ok(green > 0.5, "the dye");
  }

  // The device is the canvas's, and the water's textures are all freed.
  assert.ok(await page.evaluate(() => globalThis.waterTextures.size > 0));
  await press(page, "label:last-child input");
  await until(page, () => globalThis.waterTextures.size === 0);
});

for (const name of ["game", "game-effects"]) {
  visit(`four lines give \`${name}\` a sea`, async (page, open) => {
    const source = await readFile(path(`../examples/${name}/main.ts`), "utf8");
    const lines = source.split("\n").filter((line) => /water/i.test(line.split("//")[0]));
    assert.deepEqual(lines.slice(4), ["addSwimming(water, game.walker);"]);
    await open(name);
    const [first, later] = [await step(page, 1), await step(page, 1)];
    const sea = [0.05, 0.45, 0.35, 0.55];
    const [red, , blue] = mean(later, sea);
    assert.ok(blue > red && changed(first, later, sea) > 0.2, "the sea is blue, and moves");
  });
}

visit("bloom spreads the lanterns' light", async (page, open) => {
  await open("bloom");
  const [first, later] = [await step(page, 1), await step(page, 1)];
  assert.ok(changed(first, later, FOREGROUND) > 0.2, "the water moves");
  // Just above the nearest lantern, and at the same height but away from it.
  const [halo, sky] = [mean(first, [0.215, 0.41, 0.235, 0.43]), mean(first, [0.1, 0.41, 0.12, 0.43])];
  assert.ok(halo[0] > sky[0] + 15, `[${halo}] should be brighter than [${sky}]`);
});

visit("the benchmark's lake differs from three.js's only in its water", async (page, open) => {
  const folders = { three: "../node_modules/three", neaptide: "..", bench: "../../bench" };
  await page.route(
    ({ pathname }) => pathname.split("/")[1] in folders,
    (route) => {
      const [, folder, ...rest] = new URL(route.request().url()).pathname.split("/");
      return route.fulfill({ path: path([folders[folder], ...rest].join("/")) });
    },
  );
  await page.route("**/favicon.ico", (route) => route.fulfill({ status: 204 }));
  const draw = async (url) => {
    await open(`/bench/${url}`);
    return step(page, 1);
  };
  const dry = await draw("lake-three.html?water=none");
  for (const method of ["mirror", "ssr"]) {
    const wet = await draw(`lake.html?water=${method}`);
    assert.ok(changed(dry, wet, [0, 0, 1, 0.4]) < 0.002, "the land and the sky");
    assertFar(mean(wet, FOREGROUND), mean(dry, FOREGROUND), `the lake by ${method}`);
  }
});
