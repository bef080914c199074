// The shadow maps of a sun, as the water reads them.

import type { Camera, Light, LightShadow, Vector4, WebGPURenderer } from "three/webgpu";
import { USAGES } from "../gpu/usages.js";
import { isCompatibilityMode } from "../gpu/compatibility/device.js";
import type { Shadows } from "../index.js";
import { gpuTexture } from "./backend.js";
import { clipFromView } from "./clip.js";

/** As many as the water reads. */
const MOST_CASCADES = 4;

/** A `SunLight` has its cascades side by side in one map, and a `CSMShadowNode` has a light for each. */
type AnyShadow = Omit<LightShadow, "shadowNode"> & {
  shadowNode?: { lights?: { shadow: LightShadow }[] };
  isSunLightShadow?: boolean;
  getCamera(cascade: number): Camera;
  getViewport(cascade: number): Vector4;
};

function clipFromWorld(camera: Camera): number[] {
  return clipFromView(camera).multiply(camera.matrixWorldInverse).elements;
}

export class SunShadows {
  readonly #renderer: WebGPURenderer;
  readonly #device: GPUDevice;
  #layers: GPUTexture | undefined;

  constructor(renderer: WebGPURenderer, device: GPUDevice) {
    this.#renderer = renderer;
    this.#device = device;
  }

  /** The scene must have been drawn, so that they are this frame's. */
  read(sun: Light): Shadows | undefined {
    const { shadow } = sun as Light & { shadow?: AnyShadow };
    if (!this.#renderer.shadowMap.enabled || !sun.castShadow || !shadow) return undefined;
    const cascades = (shadow.shadowNode?.lights?.map((it) => it.shadow) ?? [shadow]).slice(0, MOST_CASCADES);
    // three.js draws a map only for an object in view that receives it. One that is still due is out of date.
    const maps = cascades.flatMap(({ map, needsUpdate }) =>
      map?.depthTexture && !needsUpdate ? gpuTexture(this.#renderer, map.depthTexture) : [],
    );
    const [first] = maps;
    const isLike = ({ width, height }: GPUTexture) => width === first?.width && height === first.height;
    if (!first || maps.filter(isLike).length < cascades.length) return undefined;
    // In compatibility mode, only a texture that was made as layers can be read as layers.
    const layers = maps.length > 1 || isCompatibilityMode(this.#device) ? this.#stack(first, maps) : first;
    if (shadow.isSunLightShadow) return this.#atlas(layers, shadow);
    const matrices = cascades.map(({ camera }) => clipFromWorld(camera));
    return { maps: layers, clipFromWorld: matrices };
  }

  dispose(): void {
    this.#layers?.destroy();
  }

  #atlas(maps: GPUTexture, shadow: AnyShadow): Shadows {
    const cascades = [...Array(Math.min(shadow.getViewportCount(), MOST_CASCADES)).keys()];
    const { x: columns, y: rows } = shadow.getFrameExtents();
    const tiles = cascades.map((cascade) => {
      const { x, y, z: width, w: height } = shadow.getViewport(cascade);
      return [x / columns, 1 - (y + height) / rows, width / columns, height / rows] as const;
    });
    return { maps, clipFromWorld: cascades.map((cascade) => clipFromWorld(shadow.getCamera(cascade))), tiles };
  }

  /** Copies the maps into the layers of one texture. */
  #stack({ width, height, format }: GPUTexture, maps: readonly GPUTexture[]): GPUTexture {
    let layers = this.#layers;
    if (layers?.width !== width || layers.height !== height || layers.depthOrArrayLayers !== maps.length) {
      layers?.destroy();
      const usage = USAGES.TEXTURE_BINDING | USAGES.COPY_DST;
      const size = [width, height, maps.length];
      layers = this.#layers = this.#device.createTexture({ label: "water shadow layers", size, format, usage, textureBindingViewDimension: "2d-array" });
    }
    const encoder = this.#device.createCommandEncoder();
    for (const [z, texture] of maps.entries()) {
      encoder.copyTextureToTexture({ texture }, { texture: layers, origin: { z } }, [width, height]);
    }
    this.#device.queue.submit([encoder.finish()]);
    return layers;
  }
}
