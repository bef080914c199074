// When each transparent object is drawn, and whether the water fogs it.

import { type Material, type NodeMaterial, type Object3D, type Scene, Sphere, Vector3 } from "three/webgpu";
import { worldBounds } from "./bounds.js";
import { type Immersion, type RenderObject, showsBackdrop, type Side } from "./immersion.js";
import type { Waves } from "./waves.js";

/** Drawn as it is, before or after the water, or else after it on each side of the surface, with its own fog. */
type Treatment = "before" | "after" | "immersed";

/** Metres. A camera that is nearer the surface than this may have part of its picture under water. */
const LENS_RADIUS = 0.5;

const lens = new Sphere(new Vector3(), LENS_RADIUS);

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
  readonly #waves: Waves;
  readonly #immersion: Immersion;
  readonly #treatments = new Map<Object3D, Map<Material, Treatment>>();
  readonly #found = new Set<Treatment>();

  constructor(waves: Waves, immersion: Immersion) {
    this.#waves = waves;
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
    const [waves, bounds] = [this.#waves, worldBounds(object, geometry)];
    const eye = lens.center.setFromMatrixPosition(camera.matrixWorld);
    if (!canImmerse(material, scene)) return waves.isUnder(bounds.center) === waves.isUnder(eye) ? "after" : "before";
    return waves.maySubmerge(bounds) || waves.maySubmerge(lens) ? "immersed" : "after";
  }
}
