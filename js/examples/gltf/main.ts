// An ocean round a glTF model of your own. Loaders, materials and shadows are plain three.js: the water reflects and
// refracts whatever is in the scene.

import { createWater } from "neaptide/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Box3, Group, type Object3D, Scene, Vector3 } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { lighthouse } from "./lighthouse.js";

/** Any model is scaled to this many metres, with this share of its height under water. */
const SIZE = 28;
const DRAUGHT = 0.18;

const water = await createWater({ sky: { sun_elevation_deg: 35, sun_bearing_deg: 235, cloud_cover: 0.35 } });
water.add({ kind: "ocean", preset: "tropical" });
const camera = setUpPage(water.renderer, [14, 8, 44], [0, 5, 0]);
const stand = new Group();
const scene = new Scene().add(stand);

water.renderer.shadowMap.enabled = true;
if (water.sky) {
  const { sun } = water.sky;
  sun.castShadow = true;
  sun.shadow.normalBias = 0.1;
  sun.shadow.mapSize.setScalar(1024);
  Object.assign(sun.shadow.camera, { left: -SIZE, right: SIZE, bottom: -SIZE, top: SIZE });
}

function show(model: Object3D): void {
  const box = new Box3().setFromObject(model);
  if (box.isEmpty()) throw new Error("it has nothing to draw");
  const [size, centre] = [box.getSize(new Vector3()), box.getCenter(new Vector3())];
  const scale = SIZE / Math.max(size.x, size.y, size.z);
  stand.scale.setScalar(scale);
  stand.position.set(centre.x, box.min.y + DRAUGHT * size.y, centre.z).multiplyScalar(-scale);
  stand.clear().add(model);
  model.traverse((part) => (part.castShadow = part.receiveShadow = true));
}

async function open(file: File | undefined): Promise<void> {
  const status = document.querySelector("output");
  if (!file || !status) return;
  try {
    show((await new GLTFLoader().parseAsync(await file.arrayBuffer(), "")).scene);
    status.value = `Showing ${file.name}`;
  } catch (error) {
    status.value = `Cannot show ${file.name}: ${String(error)}`;
  }
}

document.querySelector("input")?.addEventListener("change", ({ target }) => {
  void open((target as HTMLInputElement).files?.[0]);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
});
addEventListener("drop", (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files[0]);
});

show(lighthouse());
await water.renderer.setAnimationLoop(() => {
  water.render(scene, camera);
});
