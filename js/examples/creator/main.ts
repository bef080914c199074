// A world to shape. Raise and lower the ground, click for a lake or a spring, and drag a river: the water finds its own
// shores, courses and falls, and follows every edit. `tools.ts` has the calls that do it.

import { createWater, OceanFloor } from "neaptide/three";
import { Scene } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { createLandscape, REACH, SEA_DEPTH } from "./landscape.js";
import { Level } from "./level.js";
import { followPointer } from "./pointer.js";
import { say } from "./status.js";
import { SAND } from "./terrain.js";
import { setUpToolbar } from "./toolbar.js";

const water = await createWater({ sky: { sun_elevation_deg: 33, sun_bearing_deg: 235, cloud_cover: 0.3 } });
const camera = setUpPage(water.renderer, [20, 70, 150], [0, 8, 10]);
const level = new Level(water, createLandscape());
const scene = new Scene().add(level, new OceanFloor({ depth: SEA_DEPTH, color: SAND }));

water.add({ kind: "ocean", waves: { beaufort: 3, wind_from_deg: 200, depth: SEA_DEPTH } });
water.world.onLakeChange = (lake) => {
  say(lake.notice ?? `A lake is now at ${lake.basin?.level.toFixed(1) ?? "0"} m.`);
};

if (water.sky) {
  const { sun } = water.sky;
  water.renderer.shadowMap.enabled = sun.castShadow = true;
  Object.assign(sun.shadow.camera, { left: -1.2 * REACH, right: 1.2 * REACH, bottom: -REACH, top: REACH });
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.3;
}

followPointer(water, camera, setUpToolbar(level));
// For the browser's console, and for tests.
Object.assign(globalThis, { creator: { water, camera, level } });

await water.renderer.setAnimationLoop(() => {
  level.barrels.update();
  water.render(scene, camera);
});
