// Buffers. The CPU keeps what it writes, and that is sent when a draw needs it, in the form that the draw needs.

import type { Context } from "./context.js";
import type { Rect } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import { GlTexture } from "./texture.js";

export const TEXEL_BYTES = 16;
const INDEX = 0x10;

/** The whole rows, and the parts of a row before and after them, that hold a run of texels. */
export function rectsOf(first: number, count: number, width: number): Rect[] {
  const [rects, end] = [[] as Rect[], first + count];
  for (let at = first; at < end;) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const rows = x === 0 ? Math.floor((end - at) / width) : 0;
    const rect: Rect = rows > 0 ? [0, y, width, rows] : [x, y, Math.min(width - x, end - at), 1];
    rects.push(rect);
    at += rect[2] * rect[3];
  }
  return rects;
}

/** A texture with room for so many texels. */
export function wordTexture(context: Context, width: number, texels: number): GlTexture {
  return new GlTexture(context, { size: [width, Math.ceil(texels / width)], format: "rgba32uint", usage: 0 });
}

/** What has been written since one form of a buffer was brought up to date, in bytes. */
type Form = "plain" | "field" | "heap";

export class GlBuffer {
  readonly size: number;
  /** Whether its field is newer than the CPU's bytes. */
  isFromGpu = false;
  /** For a buffer of a dispatch's size: where the word at each offset was last copied from. */
  readonly sources = new Map<number, [GlBuffer, number]>();
  readonly dependants: (() => void)[] = [];
  readonly #context: Context;
  readonly #isIndex: boolean;
  readonly #stale: Partial<Record<Form, [number, number]>> = {};
  #bytes: Uint8Array<ArrayBuffer> | undefined;
  #plain: WebGLBuffer | undefined;
  #field: GlTexture | undefined;

  constructor(context: Context, { size, usage }: GPUBufferDescriptor) {
    this.size = Math.ceil(size / TEXEL_BYTES) * TEXEL_BYTES;
    this.#context = context;
    this.#isIndex = (usage & INDEX) !== 0;
  }

  write(offset: number, data: Uint8Array): void {
    (this.#bytes ??= new Uint8Array(this.size)).set(data, offset);
    for (const form of ["plain", "field", "heap"] as const) {
      const [from, to] = this.#stale[form] ?? [offset, offset];
      this.#stale[form] = [Math.min(from, offset), Math.max(to, offset + data.length)];
    }
  }

  /** As the CPU last wrote it. */
  word(offset: number): number {
    return this.#bytes ? new DataView(this.#bytes.buffer).getUint32(offset, true) : 0;
  }

  /** For uniforms, vertices or indices. */
  plain(): WebGLBuffer {
    const [{ gl }, stale] = [this.#context, this.#take("plain")];
    if (this.#plain && !stale) return this.#plain;
    const [target, isNew] = [this.#isIndex ? gl.ELEMENT_ARRAY_BUFFER : gl.COPY_WRITE_BUFFER, !this.#plain];
    gl.bindBuffer(target, (this.#plain ??= gl.createBuffer()));
    if (isNew) gl.bufferData(target, this.size, gl.DYNAMIC_DRAW);
    if (stale && this.#bytes) gl.bufferSubData(target, stale[0], this.#bytes.subarray(...stale));
    gl.bindBuffer(target, null);
    return this.#plain;
  }

  /** For a kernel to write, or to read once one has. A texel holds `stride` bytes. */
  field(stride = TEXEL_BYTES): GlTexture {
    this.#field ??= wordTexture(this.#context, SHADERS.fieldWidth, this.size / stride);
    this.send("field", this.#field, 0);
    return this.#field;
  }

  /** Writes what that form lacks, or all, into a texture from the texel `first` on. */
  send(form: Form, texture: GlTexture, first: number, isAll = false): void {
    const stale = this.#take(form) ?? [0, 0];
    const [from, to] = isAll ? [0, this.size] : stale;
    const [start, end] = [Math.floor(from / TEXEL_BYTES), Math.ceil(to / TEXEL_BYTES)];
    for (const [x, y, width, height] of this.#bytes ? rectsOf(first + start, end - start, texture.width) : []) {
      const texels = this.#bytes?.subarray(TEXEL_BYTES * (y * texture.width + x - first));
      if (texels) texture.write(0, [x, y], [width, height, 1], texels);
    }
  }

  destroy(): void {
    for (const free of this.dependants.splice(0)) free();
    this.#context.gl.deleteBuffer(this.#plain ?? null);
    this.#field?.destroy();
    this.#bytes = this.#plain = this.#field = undefined;
  }

  #take(form: Form): [number, number] | undefined {
    const stale = this.#stale[form];
    Reflect.deleteProperty(this.#stale, form);
    return stale;
  }
}
