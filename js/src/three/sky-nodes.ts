// The sky's cube map as a backdrop and as an environment, in three.js's shading language.

import { cubeTexture, float, Fn, normalWorldGeometry, smoothstep, vec3, vec4 } from "three/tsl";
import { type CubeTexture, HalfFloatType, LinearMipmapLinearFilter, Node, type NodeBuilder, type WebGPURenderer } from "three/webgpu";
import { externalTexture } from "./backend.js";
import { nightNode, type NightNodes } from "./night.js";

/** In radians. */
const SUN_RADIUS = 0.00465;
/** The glare round the disc, as a share of the sun's light and an angle in radians. */
const GLARE_SHARE = 0.004;
const GLARE_RADIUS = 0.015;
/** The disc's true radiance would overflow a half float, and flood any bloom. */
const BRIGHTEST = 20;
/** The angle, in radians, over which the last mip is blurred. Each mip before it has half. */
const LAST_MIP_BLUR = 0.6;

/** Lets three.js sample a cube that it does not own. */
export function wrapCube(renderer: WebGPURenderer, texture: GPUTexture): CubeTexture {
  const settings = {
    isCubeTexture: true,
    type: HalfFloatType,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: false,
  };
  return externalTexture(renderer, texture, settings) as unknown as CubeTexture;
}

/** three.js flips X whenever it reads a cube, and this cube is not stored flipped. */
function sample(cube: CubeTexture, direction: Node<"vec3">, mip: Node<"float">) {
  return cubeTexture(cube, direction.mul(vec3(-1, 1, 1)), mip);
}

/** The key light's direction, and the irradiance that goes into a sun's disc and into the glare round it. */
export interface KeyNodes {
  toSun: Node<"vec3">;
  inDisc: Node<"vec3">;
  inGlare: Node<"vec3">;
}

/** The radiance of the sun's disc and of the glare round it. `clear` is how much the clouds let through. */
function sunNode(direction: Node<"vec3">, key: KeyNodes, clear: Node<"float">): Node<"vec3"> {
  const { toSun, inDisc, inGlare } = key;
  const angle = direction.distance(toSun);
  const disc = smoothstep(0.8 * SUN_RADIUS, 1.2 * SUN_RADIUS, angle)
    .oneMinus()
    .div(Math.PI * SUN_RADIUS ** 2);
  const glare = float((GLARE_SHARE * GLARE_RADIUS ** 2) / Math.PI).div(
    angle
      .pow2()
      .add(GLARE_RADIUS ** 2)
      .pow2(),
  );
  return inDisc.mul(disc.mul(clear.pow4()).min(BRIGHTEST)).add(inGlare.mul(glare.mul(clear)));
}

/** For `scene.backgroundNode`: the sky, and the sun or the moon and stars where the clouds let them through. */
export function backdropNode(cube: CubeTexture, key: KeyNodes, night: NightNodes, scale: Node<"float">): Node {
  const direction = normalWorldGeometry.normalize();
  const sky = sample(cube, direction, float(0));
  const sun = sunNode(direction, key, sky.a);
  const moonAndStars = nightNode(direction, key.toSun, night).mul(sky.a.pow4());
  // In plain view, its nodes' cache key would change as they are built, and three.js would compile them twice.
  return Fn(() => vec4(sky.rgb.add(sun).add(moonAndStars).mul(scale), 1))();
}

/** For `scene.environmentNode`. The sky's mips are blurred already, so a new time of day needs no prefiltering. */
export class SkyLightNode extends Node<"vec3"> {
  readonly #cube: CubeTexture;
  readonly #lastMip: number;

  constructor(cube: CubeTexture, mips: number) {
    super("vec3");
    this.#cube = cube;
    this.#lastMip = mips - 1;
  }

  override setup(builder: NodeBuilder): Node {
    const asked = builder.context as { getUV(): Node<"vec3">; getTextureLevel(): Node<"float"> };
    // A GGX lobe is about as wide as twice the square of the roughness.
    const blur = asked.getTextureLevel().pow2().mul(2).max(1e-6);
    return sample(this.#cube, asked.getUV(), blur.div(LAST_MIP_BLUR).log2().add(this.#lastMip).max(0)).rgb;
  }
}
