// Drawing to textures, and copying between them.

import type { Context } from "./context.js";
import { internalFormat } from "./formats.js";
import { GlTexture, type GlView, type Image } from "./texture.js";

/** x, y, width and height. A negative width or height flips. */
export type Rect = readonly [number, number, number, number];

export function sizeOf({ texture, mip }: Image): [number, number] {
  return [Math.max(texture.width >> mip, 1), Math.max(texture.height >> mip, 1)];
}

export class Framebuffers {
  readonly #context: Context;
  readonly #kept = new WeakMap<GlTexture, Map<number, WebGLFramebuffer>>();
  /** They hold the host's textures only for a moment, as it does not say when it frees them. */
  readonly #passing: Record<"read" | "draw" | "several", WebGLFramebuffer>;
  readonly #twins = new WeakMap<GlTexture, Map<string, { twin: GlTexture; version: string }>>();
  /** Where the water's own textures are drawn beside a host's that has several samples. */
  readonly #companions = new WeakMap<GlTexture, { buffer: WebGLRenderbuffer; version: number }>();

  constructor(context: Context) {
    const { gl } = context;
    this.#context = context;
    this.#passing = { read: gl.createFramebuffer(), draw: gl.createFramebuffer(), several: gl.createFramebuffer() };
  }

  /** Binds one image to be drawn to. */
  drawTo(image: Image): void {
    this.#bind(this.#context.gl.DRAW_FRAMEBUFFER, image);
    image.texture.noteWrite(image.mip);
  }

  clear(image: Image, { r = 0, g = 0, b = 0, a = 0 }: Partial<GPUColorDict> = {}): void {
    const { gl } = this.#context;
    this.drawTo(image);
    if (image.texture.format.endsWith("uint")) gl.clearBufferuiv(gl.COLOR, 0, [r, g, b, a]);
    else gl.clearBufferfv(gl.COLOR, 0, [r, g, b, a]);
  }

