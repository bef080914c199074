// Draws a transparent object after the water, fogged by its own path, without a lasting change to its material.

import {
  cameraPosition,
  cameraViewMatrix,
  context,
  Discard,
  emissive,
  float,
  ivec2,
  mediumpModelViewMatrix,
  output,
  positionView,
  textureLoad,
  vec3,
  vec4,
  viewportCoordinate,
} from "three/tsl";
import {
  AdditiveBlending,
  BackSide,
  DoubleSide,
  FrontSide,
  GreaterDepth,
  type Material,
  NoBlending,
  type Node,
  type NodeBuilder,
  NormalBlending,
  type Texture,
  type WebGPURenderer,
} from "three/webgpu";
import { isUnlit } from "./emission.js";
import type { MapNodes } from "./nodes.js";
import { Overrides } from "./overrides.js";
import { wrapFloats } from "./wrap.js";

export type RenderObject = NonNullable<ReturnType<WebGPURenderer["getRenderObjectFunction"]>>;

/** The fragments that the water's depth hides, or the others. */
export type Side = "far" | "near";

type Context = WebGPURenderer["contextNode"];
type GetOutput = (color: Node<"vec4">, builder: NodeBuilder) => Node<"vec4">;

/** Rounding must not let what lies just behind an opaque surface show through it. */
const DEPTH_MARGIN = 0.999;

/** Whether it shows the picture so far through itself, and so already holds the water's fog. */
export function showsBackdrop(
  material: Material & { transmission?: number; transmissionNode?: unknown; backdropNode?: unknown },
): boolean {
  return (material.transmission ?? 0) > 0 || Boolean(material.transmissionNode ?? material.backdropNode);
}

/** A material's colour as the camera gets it, in the form that its blending expects. */
function immersed(
  nodes: MapNodes,
  material: Material & { fog?: boolean },
  color: Node<"vec4">,
  side: Side,
): Node<"vec4"> {
  // Unlike `positionWorld`, this holds for sprites and for materials with a `vertexNode`.
  const position = cameraViewMatrix.transpose().mul(vec4(positionView, 0)).xyz.add(cameraPosition);
  const { reflected, emitted, glow, through } = nodes.path(position);
  const { blending, premultipliedAlpha } = material;
  let rgb: Node<"vec3"> = color.rgb;
  let share: Node<"float"> = side === "far" ? through : float(1);
  if (material.fog !== false) {
    const own = isUnlit(material) ? rgb : rgb.min(premultipliedAlpha ? emissive.mul(color.a) : emissive);
    const dimmed = rgb.sub(own).mul(reflected).add(own.mul(emitted));
    if (blending === AdditiveBlending) {
      rgb = dimmed;
    } else if ((blending === NormalBlending || blending === NoBlending) && !showsBackdrop(material)) {
      rgb = dimmed.add(premultipliedAlpha ? glow.mul(color.a) : glow);
    } else {
      // It alters a picture that is fogged already, so its effect fades instead.
      share = share.mul(reflected.dot(vec3(1 / 3, 1 / 3, 1 / 3)));
    }
  }
  return vec4(premultipliedAlpha ? rgb.mul(share) : rgb, color.a.mul(share));
}

/** One renderer's shaders for objects in or beyond the water. Its passes share them. */
export class Immersion {
  readonly #renderer: WebGPURenderer;
  readonly #nodes: MapNodes;
  readonly #contexts = new WeakMap<Context, Record<Side, Context> & { version: number }>();
  readonly #depths = new WeakMap<GPUTexture, Texture>();
  #sceneDepth: ReturnType<typeof textureLoad> | undefined;

  static readonly #made = new WeakMap<MapNodes, Immersion>();

  /** The one for these nodes. A second would make three.js rebuild a shader each time that the pass changes. */
  static of(renderer: WebGPURenderer, nodes: MapNodes): Immersion {
    const immersion = Immersion.#made.get(nodes) ?? new Immersion(renderer, nodes);
    Immersion.#made.set(nodes, immersion);
    return immersion;
  }

  private constructor(renderer: WebGPURenderer, nodes: MapNodes) {
    this.#renderer = renderer;
    this.#nodes = nodes;
  }

  /** Gives the opaque scene's depth in metres. It must come before a far side is drawn. */
  setSceneDepth(depth: GPUTexture): void {
    const texture = this.#depths.get(depth) ?? wrapFloats(this.#renderer, depth);
    this.#depths.set(depth, texture);
    this.#sceneDepth ??= textureLoad(texture, ivec2(viewportCoordinate));
    this.#sceneDepth.value = texture;
  }

  draw(draw: RenderObject, item: Parameters<RenderObject>, side: Side): void {
    const [object, scene, camera, geometry, material, group, lights, clipping, pass] = item;
    // three.js keeps an object's shader and pipeline by this name. With one for each use, none is rebuilt.
    const drawAs = (face: string) => {
      draw(object, scene, camera, geometry, material, group, lights, clipping, `water ${side} ${face}`);
    };
    Overrides.during((overrides) => {
      overrides.set(this.#renderer, "contextNode", this.#context(side));
      overrides.set(material, "transparent", true);
      if (side === "far") {
        overrides.set(material, "depthFunc", GreaterDepth);
        overrides.set(material, "depthWrite", false);
      }
      // Left to itself, three.js would draw the back under a name of its own.
      if (material.side === DoubleSide && !material.forceSinglePass) {
        overrides.set(material, "side", BackSide);
        drawAs("backSide");
        overrides.set(material, "side", FrontSide);
      }
      drawAs(pass ?? "default");
    });
  }

  /** The renderer's present context, with a last step for each material's colour. */
  #context(side: Side): Context {
    const base = this.#renderer.contextNode;
    let contexts = this.#contexts.get(base);
    if (contexts?.version !== base.version) {
      const given = (base as unknown as { getFlowContextData(): { getOutput?: GetOutput } }).getFlowContextData();
      const extend = (side: Side): Context => {
        const getOutput: GetOutput = (color, builder) => {
          const result = this.#finish(color, builder, side);
          return given.getOutput?.(result, builder) ?? result;
        };
        // Naming the usual matrix makes three.js renew a still object's bindings, as a new scene depth needs.
        return context({ modelViewMatrix: mediumpModelViewMatrix, ...given, getOutput });
      };
      contexts = { far: extend("far"), near: extend("near"), version: base.version };
      this.#contexts.set(base, contexts);
    }
    return contexts[side];
  }

  #finish(color: Node<"vec4">, { material }: NodeBuilder, side: Side): Node<"vec4"> {
    // Drawing an object can start other renders, such as a shadow map's, which inherit the context.
    if (!material?.transparent || "isShadowPassMaterial" in material) return color;
    if (side === "far" && this.#sceneDepth) {
      Discard(positionView.z.negate().greaterThan(this.#sceneDepth.x.mul(DEPTH_MARGIN)));
    }
    // A pass with several outputs takes its colour from `output`, not from what is returned.
    output.assign(immersed(this.#nodes, material, vec4(color).toVar(), side));
    return output;
  }
}
