// A sky of three colours, as a backdrop and as an environment.

import { float, mix, normalWorldGeometry, smoothstep, vec4 } from "three/tsl";
import { Node, type NodeBuilder } from "three/webgpu";
import { type KeyNodes, sunNode } from "../sky-nodes.js";

export interface GradientNodes extends KeyNodes {
  zenith: Node<"vec3">;
  horizon: Node<"vec3">;
  /** Added along the horizon toward the sun. */
  glow: Node<"vec3">;
  ground: Node<"vec3">;
  /** How fast the horizon's red, green and blue fade with the sine of the elevation. */
  falloff: Node<"vec3">;
}

/** `blur` is 0 for a sharp view, and 1 for the light on a matte surface that faces this way. */
function gradient(sky: GradientNodes, direction: Node<"vec3">, blur: Node<"float">): Node<"vec3"> {
  const height = mix(direction.y.max(0), direction.y.mul(0.2).add(0.3), blur);
  const low = sky.falloff.mul(height).negate().exp();
  const towardSun = direction.dot(sky.toSun).sub(1).mul(mix(4, 1, blur)).sub(height.mul(3)).exp();
  const above = mix(sky.zenith, sky.horizon, low).add(sky.glow.mul(towardSun));
  return mix(above, sky.ground, smoothstep(blur.negate().add(0.03), blur.mul(0.6).add(0.4), direction.y.negate()));
}

/** For `scene.backgroundNode`. */
export function gradientBackdrop(sky: GradientNodes): Node {
  const direction = normalWorldGeometry.normalize();
  const sun = sunNode(direction, sky, smoothstep(-0.002, 0, direction.y));
  return vec4(gradient(sky, direction, float(0)).add(sun), 1);
}

/** For `scene.environmentNode`. */
export class GradientLightNode extends Node<"vec3"> {
  readonly #sky: GradientNodes;

  constructor(sky: GradientNodes) {
    super("vec3");
    this.#sky = sky;
  }

  override setup(builder: NodeBuilder): Node {
    const asked = builder.context as { getUV(): Node<"vec3">; getTextureLevel(): Node<"float"> };
    return gradient(this.#sky, asked.getUV(), asked.getTextureLevel().pow2());
  }
}
