// Fills a pass's other outputs on the water. Their nodes may be anything, so three.js runs them itself: on a triangle
// that covers the picture, and has the water's normal wherever there is water.

import { cameraViewMatrix, Discard, float, Fn, ivec2, mrt, positionGeometry, screenCoordinate } from "three/tsl";
import { textureLoad, vec3, vec4, viewportTexture } from "three/tsl";
import { BufferGeometry, type Camera, CustomBlending, DoubleSide, Float32BufferAttribute, Mesh } from "three/webgpu";
import { MeshStandardNodeMaterial, NoBlending, type Node, type NodeBuilder, OneFactor } from "three/webgpu";
import { type Texture, type WebGPURenderer, ZeroFactor } from "three/webgpu";
import { USAGES } from "../gpu/usages.js";
import { type Attachment, clear, resolve } from "./attachments.js";
import { blendsEachOutput, glDevices } from "./backend.js";
import { renderDry } from "./hook.js";
import type { Outputs } from "./outputs.js";
import { keepPicture, Overrides } from "./overrides.js";
import { wrapFloats } from "./wrap.js";

/** With four samples, a pixel is the water's if at least this share of it is. */
const LEAST_COVER = 0.4;
const ROUGHNESS = 0.1;

class StandIn extends MeshStandardNodeMaterial {
  /** The body's number. */
  readonly number: Node<"float">;

  constructor(normals: Texture, motion: Texture | undefined, isPrepass: boolean, canBlend: boolean) {
    super({ roughness: ROUGHNESS, fog: false, depthTest: false, depthWrite: false, side: DoubleSide });
    const texel = textureLoad(normals, ivec2(screenCoordinate));
    this.number = texel.w.div(texel.xyz.length()).round();
    this.lights = false;
    this.vertexNode = vec4(positionGeometry.xy, 0.5, 1);
    this.normalNode = cameraViewMatrix.mul(vec4(texel.xyz, 0)).xyz.normalize();
    this.colorNode = Fn(() => {
      Discard(texel.xyz.length().lessThan(LEAST_COVER));
      return vec3(0, 0, 0);
    })();
    const velocity = motion && { velocity: textureLoad(motion, ivec2(screenCoordinate)).xy };
    // The colour is left as the water drew it: by blending, or where all outputs would be blended alike, from a copy.
    const color = isPrepass || canBlend ? undefined : { output: viewportTexture() };
    if (velocity ?? color) this.mrtNode = mrt({ ...velocity, ...color });
    const kept = { blending: CustomBlending, blendSrc: ZeroFactor, blendDst: OneFactor };
    Object.assign(this, isPrepass || color ? { blending: NoBlending } : kept);
  }
}

/** The body's number on the water, and 0 on all else. */
export const waterId = Fn(({ material }: NodeBuilder) => (material instanceof StandIn ? material.number : float(0)));

/** The water's normals and motion, for one pass. */
export class GBuffer {
  readonly normals: Attachment;
  readonly motion: Attachment | undefined;
  readonly #device: GPUDevice;
  readonly #key: string;
  readonly #attachments: Attachment[];
  readonly #wrapped: Texture[];
  readonly #mesh: Mesh<BufferGeometry, StandIn>;

  static #keyOf({ width, height, sampleCount }: GPUTexture, { isPrepass, velocity }: Outputs): string {
    return [width, height, sampleCount, isPrepass, Boolean(velocity)].join();
  }

  /** It has the size and the samples of `depth`. */
  constructor(renderer: WebGPURenderer, device: GPUDevice, depth: GPUTexture, outputs: Outputs) {
    const usage = USAGES.RENDER_ATTACHMENT | USAGES.TEXTURE_BINDING;
    const attachment = (format: GPUTextureFormat): Attachment => {
      const make = (sampleCount: number) =>
        device.createTexture({ label: "water outputs", size: [depth.width, depth.height], format, usage, sampleCount });
      return { drawn: make(depth.sampleCount), resolved: depth.sampleCount > 1 ? make(1) : undefined };
    };
    const wrap = ({ drawn, resolved }: Attachment) => wrapFloats(renderer, resolved ?? drawn, glDevices.has(renderer));
    this.#device = device;
    this.#key = GBuffer.#keyOf(depth, outputs);
    this.normals = attachment("rgba16float");
    this.motion = outputs.velocity && attachment("rg16float");
    this.#attachments = [this.normals, this.motion ?? []].flat();
    const [normals, motion] = [wrap(this.normals), this.motion && wrap(this.motion)];
    this.#wrapped = [normals, motion ?? []].flat();

    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3));
    geometry.computeVertexNormals();
    this.#mesh = new Mesh(geometry, new StandIn(normals, motion, outputs.isPrepass, blendsEachOutput(renderer)));
    this.#mesh.frustumCulled = false;
    this.#mesh.layers.enableAll();
  }

  suits(depth: GPUTexture, outputs: Outputs): boolean {
    return this.#key === GBuffer.#keyOf(depth, outputs);
  }

  /** Comes before the water is drawn. */
  clear(): void {
    clear(this.#device, this.#attachments);
  }

  /** Comes after it, with the pass's target bound. */
  apply(renderer: WebGPURenderer, camera: Camera): void {
    resolve(this.#device, this.#attachments);
    Overrides.during((overrides) => {
      keepPicture(renderer, overrides);
      renderDry(renderer, this.#mesh, camera);
    });
  }

  dispose(): void {
    for (const it of [this.#mesh.material, this.#mesh.geometry, ...this.#wrapped]) it.dispose();
    for (const { drawn, resolved } of this.#attachments) for (const it of [drawn, resolved]) it?.destroy();
  }
}
