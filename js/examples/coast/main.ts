// A coast with a river. The bed is taken from the island's mesh: the swell breaks on it, and the lake finds its own
// shore in it.

import { createWater, OceanFloor } from "neaptide/three";
import { Scene } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { COURSE, createIsland, LAKE, SAND } from "./island.js";

const water = await createWater({ sky: { sun_elevation_deg: 35, sun_bearing_deg: 240, cloud_cover: 0.3 } });
const camera = setUpPage(water.renderer, [0, 30, 70], [0, 0, -20]);
const [island, floor] = [createIsland(), new OceanFloor({ depth: 6, color: SAND })];
const scene = new Scene().add(island, floor);

water.setBed(island, { floor });
water.add({
  kind: "ocean",
  preset: "tropical",
  waves: { swell: [{ significant_height: 0.9, peak_period: 9, from_deg: 200 }] },
});
// The river comes before its lake, which would otherwise leak down the channel.
water.add({ kind: "river", course: COURSE });
water.add({ kind: "lake", preset: "alpine", level: LAKE.level, fill: [LAKE.x, LAKE.z] });

await water.renderer.setAnimationLoop(() => {
  water.render(scene, camera);
});
