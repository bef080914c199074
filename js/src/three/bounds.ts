import { type BufferGeometry, type Object3D, Sphere } from "three/webgpu";

/** Metres: further than any object. */
const BEYOND_ALL = 1e9;

const sphere = new Sphere();

/** A sphere round an object in the scene. The next call overwrites it. */
export function worldBounds(object: Object3D & { boundingSphere?: Sphere | null; isSprite?: boolean }, geometry: BufferGeometry): Sphere {
  const local = object.boundingSphere ?? geometry.boundingSphere;
  if (local) sphere.copy(local);
  else sphere.set(sphere.center.setScalar(0), object.isSprite ? Math.SQRT1_2 : BEYOND_ALL);
  sphere.applyMatrix4(object.matrixWorld);
  // Particles that a shader places are wherever it puts them.
  const isPlacedByShader = !object.frustumCulled || (!object.boundingSphere && (object.count ?? 1) > 1);
  if (isPlacedByShader) sphere.radius = BEYOND_ALL;
  return sphere;
}
