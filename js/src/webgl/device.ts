// As much of a WebGPU device as the water uses, on a host's WebGL2 context. The wasm is the same as on WebGPU, and so are
// its passes: only their shaders come from `glsl.ts` instead of from its WGSL.

import { WebGpuUnavailableError } from "../errors.js";
import { USAGES } from "../gpu/usages.js";
import { GlBuffer } from "./buffer.js";
import { Context, type Host } from "./context.js";
import { compileKernel } from "./dispatches.js";
import { type Commands, GlEncoder, type GlKernel, type TexturePlace } from "./encoder.js";
import { formatOf, triple } from "./formats.js";
import { sizeOf } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import { carried, hookOf } from "./hook.js";
import { Kernels } from "./kernels.js";
import { type Groups, OWN_TARGET, Program, type Resource, Shared } from "./program.js";
import { type GlModule, GlPipeline } from "./render.js";
import { type Adopted, GlSampler, GlTexture } from "./texture.js";

const ADOPTED_USAGE = USAGES.TEXTURE_BINDING | USAGES.COPY_SRC | USAGES.RENDER_ATTACHMENT;

const bytesOf = (data: ArrayBufferView, offset = 0, size = data.byteLength - offset) =>
  new Uint8Array(data.buffer, data.byteOffset + offset, size);

export class GlDevice {
  readonly features = new Set(["depth32float-stencil8", "rg11b10ufloat-renderable"]);
  readonly limits = {};
  readonly lost: Promise<{ reason: string; message: string }>;
  /** The GLSL of the functions that read the water's map. */
  readonly mapSource = SHADERS.map;
  readonly #context: Context;
  readonly #kernels: Kernels;
  readonly #adopted = new Map<WebGLTexture, GlTexture>();
  readonly #listening = new AbortController();

