// All of a pipeline's targets must be blended and masked alike. So one that is for the colour alone has no others, and
// gets a pass of its own.

import { SplitPass } from "./pass.js";

const narrowed = new WeakSet<GPURenderPipeline>();

export function narrowPipeline(device: GPUDevice, descriptor: GPURenderPipelineDescriptor): GPURenderPipeline {
  const [{ fragment }, all] = [descriptor, [...(descriptor.fragment?.targets ?? [])]];
  if (!fragment || all.length < 2) return device.createRenderPipeline(descriptor);
  const isNarrow = Boolean(all[0]?.blend) || all.some((it) => it?.writeMask === 0);
  const targets = isNarrow ? all.slice(0, 1) : all.map((it) => it && { format: it.format });
  const pipeline = device.createRenderPipeline({ ...descriptor, fragment: { ...fragment, targets } });
  if (isNarrow) narrowed.add(pipeline);
  return pipeline;
}

/** A pass with several targets keeps what is in them. */
export function renderPass(
  begin: GPUCommandEncoder["beginRenderPass"],
  descriptor: GPURenderPassDescriptor,
): GPURenderPassEncoder {
  const all = [...descriptor.colorAttachments];
  if (all.length < 2) return begin(descriptor);
  const split = new SplitPass(begin(descriptor));
  let isNarrow = false;
  return split.facade({
    setPipeline(pipeline) {
      if (narrowed.has(pipeline) !== isNarrow) {
        isNarrow = !isNarrow;
        split.split(() => begin({ ...descriptor, colorAttachments: isNarrow ? all.slice(0, 1) : all }));
      }
      split.pass.setPipeline(pipeline);
    },
  });
}
