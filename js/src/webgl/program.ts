// A linked pair of shaders, and the binding of what they read.

import { GlBuffer } from "./buffer.js";
import type { Context } from "./context.js";
import { known } from "./formats.js";
import { Framebuffers } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import { Heap } from "./heap.js";
import { withHook } from "./hook.js";
import { fragmentSource, KERNEL_VERTEX, type Variant, vertexSource } from "./shaders.js";
import { GlSampler, GlView } from "./texture.js";

export type Resource = GlBuffer | GlView | GlSampler;
/** For each group, its resources by binding. */
export type Groups = readonly (readonly (Resource | undefined)[] | undefined)[];
/** The values of plain uniforms, without the `given_` of their names. */
export type Givens = Readonly<Record<string, number | readonly number[]>>;

const HEAP = "9_9";
const ZERO = "0".charCodeAt(0);

export const OWN_TARGET: Variant = { features: 0, isUpsideDown: false, hasSignedDepth: false };

export function resourceAt(groups: Groups, place: string): Resource {
  // A group has one digit.
  return known(groups[place.charCodeAt(0) - ZERO]?.[Number(place.slice(2))], "such resource");
}

export function bufferAt(groups: Groups, place: string): GlBuffer {
  const resource = resourceAt(groups, place);
  return known(resource instanceof GlBuffer ? resource : undefined, "such buffer");
}

export function viewAt(groups: Groups, place: string): GlView {
  const resource = resourceAt(groups, place);
  return known(resource instanceof GlView ? resource : undefined, "such texture");
}

/** What all of a device's programs use. */
export class Shared {
  readonly context: Context;
  readonly framebuffers: Framebuffers;
  readonly heap: Heap;
  /** For a texture that is only loaded from, which would be incomplete with a filter that its format lacks. */
  readonly nearest: GlSampler;
  /** Those that no one has waited for. A program is freed with the last thing that holds it, as a pipeline is. */
  readonly compiling = new Set<WeakRef<Program>>();

  constructor(context: Context) {
    this.context = context;
    this.framebuffers = new Framebuffers(context);
    this.heap = new Heap(context);
    this.nearest = new GlSampler(context, {});
  }
}

interface Given {
  read: (groups: Groups, givens: Givens) => number | readonly number[] | undefined;
  type: number;
  location: WebGLUniformLocation | null;
  /** What the program has. */
  last: [number, number, number];
}

interface Inputs {
  blocks: string[];
  /** In the order of their units. */
  textures: { place: string; target: number }[];
  /** The places of the buffers that are read from the heap. */
  heaped: string[];
  givens: Given[];
}

export interface ProgramOptions {
  /** A kernel has no vertex shader of its own. */
  vertex?: string;
  fragment: string;
  variant: Variant;
  /** A user's GLSL. */
  hook?: string | undefined;
  /** An output of the vertex shader that transform feedback takes. */
  feedback?: string;
}

export class Program {
  readonly #shared: Shared;
  readonly #name: string;
  readonly #handle: WebGLProgram;
  readonly #shaders: WebGLShader[];
  readonly #samplers: Record<string, string> = {};
  #inputs: Inputs | undefined;

