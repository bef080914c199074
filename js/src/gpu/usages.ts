/** Those of `GPUTextureUsage`, which a browser without WebGPU does not define. */
export const USAGES = { COPY_SRC: 0x1, COPY_DST: 0x2, TEXTURE_BINDING: 0x4, RENDER_ATTACHMENT: 0x10 } as const;
