// The light that submerged objects give of themselves, which the water must not dim as it dims daylight.

import { emissive, Fn, mrt, output, vec4 } from "three/tsl";
import {
  BackSide,
  type Camera,
  type Color,
  type Material,
  type NodeBuilder,
  type Object3D,
  type RenderTarget,
  type Scene,
  type Sphere,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import type { Emission } from "../index.js";
import { depthTexture, gpuTexture } from "./backend.js";
import { worldBounds } from "./bounds.js";
import type { Census } from "./census.js";
import { renderDry } from "./hook.js";
import type { RenderObject } from "./immersion.js";
import { divert, Overrides } from "./overrides.js";
import { sideTarget } from "./target.js";

/** Those of three.js's materials that show their colour in any light. */
const UNLIT = /^(MeshBasic|LineBasic|LineDashed|Line2|Points|Sprite)(Node)?Material$/;

const eye = new Vector3();

/** Whether all of its colour is its own light. */
export function isUnlit(material: Material): boolean {
  return UNLIT.test(material.type);
}

function glows(material: Material & { emissive?: Color; emissiveIntensity?: number; emissiveNode?: unknown }): boolean {
  const { emissive: color, emissiveIntensity = 1, emissiveNode } = material;
  const brightest = color ? Math.max(color.r, color.g, color.b) * emissiveIntensity : 0;
  return isUnlit(material) || Boolean(emissiveNode) || brightest > 0;
}

const ownLight = Fn(({ material }: NodeBuilder) => (material && isUnlit(material) ? output : vec4(emissive, 1)));

/** One pass's picture of them. */
export class EmissionPass {
  readonly #renderer: WebGPURenderer;
  readonly #maySubmerge: (bounds: Sphere) => boolean;
  readonly #outputs = mrt({ output: ownLight() });
  readonly #glowing = new Set<Object3D>();
  #target: RenderTarget | undefined;

  constructor(renderer: WebGPURenderer, maySubmerge: (bounds: Sphere) => boolean) {
    this.#renderer = renderer;
    this.#maySubmerge = maySubmerge;
  }

  /** Takes note of what `draw` draws that glows. It begins a frame. */
  watch(draw: RenderObject): RenderObject {
    this.#glowing.clear();
    return (...item) => {
      const [object, scene, camera, geometry, material] = item;
      if (object.parent && !scene.overrideMaterial && material.depthWrite && glows(material)) {
        const bounds = worldBounds(object, geometry);
        const isSky = material.side === BackSide && bounds.containsPoint(eye.setFromMatrixPosition(camera.matrixWorld));
        if (!isSky && this.#maySubmerge(bounds)) this.#glowing.add(object);
      }
      draw(...item);
    };
  }

  /** Draws them again at the size of a viewport, if there are any. */
  draw(draw: RenderObject, scene: Scene, camera: Camera, census: Census, main: RenderTarget): Emission | undefined {
    if (this.#glowing.size === 0) return undefined;
    const renderer = this.#renderer;
    const target = (this.#target ??= sideTarget(renderer, depthTexture(renderer, main)));
    target.setSize(Math.max(Math.floor(main.viewport.z), 1), Math.max(Math.floor(main.viewport.w), 1));
    const drawGlowing: RenderObject = (...item) => {
      if (this.#glowing.has(item[0]) && glows(item[4])) draw(...item);
    };
    Overrides.during((overrides) => {
      divert(renderer, overrides, target, this.#outputs);
      overrides.call(renderer.setRenderObjectFunction.bind(renderer), renderer.getRenderObjectFunction(), drawGlowing);
      overrides.set(renderer, "transparent", false);
      for (const bundle of census.bundles) overrides.set(bundle, "visible", false);
      renderDry(renderer, scene, camera);
    });
    return { color: gpuTexture(renderer, target.texture), depth: gpuTexture(renderer, depthTexture(renderer, target)) };
  }

  dispose(): void {
    this.#target?.dispose();
  }
}
