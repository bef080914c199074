// The one texture that holds every storage buffer that a draw reads.

import { type GlBuffer, TEXEL_BYTES, wordTexture } from "./buffer.js";
import type { Context } from "./context.js";
import { SHADERS } from "./glsl.js";
import type { GlTexture } from "./texture.js";

const { heapWidth } = SHADERS;
/** Of the room in use, when it is laid out afresh. */
const SPARE = 0.25;
const LEAST_TEXELS = 16 * heapWidth;

const room = ({ size }: GlBuffer) => size / TEXEL_BYTES;

export class Heap {
  texture: GlTexture;
  readonly #context: Context;
  /** Each one's first texel. */
  readonly #places = new Map<GlBuffer, number>();
  #end = 0;

  constructor(context: Context) {
    this.#context = context;
    this.texture = wordTexture(context, heapWidth, LEAST_TEXELS);
  }

  /** Brings a buffer up to date here, which may move all the others. */
  hold(buffer: GlBuffer): void {
    const first = this.#places.get(buffer);
    if (first !== undefined) {
      buffer.send("heap", this.texture, first);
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
      this.#places.set(it, this.#end);
      it.send("heap", this.texture, this.#end, true);
      this.#end += room(it);
    }
  }

  /** The first word of a buffer that it holds. */
  start(buffer: GlBuffer): number {
    return 4 * (this.#places.get(buffer) ?? 0);
  }
}
