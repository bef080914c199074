// The `creator` example as the built demo holds it, driven with a real pointer.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { createWorld } from "neaptide";
import { startHarness } from "./harness.js";
import { pixel } from "./live.js";
import { distance } from "./three/colors.js";
import { manualFrames, step } from "./three/frames.js";

const SIZE = { width: 640, height: 360 };

/** Places in the example's landscape, as x, z. */
const HOLLOW = [50, 34];
const TARN = [-24, -42];
const VALLEY_HEAD = [-17, -63];
const MEADOW = [-40, 45];
/** From the foot of the cliff to the beach, east of the valley. */
const ROUTE = Array.from({ length: 41 }, (_, at) => [20 - 0.15 * at, 18 + 1.5 * at]);

const harness = await startHarness();
after(() => harness.close());

/** What a user does on the page, and what can be seen of it. */
function driverOf(page) {
  const onScreen = ([x, z]) =>
    page.evaluate(([x, z]) => {
      const { camera, water } = globalThis.creator;
      camera.updateMatrixWorld();
      const seen = camera.position.clone().set(x, water.world.groundHeight(x, z), z).project(camera);
      return [((1 + seen.x) / 2) * innerWidth, ((1 - seen.y) / 2) * innerHeight];
    }, [x, z]);
  /** A locator's click would wait for animation frames, which these tests hold back. */
  const press = async (name) => {
    const { x, y, width, height } = await page.locator("nav").getByText(name, { exact: true }).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  const status = () => page.locator("output").textContent();

  return {
    page,
    onScreen,
    press,
    status,
    async click(tool, place) {
      await press(tool);
      await page.mouse.click(...(await onScreen(place)));
    },
    /** The hand strays up to `shake` pixels from the path, and so doubles back. */
    async drag(tool, path, shake = 0) {
      await press(tool);
      const points = await Promise.all(path.map(onScreen));
      await page.mouse.move(...points[0]);
      await page.mouse.down();
      for (const [at, [x, y]] of points.entries()) {
        await page.mouse.move(x + shake * Math.sin(2.4 * at), y + shake * Math.sin(1.9 * at));
      }
      await page.mouse.up();
    },
    async save() {
      const [download] = await Promise.all([page.waitForEvent("download"), press("Save")]);
      return readFile(await download.path(), "utf8");
    },
    async load(name, text) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press("Load")]);
      await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
      await page.waitForFunction((name) => document.querySelector("output").value.includes(name), name, { polling: 50 });
      return status();
    },
    /** Runs the page's own loop for this long, without the drawing. */
    pass: (seconds) =>
      page.evaluate((seconds) => {
        const { water } = globalThis.creator;
        const canvas = water.renderer.domElement;
        water.render = canvas.toDataURL = () => undefined;
        for (let frame = 0; frame < 15 * seconds; frame++) globalThis.step(1 / 15);
        delete water.render;
        delete canvas.toDataURL;
      }, seconds),
    ground: (place) => page.evaluate((place) => globalThis.creator.water.world.groundHeight(...place), place),
    water: (place) => page.evaluate((place) => globalThis.creator.water.surface.sample(...place), place),
    barrels: () => page.evaluate(() => globalThis.creator.level.barrels.children.map(({ position }) => ({ ...position }))),
    settings: () => page.evaluate(() => JSON.stringify(globalThis.creator.water.world)),
    /** The deepest water across the island at this z, from x = `west` to `east`. */
    deepest: (z, west, east) =>
      page.evaluate(([z, west, east]) => {
        const { surface } = globalThis.creator.water;
        const row = Array.from({ length: 2 * (east - west) }, (_, at) => ({ x: west + at / 2, ...surface.sample(west + at / 2, z) }));
        return row.filter(({ depth }) => depth > 0).sort((a, b) => b.depth - a.depth)[0];
      }, [z, west, east]),
    meshIsBed: () =>
      page.evaluate(() => {
        const { water, level } = globalThis.creator;
        const points = level.terrain.geometry.getAttribute("position");
        return water.world.bed.heights.every((height, at) => Math.abs(height - points.getY(at)) < 1e-4);
      }),
  };
}

