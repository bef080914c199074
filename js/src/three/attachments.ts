// Passes that only clear or resolve, on textures that three.js or the water has drawn to.

/** A texture to draw to, and with four samples the one that it is resolved into. */
export interface Attachment {
  drawn: GPUTexture;
  resolved: GPUTexture | undefined;
}

const views = new WeakMap<GPUTexture, GPUTextureView>();

function viewOf(texture: GPUTexture): GPUTextureView {
  const view = views.get(texture) ?? texture.createView({ mipLevelCount: 1 });
  views.set(texture, view);
  return view;
}

function submit(device: GPUDevice, colorAttachments: GPURenderPassColorAttachment[]): void {
  const encoder = device.createCommandEncoder();
  encoder.beginRenderPass({ colorAttachments }).end();
  device.queue.submit([encoder.finish()]);
}

export function clear(device: GPUDevice, attachments: readonly Attachment[]): void {
  submit(device, attachments.map(({ drawn }) => ({ view: viewOf(drawn), loadOp: "clear", storeOp: "store" })));
}

export function resolve(device: GPUDevice, attachments: readonly Attachment[]): void {
  const resolving = attachments.flatMap(({ drawn, resolved }): GPURenderPassColorAttachment[] =>
    resolved ? [{ view: viewOf(drawn), resolveTarget: viewOf(resolved), loadOp: "load", storeOp: "store" }] : [],
  );
  if (resolving.length > 0) submit(device, resolving);
}
