// The packaged wasm gives the same bits as a native build.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { digest } from "./digest.js";
import { startHarness } from "./harness.js";

const FOLDER = new URL("../../crates/neaptide-digest/src/", import.meta.url);
const read = (name) => JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
const fixture = read("digest.json");
const coast = read("digest-coast.json");

for (const entry of ["neaptide/sim", "neaptide"]) {
  test(`${entry} gives the committed digest in Node`, async () => {
    const { createWorld } = await import(entry);
    assert.equal(digest(await createWorld(fixture.world), fixture.times), fixture.digest);
    assert.equal(digest(await createWorld(coast.world), coast.times), coast.digest);
  });
}

test("neaptide gives the committed digest of rivers with springs", async () => {
  const [{ createWorld }, springs] = [await import("neaptide"), read("digest-springs.json")];
  assert.equal(digest(await createWorld(springs.world), springs.times), springs.digest);
});

test("neaptide/sim gives the committed digest in Chromium, in a page and in a worker", async (t) => {
  const harness = await startHarness();
  t.after(() => harness.close());
  const { page, problems } = await harness.open(t, "/test/blank.html");
  const found = await page.evaluate(async (fixture) => {
    const run = async (origin, { world, times }) => {
      const { createWorld } = await import(`${origin}/lib/sim.js`);
      const { digest } = await import(`${origin}/test/digest.js`);
      return digest(await createWorld(world), times);
    };
    const source = `postMessage(await (${run})(...${JSON.stringify([location.origin, fixture])}).catch(String))`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    return { page: await run(location.origin, fixture), worker: data };
  }, fixture);
  assert.deepEqual(problems, []);
  assert.deepEqual(found, { page: fixture.digest, worker: fixture.digest });
});