  blit(from: Image, [x, y, width, height]: Rect, to: Image, [left, top, across, down]: Rect, isFiltered = false): void {
    const { gl } = this.#context;
    this.#bind(gl.READ_FRAMEBUFFER, from);
    this.drawTo(to);
    const [mask, filter] = [this.#mask(from.texture), isFiltered ? gl.LINEAR : gl.NEAREST];
    gl.blitFramebuffer(x, y, x + width, y + height, left, top, left + across, top + down, mask, filter);
  }

  /** The same, with rows counted from the top of each picture. */
  copy(from: Image, source: Rect, to: Image, target: Rect, isFiltered = false): void {
    const upright = (image: Image, [x, y, width, height]: Rect): Rect =>
      image.texture.isUpsideDown ? [x, sizeOf(image)[1] - y, width, -height] : [x, y, width, height];
    this.blit(from, upright(from, source), to, upright(to, target), isFiltered);
  }

  /** The texture that shows a view to a shader as `target`: its own, or else an upright copy of one mip, as a cube or as layers. */
  shownAs(view: GlView, target: number): GlTexture {
    const [{ gl, turn }, { texture, mip }] = [this.#context, view];
    // Of a host's picture with mips, only the first is read.
    if (texture.made.target === target && (texture.adopted ?? view.mips === texture.mipLevelCount)) return texture;
    const twins = this.#twins.get(texture) ?? new Map<string, { twin: GlTexture; version: string }>();
    const [key, size, layers] = [[target, mip].join(), sizeOf(view), texture.depthOrArrayLayers];
    let kept = twins.get(key);
    if (!kept) {
      const label = target === gl.TEXTURE_CUBE_MAP ? "cube" : "layers";
      const twin = new GlTexture(this.#context, { label, size: [...size, layers], format: texture.format, usage: 0 });
      texture.dependants.push(twin.destroy.bind(twin));
      this.#twins.set(texture, twins.set(key, (kept = { twin, version: "" })));
    }
    const version = String(texture.adopted ? turn : texture.version(mip));
    for (let layer = 0; layer < layers && kept.version !== version; layer++) {
      this.copy({ texture, mip, layer }, [0, 0, ...size], { texture: kept.twin, mip: 0, layer }, [0, 0, ...size]);
    }
    kept.version = version;
    return kept.twin;
  }

  /** Runs `draw` with the host's targets bound, and then resolves their samples as the host would. */
  drawToHost(colors: readonly (GlView | undefined)[], depth: GlView, draw: () => void): void {
    const { gl } = this.#context;
    const hosts = depth.texture.adopted?.multisampled;
    const parts = [...colors, depth].flatMap((view, index) => {
      if (!view) return [];
      view.texture.isUpsideDown = true;
      const point = view === depth ? this.#point(view.texture) : gl.COLOR_ATTACHMENT0 + index;
      return { view, point, buffer: hosts && this.#multisampled(view.texture, hosts) };
    });
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#passing.several);
    for (const { view, point, buffer } of parts) {
      if (buffer) gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, buffer);
      else this.#attach(gl.DRAW_FRAMEBUFFER, point, view);
    }
    try {
      draw();
    } finally {
      for (const { point } of parts) gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, point, gl.RENDERBUFFER, null);
    }
    for (const { view, buffer } of parts) {
      if (buffer) this.#resolve(buffer, view);
    }
  }

  #resolve(buffer: WebGLRenderbuffer, view: GlView): void {
    const [{ gl }, { texture }] = [this.#context, view];
    this.#pass(gl.READ_FRAMEBUFFER);
    gl.framebufferRenderbuffer(gl.READ_FRAMEBUFFER, this.#point(texture), gl.RENDERBUFFER, buffer);
    this.drawTo(view);
    gl.blitFramebuffer(
      0,
      0,
      texture.width,
      texture.height,
      0,
      0,
      texture.width,
      texture.height,
      this.#mask(texture),
      gl.NEAREST,
    );
    const companion = this.#companions.get(texture);
    if (companion) companion.version = texture.version();
  }

  #multisampled(texture: GlTexture, like: WebGLRenderbuffer): WebGLRenderbuffer {
    const { gl } = this.#context;
    if (texture.adopted?.multisampled) return texture.adopted.multisampled;
    let companion = this.#companions.get(texture);
    if (!companion) {
      this.#companions.set(texture, (companion = { buffer: gl.createRenderbuffer(), version: -1 }));
      gl.bindRenderbuffer(gl.RENDERBUFFER, like);
      const samples = Number(gl.getRenderbufferParameter(gl.RENDERBUFFER, gl.RENDERBUFFER_SAMPLES));
      gl.bindRenderbuffer(gl.RENDERBUFFER, companion.buffer);
      gl.renderbufferStorageMultisample(
        gl.RENDERBUFFER,
        samples,
        internalFormat(gl, texture.format),
        texture.width,
        texture.height,
      );
      texture.dependants.push(gl.deleteRenderbuffer.bind(gl, companion.buffer));
    }
    // All that is done to such a texture between two draws is to clear it.
    if (companion.version !== texture.version()) {
      this.#pass(gl.DRAW_FRAMEBUFFER);
      gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, companion.buffer);
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    }
    return companion.buffer;
  }

  #bind(target: number, image: Image): void {
    const [{ gl }, { texture, mip, layer }] = [this.#context, image];
    if (texture.adopted) {
      this.#pass(target);
      this.#attach(target, this.#point(texture), image);
      return;
    }
    const [all, key] = [
      this.#kept.get(texture) ?? new Map<number, WebGLFramebuffer>(),
      layer * texture.mipLevelCount + mip,
    ];
    const [known, framebuffer] = [all.has(key), all.get(key) ?? gl.createFramebuffer()];
    gl.bindFramebuffer(target, framebuffer);
    if (known) return;
    this.#attach(target, this.#point(texture), image);
    this.#kept.set(texture, all.set(key, framebuffer));
    texture.dependants.push(gl.deleteFramebuffer.bind(gl, framebuffer));
  }

  /** Binds an empty framebuffer, which is emptied again before the host has the context back. */
  #pass(target: number): void {
    this.#empty(target);
    this.#context.tidying.add(this.#emptyBoth);
  }

  readonly #emptyBoth = (): void => {
    for (const target of [this.#context.gl.READ_FRAMEBUFFER, this.#context.gl.DRAW_FRAMEBUFFER]) this.#empty(target);
  };

  #empty(target: number): void {
    const { gl } = this.#context;
    gl.bindFramebuffer(target, target === gl.READ_FRAMEBUFFER ? this.#passing.read : this.#passing.draw);
    for (const point of [gl.COLOR_ATTACHMENT0, gl.DEPTH_STENCIL_ATTACHMENT])
      gl.framebufferRenderbuffer(target, point, gl.RENDERBUFFER, null);
  }

  #attach(to: number, point: number, { texture, mip, layer }: Image): void {
    const [{ gl }, { target, handle }] = [this.#context, texture.made];
    const face = target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
    if (target === gl.TEXTURE_2D_ARRAY) gl.framebufferTextureLayer(to, point, handle, mip, layer);
    else gl.framebufferTexture2D(to, point, face, handle, mip);
  }

  #point({ format }: GlTexture): number {
    const { gl } = this.#context;
    if (!format.startsWith("depth")) return gl.COLOR_ATTACHMENT0;
    return format.endsWith("stencil8") ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
  }

  #mask({ format }: GlTexture): number {
    return format.startsWith("depth") ? this.#context.gl.DEPTH_BUFFER_BIT : this.#context.gl.COLOR_BUFFER_BIT;
  }
}
