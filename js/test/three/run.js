import assert from "node:assert/strict";
import { after, before } from "node:test";
import { startHarness } from "../harness.js";
import { keepLedger } from "./ledger.js";

/**
 * Returns `run(t, work, argument)`, which calls `work(fixture, argument)` in a new page that must report no problem.
 * `three` is the folder in `node_modules` that the page takes three.js from.
 */
export function useFixture(three = "three") {
  let harness;
  before(async () => (harness = await startHarness()));
  after(() => harness?.close());
  return async (t, work, argument) => {
    const { page, problems } = await harness.open(t, "/test/three/page.html", { beforeLoad: keepLedger, three });
    const result = await page.evaluate(`(${work})(globalThis.fixture, ${JSON.stringify(argument)})`);
    assert.deepEqual(problems, []);
    return result;
  };
}
