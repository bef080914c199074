/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection. */

import {
  attribute,
  cameraFar,
  cameraNear,
  cameraViewMatrix,
  faceDirection,
  linearDepth,
  mix,
  normalGeometry,
  normalView,
  pmremTexture,
  positionViewDirection,
  screenUV,
  uniform,
  vec3,
  vec4,
  viewportTexture,
} from "three/tsl";
import {
  Color,
  type DepthTexture,
  DoubleSide,
  FramebufferTexture,
  MeshPhysicalNodeMaterial,
  type Node,
  type NodeBuilder,
  type Scene,
  type TextureNode,
  UVMapping,
  ViewportDepthTextureNode,
} from "three/webgpu";
import { RIPPLE_PERIOD_S, rippleNode } from "./ripples.js";
import { isWet } from "./shapes.js";

const IOR = 1.333;
const F0 = ((IOR - 1) / (IOR + 1)) ** 2;
const FOAM_ALBEDO = 0.8;
/** The least cosine between the normal and the way to the eye. A facet that faced away would be hidden. */
const LEAST_FACING = 0.02;
/** Keeps the sun's glint within a half float, and from flooding any bloom. */
const BRIGHTEST = 60;

/**
 * three.js's own dielectric, so that it has the scene's lights, shadows, environment and fog. What lies behind it
 * shows through, dimmed by the water between.
 */
export class PlainMaterial extends MeshPhysicalNodeMaterial {
  readonly #time = uniform(0);
  readonly #behind = viewportTexture(screenUV, null, new FramebufferTexture(1, 1));
  readonly #depthBehind: ViewportDepthTextureNode;
  /** The share of what is behind that gets through the water and the foam. */
  readonly #clearness: Node<"vec3">;
  /** Stands for any background that is a colour, so that a new one builds no shader. */
  readonly #color = new Color();
  #reflected: Scene["background"] = null;

  /** `depth` is a spare texture in the format of the target's. */
  constructor(edges: TextureNode, depth: DepthTexture | null) {
    super({ ior: IOR, transparent: true, alphaTest: 0.01, side: DoubleSide, forceSinglePass: true });
    this.#depthBehind = new ViewportDepthTextureNode(screenUV, null, depth);
    // The deep colour, and how much the water breaks.
    const tint = attribute("tint", "vec4");
    // Per metre along the line of sight, and then the opacity.
    const extinction = attribute("extinction", "vec4");
    // Of daylight, per metre of depth.
    const dimming = attribute("dimming", "vec3");
    const ripples = rippleNode(attribute("ripple", "vec4"), this.#time).toVar();
    const toEye = positionViewDirection;

    // From below there is only air behind the surface.
    const gap = linearDepth(this.#depthBehind).sub(linearDepth()).mul(cameraFar.sub(cameraNear));
    const path = gap.max(0).div(toEye.z.abs().max(0.01)).mul(faceDirection.max(0));
    const steepness = vec3(0, 1, 0).transformNormalByViewMatrix(cameraViewMatrix).dot(toEye).abs();
    const transmittance = extinction.xyz.add(dimming.mul(steepness)).mul(path).negate().exp().toVar();
    const foam = tint.w.mul(ripples.w.mul(0.4).add(0.8)).saturate();
    this.colorNode = mix(tint.xyz.mul(transmittance.oneMinus()), vec3(FOAM_ALBEDO), foam);
    this.emissiveNode = attribute("emission", "vec3");
    this.#clearness = transmittance.mul(foam.oneMinus());
    this.opacityNode = isWet(edges, attribute("shore", "vec3")).mul(extinction.w);

    const upward = normalGeometry.div(normalGeometry.y).sub(vec3(ripples.x, 0, ripples.y));
    const normal = upward.normalize().transformNormalByViewMatrix(cameraViewMatrix).mul(faceDirection).toVar();
    // Of the ripples within a pixel, those that face the eye show most, which darkens a rough sea's horizon.
    const lostSlope = ripples.z.max(0).sqrt();
    const facing = normal.dot(toEye);
    const lean = lostSlope.mul(facing.saturate().oneMinus().pow4()).add(facing.negate().add(LEAST_FACING).max(0));
    this.normalNode = normal.add(toEye.mul(lean)).normalize();
    // GGX's alpha is about the root mean square slope, and is the square of the roughness.
    this.roughnessNode = mix(lostSlope.sqrt(), 1, foam);
  }

  /** Sets the ripples' time. In a scene with no environment, it reflects the background. */
  follow({ environment, environmentNode, background }: Scene, time: number): void {
    this.#time.value = time % RIPPLE_PERIOD_S;
    const given = (environment ?? environmentNode) ? null : background;
    const reflected = given && "isColor" in given ? this.#color.copy(given) : given;
    if (reflected === this.#reflected) return;
    this.#reflected = reflected;
    if (reflected && "isColor" in reflected) this.envNode = uniform(reflected);
    else this.envNode = reflected && reflected.mapping !== UVMapping ? pmremTexture(reflected) : null;
    this.needsUpdate = true;
  }

  /** What is behind has been fogged already, so the fog takes only the water's own share of the pixel. */
  override setupOutput(builder: NodeBuilder, outputNode: Node): Node {
    const lit = (outputNode as Node<"vec4">).toVar();
    const grazing = normalView.dot(positionViewDirection).saturate().oneMinus();
    // Schlick 1994.
    const crossing = grazing
      .pow4()
      .mul(grazing)
      .oneMinus()
      .mul(1 - F0);
    const own = this.#clearness.mul(crossing).oneMinus().toVar();
    const fogged = super.setupOutput(builder, vec4(lit.xyz.min(BRIGHTEST).div(own), lit.w)) as Node<"vec4">;
    return vec4(mix(this.#behind.xyz, fogged.xyz, own), lit.w);
  }

  override dispose(): void {
    this.#behind.dispose();
    this.#depthBehind.dispose();
    super.dispose();
  }
}
