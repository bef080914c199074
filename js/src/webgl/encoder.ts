// Commands, which wait for their submission, as WebGPU's do: what is written to a buffer until then comes before them.

import { type GlBuffer, TEXEL_BYTES } from "./buffer.js";
import { splatCaustics } from "./caustics.js";
import { dispatch } from "./dispatches.js";
import { triple } from "./formats.js";
import type { Kernels } from "./kernels.js";
import type { Groups } from "./program.js";
import { GlRenderPass } from "./render.js";
import type { GlTexture } from "./texture.js";

export type Commands = (() => void)[];

export interface GlKernel {
  name: string;
  stages: string[];
}

export interface TexturePlace {
  texture: GlTexture;
  mipLevel?: number;
  origin?: GPUOrigin3D;
}

export class GlEncoder {
  /** wgpu reads it. */
  readonly label = "";
  readonly #kernels: Kernels;
  readonly #commands: Commands = [];

  constructor(kernels: Kernels) {
    this.#kernels = kernels;
  }

  beginRenderPass(descriptor: GPURenderPassDescriptor): GlRenderPass {
    const pass = new GlRenderPass(this.#kernels.shared, descriptor);
    this.#commands.push(pass.run.bind(pass));
    return pass;
  }

  beginComputePass() {
    const groups: Groups[number][] = [];
    let kernel: GlKernel = { name: "", stages: [] };
    return {
      setPipeline: (given: GlKernel) => (kernel = given),
      setBindGroup: (index: number, group: Groups[number]) => (groups[index] = group),
      dispatchWorkgroups: (...counts: number[]) =>
        this.#commands.push(dispatch.bind(null, this.#kernels, kernel, [...groups], counts)),
      // Only caustics are dispatched so, and their first kernel's twin does all of the work.
      dispatchWorkgroupsIndirect: (sizes: GlBuffer, offset: number) => {
        if (offset === 0) this.#commands.push(splatCaustics.bind(null, this.#kernels, [...groups], sizes));
      },
      end: () => groups.splice(0),
    };
  }

  /** Of all that a kernel is about to write. */
  clearBuffer(buffer: GlBuffer): void {
    this.#commands.push(() => {
      this.#kernels.shared.framebuffers.clear({ texture: buffer.field(), mip: 0, layer: 0 });
    });
  }

  /** From a field, either one word into the size of a dispatch, or all of it into a uniform buffer. */
  copyBufferToBuffer(from: GlBuffer, offset: number, to: GlBuffer, at: number, size: number): void {
    this.#commands.push(() => {
      if (size < TEXEL_BYTES) to.sources.set(at, [from, offset]);
      else this.#kernels.feedBack(from, to, at, size / TEXEL_BYTES);
    });
  }

  copyTextureToTexture(from: TexturePlace, to: TexturePlace, size: GPUExtent3D): void {
    const [width, height, layers] = triple(size, 1);
    const part = ({ texture, mipLevel: mip = 0, origin }: TexturePlace, index: number) => {
      const [x, y, z] = triple(origin, 0);
      return [{ texture, mip, layer: z + index }, [x, y, width, height]] as const;
    };
    this.#commands.push(() => {
      for (let index = 0; index < layers; index++)
        this.#kernels.shared.framebuffers.copy(...part(from, index), ...part(to, index));
    });
  }

  finish(): Commands {
    return this.#commands;
  }
}
