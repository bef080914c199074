// A boat to drive. `water.float` fits a hull to an object, moves it, draws its wake and keeps it dry, with no physics
// engine. Nothing collides: for that, see the Rapier example.

import { createWater, type Floater } from "neaptide/three";
import { BoxGeometry, Mesh, MeshStandardMaterial, Scene, Vector3 } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { makeDinghy } from "./dinghy.js";

const MAX_CRATES = 12;

const water = await createWater({ seed: 7, sky: { sun_elevation_deg: 35, sun_bearing_deg: 230 } });
water.add({ kind: "ocean", preset: "open-ocean", waves: { beaufort: 3 } });
const camera = setUpPage(water.renderer, [-6, 4.5, 7], [0, 0.5, 0]);

const dinghy = makeDinghy();
dinghy.position.y = -0.25;
const scene = new Scene().add(dinghy);
const boat = water.float(dinghy, { mass: 900 });
boat.topSpeed = 4;

const crates: Floater[] = [];
const [box, wood] = [new BoxGeometry(0.8, 0.8, 0.8), new MeshStandardMaterial({ color: 0xb98a4e, roughness: 0.9 })];

function dropCrate(ahead: number, abeam: number, height: number): void {
  const crate = new Mesh(box, wood);
  dinghy.localToWorld(crate.position.set(ahead, height, abeam));
  crate.rotation.set(0.3, ahead, 0.2);
  scene.add(crate);
  crates.push(water.float(crate, { density: 400, mask: false }));
  for (const oldest of crates.splice(0, crates.length - MAX_CRATES)) {
    oldest.remove();
    scene.remove(oldest.object);
  }
}
dropCrate(4, 3, 3);
dropCrate(0, -4, 6);

const held = new Set<string>();
addEventListener("keydown", ({ code, repeat }) => {
  held.add(code);
  if (code === "Space" && !repeat) dropCrate(6, Math.random() < 0.5 ? -3 : 3, 4);
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => {
  held.clear();
});
const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));

// The controls orbit the origin, so the boat is followed by a copy of their camera.
const follower = camera.clone();
const place = new Vector3();

await water.renderer.setAnimationLoop(() => {
  boat.throttle = axis("ArrowDown", "ArrowUp");
  boat.rudder = axis("ArrowLeft", "ArrowRight");
  water.update();
  follower.position.copy(camera.position).add(place.copy(dinghy.position).setY(0));
  follower.quaternion.copy(camera.quaternion);
  follower.aspect = camera.aspect;
  follower.updateProjectionMatrix();
  water.render(scene, follower);
});
