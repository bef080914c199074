// What a page must download.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

for (const [entry, folder, limit] of [["index", "gpu", 600_000], ["sim", "sim", 220_000]]) {
  test(`the ${folder} wasm is at most ${limit / 1000} KB gzipped`, (t) => {
    const { length } = gzipSync(readFileSync(path(`wasm/${folder}/neaptide_web_bg.wasm`)), { level: 9 });
    t.diagnostic(`${length} bytes`);
    assert.ok(length <= limit, `it is ${length} bytes`);
  });

  test(`a bundle of lib/${entry}.js holds the ${folder} wasm, the buoy parser and no other`, async () => {
    const rolldownOptions = { input: path(`lib/${entry}.js`), preserveEntrySignatures: "strict" };
    const { output } = await build({ configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
    const sizes = output.filter((file) => file.fileName.endsWith(".wasm")).map((file) => file.source.length);
    const expected = ["buoy", folder].map((name) => readFileSync(path(`wasm/${name}/neaptide_web_bg.wasm`)).length);
    assert.deepEqual(sizes.sort((a, b) => a - b), expected);
  });
}
