// The viewer's own controls. They share one page, since starting it is most of the time.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { startHarness } from "./harness.js";
import { assertDiffer, assertMatch, screenshot } from "./pictures.js";

/** The panel, and a narrow picture beside it. */
const WINDOW = { width: 640, height: 480 };
/** Beside the panel's heading, where the pointer raises no tooltip. */
const REST = [200, 16];
/** The panel's heading does not scroll. */
const HEADING_HEIGHT = 40;

const RED_WALL = `version = 1
camera = { position = [0, 1, 10], look_at = [0, 0, 0] }
water = [{ reflection = "planar", waves = { wind_speed = 0 } }]
object = [{ shape = "box", size = [40, 4, 1], position = [0, 2, -2], color = [4, 0, 0], unlit = true }]
`;

const BOAT = `version = 1
camera = { position = [10, 40, 0], look_at = [10, 0, 0] }
water = [{ reflection = "sky", waves = { wind_speed = 0 } }]
object = [{ shape = "box", size = [8, 2, 3], color = [4, 0, 0], float = { density = 400 }, course = { speed = 4, bearing_deg = 90 } }]
`;

const harness = await startHarness();
after(() => harness.close());

/** Waits until input has been read, egui's animations are over and the picture has been drawn. */
function settle(page) {
  return page.evaluate(async () => {
    let [frames, since] = [0, performance.now()];
    while (frames < 4 || performance.now() - since < 300) {
      await new Promise(requestAnimationFrame);
      const error = window.viewer.error();
      if (error) throw new Error(error);
      [frames, since] = window.viewer.busy() ? [0, performance.now()] : [frames + 1, since];
    }
  });
}

async function find(page, name) {
  const rect = await page.evaluate((name) => [...(window.viewer.controlRect(name) ?? [])], name);
  assert.equal(rect.length, 4, `the viewer has drawn no control named ${name}`);
  const [x, y, width, height] = rect;
  return { x, y, width, height };
}

/** Scrolls the panel until a control is in view, and returns the point at `share` of its width. */
async function reveal(page, name, share = 0.5) {
  for (let tries = 0; tries < 10; tries++) {
    const { x, y, width, height } = await find(page, name);
    if (y > HEADING_HEIGHT && y + height < WINDOW.height) return [x + share * width, y + height / 2];
    await page.mouse.move(12, WINDOW.height / 2);
    await page.mouse.wheel(0, y - WINDOW.height / 2);
    await settle(page);
  }
  assert.fail(`${name} never came into view`);
}

async function click(page, ...names) {
  for (const name of names) {
    await page.mouse.move(...(await reveal(page, name)));
    await settle(page);
    await page.mouse.down();
    await page.mouse.up();
    await settle(page);
  }
}

/** A slider follows the pointer only while it is held. */
async function slide(page, name, share) {
  await page.mouse.move(...(await reveal(page, name, share)));
  await page.mouse.down();
  await settle(page);
  await page.mouse.up();
  await settle(page);
}

async function drop(page, name, text) {
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    },
    [name, text],
  );
  await settle(page);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  const bytes = await readFile(await file.path());
  await settle(page);
  return bytes;
}

function crop(whole, x, y, width, height) {
  const part = new PNG({ width: Math.round(width), height: Math.round(height) });
  PNG.bitblt(whole, part, Math.round(x), Math.round(y), part.width, part.height, 0, 0);
  return part;
}

/** The 3D picture, without the panel. */
async function picture(page) {
  await page.mouse.move(...REST);
  await settle(page);
  const { x, y, width, height } = await find(page, "picture");
  return crop(await screenshot(page), x, y, width, height);
}

/** A quarter of the width from `share`, where the red wall's reflection lies. */
function patch(whole, share) {
  return crop(whole, share * whole.width, 0.56 * whole.height, whole.width / 4, 0.18 * whole.height);
}

function problem(page) {
  return page.evaluate(() => window.viewer.problem());
}

