// Bloom in a RenderPipeline of your own. `water.pass` stands in for `pass`, so later nodes see the water's colour and
// depth: the lanterns and their reflections glow alike.

/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection. */

import { createWater } from "neaptide/three";
import { bloom } from "three/addons/tsl/display/BloomNode.js";
import { fxaa } from "three/addons/tsl/display/FXAANode.js";
import { renderOutput } from "three/tsl";
import { CylinderGeometry, Mesh, MeshStandardMaterial, RenderPipeline, Scene, SphereGeometry } from "three/webgpu";
import { setUpPage } from "../shared/page.js";

const water = await createWater({ sky: { sun_elevation_deg: 1, sun_bearing_deg: 20, cloud_cover: 0.35 } });
water.add({ kind: "ocean", preset: "calm", reflection: "planar" });
const camera = setUpPage(water.renderer, [0, 2, 14], [0, 1.8, 0]);
water.renderer.toneMappingExposure = 0.6;

const scene = new Scene();
const post = new Mesh(
  new CylinderGeometry(0.07, 0.09, 5).translate(0, -2.5, 0),
  new MeshStandardMaterial({ color: 0x2a2018 }),
);
const lantern = new Mesh(
  new SphereGeometry(0.25),
  new MeshStandardMaterial({ emissive: 0xff8a30, emissiveIntensity: 36 }),
);
lantern.add(post);
for (let index = 0; index < 7; index++)
  scene.add(
    lantern
      .clone()
      .translateX(0.6 * index - 5)
      .translateY(2.2)
      .translateZ(3 - 6 * index),
  );

const color = water.pass(scene, camera).getTextureNode();
const pipeline = new RenderPipeline(water.renderer);
// FXAA judges edges as they will be seen, so it comes after tone mapping.
pipeline.outputColorTransform = false;
pipeline.outputNode = fxaa(renderOutput(color.add(bloom(color, 0.2, 0.3, 4))));

await water.renderer.setAnimationLoop(() => {
  pipeline.render();
});
