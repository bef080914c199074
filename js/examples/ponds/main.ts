// Ponds placed by clicking. Bodies of water come and go while the scene runs, each at its own level, and no water is
// compiled until the first one.

import { type Body, createWater } from "neaptide/three";
import { Raycaster, Scene, Vector2 } from "three/webgpu";
import { setUpPage } from "../shared/page.js";
import { type Hollow, Meadow, naturalHeight } from "./meadow.js";

const RADIUS = 3.2;
/** A press that moves further than this many pixels turns the camera, and is not a click. */
const CLICK_PIXELS = 4;

const water = await createWater({ sky: { sun_elevation_deg: 40, sun_bearing_deg: 110, cloud_cover: 0.45 } });
const camera = setUpPage(water.renderer, [0, 4, 17], [0, 0.5, 0]);
const meadow = new Meadow();
const scene = new Scene().add(meadow);
const ponds = new Map<Body, Hollow>();

function addPond(x: number, z: number): void {
  const level = naturalHeight(x, z) - 0.3;
  // The outline runs a little inside the bank, so that the ground draws the shore.
  const outline = Array.from({ length: 24 }, (_, corner): [number, number] => {
    const angle = (corner / 24) * 2 * Math.PI;
    return [x + 1.1 * RADIUS * Math.cos(angle), z + 1.1 * RADIUS * Math.sin(angle)];
  });
  const pond = water.add({
    kind: "lake",
    preset: "alpine",
    level,
    outline,
    optics: { color: [0.004, 0.02, 0.025], visibility: 2.5 },
  });
  ponds.set(pond, { x, z, level, radius: RADIUS });
}

function click({ clientX, clientY }: PointerEvent): void {
  const raycaster = new Raycaster();
  raycaster.setFromCamera(new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const point = raycaster.intersectObject(meadow, false)[0]?.point;
  if (!point) return;

  const clicked = water.surface.sample(point.x, point.z)?.body;
  for (const [pond, { x, z }] of ponds) {
    // A new hollow would cut into the bank of any pond this near.
    if (pond.id === clicked || (clicked === undefined && Math.hypot(point.x - x, point.z - z) < 2.7 * RADIUS)) {
      pond.remove();
      ponds.delete(pond);
    }
  }
  if (clicked === undefined) addPond(point.x, point.z);
  meadow.dig([...ponds.values()]);
}

const pressed = new Vector2();
water.renderer.domElement.addEventListener("pointerdown", (event) => pressed.set(event.clientX, event.clientY));
water.renderer.domElement.addEventListener("pointerup", (event) => {
  if (pressed.distanceTo(new Vector2(event.clientX, event.clientY)) < CLICK_PIXELS) click(event);
});

await water.renderer.setAnimationLoop(() => {
  water.render(scene, camera);
});
