// Turns the pointer's presses and drags into points in the world, for the chosen tool.

import type { ThreeWater, World } from "neaptide/three";
import { type Camera, Raycaster, Vector2, Vector3 } from "three/webgpu";
import { attempt } from "./status.js";

/** A tool with `press` takes drags from the camera. One with `click` leaves them to it. */
export interface Tool {
  hint: string;
  click?(point: Vector3): void;
  press?(point: Vector3): void;
  drag?(point: Vector3): void;
  release?(): void;
}

/** A press that moves further than this many pixels is not a click. */
const CLICK_PIXELS = 4;
/** In metres, along the pointer's ray. */
const [STEP, FURTHEST] = [0.25, 2000];

/** Where the pointer is on the ground. */
function pick(world: World, camera: Camera, { clientX, clientY }: PointerEvent): Vector3 | undefined {
  const [raycaster, point] = [new Raycaster(), new Vector3()];
  camera.updateMatrixWorld();
  raycaster.setFromCamera(new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  for (let distance = 0; distance < FURTHEST; distance += STEP) {
    const { x, y, z } = raycaster.ray.at(distance, point);
    const ground = world.groundHeight(x, z);
    if (ground !== undefined && y <= ground) return point.setY(ground);
  }
  return undefined;
}

export function followPointer(water: ThreeWater, camera: Camera, chosen: () => Tool | undefined): void {
  const canvas = water.renderer.domElement;
  let held: { tool: Tool; point: Vector3; press: PointerEvent } | undefined;

  const onPress = (press: PointerEvent) => {
    if (press.button !== 0 || !press.isPrimary) return;
    const [tool, point] = [chosen(), pick(water.world, camera, press)];
    if (!tool || !point) return;
    held = { tool, point, press };
    if (!tool.press) return;
    press.stopImmediatePropagation();
    canvas.setPointerCapture(press.pointerId);
    void attempt(() => tool.press?.(point));
  };
  const onMove = (event: PointerEvent) => {
    const point = held?.tool.drag && event.isPrimary && pick(water.world, camera, event);
    if (point) void attempt(() => held?.tool.drag?.(point));
  };
  const onRelease = (event: PointerEvent) => {
    if (!held || !event.isPrimary) return;
    const { tool, point, press } = held;
    held = undefined;
    const isClick = event.type === "pointerup" && Math.hypot(event.x - press.x, event.y - press.y) < CLICK_PIXELS;
    if (isClick) void attempt(() => tool.click?.(point));
    void attempt(() => tool.release?.());
  };

  // Capturing puts it ahead of the camera's controls.
  canvas.addEventListener("pointerdown", onPress, { capture: true });
  canvas.addEventListener("pointermove", onMove);
  canvas.addEventListener("pointerup", onRelease);
  canvas.addEventListener("pointercancel", onRelease);
}
