// Prints the time of a whole frame on WebGL2 and on WebGPU, on `low`, in Chromium on SwiftShader. `CHROMIUM` is its path.

import { startHarness } from "./harness.js";

const SCENES = ["mirror lake", "SSR lake", "open sea", "surf", "dry cockpit", "under water"];
const SIZE = { width: 640, height: 360 };

const harness = await startHarness();
for (const name of SCENES) {
  const times = [];
  for (const forceWebGL of [true, false]) {
    const { page } = await harness.open({ after: () => undefined }, "/test/three/page.html");
    const work = async ([name, options]) => (await import("/test/three/scenes.js")).timeOf(name, options);
    times.push(await page.evaluate(work, [name, { ...SIZE, forceWebGL }]));
    await page.close();
  }
  console.log(`${name}: ${times.map((it) => it.toFixed(0)).join(" ms against ")} ms, ${(times[0] / times[1]).toFixed(2)} times`);
}
await harness.close();
