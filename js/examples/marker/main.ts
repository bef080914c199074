// A marker riding the waves. `water.surface` answers on the CPU, at once, for the time of the frame being drawn, so
// the buoy sits on the water at any frame rate.

import { createWater } from "neaptide/three";
import {
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  Scene,
  Vector3,
} from "three/webgpu";
import { setUpPage } from "../shared/page.js";

const water = await createWater({ seed: 7, sky: { sun_elevation_deg: 28, sun_bearing_deg: 290, cloud_cover: 0.4 } });
water.add({ kind: "ocean", preset: "open-ocean", waves: { beaufort: 5, wind_from_deg: 330 } });
const camera = setUpPage(water.renderer, [0, 4.5, 13], [0, 1.5, 0]);

const paint = new MeshStandardMaterial({ color: 0xe8380d, roughness: 0.5 });
const buoy = new Group().add(
  new Mesh(new CylinderGeometry(0.9, 0.7, 1, 24), paint),
  new Mesh(new CylinderGeometry(0.06, 0.06, 2, 8).translate(0, 1.3, 0), paint),
  new Mesh(new ConeGeometry(0.45, 0.8, 16).translate(0, 2.4, 0), paint),
);
const scene = new Scene().add(buoy);
const normal = new Vector3();

await water.renderer.setAnimationLoop(() => {
  const sample = water.surface.sample(buoy.position.x, buoy.position.z);
  if (sample) {
    buoy.position.y = sample.height;
    buoy.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, normal.copy(sample.normal));
  }
  water.render(scene, camera);
});
