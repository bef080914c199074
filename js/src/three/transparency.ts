// Which transparent objects go before the water, so that it refracts them, and which go after it.

import {
  type BufferGeometry,
  type Camera,
  ClippingGroup,
  type Material,
  type Object3D,
  Plane,
  Sphere,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";

type RenderObject = NonNullable<ReturnType<WebGPURenderer["getRenderObjectFunction"]>>;

/** The height of the water over a point of the scene, without waves shorter than given; `undefined` on land. */
export type HeightAt = (point: Vector3, shortestWavelength: number) => number | undefined;

/** Where an object is as seen from the camera. One that crosses the surface is cut at a height. */
type Place = "near" | "far" | { height: number; cameraAbove: boolean };

/** A cut costs a shader build for each object, so those of a smaller radius, in metres, go by their centre. */
const SMALLEST_CUT = 0.2;
/** A wave of this many radii is nearly level across an object. */
const LEVEL_WAVELENGTH = 4;
/** Metres: longer than any wave, and further than any object. */
const BEYOND_ALL = 1e9;

const sphere = new Sphere();
const eye = new Vector3();

/** The same test by which three.js fills its transparent list. */
function isTransparent(
  material: Material & { transmission?: number; transmissionNode?: unknown; backdropNode?: unknown },
) {
  return (
    material.transparent ||
    (material.transmission ?? 0) > 0 ||
    Boolean(material.transmissionNode ?? material.backdropNode)
  );
}

function isBundled(object: (Object3D & { isBundleGroup?: boolean }) | null): boolean {
  return object !== null && (object.isBundleGroup === true || isBundled(object.parent));
}

function bounds(object: Object3D & { boundingSphere?: Sphere | null; isSprite?: boolean }, geometry: BufferGeometry) {
  const local = object.boundingSphere ?? geometry.boundingSphere;
  if (local) sphere.copy(local);
  else sphere.set(sphere.center.setScalar(0), BEYOND_ALL);
  sphere.applyMatrix4(object.matrixWorld);
  // Particles that a shader places are wherever it puts them.
  const isPlacedByShader = !object.frustumCulled || (!object.boundingSphere && (object.count ?? 1) > 1);
  if (isPlacedByShader) sphere.radius = BEYOND_ALL;
  else if (object.isSprite) sphere.radius = 0;
  return sphere;
}

/** Supplies the functions for `renderer.setRenderObjectFunction` in each of a frame's renders. */
export class TransparencyOrder {
  readonly #heightAt: HeightAt;
  readonly #places = new Map<Object3D, Place>();
  /** An object keeps its plane for good, and in every render: gaining or losing one rebuilds its shader. */
  readonly #cuts = new WeakMap<Object3D, { group: ClippingGroup; plane: Plane }>();

  constructor(heightAt: HeightAt) {
    this.#heightAt = heightAt;
  }

  /** Whether `beforeWater` has left anything out. */
  get hasNearSide(): boolean {
    for (const place of this.#places.values()) if (place !== "far") return true;
    return false;
  }

  /** Draws opaque objects, and what is transparent beyond the surface. It begins a frame. */
  beforeWater(draw: RenderObject): RenderObject {
    this.#places.clear();
    return (...item) => {
      const [object, , camera, geometry, material] = item;
      // A bundle is recorded once, so nothing can be left out of it for one render.
      if (!isTransparent(material) || isBundled(object)) {
        draw(...item);
        return;
      }
      const place = this.#places.get(object) ?? this.#locate(object, geometry, camera);
      this.#places.set(object, place);
      if (place !== "near") this.#drawPart(draw, item, place, "far");
    };
  }

  /** Draws the rest. */
  afterWater(draw: RenderObject): RenderObject {
    return (...item) => {
      const place = this.#places.get(item[0]) ?? "near";
      if (place !== "far") this.#drawPart(draw, item, place, "near");
    };
  }

  /** Draws everything whole. */
  inMirror(draw: RenderObject): RenderObject {
    return (...item) => {
      if (isTransparent(item[4])) this.#drawPart(draw, item, "near", "near");
      else draw(...item);
    };
  }

  #locate(object: Object3D, geometry: BufferGeometry, camera: Camera): Place {
    const { center, radius } = bounds(object, geometry);
    const height = this.#heightAt(center, LEVEL_WAVELENGTH * radius);
    if (height === undefined) return "near";
    eye.setFromMatrixPosition(camera.matrixWorld);
    const cameraAbove = eye.y >= (this.#heightAt(eye, 0) ?? -Infinity);
    if (radius >= SMALLEST_CUT && Math.abs(center.y - height) < radius) return { height, cameraAbove };
    return center.y >= height === cameraAbove ? "near" : "far";
  }

  #drawPart(draw: RenderObject, item: Parameters<RenderObject>, place: Place, part: "near" | "far"): void {
    let cut = this.#cuts.get(item[0]);
    if (typeof place === "object") {
      if (!cut) {
        cut = { group: new ClippingGroup(), plane: new Plane() };
        cut.group.clippingPlanes = [cut.plane];
        this.#cuts.set(item[0], cut);
      }
      const up = place.cameraAbove === (part === "near") ? 1 : -1;
      cut.plane.setComponents(0, up, 0, -up * place.height);
    } else {
      cut?.plane.setComponents(0, 1, 0, BEYOND_ALL);
    }
    if (cut) item[7] = item[7].getGroupContext(cut.group);
    draw(...item);
  }
}
