// This file may not be edited: it was written for release 0.1, and every later release must still accept it.

import { createWorld, type Sample, SettingsError, type WorldSettings } from "neaptide/sim";
import { type Body, createWater, type Floater, type ThreeWater } from "neaptide/three";
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene } from "three/webgpu";

/** The server. It returns what a player needs. */
async function serve(): Promise<WorldSettings> {
  const world = await createWorld({ seed: 7 });
  const sea = world.add({ kind: "ocean", waves: { beaufort: 4, wind_from_deg: 250 } });
  sea.set({ weather: [{ start: 60, duration: 30, waves: { significant_height: 3, peak_period: 9 } }] });
  try {
    // @ts-expect-error Settings are typed.
    world.add({ level: "high" });
  } catch (error) {
    if (error instanceof SettingsError) console.log(error.field, error.message);
  }

  const surface = world.surfaceAt(0);
  surface.advance(12.5);
  const height: number | undefined = surface.height(100, -40, { shortestWavelength: 5 });
  const heights: Float64Array = surface.heights([0, 0, 10, 0]);
  const sample: Sample | undefined = surface.sample(100, -40, { depth: 1 });
  const hit = surface.raycast({ x: 0, y: 20, z: 0 }, { x: 1, y: -1, z: 0 }, { maxDistance: 100 });
  console.log(height, heights, sample?.normal.y, sample?.velocity.x, hit?.distance, hit?.point.y);

  const { settings } = world;
  world.dispose();
  return settings;
}

const water: ThreeWater = await createWater({
  ...(await serve()),
  sky: { sun_elevation_deg: 20, cloud_cover: 0.3 },
  render: { quality: "medium" },
  frame_budget_ms: 16,
});
const pond: Body = water.add({ kind: "lake", preset: "pond", level: 12, outline: [[200, 0], [280, 0], [240, 50]] });
pond.set({ reflection: "planar", optics: { visibility: 4 } });
water.add({ kind: "river", course: [{ position: [240, 12, 0], width: 6 }, { position: [240, 0, -200], width: 9 }] });
water.configure({ caustics: false });
water.sky?.set({ sun_elevation_deg: 4 });

const hull = new Mesh(new BoxGeometry(4, 1, 1.5), new MeshStandardMaterial());
const scene = new Scene().add(hull);
const camera = new PerspectiveCamera(55, 16 / 9, 0.5, 20000);
const boat: Floater = water.float(hull, { mass: 900 });
boat.throttle = 1;
boat.rudder = 0.2;

document.body.append(water.renderer.domElement);
await water.renderer.setAnimationLoop(() => {
  water.time += 1 / 60;
  water.update();
  camera.position.y = (water.surface.height(0, 0) ?? 0) + 5;
  if (boat.draft === 0) water.splash(hull.position, 0.5, 3);
  water.render(scene, camera);
});

console.log((await water.lost).message);
boat.remove();
pond.remove();
await water.dispose();
