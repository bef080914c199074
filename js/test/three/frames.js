// Steps a page's animation by hand: on a software GPU, a loop left to run would queue frames without end.

import { PNG } from "pngjs";

/** A page that has not started its loop by now has failed to load. */
const START_MS = 60_000;

/**
 * For `beforeLoad`. It gives the page `step`, a clock that only `step` moves, and lists of its open devices
 * and of the water's textures.
 */
export function manualFrames() {
  const waiting = new Map();
  let [lastId, now] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  performance.now = () => now;
  globalThis.isAnimating = () => waiting.size > 0;

  globalThis.openDevices = new Set();
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    globalThis.openDevices.add(device);
    device.lost.then(() => globalThis.openDevices.delete(device));
    return device;
  };

  globalThis.waterTextures = new Set();
  const [{ createTexture }, { destroy }] = [GPUDevice.prototype, GPUTexture.prototype];
  GPUDevice.prototype.createTexture = function (descriptor) {
    const texture = createTexture.call(this, descriptor);
    if (/^water (?!map)/.test(texture.label)) globalThis.waterTextures.add(texture);
    return texture;
  };
  GPUTexture.prototype.destroy = function () {
    globalThis.waterTextures.delete(this);
    destroy.call(this);
  };

  globalThis.step = (seconds) => {
    now += 1000 * seconds;
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) callback(now);
    return document.querySelector("canvas").toDataURL();
  };
}

/** Draws one frame, `seconds` after the last, and returns the canvas. */
export async function step(page, seconds = 0) {
  await page.waitForFunction(() => globalThis.isAnimating() && document.querySelector("canvas"), null, {
    polling: 50,
    timeout: START_MS,
  });
  return decode(await page.evaluate((seconds) => globalThis.step(seconds), seconds));
}

export function decode(dataUrl) {
  return PNG.sync.read(Buffer.from(dataUrl.split(",")[1], "base64"));
}
