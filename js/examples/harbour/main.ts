// A harbour at night. The scene's point and spot lights glint on the water by themselves, and the quay's own material
// asks the water where it is wet and where the moonlight is focused.

import { createWater, OceanFloor } from "neaptide/three";
import { mix, vec3 } from "three/tsl";
import {
  BoxGeometry,
  CylinderGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  MeshStandardNodeMaterial,
  PointLight,
  Scene,
  SphereGeometry,
  SpotLight,
} from "three/webgpu";
import { setUpPage } from "../shared/page.js";

const QUAY_TOP = 1.5;
const LAMP_HEIGHT = 3.5;

const water = await createWater({ sky: { sun_elevation_deg: -25 } });
water.add({ kind: "ocean", preset: "calm", reflection: "planar" });
const camera = setUpPage(water.renderer, [5, 2.6, 14], [-2, 1.2, 0]);

// Wet stone is darker and smoother.
const wetness = water.nodes.wetness();
const stone = new MeshStandardNodeMaterial();
stone.colorNode = vec3(0.34, 0.31, 0.27).mul(mix(1, 0.45, wetness).mul(water.nodes.caustics()));
stone.roughnessNode = mix(0.9, 0.25, wetness);

function block(size: [number, number, number], x: number, top: number, z: number): Mesh {
  const mesh = new Mesh(new BoxGeometry(...size), stone);
  mesh.position.set(x, top - size[1] / 2, z);
  return mesh;
}

const scene = new Scene();
scene.add(new OceanFloor({ depth: 4 }), block([8, 6, 50], -9, QUAY_TOP, -5), block([44, 6, 5], 9, QUAY_TOP, -32.5));
for (let step = 1; step <= 9; step++) scene.add(block([2, 6, 0.6], -4, QUAY_TOP - 0.3 * step, 1 + 0.6 * step));

const post = new Mesh(
  new CylinderGeometry(0.05, 0.08, LAMP_HEIGHT).translate(0, -LAMP_HEIGHT / 2, 0),
  new MeshStandardMaterial({ color: 0x1c1c20 }),
);
const globe = new Mesh(new SphereGeometry(0.16), new MeshBasicMaterial({ color: 0xffe2b0 }));

function addLamp(x: number, z: number, color: number): void {
  const lamp = new PointLight(color, 40);
  lamp.position.set(x, QUAY_TOP + LAMP_HEIGHT, z);
  scene.add(lamp.add(post.clone(), globe.clone()));
}
for (const z of [0, -12, -24]) addLamp(-5.4, z, 0xffb060);
for (const x of [2, 12]) addLamp(x, -30.4, 0xffb060);
addLamp(22, -30.4, 0x30ff70);

const floodlight = new SpotLight(0xcfe0ff, 160, 40, 0.55, 0.5);
floodlight.position.set(-5.4, QUAY_TOP + LAMP_HEIGHT, -0.3);
floodlight.target.position.set(-2, 0, 5);
scene.add(floodlight, floodlight.target);

await water.renderer.setAnimationLoop(() => {
  water.render(scene, camera);
});