  readonly queue = {
    submit: (buffers: Iterable<Commands>): void => {
      this.#context.borrow(() => {
        for (const commands of buffers) for (const run of commands) run();
      });
    },
    writeBuffer: (buffer: GlBuffer, at: number, data: ArrayBufferView, offset?: number, size?: number): void => {
      buffer.write(at, bytesOf(data, offset, size));
    },
    writeTexture: (
      to: TexturePlace,
      data: ArrayBufferView,
      layout: GPUTexelCopyBufferLayout,
      size: GPUExtent3D,
    ): void => {
      this.#context.borrow(() => {
        to.texture.write(
          to.mipLevel ?? 0,
          triple(to.origin, 0),
          triple(size, 1),
          bytesOf(data, layout.offset),
          layout.bytesPerRow,
        );
      });
    },
    onSubmittedWorkDone: (): Promise<void> => this.#finished(),
  };

  /** @throws {@link WebGpuUnavailableError} if the context cannot draw to floats. */
  constructor(host: Host) {
    const { gl } = host;
    if (!gl.getExtension("EXT_color_buffer_float")) {
      throw new WebGpuUnavailableError("WebGPU is not available, and this WebGL2 lacks EXT_color_buffer_float");
    }
    this.#context = new Context(host);
    this.#kernels = new Kernels(new Shared(this.#context));
    this.lost = new Promise((resolve) => {
      const lose = resolve.bind(null, { reason: "unknown", message: "its WebGL2 context was lost" });
      gl.canvas.addEventListener("webglcontextlost", lose, { signal: this.#listening.signal });
    });
  }

  /** One of the host's textures. The same one always gives the same object. */
  adopt(adopted: Adopted): GlTexture {
    const [{ gl }, { handle, width, height, isCube, format, mips }] = [this.#context, adopted];
    const known = this.#adopted.get(handle);
    if (known) return known;
    // A new one is often in place of one that the host has deleted.
    for (const [old, texture] of this.#adopted) if (!gl.isTexture(old) && this.#adopted.delete(old)) texture.destroy();
    const size = [width, height, isCube ? 6 : 1];
    const texture = new GlTexture(
      this.#context,
      { size, format: formatOf(gl, format), usage: ADOPTED_USAGE, mipLevelCount: mips },
      adopted,
    );
    this.#adopted.set(handle, texture);
    // A video's has no fixed storage, and would count as lacking the mips that the water's samplers ask for.
    if (mips === 1 && !isCube) {
      this.#context.borrow(() => {
        this.#context.edit(gl.TEXTURE_2D, handle);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0);
      });
    }
    return texture;
  }

  /** Fills a face of a cube with the mirror image of a picture, and each of its mips from the one before. */
  fillFace(picture: GlTexture, texture: GlTexture, layer: number): void {
    this.#context.borrow(() => {
      for (let mip = 0; mip < texture.mipLevelCount; mip++) {
        const from = mip === 0 ? { texture: picture, mip, layer: 0 } : { texture, mip: mip - 1, layer };
        const [to, [side]] = [{ texture, mip, layer }, sizeOf(from)];
        const source = mip === 0 ? ([side, 0, -side, side] as const) : ([0, 0, side, side] as const);
        this.#kernels.shared.framebuffers.copy(from, source, to, [0, 0, ...sizeOf(to)], true);
      }
    });
  }

  /** A hook's GLSL in the form that the wasm takes. It rejects with the compiler's message. */
  async hook(glsl: string): Promise<string> {
    const stages = { vertex: "surface_tiles/top_vertex", fragment: "surface_tiles/top_fragment" };
    const trial = new Program(this.#kernels.shared, { ...stages, variant: OWN_TARGET, hook: glsl });
    await trial.compiled();
    if (trial.fault !== undefined) throw new Error(`the hook does not compile: ${trial.fault}`);
    return carried(glsl);
  }

  /** The wasm opens a scope round a hook, which {@link hook} has tried already. */
  pushErrorScope(): undefined {
    return undefined;
  }

  popErrorScope(): Promise<null> {
    return Promise.resolve(null);
  }

  createBuffer(descriptor: GPUBufferDescriptor): GlBuffer {
    return new GlBuffer(this.#context, descriptor);
  }

  createTexture(descriptor: GPUTextureDescriptor): GlTexture {
    return new GlTexture(this.#context, descriptor);
  }

  createSampler(descriptor: GPUSamplerDescriptor): GlSampler {
    return new GlSampler(this.#context, descriptor);
  }

  createShaderModule({ label = "", code }: GPUShaderModuleDescriptor): GlModule {
    return { label, hook: hookOf(code) };
  }

  /** A linked program says what it reads, so layouts hold nothing. */
  createBindGroupLayout(): object {
    return {};
  }

  createPipelineLayout(): object {
    return {};
  }

  createBindGroup({
    entries,
  }: {
    entries: Iterable<{ binding: number; resource: Resource | { buffer: GlBuffer } }>;
  }): Groups[number] {
    const group: Resource[] = [];
    for (const { binding, resource } of entries) group[binding] = "buffer" in resource ? resource.buffer : resource;
    return group;
  }

  createRenderPipeline(descriptor: GPURenderPipelineDescriptor): GlPipeline {
    return new GlPipeline(this.#kernels.shared, descriptor);
  }

  createComputePipeline({ compute }: GPUComputePipelineDescriptor): GlKernel & { getBindGroupLayout(): object } {
    const name = `${compute.module.label}/${compute.entryPoint ?? ""}`;
    return { name, stages: compileKernel(this.#kernels, name), getBindGroupLayout: () => ({}) };
  }

  createCommandEncoder(): GlEncoder {
    return new GlEncoder(this.#kernels);
  }

  /** Frees what it has made for itself. The context stays the host's. */
  destroy(): void {
    this.#listening.abort();
    for (const texture of this.#adopted.values()) texture.destroy();
    this.#kernels.destroy();
  }

  async #finished(): Promise<void> {
    const [{ gl }, { compiling }] = [this.#context, this.#kernels.shared];
    for (const program of compiling) if (compiling.delete(program)) await program.deref()?.compiled();
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED)
      await new Promise((resolve) => setTimeout(resolve));
    gl.deleteSync(fence);
  }
}