test("the viewer's controls", async (t) => {
  const query = new URLSearchParams({ scene: "open-sea", set: "sky.cloud_cover=0", time: 3 });
  const { page, problems } = await harness.open(t, `/dist/index.html?${query}`);
  await page.waitForFunction(() => document.body.dataset.state !== "loading", null, { polling: 100 });
  assert.equal(await page.locator("body").getAttribute("data-state"), "ready");
  await page.setViewportSize(WINDOW);
  await page.getByRole("button", { name: "Settings" }).click();
  await settle(page);

  async function assertChanges(name, action) {
    const before = await picture(page);
    await action();
    assert.equal(await problem(page), undefined);
    await assertDiffer(name, { before, after: await picture(page) });
  }

  await t.test("a layer replaces the picture, and the final layer brings it back", async () => {
    const before = await picture(page);
    await assertChanges("layer", () => click(page, "layer=normals"));
    await click(page, "layer=final");
    await assertMatch("layer-back", { before, after: await picture(page) });
  });

  await t.test("a setting changes the waves, and both exports hold it in place of its rival", async () => {
    await assertChanges("setting", () => click(page, "water", "water.0.waves", "water.0.waves.beaufort?"));

    await click(page, "export=toml");
    const toml = String(await download(page, "save"));
    await click(page, "dismiss", "close", "export=ts");
    const snippet = String(await download(page, "save"));
    await click(page, "dismiss", "close");

    assert.match(toml, /^beaufort = 4/m);
    assert.match(snippet, /await createWater\(\{.*seed: 11.*water\.add\(\{.*beaufort: 4/s);
    assert.doesNotMatch(toml + snippet, /wind_speed/);
  });

  await t.test("a preset changes the water", () => assertChanges("preset", () => click(page, "preset=pond")));

  await t.test("the time of day moves the sun", () => assertChanges("day", () => slide(page, "time-of-day", 0.35)));

  await t.test("a saved picture is the one on show", async () => {
    const shown = await picture(page);
    const saved = PNG.sync.read(await download(page, "export=png"));
    await click(page, "dismiss");
    await assertMatch("saved", { shown, saved });
  });

  await t.test("a dropped scene file opens, and a broken one keeps the picture", async () => {
    await assertChanges("dropped", () => drop(page, "wall.toml", RED_WALL));
    const before = await picture(page);
    await drop(page, "wall.toml", RED_WALL.replace("camera", "kamera"));
    assert.match(await problem(page), /wall\.toml, line 2.*kamera/);
    await click(page, "dismiss");
    await assertMatch("broken", { before, after: await picture(page) });
  });

  await t.test("the split shows one method on each side, and can be dragged", async () => {
    await drop(page, "wall.toml", RED_WALL);
    const planar = await picture(page);
    await click(page, "compare", "left=sky");
    const split = await picture(page);
    await assertDiffer("split-left", { planar: patch(planar, 0.15), split: patch(split, 0.15) });
    await assertMatch("split-right", { planar: patch(planar, 0.65), split: patch(split, 0.65) });

    const [x, y] = await reveal(page, "split");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 0.45 * planar.width, y, { steps: 3 });
    await page.mouse.up();
    await assertMatch("split-dragged", { planar: patch(planar, 0.15), dragged: patch(await picture(page), 0.15) });
  });

  await t.test("an arrow key turns the boat off its course", async () => {
    await click(page, "compare");
    await drop(page, "boat.toml", BOAT);
    const sail = async () => {
      for (const time of [0, 4]) {
        await page.evaluate((time) => window.viewer.freeze(time), time);
        await settle(page);
      }
      return picture(page);
    };
    const straight = await sail();
    await assertMatch("same-course", { straight, again: await sail() });
    await page.keyboard.down("ArrowRight");
    await assertDiffer("steered", { straight, steered: await sail() });
  });

  assert.deepEqual(problems, []);
});
