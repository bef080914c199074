import type { Node } from "three/webgpu";

/** The point of the surface that a hook shades. Lengths are in metres. */
export interface WaterFragment {
  /** From the camera, along the world's axes. Add `cameraPosition` for its place in the scene. */
  readonly position: Node<"vec3">;
  /** The surface's, along the world's axes. */
  readonly normal: Node<"vec3">;
  /** The direction to the camera. */
  readonly toEye: Node<"vec3">;
  /** Coordinates that move with the water. They repeat every 1024 m. */
  readonly flow: Node<"vec2">;
  /** The width of a pixel here. */
  readonly pixelWidth: Node<"float">;
  /** Down to what is seen through the water, or 10,000 where it is bottomless. */
  readonly depth: Node<"float">;
  /** Above the mean level. */
  readonly height: Node<"float">;
  /** How much foam there is, before it is given a pattern. */
  readonly foamDensity: Node<"float">;
  /** The water's time, in seconds. */
  readonly time: Node<"float">;
  /** The direction to the sun. */
  readonly sunDirection: Node<"vec3">;
  /** The sun's irradiance, after shadows. */
  readonly sunlight: Node<"vec3">;
  /** The radiance of a white matte surface under the sky. */
  readonly skylight: Node<"vec3">;
  /** The colour of deep water. */
  readonly deepColor: Node<"vec3">;
}

/** The parts that the water's colour is mixed from. */
export interface WaterMaterial {
  /** The radiance that the surface reflects. */
  readonly reflected: Node<"vec3">;
  /** The radiance that comes through it. */
  readonly refracted: Node<"vec3">;
  /** The share of `reflected` in the mix. */
  readonly fresnel: Node<"float">;
  /** The glints of the sun and the lights. */
  readonly glitter: Node<"vec3">;
  /** The share that foam covers. */
  readonly foam: Node<"float">;
  /** The radiance of that foam. */
  readonly foamRadiance: Node<"vec3">;
  /** The surface's own light. */
  readonly emission: Node<"vec3">;
  /** The colour that the water would mix from these. */
  readonly color: Node<"vec3">;
}

/** Your own shading for a body of water, in TSL. Each function runs once, as the body of an `Fn`. */
export interface WaterHook {
  /** Returns the parts that it changes. */
  material?: ((at: WaterFragment, material: WaterMaterial) => Partial<Omit<WaterMaterial, "color">>) | undefined;
  /** Returns the radiance before fog. It is given the material as `material` left it. */
  color?: ((at: WaterFragment, material: WaterMaterial) => Node<"vec3"> | Node<"color">) | undefined;
}
