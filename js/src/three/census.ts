import { BackSide, type BufferGeometry, type Camera, Light, type LightShadow } from "three/webgpu";
import type { Material, Mesh, Object3D } from "three/webgpu";
import type { Overrides } from "./overrides.js";

/** The few objects of a scene that the water has to know about. */
export interface Census {
  /** Those that light the camera's picture. */
  readonly lights: Light[];
  /** Those that are on none of the camera's layers. */
  readonly otherLights: Light[];
  readonly shadows: LightShadow[];
  readonly bundles: Object3D[];
  /** Meshes that stand for the sky. */
  readonly skies: SkyLike[];
}

/** A `SkyMesh` has a switch for its sun in the later releases of three.js. */
export type SkyLike = Mesh<BufferGeometry, Material> & { showSunDisc?: { value: number } };

/** An opaque mesh that is seen from inside and leaves no depth, as a `SkyMesh` is. */
function isSky(object: Object3D & { material?: Partial<Material> }): object is SkyLike {
  const { material } = object;
  return material?.side === BackSide && material.depthWrite === false && !material.transparent && "isMesh" in object;
}

/** The water draws the sun's reflection itself, so what it reflects leaves the disc out. */
export function hideSunDiscs({ skies }: Census, overrides: Overrides): void {
  for (const { showSunDisc } of skies) if (showSunDisc) overrides.set(showSunDisc, "value", 0);
}

export function takeCensus(scene: Object3D, camera: Camera): Census {
  const census: Census = { lights: [], otherLights: [], shadows: [], bundles: [], skies: [] };
  scene.traverseVisible((object: Object3D & { isBundleGroup?: boolean; shadow?: LightShadow }) => {
    if (object instanceof Light) (object.layers.test(camera.layers) ? census.lights : census.otherLights).push(object);
    // The cascades of a CSMShadowNode have shadows without being lights.
    if (object.castShadow && object.shadow) census.shadows.push(object.shadow);
    if (object.isBundleGroup) census.bundles.push(object);
    if (isSky(object) && object.layers.test(camera.layers)) census.skies.push(object);
  });
  return census;
}