/** Runs `work` on a new page, which must report no problem. */
function visit(name, work) {
  test(name, async (t) => {
    const { page, problems } = await harness.open(t, "/dist/examples/creator/", { beforeLoad: manualFrames, viewport: SIZE });
    const failed = new Promise((resolve) => page.once("pageerror", resolve));
    await Promise.race([failed, page.waitForFunction(() => globalThis.creator, null, { polling: 50 })]);
    assert.deepEqual(problems, []);
    await work(driverOf(page));
    assert.deepEqual(problems, []);
  });
}

/** `assert.equal` would print megabytes. */
const assertSame = (actual, expected, what) => assert.ok(actual === expected, what);

test("the demo links to it", async (t) => {
  const { page } = await harness.open(t, "/dist/index.html", { beforeLoad: () => delete Navigator.prototype.gpu });
  await page.goto(await page.locator("#creator").evaluate((link) => link.href));
  assert.equal(await page.title(), "A world to shape");
});

visit("the brush moves the ground and not the camera, and a stroke is undone whole", async (user) => {
  const [start, before, view] = [await user.settings(), await user.ground(MEADOW), await user.onScreen(HOLLOW)];
  const stroke = [[-50, 45], MEADOW, [-30, 45]];
  await user.drag("Raise", stroke);
  assert.ok((await user.ground(MEADOW)) > before + 1);
  assert.ok(await user.meshIsBed());
  assert.deepEqual(await user.onScreen(HOLLOW), view);
  await user.press("Undo");
  await user.drag("Lower", stroke);
  assert.ok((await user.ground(MEADOW)) < before - 1);
  await user.page.keyboard.press("Control+z");
  assertSame(await user.settings(), start, "the ground is as it was");
  assert.ok(await user.meshIsBed());

  await user.drag("Lake", stroke);
  assert.notDeepEqual(await user.onScreen(HOLLOW), view);
  await user.press("Undo");
  assert.equal(await user.status(), "There is nothing to undo.");
});

visit("a click fills a hollow, a breach drains it, and undoing brings it back", async (user) => {
  await user.click("Lake", MEADOW);
  assert.match(await user.status(), /^No hollow/);
  await user.click("Lake", HOLLOW);
  const full = await user.water(HOLLOW);
  assert.ok(full.depth > 2 && full.height > 3);
  await user.click("Lake", HOLLOW);
  assert.equal(await user.status(), "That hollow is full.");

  await user.drag("Lower", [[50, 42], [50, 55], [50, 70]]);
  assert.ok((await user.water(HOLLOW)).height < full.height - 0.5);
  await user.press("Undo");
  assert.deepEqual(await user.water(HOLLOW), full);
  await user.press("Undo");
  assert.equal(await user.water(HOLLOW), undefined);
});

visit("a spring fills the tarn, falls over the cliff and reaches the beach, in the picture too", async (user) => {
  await user.page.evaluate(() => globalThis.creator.water.renderer.setPixelRatio(0.3));
  const dry = await step(user.page, 1);
  await user.click("Spring", VALLEY_HEAD);
  assert.ok((await user.water(TARN)).depth > 2);
  const [above, below] = [await user.deepest(-5, -40, 10), await user.deepest(50, -30, 10)];
  assert.ok(above.height > below.height + 10 && above.velocity.z > 0.2 && below.velocity.z > 0.2);

  const [wet, [x, y]] = [await step(user.page), await user.onScreen(TARN)];
  // Sounds are those of the rivers as they are drawn.
  await user.pass(0.1);
  const sounds = await user.page.evaluate(() => globalThis.creator.water.surface.sounds(-10, 8, 20));
  assert.equal(sounds[0].kind, "fall");
  const [was, is] = [dry, wet].map((picture) => pixel(picture, x / SIZE.width, y / SIZE.height));
  assert.ok(distance(was, is) > 10, `the tarn was [${was}] and is [${is}]`);
  await user.press("Undo");
  assert.equal(await user.water(TARN), undefined);
});

