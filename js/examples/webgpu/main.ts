// Water in a renderer of your own: update, plan, draw the mirrors and the scene, then draw the water.

import { createWorld, openGpu, Sky, Water, WebGpuUnavailableError } from "neaptide";
import { Host, orbit } from "./host.js";

const canvas = document.querySelector("canvas");
if (!canvas) throw new Error("the page has no canvas");

const gpu = await openGpu().catch((error: unknown) => {
  if (error instanceof WebGpuUnavailableError) document.body.textContent = error.message;
  throw error;
});
const world = await createWorld();
world.add({ kind: "ocean", preset: "calm", reflection: "planar" });

const sky = new Sky(gpu, { sun_elevation_deg: 25 });
const water = new Water(gpu, { color: "rgba16float", depth: "depth32float" });
const view = water.createView();
const host = new Host(gpu.device, canvas, sky.texture);

for (;;) {
  const time = (await new Promise<number>(requestAnimationFrame)) / 1000;
  const camera = orbit(time, Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));

  water.update(world, time);
  const mirrors = water.plan(view, camera).map((mirror, index) => host.render(`mirror ${String(index)}`, mirror));
  const { color, depth } = host.render("main", camera);
  water.draw(view, { color, depth, mirrors, lighting: sky.lighting });
  host.present(color);

  // A slow GPU would otherwise fall ever further behind.
  await gpu.device.queue.onSubmittedWorkDone();
}
