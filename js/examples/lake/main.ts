// A lake with a switch between a planar mirror and screen-space reflection. They look alike when still: tilt the
// camera down, and the screen-space reflection loses whatever leaves the picture.

import { createWater } from "neaptide/three";
import { FogExp2, Scene } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { valley } from "./valley.js";

const water = await createWater({ sky: { sun_elevation_deg: 30, sun_bearing_deg: 115, cloud_cover: 0.3 } });
const camera = setUpPage(water.renderer, [0, 2.5, 42], [0, 2, 0]);
const scene = new Scene().add(valley());
scene.fog = new FogExp2(0xa9c2dd, 0.0012);

// The outline only has to contain the lake: the ground hides the rest.
const lake = water.add({
  kind: "lake",
  preset: "alpine",
  reflection: "planar",
  outline: [
    [-90, -90],
    [90, -90],
    [90, 90],
    [-90, 90],
  ],
});

document.querySelector("form")?.addEventListener("change", ({ target }) => {
  lake.set({ reflection: (target as HTMLInputElement).value === "ssr" ? "ssr" : "planar" });
});

await water.renderer.setAnimationLoop(() => {
  water.render(scene, camera);
});
