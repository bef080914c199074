// Stands in for your renderer: it draws a sky and a red pillar, and knows nothing of water.

import type { Camera } from "neaptide";
import code from "./host.wgsl?raw";

interface Target {
  color: GPUTexture;
  depth: GPUTexture;
}

/** A camera that circles the origin, 2 m up and 14 m away, with its far plane at infinity. */
export function orbit(time: number, width: number, height: number): Camera {
  const [sin, cos, focal, near] = [Math.sin(time / 10), Math.cos(time / 10), 2, 0.5];
  return {
    worldFromView: [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 14 * sin, 2, 14 * cos, 1],
    clipFromView: [(focal * height) / width, 0, 0, 0, 0, focal, 0, 0, 0, 0, -1, -1, 0, 0, -near, 0],
    width,
    height,
  };
}

export class Host {
  readonly #device: GPUDevice;
  readonly #context: GPUCanvasContext;
  readonly #camera: GPUBuffer;
  readonly #draws: { pipeline: GPURenderPipeline; group: GPUBindGroup; vertices: number }[];
  readonly #toneMap: GPURenderPipeline;
  readonly #targets = new Map<string, Target>();

  constructor(device: GPUDevice, canvas: HTMLCanvasElement, sky: GPUTexture) {
    const context = canvas.getContext("webgpu");
    if (!context) throw new Error("the canvas is already in use");
    const format = navigator.gpu.getPreferredCanvasFormat();
    context.configure({ device, format });
    this.#device = device;
    this.#context = context;
    this.#camera = device.createBuffer({ size: 128, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });

    const module = device.createShaderModule({ code });
    const stages = (vertex: string, fragment: string, format: GPUTextureFormat): GPURenderPipelineDescriptor => ({
      layout: "auto",
      vertex: { module, entryPoint: vertex },
      fragment: { module, entryPoint: fragment, targets: [{ format }] },
    });
    const draw = (vertex: string, fragment: string, vertices: number, resources: GPUBindingResource[]) => {
      const pipeline = device.createRenderPipeline({
        ...stages(vertex, fragment, "rgba16float"),
        depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less-equal" },
      });
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      return { pipeline, group, vertices };
    };
    const camera = { buffer: this.#camera };
    const sampler = device.createSampler({ magFilter: "linear" });
    this.#draws = [
      draw("screen", "backdrop", 3, [camera, sky.createView({ dimension: "cube" }), sampler]),
      draw("pillar", "paint", 24, [camera]),
    ];
    this.#toneMap = device.createRenderPipeline(stages("screen", "tone_map", format));
  }

  /** Draws the scene into the target of this name. */
  render(name: string, camera: Camera): Target {
    const target = this.#target(name, camera);
    const matrices = [camera.worldFromView, camera.clipFromView].flatMap((matrix) => Array.from(matrix));
    this.#device.queue.writeBuffer(this.#camera, 0, new Float32Array(matrices));
    this.#pass(target.color, target.depth, (pass) => {
      for (const { pipeline, group, vertices } of this.#draws) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.draw(vertices);
      }
    });
    return target;
  }

  /** Tone-maps `color` onto the canvas. */
  present(color: GPUTexture): void {
    const { canvas } = this.#context;
    if (canvas.width !== color.width || canvas.height !== color.height) {
      [canvas.width, canvas.height] = [color.width, color.height];
    }
    const entries = [{ binding: 3, resource: color.createView() }];
    this.#pass(this.#context.getCurrentTexture(), undefined, (pass) => {
      pass.setPipeline(this.#toneMap);
      pass.setBindGroup(0, this.#device.createBindGroup({ layout: this.#toneMap.getBindGroupLayout(0), entries }));
      pass.draw(3);
    });
  }

  #target(name: string, { width, height }: Camera): Target {
    const old = this.#targets.get(name);
    if (old?.color.width === width && old.color.height === height) return old;
    old?.color.destroy();
    old?.depth.destroy();
    // The water reads both textures as well as drawing into them.
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const texture = (format: GPUTextureFormat) => this.#device.createTexture({ size: [width, height], format, usage });
    const target = { color: texture("rgba16float"), depth: texture("depth32float") };
    this.#targets.set(name, target);
    return target;
  }

  #pass(color: GPUTexture, depth: GPUTexture | undefined, record: (pass: GPURenderPassEncoder) => void): void {
    const descriptor: GPURenderPassDescriptor = {
      colorAttachments: [{ view: color.createView(), loadOp: "clear", storeOp: "store" }],
    };
    if (depth) {
      const view = depth.createView();
      descriptor.depthStencilAttachment = { view, depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "store" };
    }
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginRenderPass(descriptor);
    record(pass);
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }
}
