// Taking pictures, in the browser and natively, and comparing them.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import { fromEnvironment, TIMEOUT_MS, VIEWPORT } from "./harness.js";

// In levels of 255. Two rasterisers round differently everywhere, and disagree outright on a few edge pixels.
const MEAN_LIMIT = 2;
const CLOSE_LEVELS = 24;
const CLOSE_SHARE = 0.99;

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const FAILURES = resolve(TARGET, "browser-failures");

/** The page without its overlays, once two screenshots in a row agree. Its clock must be frozen. */
export async function screenshot(page) {
  const deadline = Date.now() + TIMEOUT_MS;
  let previous;
  for (;;) {
    const png = Buffer.from(await page.screenshot({ style: ".overlay { visibility: hidden }" }));
    if (previous?.equals(png)) return PNG.sync.read(png);
    assert.ok(Date.now() < deadline, "the picture never came to rest");
    previous = png;
  }
}

/** What the command line draws, at the size of the browser's viewport. */
export async function renderNatively(scene, overrides, time) {
  const folder = await mkdtemp(join(tmpdir(), "neaptide-"));
  const file = join(folder, "native.png");
  const settings = overrides.flatMap((override) => ["--set", override]);
  const size = `${VIEWPORT.width}x${VIEWPORT.height}`;
  try {
    const args = ["render", scene, ...settings, "--size", size, "--time", String(time), "-o", file];
    await promisify(execFile)(fromEnvironment("NEAPTIDE_BIN"), args, { timeout: TIMEOUT_MS });
    return PNG.sync.read(await readFile(file));
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The mean FLIP of two PNG files' bytes, given as `{ label: bytes }`. They are kept for a look if it is over `limit`. */
export async function flip(name, pictures, limit) {
  await mkdir(FAILURES, { recursive: true });
  const files = Object.keys(pictures).map((label) => join(FAILURES, `${name}-${label}.png`));
  await Promise.all(Object.values(pictures).map((bytes, index) => writeFile(files[index], bytes)));
  const program = join(dirname(fromEnvironment("NEAPTIDE_BIN")), "examples", "flip");
  const mean = Number((await promisify(execFile)(program, files)).stdout);
  assert.ok(mean <= limit, `the mean FLIP is ${mean}, over ${limit}:\n${files.join("\n")}`);
  await Promise.all(files.map((file) => rm(file)));
  return mean;
}

/** The mean absolute difference of the colour channels, and the share of pixels that are close in all three. */
function compare(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height], "the pictures differ in size");
  const pixels = a.width * a.height;
  let sum = 0;
  let close = 0;
  for (let pixel = 0; pixel < pixels; pixel++) {
    const [red, green, blue] = [0, 1, 2].map((c) => Math.abs(a.data[4 * pixel + c] - b.data[4 * pixel + c]));
    sum += red + green + blue;
    if (Math.max(red, green, blue) <= CLOSE_LEVELS) close++;
  }
  return { mean: sum / (3 * pixels), closeShare: close / pixels };
}

/** Whether two pictures show the same thing, allowing for their rasterisers. */
export function matches(a, b) {
  const { mean, closeShare } = compare(a, b);
  return mean < MEAN_LIMIT && closeShare >= CLOSE_SHARE;
}

/** Fails unless the two pictures, given as `{ label: picture }`, match. */
export function assertMatch(name, pictures) {
  return check(name, pictures, true);
}

/** Fails if the two pictures, given as `{ label: picture }`, match. */
export function assertDiffer(name, pictures) {
  return check(name, pictures, false);
}

async function check(name, pictures, shouldMatch) {
  const [a, b] = Object.values(pictures);
  if (matches(a, b) === shouldMatch) return;

  await mkdir(FAILURES, { recursive: true });
  const files = [];
  for (const [label, picture] of Object.entries(pictures)) {
    const file = join(FAILURES, `${name}-${label}.png`);
    await writeFile(file, PNG.sync.write(picture));
    files.push(file);
  }
  const { mean, closeShare } = compare(a, b);
  assert.fail(
    `these pictures should ${shouldMatch ? "match" : "differ"}:\n${files.join("\n")}\n` +
      `The mean difference is ${mean.toFixed(2)}, and ${(100 * closeShare).toFixed(2)}% of pixels are within ` +
      `${CLOSE_LEVELS}. A match is under ${MEAN_LIMIT}, with at least ${100 * CLOSE_SHARE}%.`,
  );
}
