import { bindings } from "./module.js";

/** 16 numbers, column by column. */
export type Matrix = ArrayLike<number>;

/** x, y, z, or linear red, green, blue. */
export type Triple = readonly [number, number, number];

/** A right-handed camera that looks along its own -Z, with +Y up. */
export interface Camera {
  /** Its position and rotation in the host's coordinates, with no scale. */
  worldFromView: Matrix;
  /** Perspective or orthographic, centred or not, with depth from 0 to 1. */
  clipFromView: Matrix;
  /** Of its picture, in pixels. At 0 nothing is drawn. */
  width: number;
  /** Of its picture, in pixels. At 0 nothing is drawn. */
  height: number;
  /** Where the host's origin lies in the water's world, for hosts that shift their origin. */
  origin?: Triple | undefined;
  /** The shift that `clipFromView` already includes for temporal anti-aliasing, in normalised device coordinates. */
  jitter?: readonly [x: number, y: number] | undefined;
}

/**
 * The binding's form of a camera, which the call that takes it frees.
 * @internal
 */
export function rawCamera(camera: Camera): bindings.Camera {
  const { worldFromView, clipFromView, origin = [0, 0, 0], jitter = [0, 0] } = camera;
  const size = [pixels("width", camera.width), pixels("height", camera.height)] as const;
  return new bindings.Camera(floats(worldFromView), floats(clipFromView), ...size, floats(origin), floats(jitter));
}

/**
 * A request to draw the scene, sky included and water left out, from under the surface. Its near plane is the
 * water's plane. It is flipped left to right as well as upside down, so triangles keep their winding.
 */
export interface Mirror extends Camera {
  /** The y of the mirror's plane in the host's coordinates. */
  level: number;
  /** The mirrored camera's position and rotation in the host's coordinates, column by column. */
  worldFromView: Float64Array;
  /** Its projection, column by column. Use it as it is: it clips what lies under the water's plane. */
  clipFromView: Float64Array;
  /** The only pixels that the water reads, as `setScissorRect` takes them. Drawing the rest too changes nothing. */
  scissor: readonly [x: number, y: number, width: number, height: number];
}

/** A mirror comes from wasm as its level, width and height, its two matrices, and its scissor. */
const MIRROR_STRIDE = 39;

export function readMirrors(numbers: Float64Array, origin: Triple): Mirror[] {
  return Array.from({ length: numbers.length / MIRROR_STRIDE }, (_, index) => {
    const own = numbers.subarray(index * MIRROR_STRIDE, (index + 1) * MIRROR_STRIDE);
    const [level = 0, width = 0, height = 0] = own;
    const [x = 0, y = 0, across = 0, down = 0] = own.subarray(35);
    const matrices = { worldFromView: own.subarray(3, 19), clipFromView: own.subarray(19, 35) };
    return { level, width, height, origin, ...matrices, scissor: [x, y, across, down] as const };
  });
}

/** Wasm would wrap or truncate any other number without a word. */
export function pixels(name: string, count: number): number {
  if (Number.isInteger(count) && count >= 0 && count < 2 ** 31) return count;
  throw new RangeError(`\`${name}\` must be a whole number of pixels, not ${String(count)}`);
}

/** What is missing becomes empty, and the binding then names it. */
export function floats(values: ArrayLike<number> | undefined): Float64Array {
  return new Float64Array(values ?? []);
}
