// Render pipelines and passes.

import type { GlBuffer } from "./buffer.js";
import { COMPARISONS, FACTORS, known } from "./formats.js";
import { type Rect, sizeOf } from "./framebuffers.js";
import { type Groups, Program, type Shared } from "./program.js";
import type { GlView } from "./texture.js";

/** The GLSL is found by the label. */
export interface GlModule {
  label: string;
  hook: string | undefined;
}

/** The pieces of breakers' lips, 2 m each, that are drawn whether there are so many or not: only the GPU knows. */
export const MOST_LIPS = 512;

type Range = readonly [buffer: GlBuffer, offset: number];

interface Draw {
  pipeline: GlPipeline;
  groups: Groups;
  vertices: Range | undefined;
  indices: readonly [...Range, GPUIndexFormat] | undefined;
  viewport: Rect | undefined;
  scissor: Rect | undefined;
  /** The first and the count. */
  elements: readonly [number, number];
  instances: readonly [number, number];
}

export class GlPipeline {
  readonly program: Program;
  readonly #shared: Shared;
  readonly #descriptor: GPURenderPipelineDescriptor;
  #array: WebGLVertexArrayObject | undefined;

  constructor(shared: Shared, descriptor: GPURenderPipelineDescriptor) {
    const { vertex, fragment, depthStencil } = descriptor;
    const { label, hook } = vertex.module as unknown as GlModule;
    // Only the host's targets have depth.
    const isUpsideDown = Boolean(depthStencil);
    const hasSignedDepth = isUpsideDown && shared.context.host.hasSignedDepth;
    const variant = { features: vertex.constants?.FEATURES ?? 0, isUpsideDown, hasSignedDepth };
    const name = (entryPoint = "") => `${label}/${entryPoint}`;
    this.program = new Program(shared, {
      vertex: name(vertex.entryPoint),
      fragment: name(fragment?.entryPoint),
      variant,
      hook,
    });
    [this.#shared, this.#descriptor] = [shared, descriptor];
  }

  setState(): void {
    const [{ context }, { fragment, primitive, depthStencil }] = [this.#shared, this.#descriptor];
    const [{ gl }, targets] = [context, [...(fragment?.targets ?? [])]];
    const [blend, cull = "none"] = [targets[0]?.blend, primitive?.cullMode];
    const factor = (name: GPUBlendFactor = "one") => gl[known(FACTORS[name], `blend factor ${name}`)];
    context.turnOn(gl.BLEND, Boolean(blend));
    if (blend) {
      gl.blendEquation(gl.FUNC_ADD);
      const { color, alpha } = blend;
      gl.blendFuncSeparate(
        factor(color.srcFactor),
        factor(color.dstFactor),
        factor(alpha.srcFactor),
        factor(alpha.dstFactor),
      );
    }
    context.turnOn(gl.CULL_FACE, cull !== "none");
    gl.cullFace(cull === "front" ? gl.FRONT : gl.BACK);
    gl.frontFace(depthStencil ? gl.CCW : gl.CW);
    if (!depthStencil) return;
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl[COMPARISONS[depthStencil.depthCompare ?? "always"]]);
    gl.depthMask(depthStencil.depthWriteEnabled ?? false);
    gl.drawBuffers(targets.map((it, index) => (it && it.writeMask !== 0 ? gl.COLOR_ATTACHMENT0 + index : gl.NONE)));
  }

  /** WebGL2 has no first instance, so the attributes start there instead. */
  setVertices(vertices: Range | undefined, firstInstance: number): void {
    const [{ gl }, [layout]] = [this.#shared.context, this.#descriptor.vertex.buffers ?? []];
    const isNew = !this.#array;
    gl.bindVertexArray((this.#array ??= gl.createVertexArray()));
    if (!layout || !vertices) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices[0].plain());
    for (const { format, offset, shaderLocation: location } of layout.attributes) {
      const [size, at] = [Number(format.split("x")[1] ?? 1), vertices[1] + offset + firstInstance * layout.arrayStride];
      if (format.startsWith("float")) gl.vertexAttribPointer(location, size, gl.FLOAT, false, layout.arrayStride, at);
      else
        gl.vertexAttribIPointer(
          location,
          size,
          format.startsWith("uint") ? gl.UNSIGNED_INT : gl.INT,
          layout.arrayStride,
          at,
        );
      if (!isNew) continue;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
    }
  }
}

export class GlRenderPass {
  readonly #shared: Shared;
  readonly #colors: ({ view: GlView; clearValue: Partial<GPUColorDict> | undefined } | undefined)[];
  readonly #depth: GlView | undefined;
  readonly #draws: Draw[] = [];
  readonly #state: Partial<Draw> & { groups: Groups[number][] } = { groups: [] };

  constructor(shared: Shared, { colorAttachments, depthStencilAttachment }: GPURenderPassDescriptor) {
    this.#shared = shared;
    this.#colors = Array.from(colorAttachments, (it) => {
      const clearValue = it?.loadOp === "clear" ? ((it.clearValue ?? {}) as GPUColorDict) : undefined;
      return it ? { view: it.view as unknown as GlView, clearValue } : undefined;
    });
    this.#depth = depthStencilAttachment?.view as unknown as GlView | undefined;
  }

  setPipeline(pipeline: GlPipeline): void {
    this.#state.pipeline = pipeline;
  }

  setBindGroup(index: number, group: Groups[number]): void {
    this.#state.groups[index] = group;
  }

  setVertexBuffer(_slot: number, buffer: GlBuffer, offset = 0): void {
    this.#state.vertices = [buffer, offset];
  }

  setIndexBuffer(buffer: GlBuffer, format: GPUIndexFormat, offset = 0): void {
    this.#state.indices = [buffer, offset, format];
  }

  setViewport(x: number, y: number, width: number, height: number): void {
    this.#state.viewport = [x, y, width, height];
  }

  setScissorRect(...scissor: Rect): void {
    this.#state.scissor = scissor;
  }

  draw(count: number, instances = 1, first = 0, firstInstance = 0): void {
    this.#add({ indices: undefined, elements: [first, count], instances: [firstInstance, instances] });
  }

  drawIndexed(count: number, instances = 1, first = 0, baseVertex = 0, firstInstance = 0): void {
    known(baseVertex === 0 || undefined, "base vertex");
    this.#add({ indices: this.#state.indices, elements: [first, count], instances: [firstInstance, instances] });
  }

  /** Only lips are drawn so. The CPU has written how many vertices each has. */
  drawIndirect(counts: GlBuffer): void {
    this.draw(counts.word(0), MOST_LIPS);
  }

  end(): void {
    this.#state.groups = [];
  }

  run(): void {
    const [{ framebuffers }, [first]] = [this.#shared, this.#colors];
    for (const { pipeline, groups } of this.#draws) pipeline.program.prepare(groups);
    for (const it of this.#colors) if (it?.clearValue) framebuffers.clear(it.view, it.clearValue);
    if (this.#draws.length === 0) return;
    if (this.#depth) {
      framebuffers.drawToHost(
        this.#colors.map((it) => it?.view),
        this.#depth,
        this.#drawAll.bind(this, this.#depth),
      );
    } else if (first) {
      framebuffers.drawTo(first.view);
      this.#drawAll(first.view);
    }
  }

  #add(draw: Pick<Draw, "indices" | "elements" | "instances">): void {
    const { pipeline, groups, vertices, viewport, scissor } = this.#state;
    if (draw.elements[1] * draw.instances[1] === 0) return;
    this.#draws.push({
      ...draw,
      pipeline: known(pipeline, "such pipeline"),
      groups: [...groups],
      vertices,
      viewport,
      scissor,
    });
  }

  #drawAll(target: GlView): void {
    const [{ context }, [width, height]] = [this.#shared, sizeOf(target)];
    const { gl } = context;
    const placed = ([x, y, across, down]: Rect = [0, 0, width, height]): Rect => [
      x,
      this.#depth ? height - y - down : y,
      across,
      down,
    ];
    gl.enable(gl.SCISSOR_TEST);
    let last: GlPipeline | undefined;
    for (const { pipeline, groups, vertices, indices, viewport, scissor, elements, instances } of this.#draws) {
      if (pipeline !== last) (last = pipeline).setState();
      gl.viewport(...placed(viewport));
      gl.scissor(...placed(scissor));
      pipeline.program.use(groups, { height, first_instance: instances[0] });
      pipeline.setVertices(vertices, instances[0]);
      if (!indices) {
        gl.drawArraysInstanced(gl.TRIANGLES, ...elements, instances[1]);
        continue;
      }
      const [type, bytes] = indices[2] === "uint16" ? [gl.UNSIGNED_SHORT, 2] : [gl.UNSIGNED_INT, 4];
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices[0].plain());
      gl.drawElementsInstanced(gl.TRIANGLES, elements[1], type, indices[1] + bytes * elements[0], instances[1]);
    }
    context.resetDrawing();
  }
}
