// Times the packaged wasm on a 4 m, 8 s sea: moving to a new time, and 10,000 heights spread over 3 km.

import { cpus } from "node:os";
import { createWorld } from "neaptide/sim";

const POINTS = 10_000;
const SPREAD = 3000;
const WARM_UP_ROUNDS = 100;
const ROUNDS = 300;

function report(name, work) {
  const times = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, (_, round) => {
    const start = performance.now();
    work(round);
    return performance.now() - start;
  });
  const sorted = times.slice(WARM_UP_ROUNDS).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[ROUNDS / 2].toFixed(3)} ms, fastest ${sorted[0].toFixed(3)} ms`);
}

const world = await createWorld({ seed: 1, water: [{ waves: { significant_height: 4, peak_period: 8 } }] });
const surface = world.surfaceAt(0);
// The R2 sequence covers the square evenly, and no point lies near the one before it.
const steps = [0.7548776662466927, 0.5698402909980532];
const points = Float64Array.from({ length: 2 * POINTS }, (_, at) => (((at >> 1) * steps[at & 1]) % 1) * SPREAD);
const heights = new Float64Array(POINTS);

console.log(`Node ${process.version} on ${cpus()[0]?.model}`);
report("advance", (round) => surface.advance(round / 60));
report("10,000 heights", () => surface.heights(points, heights));
