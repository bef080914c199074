// The water's clip space has depths from 0 to 1. On WebGL2, three.js's has them from -1, unless they are reversed.

import { type Camera, Matrix4, WebGLCoordinateSystem } from "three/webgpu";

const FROM_SIGNED = new Matrix4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1);
const TO_SIGNED = FROM_SIGNED.clone().invert();

const isSigned = (camera: Camera) => camera.coordinateSystem === WebGLCoordinateSystem && !camera.reversedDepth;

/** A camera's projection, as the water takes it. */
export function clipFromView(camera: Camera): Matrix4 {
  const projection = camera.projectionMatrix.clone();
  return isSigned(camera) ? projection.premultiply(FROM_SIGNED) : projection;
}

/** Gives a camera one of the water's projections. */
export function setProjection(camera: Camera, elements: ArrayLike<number>): void {
  camera.projectionMatrix.fromArray(elements);
  if (isSigned(camera)) camera.projectionMatrix.premultiply(TO_SIGNED);
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}
