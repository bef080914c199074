// When each transparent object is drawn, and whether the water fogs it.

import { type Material, type NodeMaterial, type Object3D, type Scene, Vector3 } from "three/webgpu";
import { BEYOND_ALL, worldBounds } from "./bounds.js";
import { type Immersion, type RenderObject, showsBackdrop, type Side } from "./immersion.js";

/** The height of the water over a point of the scene, without waves shorter than given; `undefined` on land. */
export type HeightAt = (point: Vector3, shortestWavelength: number) => number | undefined;

/** Drawn as it is, before or after the water, or else after it on each side of the surface, with its own fog. */
type Treatment = "before" | "after" | "immersed";

/** A wave of this many radii is nearly level across an object. */
const LEVEL_WAVELENGTH = 4;
/** Metres. A camera that is nearer the surface than this may have part of its picture under water. */
const LENS_RADIUS = 0.5;

const eye = new Vector3();

/** The same test by which three.js fills its transparent list. */
function isTransparent(material: Material): boolean {
  return material.transparent || showsBackdrop(material);
}

/** Whether three.js lets a step be added to the end of the shader that it will draw this with. */
function canImmerse(material: Material, scene: Scene): boolean {
  const { fragmentNode, outputNode } = material as Partial<NodeMaterial>;
  if (scene.overrideMaterial && material.allowOverride) return false;
  return !fragmentNode && !(outputNode && "isOutputStructNode" in outputNode);
}

function isBundled(object: (Object3D & { isBundleGroup?: boolean }) | null): boolean {
  return object !== null && (object.isBundleGroup === true || isBundled(object.parent));
}

/** Supplies the functions for `renderer.setRenderObjectFunction` in each of a frame's renders. */
export class TransparencyOrder {
  readonly #heightAt: HeightAt;
  readonly #immersion: Immersion;
  readonly #treatments = new Map<Object3D, Map<Material, Treatment>>();
  readonly #found = new Set<Treatment>();

  constructor(heightAt: HeightAt, immersion: Immersion) {
    this.#heightAt = heightAt;
    this.#immersion = immersion;
  }

  /** Whether `beforeWater` has left out anything that the water must fog. */
  get hasImmersed(): boolean {
    return this.#found.has("immersed");
  }

  /** Whether it has left out anything at all. */
  get hasNearSide(): boolean {
    return this.hasImmersed || this.#found.has("after");
  }

  /** Draws opaque objects, and sorts out the others. It begins a frame. */
  beforeWater(draw: RenderObject): RenderObject {
    this.#treatments.clear();
    this.#found.clear();
    return (...item) => {
      const [object, , , , material] = item;
      // A bundle is recorded once, so nothing can be left out of it for one render.
      if (!isTransparent(material) || isBundled(object)) {
        draw(...item);
        return;
      }
      const treatment = this.#choose(item);
      const byMaterial = this.#treatments.get(object) ?? new Map<Material, Treatment>();
      this.#treatments.set(object, byMaterial.set(material, treatment));
      this.#found.add(treatment);
      if (treatment === "before") draw(...item);
    };
  }

  /** Draws the rest: in one render what lies beyond the surface, and in the next what does not. */
  afterWater(draw: RenderObject, side: Side): RenderObject {
    return (...item) => {
      const [object, , , , material] = item;
      const treatment = this.#treatments.get(object)?.get(material) ?? "after";
      // Without a depth test, the near side is all of it.
      if (treatment === "immersed" && (side === "near" || material.depthTest)) this.#immersion.draw(draw, item, side);
      else if (treatment === "after" && side === "near") draw(...item);
    };
  }

  #choose([object, scene, camera, geometry, material]: Parameters<RenderObject>): Treatment {
    const { center, radius } = worldBounds(object, geometry);
    const level = this.#heightAt(center, LEVEL_WAVELENGTH * radius);
    eye.setFromMatrixPosition(camera.matrixWorld);
    const eyeHeight = eye.y - (this.#heightAt(eye, 0) ?? -Infinity);
    if (!canImmerse(material, scene)) {
      return level === undefined || center.y >= level === eyeHeight >= 0 ? "after" : "before";
    }
    const isInAir = level === undefined ? radius < BEYOND_ALL : center.y - radius > level;
    return isInAir && eyeHeight > LENS_RADIUS ? "after" : "immersed";
  }
}
