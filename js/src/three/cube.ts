// A cube map with mips, as the water reads one, filled from a camera's pictures.

import { USAGES } from "../gpu/usages.js";
import type { GlDevice } from "../webgl/device.js";
import type { GlTexture } from "../webgl/texture.js";

const MIRROR_AND_SHRINK = /* wgsl */ `
override MIRRORS: bool;
@group(0) @binding(0) var source: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
  let at = vec2u(place.xy);
  if MIRRORS {
    return textureLoad(source, vec2(textureDimensions(source).x - 1u - at.x, at.y), 0);
  }
  let upper = textureLoad(source, 2u * at, 0) + textureLoad(source, 2u * at + vec2(1u, 0u), 0);
  return 0.25 * (upper + textureLoad(source, 2u * at + vec2(0u, 1u), 0) + textureLoad(source, 2u * at + 1u, 0));
}`;

const FORMAT = "rgba16float";
export const FACE_COUNT = 6;

const label = "water environment";

export interface Cube {
  /** Its last mip has two texels a side. */
  texture: GPUTexture;
  /** Takes one face from the picture. */
  fill(face: number): void;
  /** What is to be destroyed with it. */
  owned: GPUTexture[];
}

/** `picture` will hold each face in turn, as a camera at the centre sees it: the mirror image of what is stored. */
export function createCube(device: GPUDevice, picture: GPUTexture, gl: GlDevice | undefined): Cube {
  const { width } = picture;
  const like = { mipLevelCount: Math.log2(width), format: FORMAT } as const;
  const [size, usage] = [[width, width, FACE_COUNT], USAGES.COPY_DST | USAGES.TEXTURE_BINDING];
  const texture = device.createTexture({
    ...like,
    label: `${label} cube`,
    size,
    usage,
    textureBindingViewDimension: "cube",
  });
  if (gl) {
    const fill = gl.fillFace.bind(gl, picture as unknown as GlTexture, texture as unknown as GlTexture);
    return { texture, fill, owned: [texture] };
  }
  // In compatibility mode, a face of a cube cannot be read by itself.
  const drawn = USAGES.RENDER_ATTACHMENT | USAGES.TEXTURE_BINDING | USAGES.COPY_SRC;
  const face = device.createTexture({ ...like, label, size: [width, width], usage: drawn });
  return { texture, fill: filler(device, picture, face, texture), owned: [texture, face] };
}

function filler(device: GPUDevice, picture: GPUTexture, face: GPUTexture, texture: GPUTexture): Cube["fill"] {
  const module = device.createShaderModule({ label, code: MIRROR_AND_SHRINK });
  const build = (MIRRORS: number) => {
    const fragment = { module, constants: { MIRRORS }, targets: [{ format: FORMAT } as const] };
    return device.createRenderPipeline({ label, layout: "auto", vertex: { module }, fragment });
  };
  const [mirroring, shrinking] = [build(1), build(0)];
  const { width, mipLevelCount } = texture;
  const steps = Array.from({ length: mipLevelCount }, (_, level) => {
    const mip = (baseMipLevel: number) => face.createView({ baseMipLevel, mipLevelCount: 1 });
    const [pipeline, resource] = level === 0 ? [mirroring, picture.createView()] : [shrinking, mip(level - 1)];
    const layout = pipeline.getBindGroupLayout(0);
    return {
      pipeline,
      group: device.createBindGroup({ layout, entries: [{ binding: 0, resource }] }),
      view: mip(level),
    };
  });
  return (z) => {
    const encoder = device.createCommandEncoder();
    for (const [mipLevel, { pipeline, group, view }] of steps.entries()) {
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.draw(3);
      pass.end();
      encoder.copyTextureToTexture({ texture: face, mipLevel }, { texture, mipLevel, origin: { z } }, [
        width >> mipLevel,
        width >> mipLevel,
      ]);
    }
    device.queue.submit([encoder.finish()]);
  };
}