  /** Starts to compile it. Nothing waits for that until it is used. */
  constructor(shared: Shared, { vertex, fragment, variant, hook, feedback }: ProgramOptions) {
    const { gl } = shared.context;
    const declarations = (name: string) => {
      const { parts, samplers } = known(SHADERS.stages[name], `shader ${name}`);
      Object.assign(this.#samplers, samplers);
      return parts.map((part) => SHADERS.declarations[part] ?? "");
    };
    const sources = [
      [gl.VERTEX_SHADER, vertex ? vertexSource(declarations(vertex), variant) : KERNEL_VERTEX],
      [
        gl.FRAGMENT_SHADER,
        fragmentSource(hook ? withHook(declarations(fragment), hook) : declarations(fragment), variant),
      ],
    ] as const;
    [this.#shared, this.#name, this.#handle] = [shared, fragment, gl.createProgram()];
    this.#shaders = sources.flatMap(([type, source]) => {
      const shader = gl.createShader(type);
      if (!shader) return [];
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      return shader;
    });
    if (feedback) gl.transformFeedbackVaryings(this.#handle, [feedback], gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.#handle);
    shared.compiling.add(new WeakRef(this));
  }

  /** Resolves when {@link fault} would no longer wait, if the browser can tell that. */
  async compiled(): Promise<void> {
    const { gl } = this.#shared.context;
    const status = gl.getExtension("KHR_parallel_shader_compile")?.COMPLETION_STATUS_KHR;
    while (status && gl.getProgramParameter(this.#handle, status) === false)
      await new Promise((resolve) => setTimeout(resolve));
  }

  /** The compiler's message, if it has failed. This waits for it. */
  get fault(): string | undefined {
    const { gl } = this.#shared.context;
    if (gl.getProgramParameter(this.#handle, gl.LINK_STATUS) || gl.isContextLost()) return undefined;
    return [...this.#shaders.map((it) => gl.getShaderInfoLog(it)), gl.getProgramInfoLog(this.#handle)].join("");
  }

  reads(place: string): boolean {
    return this.#reflected().textures.some((it) => it.place === place);
  }

  /** Sends and copies what it will read. That changes the framebuffer, so it comes before a target is bound. */
  prepare(groups: Groups): void {
    const { blocks, textures, heaped } = this.#reflected();
    for (const place of blocks) bufferAt(groups, place).plain();
    for (const place of heaped) this.#shared.heap.hold(bufferAt(groups, place));
    for (const { place, target } of textures) this.#texture(groups, place, target);
  }

  use(groups: Groups, givens: Givens): void {
    const [{ context, nearest }, inputs] = [this.#shared, this.#reflected()];
    const { gl } = context;
    gl.useProgram(this.#handle);
    for (const [index, place] of inputs.blocks.entries())
      gl.bindBufferBase(gl.UNIFORM_BUFFER, index, bufferAt(groups, place).plain());
    for (const [unit, { place, target }] of inputs.textures.entries()) {
      const own = this.#samplers[place];
      const sampler = own ? resourceAt(groups, own) : nearest;
      if (sampler instanceof GlSampler)
        context.bind(unit, target, this.#texture(groups, place, target), sampler.handle);
    }
    for (const { read, type, location, last } of inputs.givens) {
      const value = read(groups, givens) ?? 0;
      const [x = 0, y = 0, z = 0] = typeof value === "number" ? [value] : value;
      if (x === last[0] && y === last[1] && z === last[2]) continue;
      [last[0], last[1], last[2]] = [x, y, z];
      if (type === gl.FLOAT) gl.uniform1f(location, x);
      else if (type === gl.UNSIGNED_INT) gl.uniform1ui(location, x);
      else if (type === gl.UNSIGNED_INT_VEC2) gl.uniform2ui(location, x, y);
      else gl.uniform3ui(location, x, y, z);
    }
  }

  /** The bytes that each texel of a field holds. */
  stride(place: string): number | undefined {
    return SHADERS.strides[`${this.#name.slice(0, this.#name.indexOf("/"))}/${place}`];
  }

  #texture(groups: Groups, place: string, target: number): WebGLTexture {
    const { heap, framebuffers } = this.#shared;
    if (place === HEAP) return heap.texture.made.handle;
    const resource = resourceAt(groups, place);
    if (resource instanceof GlBuffer) return resource.field(this.stride(place)).made.handle;
    return framebuffers.shownAs(viewAt(groups, place), target).made.handle;
  }

  #reader(uniform: string): Given["read"] {
    const [, kind, name = ""] = /^(?:given|naga_vs)_(start_|mips_)?(.*)/.exec(uniform) ?? [];
    if (kind === "start_") return (groups) => this.#shared.heap.start(bufferAt(groups, name));
    return kind ? (groups) => viewAt(groups, name).mips : (_, givens) => givens[name];
  }

  #reflected(): Inputs {
    if (this.#inputs) return this.#inputs;
    const [{ gl }, { fault }, handle] = [this.#shared.context, this, this.#handle];
    if (fault !== undefined) throw new Error(`the water's shader ${this.#name} did not compile on WebGL2: ${fault}`);
    const inputs: Inputs = { blocks: [], textures: [], heaped: [], givens: [] };
    const count = (what: number) => Number(gl.getProgramParameter(handle, what));
    gl.useProgram(handle);
    for (let index = count(gl.ACTIVE_UNIFORM_BLOCKS); index-- > 0;) {
      gl.uniformBlockBinding(
        handle,
        index,
        inputs.blocks.push(gl.getActiveUniformBlockName(handle, index)?.slice(1) ?? "") - 1,
      );
    }
    for (let index = count(gl.ACTIVE_UNIFORMS); index-- > 0;) {
      const { name = "", type = 0 } = gl.getActiveUniform(handle, index) ?? {};
      if (/^[bu]\d/.test(name)) continue;
      const location = gl.getUniformLocation(handle, name);
      if (/^t\d/.test(name))
        gl.uniform1i(location, inputs.textures.push({ place: name.slice(1), target: targetOf(gl, type) }) - 1);
      else inputs.givens.push({ read: this.#reader(name), type, location, last: [0, 0, 0] });
      if (name.startsWith("given_start_")) inputs.heaped.push(name.replace("given_start_", ""));
    }
    return (this.#inputs = inputs);
  }
}

function targetOf(gl: WebGL2RenderingContext, sampler: number): number {
  if (sampler === gl.SAMPLER_CUBE) return gl.TEXTURE_CUBE_MAP;
  return sampler === gl.SAMPLER_2D || sampler === gl.UNSIGNED_INT_SAMPLER_2D ? gl.TEXTURE_2D : gl.TEXTURE_2D_ARRAY;
}
