// WebGPU's compatibility mode has rules that wgpu does not know of. The wasm calls a device that keeps them for it.

import { narrowPipeline, renderPass } from "./targets.js";
import { Twins } from "./twins.js";

/** A browser that has no such mode may not name the feature, and then has no limits for each stage either. */
export function isCompatibilityMode({ features, limits }: GPUDevice): boolean {
  return !features.has("core-features-and-limits") && limits.maxStorageBuffersInVertexStage !== undefined;
}

export function compatible(device: GPUDevice): GPUDevice {
  const twins = new Twins(device);
  const own: Partial<GPUDevice> = {
    createTexture: twins.createTexture.bind(twins),
    createBindGroupLayout: twins.createBindGroupLayout.bind(twins),
    createBindGroup: twins.createBindGroup.bind(twins),
    createRenderPipeline: narrowPipeline.bind(null, device),
    createCommandEncoder(descriptor) {
      const encoder = device.createCommandEncoder(descriptor);
      return Object.assign(encoder, {
        beginRenderPass: renderPass.bind(null, encoder.beginRenderPass.bind(encoder)),
        beginComputePass: twins.computePass.bind(twins, encoder, encoder.beginComputePass.bind(encoder)),
      });
    },
  };
  const get = (_: GPUDevice, key: keyof GPUDevice): unknown => {
    const member: unknown = Reflect.get(key in own ? own : device, key);
    return typeof member === "function" ? member.bind(device) : member;
  };
  return new Proxy(device, { get });
}
