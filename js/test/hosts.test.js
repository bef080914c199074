// The examples that need no three.js.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { startHarness, startServer } from "./harness.js";
import { assertSea, paceFrames, pictureOfWater, pixel, SMALL } from "./live.js";

const cwd = fileURLToPath(new URL("..", import.meta.url));

let harness;
before(async () => (harness = await startHarness()));
after(() => harness?.close());

test("the plain WebGPU host draws a sea that shows its pillar, and follows a resize", async (t) => {
  const vite = ["node_modules/vite/bin/vite.js", "examples/webgpu", "--host", "127.0.0.1", "--port", "0"];
  const url = await startServer(t, vite, { cwd });
  const opened = await harness.open(t, url, { beforeLoad: paceFrames, viewport: SMALL });
  const picture = await pictureOfWater(opened);
  assertSea(picture);
  const [red, , blue] = pixel(picture, 0.5, 0.75);
  assert.ok(red > blue, `the pillar does not show in the water: red ${red}, blue ${blue}`);

  const drawn = await opened.page.evaluate(() => globalThis.waterFrames);
  await opened.page.setViewportSize({ width: 131, height: 77 });
  const resized = (drawn) => document.querySelector("canvas").width === 131 && globalThis.waterFrames > drawn + 3;
  await opened.page.waitForFunction(resized, drawn, { polling: 100 });
  assert.deepEqual(opened.problems, []);
});

test("two players who join at different times agree with the server to the last bit", async (t) => {
  const env = { ...process.env, PORT: "0" };
  const url = await startServer(t, ["scripts/run.js", "examples/multiplayer/server.ts"], { cwd, env });
  const players = [];
  for (let joined = 0; joined < 2; joined++) {
    const player = await harness.open(t, url);
    await player.page.getByText(/of \d{2,} ticks/).waitFor();
    players.push(player);
  }
  for (const { page, problems } of players) {
    assert.match(await page.locator("output").textContent(), /on (\d+) of \1 ticks/);
    assert.deepEqual(problems, []);
  }
});
