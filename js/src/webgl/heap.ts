// The one texture that holds every storage buffer that a draw reads.

import { type GlBuffer, TEXEL_BYTES, wordTexture } from "./buffer.js";
import type { Context } from "./context.js";
import type { Framebuffers } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import type { GlTexture } from "./texture.js";

const { heapWidth, fieldWidth } = SHADERS;
/** Of the room in use, when it is laid out afresh. */
const SPARE = 0.25;
const LEAST_TEXELS = 16 * heapWidth;

/** In whole rows of a field, so that each of those lies in one row here. */
const room = ({ size }: GlBuffer) => Math.ceil(size / TEXEL_BYTES / fieldWidth) * fieldWidth;

export class Heap {
  texture: GlTexture;
  readonly #context: Context;
  readonly #framebuffers: Framebuffers;
  /** Each one's first texel, and the version of its field that is here. */
  readonly #places = new Map<GlBuffer, { first: number; version: number }>();
  #end = 0;

  constructor(context: Context, framebuffers: Framebuffers) {
    this.#context = context;
    this.#framebuffers = framebuffers;
    this.texture = wordTexture(context, heapWidth, LEAST_TEXELS);
  }

  /** Brings a buffer up to date here, which may move all the others. */
  hold(buffer: GlBuffer): void {
    if (this.#places.has(buffer)) {
      this.#fill(buffer, false);
      return;
    }
    buffer.dependants.push(() => this.#places.delete(buffer));
    let placed = [buffer];
    if (this.#end + room(buffer) > this.texture.width * this.texture.height) {
      placed = [...this.#places.keys(), buffer];
      const needed = placed.reduce((sum, it) => sum + room(it), 0);
      this.texture.destroy();
      this.texture = wordTexture(this.#context, heapWidth, needed * (1 + SPARE) + LEAST_TEXELS);
      this.#end = 0;
    }
    for (const it of placed) {
      this.#places.set(it, { first: this.#end, version: -1 });
      this.#end += room(it);
      this.#fill(it, true);
    }
  }

  /** The first word of a buffer that it holds. */
  start(buffer: GlBuffer): number {
    return 4 * (this.#places.get(buffer)?.first ?? 0);
  }

  #fill(buffer: GlBuffer, isAll: boolean): void {
    const place = this.#places.get(buffer);
    if (place && !buffer.isFromGpu) buffer.send("heap", this.texture, place.first, isAll);
    if (!place || !buffer.isFromGpu || place.version === buffer.field().version()) return;
    const [from, to] = [buffer.field(), this.texture].map((texture) => ({ texture, mip: 0, layer: 0 }));
    for (let row = 0; from && to && row < from.texture.height; row++) {
      const at = place.first + row * fieldWidth;
      this.#framebuffers.blit(from, [0, row, fieldWidth, 1], to, [at % heapWidth, Math.floor(at / heapWidth), fieldWidth, 1]);
    }
    place.version = buffer.field().version();
  }
}
