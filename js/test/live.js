// Checks on pages that animate, whose pictures never come to rest.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

export const SMALL = { width: 192, height: 108 };

/**
 * For `beforeLoad`. It holds each animation frame until the GPU is idle, because software rendering would fall ever
 * further behind, and counts in `waterFrames` the frames that have drawn water.
 */
export function paceFrames() {
  const { submit } = GPUQueue.prototype;
  const { beginRenderPass } = GPUCommandEncoder.prototype;
  const request = requestAnimationFrame;
  let idle = Promise.resolve();
  let drawn = 0;
  GPUCommandEncoder.prototype.beginRenderPass = function (descriptor) {
    if (descriptor.label === "water surface") drawn++;
    return beginRenderPass.call(this, descriptor);
  };
  GPUQueue.prototype.submit = function (buffers) {
    submit.call(this, buffers);
    const submitted = drawn;
    idle = this.onSubmittedWorkDone().then(() => (globalThis.waterFrames = submitted));
  };
  globalThis.requestAnimationFrame = (callback) => void idle.then(() => request(callback));
}

/** A picture of a page opened with `paceFrames`, once it has drawn water. Any problem ends the wait. */
export async function pictureOfWater({ page, problems }) {
  const failed = new Promise((resolve) => page.once("pageerror", resolve));
  const drawn = () => page.waitForFunction(() => globalThis.waterFrames >= 3, undefined, { polling: 100 });
  assert.deepEqual(problems, []);
  await Promise.race([failed, drawn()]);
  assert.deepEqual(problems, []);
  return PNG.sync.read(await page.screenshot());
}

/** Red, green and blue, at shares of the picture's width and height. */
export function pixel({ data, width, height }, x, y) {
  const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...data.subarray(at, at + 3)];
}

/** Fails unless the lower part of the picture is blue and has waves. A sky below its horizon is smooth. */
export function assertSea(picture) {
  const rows = [0.6, 0.7, 0.8, 0.9].map((y) => Array.from({ length: 40 }, (_, at) => pixel(picture, 0.1 + at / 50, y)));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const blueness = mean(rows.flat().map(([red, , blue]) => blue - red));
  const roughness = mean(rows.flatMap((row) => row.slice(1).map(([, green], at) => Math.abs(green - row[at][1]))));
  assert.ok(blueness > 3 && roughness > 2, `there is no sea: blueness ${blueness}, roughness ${roughness}`);
}
