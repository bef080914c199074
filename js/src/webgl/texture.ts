// Textures, their views and samplers.

import type { Context } from "./context.js";
import { COMPARISONS, internalFormat, triple, upload, WRAPS } from "./formats.js";

/** One of the host's textures. */
export interface Adopted {
  handle: WebGLTexture;
  /** The internal one. */
  format: number;
  width: number;
  height: number;
  mips: number;
  isCube: boolean;
  isUpsideDown: boolean;
  /** Where the host draws it with several samples, before it resolves them. */
  multisampled: WebGLRenderbuffer | undefined;
}

/** One mip of one layer. */
export interface Image {
  texture: GlTexture;
  mip: number;
  layer: number;
}

export class GlView {
  readonly texture: GlTexture;
  readonly mip: number;
  readonly mips: number;
  readonly layer: number;

  constructor(texture: GlTexture, { baseMipLevel = 0, mipLevelCount, baseArrayLayer = 0 }: GPUTextureViewDescriptor) {
    this.texture = texture;
    this.mip = baseMipLevel;
    this.mips = mipLevelCount ?? texture.mipLevelCount - baseMipLevel;
    this.layer = baseArrayLayer;
  }
}

/** It has one sample, whatever the host draws with. */
export class GlTexture {
  readonly width: number;
  readonly height: number;
  readonly depthOrArrayLayers: number;
  readonly mipLevelCount: number;
  readonly sampleCount = 1;
  readonly dimension = "2d";
  readonly format: GPUTextureFormat;
  readonly usage: number;
  readonly adopted: Adopted | undefined;
  /** Whether its first row is the bottom of its picture. */
  isUpsideDown: boolean;
  /** What is freed with it. */
  readonly dependants: (() => void)[] = [];
  readonly #context: Context;
  readonly #label: string;
  #made: { handle: WebGLTexture; target: number } | undefined;
  readonly #versions: number[] = [];

  constructor(
    context: Context,
    { label = "", size, format, usage, mipLevelCount = 1 }: GPUTextureDescriptor,
    adopted?: Adopted,
  ) {
    [this.width, this.height, this.depthOrArrayLayers] = triple(size, 1);
    [this.#context, this.format, this.usage, this.mipLevelCount] = [context, format, usage, mipLevelCount];
    this.#label = label;
    this.adopted = adopted;
    this.isUpsideDown = adopted?.isUpsideDown ?? false;
    if (adopted)
      this.#made = {
        handle: adopted.handle,
        target: adopted.isCube ? context.gl.TEXTURE_CUBE_MAP : context.gl.TEXTURE_2D,
      };
  }

  /** It is made at its first use, when the water may have the context. */
  get made(): { handle: WebGLTexture; target: number } {
    return (this.#made ??= this.#allocate());
  }

  createView(descriptor: GPUTextureViewDescriptor = {}): GlView {
    return new GlView(this, descriptor);
  }

  /** It grows with each write to that mip. */
  version(mip = 0): number {
    return this.#versions[mip] ?? 0;
  }

  noteWrite(mip: number): void {
    this.#versions[mip] = this.version(mip) + 1;
  }

  write(
    mip: number,
    [x, y, z]: number[],
    size: [number, number, number],
    data: ArrayBufferView,
    bytesPerRow?: number,
  ): void {
    const [{ gl }, { target, handle }, [width, height, layers]] = [this.#context, this.made, size];
    const { layout, type, bytes, texels } = upload(gl, this.format, data);
    const row = bytesPerRow ?? width * bytes;
    this.#context.edit(target, handle);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, row / bytes);
    for (let index = 0; index < layers; index++) {
      const [layer, first] = [(z ?? 0) + index, (index * height * row) / texels.BYTES_PER_ELEMENT];
      const face = target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
      if (target === gl.TEXTURE_2D_ARRAY)
        gl.texSubImage3D(target, mip, x ?? 0, y ?? 0, layer, width, height, 1, layout, type, texels, first);
      else gl.texSubImage2D(face, mip, x ?? 0, y ?? 0, width, height, layout, type, texels, first);
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    this.noteWrite(mip);
  }

  destroy(): void {
    for (const free of this.dependants.splice(0)) free();
    if (this.adopted) return;
    this.#context.gl.deleteTexture(this.#made?.handle ?? null);
    this.#made = undefined;
  }

  #allocate(): { handle: WebGLTexture; target: number } {
    const [{ gl }, { width, height, depthOrArrayLayers: layers, mipLevelCount }] = [this.#context, this];
    // `gpu::texture` in neaptide-core has the rule for labels.
    const isCube = this.#label.endsWith("cube");
    const isArray = !isCube && (layers > 1 || this.#label.endsWith("layers"));
    const target = isCube ? gl.TEXTURE_CUBE_MAP : isArray ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    const [handle, format] = [gl.createTexture(), internalFormat(gl, this.format)];
    this.#context.borrow(() => {
      this.#context.edit(target, handle);
      if (isArray) gl.texStorage3D(target, mipLevelCount, format, width, height, layers);
      else gl.texStorage2D(target, mipLevelCount, format, width, height);
      // For a host that reads it with no sampler.
      const isFiltered = this.format === "rgba16float";
      gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, isFiltered ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST);
      gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, isFiltered ? gl.LINEAR : gl.NEAREST);
    });
    return { handle, target };
  }
}

export class GlSampler {
  readonly handle: WebGLSampler;

  constructor({ gl }: Context, descriptor: GPUSamplerDescriptor) {
    const { addressModeU = "clamp-to-edge", addressModeV = "clamp-to-edge", minFilter, compare } = descriptor;
    const handle = (this.handle = gl.createSampler());
    const isLinear = minFilter === "linear";
    gl.samplerParameteri(handle, gl.TEXTURE_WRAP_S, gl[WRAPS[addressModeU]]);
    gl.samplerParameteri(handle, gl.TEXTURE_WRAP_T, gl[WRAPS[addressModeV]]);
    gl.samplerParameteri(handle, gl.TEXTURE_MAG_FILTER, isLinear ? gl.LINEAR : gl.NEAREST);
    gl.samplerParameteri(handle, gl.TEXTURE_MIN_FILTER, isLinear ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST);
    if (compare) {
      gl.samplerParameteri(handle, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.samplerParameteri(handle, gl.TEXTURE_COMPARE_FUNC, gl[COMPARISONS[compare]]);
    }
  }
}
