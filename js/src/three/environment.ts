import { pmremTexture, uniform, uv, vec2, vec3, vec4 } from "three/tsl";
import {
  CubeRenderTarget,
  Euler,
  HalfFloatType,
  LinearMipmapLinearFilter,
  Matrix3,
  Matrix4,
  NodeMaterial,
  QuadMesh,
  RendererUtils,
  type Texture,
  type WebGPURenderer,
} from "three/webgpu";
import { glDevices, gpuTexture } from "./backend.js";

const SIZE = 256;
/** The water takes the last mip for ambient light, and each mip before it to have half the blur. */
const MIP_ROUGHNESS = [0, 0.13, 0.19, 0.27, 0.39, 1];

/** For each face in WebGPU's order, the matrix from (right, down, 1) on the face to a direction. */
export const FACES = [
  new Matrix3(0, 0, 1, 0, -1, 0, -1, 0, 0),
  new Matrix3(0, 0, -1, 0, -1, 0, 1, 0, 0),
  new Matrix3(1, 0, 0, 0, 0, 1, 0, 1, 0),
  new Matrix3(1, 0, 0, 0, 0, -1, 0, -1, 0),
  new Matrix3(1, 0, 0, 0, -1, 0, 0, 0, 1),
  new Matrix3(-1, 0, 0, 0, -1, 0, 0, 0, -1),
];

/**
 * A copy of one of three.js's environment maps as the water reads them. The original may be equirectangular, may lack
 * mips and may be rotated, and three.js stores every cube flipped in X.
 */
export class EnvironmentCopy {
  readonly #renderer: WebGPURenderer;
  readonly #target = new CubeRenderTarget(SIZE, {
    type: HalfFloatType,
    depthBuffer: false,
    minFilter: LinearMipmapLinearFilter,
  });
  readonly #material = new NodeMaterial();
  readonly #sourceFromFace = uniform(new Matrix3());
  readonly #roughness = uniform(0);
  readonly #rotation = new Euler();
  #source: Texture | undefined;
  #version = "";

  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer;
    const texture = this.#target.texture;
    texture.name = "water environment";
    texture.generateMipmaps = false;
    // three.js allocates a render target's mips by the length of this list.
    Object.assign(texture, { mipmaps: MIP_ROUGHNESS.map((_, mip) => ({ width: SIZE >> mip, height: SIZE >> mip })) });
  }

  /** The copy, which is drawn again only if the source or its rotation has changed. */
  of(source: Texture, rotation: Euler): GPUTexture {
    const version = [source.version, source.pmremVersion].join();
    if (source !== this.#source) {
      // A face is stored from its top row on, and WebGL2 draws from the bottom one.
      const down = glDevices.has(this.#renderer) ? -1 : 1;
      const direction = this.#sourceFromFace.mul(vec3(uv().mul(2).sub(1).mul(vec2(1, down)), 1)).normalize();
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection.
      this.#material.fragmentNode = vec4(pmremTexture(source, direction, this.#roughness), 1);
      this.#material.needsUpdate = true;
    }
    if (source !== this.#source || version !== this.#version || !rotation.equals(this.#rotation)) {
      this.#source = source;
      this.#version = version;
      this.#rotation.copy(rotation);
      this.#draw();
    }
    return gpuTexture(this.#renderer, this.#target.texture);
  }

  dispose(): void {
    this.#target.dispose();
    this.#material.dispose();
  }

  #draw(): void {
    const renderer = this.#renderer;
    const sourceFromWorld = new Matrix3()
      .setFromMatrix4(new Matrix4().makeRotationFromEuler(this.#rotation))
      .transpose();
    const quad = new QuadMesh(this.#material);
    const state = RendererUtils.resetRendererState(renderer, RendererUtils.saveRendererState(renderer));
    for (const [mip, roughness] of MIP_ROUGHNESS.entries()) {
      this.#roughness.value = roughness;
      for (const [face, worldFromFace] of FACES.entries()) {
        this.#sourceFromFace.value.multiplyMatrices(sourceFromWorld, worldFromFace);
        renderer.setRenderTarget(this.#target, face, mip);
        quad.render(renderer);
      }
    }
    RendererUtils.restoreRendererState(renderer, state);
  }
}
