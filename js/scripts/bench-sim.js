// Times the packaged wasm on a 4 m, 8 s sea: moving to a new time, 10,000 heights spread over 3 km, a coast, and rivers.

import { cpus } from "node:os";
import { createWorld } from "neaptide/sim";

const POINTS = 10_000;
const SPREAD = 3000;
const WARM_UP_ROUNDS = 40;
const ROUNDS = 100;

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

// A beach of 1 in 30. Each round raises it a little, so that the query has to solve the coast again.
const beach = (rise) => Float32Array.from({ length: 101 * 101 }, (_, at) => ((at % 101) - 90) / 3 + rise);
report("an edit, and the first query near it", (round) => {
  world.setBed({ origin: [-900, -500], cell: 10, columns: 101, heights: beach(round / 1000) });
  surface.advance(0);
  surface.sample(-45, 0);
});
const surf = points.map((value, at) => value / 30 - (at & 1 ? 0 : 110));
report("10,000 heights in the surf", () => surface.heights(surf, heights));

// A winding valley that falls 1 in 100, with a river of 20 m³/s.
const withSprings = await import("neaptide");
for (const length of [200, 2000, 20_000]) {
  const heights = Float32Array.from({ length: (length + 1) * 121 }, (_, at) => {
    const [x, z] = [at % (length + 1), Math.floor(at / (length + 1)) - 60];
    const out = Math.abs(z - 18 * Math.sin(x / 45));
    return Math.min((out * out) / 40, out / 4) - x / 100;
  });
  const bed = { origin: [0, -60], cell: 1, columns: length + 1, heights };
  const valley = await withSprings.createWorld({ bed, water: [{ kind: "river", spring: [10, 4], discharge: 20 }] });
  const ends = [performance.now()];
  do ends.push(performance.now());
  while (!valley.prepare(0, 0, 1e5, 0));
  const [draft, ...slices] = ends.slice(2).map((end, at) => end - ends[at + 1]);
  const [whole, slice] = [(ends.at(-1) - ends[0]) / 1000, slices.sort((a, b) => a - b)[Math.floor(0.99 * slices.length)]];
  console.log(`${length} m of river: draft ${draft.toFixed(0)} ms, solve ${whole.toFixed(2)} s, 99% of slices ${slice.toFixed(1)} ms`);
  valley.dispose();
}
