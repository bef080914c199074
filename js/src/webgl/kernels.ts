// Runs a kernel as a fragment shader, once for each thing that it writes. `neaptide-glsl` has made it one.

import { GlBuffer, rectsOf, TEXEL_BYTES } from "./buffer.js";
import { known } from "./formats.js";
import { type Rect, sizeOf } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import {
  bufferAt,
  type Givens,
  type Groups,
  OWN_TARGET,
  Program,
  type ProgramOptions,
  type Shared,
  viewAt,
} from "./program.js";
import { GlTexture } from "./texture.js";

/** A kernel's bindings, and its threads along x, y and z. */
export interface Dispatch {
  groups: Groups;
  threads: readonly [number, number, number];
}

export class Kernels {
  readonly shared: Shared;
  readonly #programs = new Map<string, Program>();
  readonly #buffers = new Map<string, GlBuffer>();
  readonly #textures = new Map<number, GlTexture>();

  constructor(shared: Shared) {
    this.shared = shared;
  }

  program(fragment: string, options: Partial<ProgramOptions> = {}): Program {
    // A kernel has the code of every feature of a body.
    const variant = { ...OWN_TARGET, features: SHADERS.kernelFeatures };
    const program = this.#programs.get(fragment) ?? new Program(this.shared, { fragment, variant, ...options });
    this.#programs.set(fragment, program);
    return program;
  }

  /** A buffer for what lies between two passes, with at least so many texels. */
  scratch(name: string, texels: number): GlBuffer {
    let buffer = this.#buffers.get(name);
    if (!buffer || buffer.size < texels * TEXEL_BYTES) {
      buffer?.destroy();
      this.#buffers.set(name, (buffer = new GlBuffer(this.shared.context, { size: texels * TEXEL_BYTES, usage: 0 })));
    }
    return buffer;
  }

  /** A square of half floats, for the same. */
  scratchTexture(side: number): GlTexture {
    const texture =
      this.#textures.get(side) ??
      new GlTexture(this.shared.context, { size: [side, side], format: "rgba16float", usage: 0 });
    this.#textures.set(side, texture);
    return texture;
  }

  /** Fills one layer of a texture with the threads whose z is `z`. The first of them writes at `corner`. */
  toTexture(
    stage: string,
    { groups, threads }: Dispatch,
    where: { z: number; layer?: number; corner?: number[]; rect?: Rect },
    more: Givens = {},
  ): void {
    const [program, { texture, mip }] = [this.program(stage), viewAt(groups, known(SHADERS.targets[stage], stage))];
    const { z, layer = z, corner: [x = 0, y = 0] = [], rect = [x, y, threads[0], threads[1]] } = where;
    const image = { texture, mip, layer };
    program.prepare(groups);
    this.shared.framebuffers.drawTo(image);
    program.use(groups, {
      ...more,
      threads,
      layer: z,
      corner: [x, y],
      size: [...sizeOf(image), texture.depthOrArrayLayers],
    });
    this.#cover(rect, 1);
  }

  /**
   * Fills `count` elements of a buffer from `first` on, each with the next thread from `thread` on. With `tries`, each
   * gets so many threads, of which any may write it.
   */
  toBuffer(
    stage: string,
    { groups, threads }: Dispatch,
    where: { first?: number; count?: number; thread?: number; tries?: number; z?: number } = {},
  ): void {
    const { first = 0, count = threads[0] * threads[1] * threads[2], thread = 0, tries = 1, z = 0 } = where;
    const [program, place, { framebuffers }] = [this.program(stage), known(SHADERS.targets[stage], stage), this.shared];
    const buffer = bufferAt(groups, place);
    const target = { texture: buffer.field(program.stride(place)), mip: 0, layer: 0 };
    // No draw may read its own target.
    const drawn = program.reads(place)
      ? { ...target, texture: this.scratch("target", target.texture.height * SHADERS.fieldWidth).field() }
      : target;
    const rects = rectsOf(first, count, SHADERS.fieldWidth);
    buffer.isFromGpu = true;
    program.prepare(groups);
    framebuffers.drawTo(drawn);
    program.use(groups, { threads, first: first - thread, layer: z });
    for (const rect of rects) this.#cover(rect, tries);
    for (const rect of drawn === target ? [] : rects) framebuffers.blit(drawn, rect, target, rect);
  }

  /** Copies a field's first texels into a plain buffer, from the byte `at` on. */
  feedBack(from: GlBuffer, to: GlBuffer, at: number, texels: number): void {
    const [{ context, framebuffers }, groups] = [this.shared, [[from]]];
    const options = { vertex: "webgl_feedback/feedback_vertex", feedback: "_vs2fs_location0" };
    const [{ gl }, program] = [context, this.program("webgl_feedback/feedback_fragment", options)];
    program.prepare(groups);
    // Nothing is drawn, but the target must not be the field.
    framebuffers.drawTo({ texture: this.scratchTexture(1), mip: 0, layer: 0 });
    program.use(groups, {});
    // A buffer may not be bound for anything else while it is fed, so another stands between.
    const between = this.scratch("feedback", texels).plain();
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, between);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    gl.drawArrays(gl.POINTS, 0, texels);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    const uniforms = to.plain();
    gl.bindBuffer(gl.COPY_READ_BUFFER, between);
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, uniforms);
    gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, at, texels * TEXEL_BYTES);
    gl.bindBuffer(gl.COPY_READ_BUFFER, null);
  }

  destroy(): void {
    for (const it of [...this.#buffers.values(), ...this.#textures.values(), this.shared.heap.texture]) it.destroy();
  }

  #cover(rect: Rect, triangles: number): void {
    const { gl } = this.shared.context;
    gl.viewport(...rect);
    gl.drawArrays(gl.TRIANGLES, 0, 3 * triangles);
  }
}
