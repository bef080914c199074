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
  readonly #dimensions = new Set<GPUTextureViewDimension | undefined>();
  #made: { handle: WebGLTexture; target: number } | undefined;
  readonly #versions: number[] = [];
  #range: string | undefined;

  constructor(context: Context, { size, format, usage, mipLevelCount = 1 }: GPUTextureDescriptor, adopted?: Adopted) {
    [this.width, this.height, this.depthOrArrayLayers] = triple(size, 1);
    [this.#context, this.format, this.usage, this.mipLevelCount] = [context, format, usage, mipLevelCount];
    this.adopted = adopted;
    this.isUpsideDown = adopted?.isUpsideDown ?? false;
    if (!adopted) context.owners.add(this);
    else this.#made = { handle: adopted.handle, target: adopted.isCube ? context.gl.TEXTURE_CUBE_MAP : context.gl.TEXTURE_2D };
  }

  /** WebGL2 fixes a texture's shape, so it is made at its first use, by when its views have told that. */
  get made(): { handle: WebGLTexture; target: number } {
    return (this.#made ??= this.#allocate());
  }

  createView(descriptor: GPUTextureViewDescriptor = {}): GlView {
    this.#dimensions.add(descriptor.dimension);
    return new GlView(this, descriptor);
  }

  /** It grows with each write to that mip. */
  version(mip = 0): number {
    return this.#versions[mip] ?? 0;
  }

  noteWrite(mip: number): void {
    this.#versions[mip] = this.version(mip) + 1;
  }

  /** Lets shaders see only these mips, as the first of which they know `mip`, until the host has the context back. */
  narrow(mip: number, mips: number): void {
    const range = mips === this.mipLevelCount ? undefined : [mip, mips].join();
    if (range === this.#range || this.adopted) return;
    const [{ gl }, { target, handle }] = [this.#context, this.made];
    this.#context.edit(target, handle);
    gl.texParameteri(target, gl.TEXTURE_BASE_LEVEL, mip);
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, mip + mips - 1);
    this.#range = range;
    if (range) this.#context.tidying.add(this.widen);
  }

  readonly widen = (): void => {
    if (this.#made) this.narrow(0, this.mipLevelCount);
  };

  write(mip: number, [x, y, z]: number[], size: [number, number, number], data: ArrayBufferView, bytesPerRow?: number): void {
    const [{ gl }, { target, handle }, [width, height, layers]] = [this.#context, this.made, size];
    const { layout, type, bytes, texels } = upload(gl, this.format, data);
    const row = bytesPerRow ?? width * bytes;
    this.#context.edit(target, handle);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, row / bytes);
    for (let index = 0; index < layers; index++) {
      const [layer, first] = [(z ?? 0) + index, (index * height * row) / texels.BYTES_PER_ELEMENT];
      const face = target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
      if (target === gl.TEXTURE_2D_ARRAY) gl.texSubImage3D(target, mip, x ?? 0, y ?? 0, layer, width, height, 1, layout, type, texels, first);
      else gl.texSubImage2D(face, mip, x ?? 0, y ?? 0, width, height, layout, type, texels, first);
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    this.noteWrite(mip);
  }

  destroy(): void {
    for (const free of this.dependants.splice(0)) free();
    if (this.adopted) return;
    this.#context.gl.deleteTexture(this.#made?.handle ?? null);
    this.#context.owners.delete(this);
    this.#made = undefined;
  }

  #allocate(): { handle: WebGLTexture; target: number } {
    const [{ gl }, { width, height, depthOrArrayLayers: layers, mipLevelCount }] = [this.#context, this];
    const has = (dimension: GPUTextureViewDimension) => this.#dimensions.has(dimension);
    const isCube = has("cube") || (layers === 6 && !has("2d-array"));
    const isArray = !isCube && (layers > 1 || (has("2d-array") && !has("2d")));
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

  constructor({ gl, owners }: Context, descriptor: GPUSamplerDescriptor) {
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
    owners.add({ destroy: gl.deleteSampler.bind(gl, handle) });
  }
}
