import { type Camera, Light, type LightShadow, type Object3D } from "three/webgpu";

/** The few objects of a scene that the water has to know about. */
export interface Census {
  /** Those that light the camera's picture. */
  readonly lights: Light[];
  /** Those that are on none of the camera's layers. */
  readonly otherLights: Light[];
  readonly shadows: LightShadow[];
  readonly bundles: Object3D[];
}

export function takeCensus(scene: Object3D, camera: Camera): Census {
  const census: Census = { lights: [], otherLights: [], shadows: [], bundles: [] };
  scene.traverseVisible((object: Object3D & { isBundleGroup?: boolean; shadow?: LightShadow }) => {
    if (object instanceof Light) (object.layers.test(camera.layers) ? census.lights : census.otherLights).push(object);
    // The cascades of a CSMShadowNode have shadows without being lights.
    if (object.castShadow && object.shadow) census.shadows.push(object.shadow);
    if (object.isBundleGroup) census.bundles.push(object);
  });
  return census;
}