visit("a shaky drag carves a river, which carries a barrel", async (user) => {
  const [start, before] = [await user.settings(), await user.ground(ROUTE[12])];
  await user.click("River", ROUTE[0]);
  assertSame(await user.settings(), start, "a click is no river");
  await user.drag("River", ROUTE, 4);
  assert.ok((await user.ground(ROUTE[12])) < before - 0.2, await user.status());
  assert.ok(await user.meshIsBed());
  for (const [x, z] of [ROUTE[8], ROUTE[16], ROUTE[24]]) {
    const water = await user.deepest(z, x - 3, x + 3);
    assert.ok(water?.depth > 0.1 && water.velocity.z > 0.2, `at z = ${z}: ${JSON.stringify(water)}`);
  }

  await user.click("Barrel", ROUTE[8]);
  const [dropped] = await user.barrels();
  await user.pass(10);
  const [carried] = await user.barrels();
  assert.ok(carried.z > dropped.z + 4, `it went from z = ${dropped.z} to ${carried.z}`);
  await user.press("Undo");
  assert.deepEqual(await user.barrels(), []);
  await user.press("Undo");
  assertSame(await user.settings(), start, "the river and its channel are gone");
  assert.ok(await user.meshIsBed());
});

visit("a barrel rests on dry ground, floats when a lake comes, is stranded when it goes, and ends at the edge", async (user) => {
  const overGround = async () => {
    await user.pass(4);
    const [{ x, y, z }] = await user.barrels();
    return y - (await user.ground([x, z]));
  };
  await user.click("Barrel", HOLLOW);
  assert.ok(Math.abs((await overGround()) - 0.6) < 0.05);
  await user.click("Lake", HOLLOW);
  assert.ok((await overGround()) > 2);
  await user.press("Undo");
  assert.ok(Math.abs((await overGround()) - 0.6) < 0.05);

  await user.page.evaluate(() => globalThis.creator.level.barrels.children[0].position.set(140, 0, 0));
  await user.pass(0.1);
  assert.deepEqual(await user.barrels(), []);
});

visit("a saved world loads as it was, here and on a server, and loading is undone", async (user) => {
  const start = await user.settings();
  await user.drag("Raise", [MEADOW, [-30, 45]]);
  await user.click("Lake", HOLLOW);
  await user.click("Spring", VALLEY_HEAD);
  await user.drag("River", ROUTE);
  await user.click("Barrel", HOLLOW);
  const places = [HOLLOW, TARN, ROUTE[16]];
  const [saved, samples] = [await user.save(), await Promise.all(places.map(user.water))];
  assert.equal(JSON.parse(saved).world.water.length, 4);

  await user.page.reload();
  await user.page.waitForFunction(() => globalThis.creator, null, { polling: 50 });
  assert.equal(await user.load("mine.json", saved), "Loaded mine.json.");
  assertSame(await user.save(), saved, "it saves the same file again");
  assert.deepEqual(await Promise.all(places.map(user.water)), samples);
  assert.ok(await user.meshIsBed());
  const server = (await createWorld(JSON.parse(saved).world)).surfaceAt(0);
  assert.deepEqual(places.map((place) => server.sample(...place)), samples);

  await user.press("Undo");
  assertSame(await user.settings(), start, "the first world is back");
  assert.deepEqual(await user.barrels(), []);
});

visit("a bad file is named, and changes nothing", async (user) => {
  await user.click("Lake", HOLLOW);
  const saved = await user.save();
  const { world } = JSON.parse(saved);
  const withWorld = (changes) => JSON.stringify({ world: { ...world, ...changes }, barrels: [] });
  for (const [name, text, message] of [
    ["cut.json", saved.slice(0, 999), /JSON/],
    ["null.json", "null", /no `world`/],
    ["barrels.json", JSON.stringify({ world, barrels: [[1, 2]] }), /`barrels`/],
    ["bare.json", withWorld({ bed: undefined, water: [] }), /no ground/],
    ["small.json", withWorld({ bed: { ...world.bed, columns: 2, heights: [0, 0, 0, 0] }, water: [] }), /size/],
    ["markup.json", withWorld({ water: [{ kind: "<b>sea</b>" }] }), /<b>sea<\/b>/],
    ["spring.json", withWorld({ water: [{ kind: "river", spring: MEADOW, discharge: -1 }] }), /discharge/],
  ]) {
    const status = await user.load(name, text);
    assert.ok(status.startsWith(`Cannot load ${name}: `), status);
    assert.match(status, message);
  }
  assertSame(await user.save(), saved, "the world is as it was");
  await user.press("Undo");
  assert.equal(await user.water(HOLLOW), undefined);
});
