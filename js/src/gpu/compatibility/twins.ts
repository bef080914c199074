// A texture has one shape for all shaders, and a dispatch may see only one view of it. So a kernel that writes a cube as
// layers, or one mip from another, writes a twin of that mip, which is then copied.

import { USAGES } from "../usages.js";
import { SplitPass } from "./pass.js";

/** `gpu::texture` in neaptide-core has the rule for labels. */
const SHAPES: Record<string, GPUTextureViewDimension | undefined> = { cube: "cube", layers: "2d-array" };

interface Twin {
  original: { texture: GPUTexture; mipLevel: number };
  texture: GPUTexture;
}

export class Twins {
  readonly #device: GPUDevice;
  /** For each view that would need a twin if a kernel wrote to it. */
  readonly #makers = new WeakMap<object, () => Twin>();
  /** The bindings that are only read. */
  readonly #sampled = new WeakMap<GPUBindGroupLayout, number[]>();
  readonly #written = new WeakMap<GPUBindGroup, Twin[]>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  createTexture(descriptor: GPUTextureDescriptor): GPUTexture {
    const shape = SHAPES[descriptor.label?.split(" ").at(-1) ?? ""];
    const usage = descriptor.usage | USAGES.COPY_SRC | USAGES.COPY_DST;
    const texture = this.#device.createTexture({
      ...descriptor,
      usage,
      ...(shape && { textureBindingViewDimension: shape }),
    });
    const isLayers = shape ? shape === "2d-array" : texture.depthOrArrayLayers > 1;
    const [createView, destroy, twins] = [
      texture.createView.bind(texture),
      texture.destroy.bind(texture),
      new Map<number, Twin>(),
    ];
    return Object.assign(texture, {
      createView: (given: GPUTextureViewDescriptor = {}) => {
        const [view, { dimension, baseMipLevel: mip = 0 }] = [createView(given), given];
        const make = () => twins.get(mip) ?? this.#twin(twins, texture, mip);
        if (dimension === "2d-array" && (mip > 0 || !isLayers)) this.#makers.set(view, make);
        return view;
      },
      destroy() {
        for (const twin of twins.values()) twin.texture.destroy();
        destroy();
      },
    });
  }

  createBindGroupLayout(descriptor: GPUBindGroupLayoutDescriptor): GPUBindGroupLayout {
    const layout = this.#device.createBindGroupLayout(descriptor);
    this.#sampled.set(
      layout,
      [...descriptor.entries].flatMap((it) => (it.texture ? it.binding : [])),
    );
    return layout;
  }

  createBindGroup(descriptor: GPUBindGroupDescriptor): GPUBindGroup {
    const written: Twin[] = [];
    const entries = Array.from(descriptor.entries, ({ binding, resource }) => {
      const twin = this.#sampled.get(descriptor.layout)?.includes(binding) ? undefined : this.#makers.get(resource)?.();
      if (twin) written.push(twin);
      return { binding, resource: twin?.texture.createView({ dimension: "2d-array" }) ?? resource };
    });
    const group = this.#device.createBindGroup({ ...descriptor, entries });
    this.#written.set(group, written);
    return group;
  }

  /** Those kernels have one bind group. */
  computePass(
    encoder: GPUCommandEncoder,
    begin: GPUCommandEncoder["beginComputePass"],
    descriptor?: GPUComputePassDescriptor,
  ) {
    const split = new SplitPass(begin(descriptor));
    let twins: Twin[] = [];
    const copy = (some: Twin[], isBack: boolean) => {
      if (some.length === 0) return;
      split.split(() => {
        for (const { original, texture } of some) {
          const [from, to] = isBack ? [{ texture }, original] : [original, { texture }];
          encoder.copyTextureToTexture(from, to, [texture.width, texture.height, texture.depthOrArrayLayers]);
        }
        return begin(descriptor);
      });
    };
    return split.facade({
      setBindGroup: (index: number, group: GPUBindGroup | null | undefined): undefined => {
        twins = (group && this.#written.get(group)) ?? [];
        split.call("setBindGroup", index, group);
      },
      dispatchWorkgroups(...counts): undefined {
        // A kernel may leave some layers as they are, and only a first mip is never written in any other way.
        copy(
          twins.filter((it) => it.original.mipLevel > 0),
          false,
        );
        split.call("dispatchWorkgroups", ...counts);
        copy(twins, true);
      },
    });
  }

  #twin(twins: Map<number, Twin>, original: GPUTexture, mipLevel: number): Twin {
    const { width, height, depthOrArrayLayers, format, usage, label } = original;
    const size = [Math.max(width >> mipLevel, 1), Math.max(height >> mipLevel, 1), depthOrArrayLayers];
    const texture = this.#device.createTexture({ label, size, format, usage, textureBindingViewDimension: "2d-array" });
    const twin = { original: { texture: original, mipLevel }, texture };
    twins.set(mipLevel, twin);
    return twin;
  }
}
