import { Matrix4, type Object3D } from "three/webgpu";
import type { HullMask, PlacedMask } from "../index.js";
import { hullFromWorld } from "./pose.js";

/** A mask that follows an object. */
export class ObjectMask {
  readonly #object: Object3D;
  readonly #mask: HullMask;
  readonly #objectFromHull: Matrix4;
  readonly #worldFromHull = new Matrix4();
  readonly #hidesWithObject: boolean;

  /** `mask` is in the object's hull frame. */
  constructor(object: Object3D, mask: HullMask, { hidesWithObject }: { hidesWithObject: boolean }) {
    this.#object = object;
    this.#objectFromHull = hullFromWorld(object).multiply(object.matrixWorld).invert();
    this.#hidesWithObject = hidesWithObject;
    this.#mask = mask;
  }

  /** Nothing if the object is not shown in `scene`, where it would leave a bare hole in the water. */
  placeIn(scene: Object3D): PlacedMask[] {
    if (this.#hidesWithObject && !this.#object.visible) return [];
    for (let above = this.#object.parent; above !== scene; above = above.parent) if (!above?.visible) return [];
    const { elements } = this.#worldFromHull.multiplyMatrices(this.#object.matrixWorld, this.#objectFromHull);
    return [{ mask: this.#mask, worldFromHull: elements }];
  }

  dispose(): void {
    this.#mask.dispose();
  }
}
