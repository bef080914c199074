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
}

/** `picture` will hold each face in turn, as a camera at the centre sees it: the mirror image of what is stored. */
export function createCube(device: GPUDevice, picture: GPUTexture, gl: GlDevice | undefined): Cube {
  const [size, mipLevelCount] = [[picture.width, picture.width, FACE_COUNT], Math.log2(picture.width)];
  const usage = USAGES.RENDER_ATTACHMENT | USAGES.TEXTURE_BINDING;
  const texture = device.createTexture({ label, size, mipLevelCount, format: FORMAT, usage });
  if (!gl) return { texture, fill: filler(device, picture, texture) };
  return { texture, fill: gl.fillFace.bind(gl, picture as unknown as GlTexture, texture as unknown as GlTexture) };
}

function filler(device: GPUDevice, picture: GPUTexture, texture: GPUTexture): Cube["fill"] {
  const module = device.createShaderModule({ label, code: MIRROR_AND_SHRINK });
  const build = (MIRRORS: number) => {
    const fragment = { module, constants: { MIRRORS }, targets: [{ format: FORMAT } as const] };
    return device.createRenderPipeline({ label, layout: "auto", vertex: { module }, fragment });
  };
  const [mirroring, shrinking] = [build(1), build(0)];
  const faces = Array.from({ length: FACE_COUNT }, (_, baseArrayLayer) => {
    const mip = (baseMipLevel: number) =>
      texture.createView({ dimension: "2d", baseArrayLayer, arrayLayerCount: 1, baseMipLevel, mipLevelCount: 1 });
    return Array.from({ length: texture.mipLevelCount }, (_, level) => {
      const [pipeline, resource] = level === 0 ? [mirroring, picture.createView()] : [shrinking, mip(level - 1)];
      const layout = pipeline.getBindGroupLayout(0);
      return { pipeline, group: device.createBindGroup({ layout, entries: [{ binding: 0, resource }] }), view: mip(level) };
    });
  });
  return (face) => {
    const encoder = device.createCommandEncoder();
    for (const { pipeline, group, view } of faces[face] ?? []) {
      const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.draw(3);
      pass.end();
    }
    device.queue.submit([encoder.finish()]);
  };
}
