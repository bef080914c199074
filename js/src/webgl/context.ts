// The host's context, while the water has it.

/** The owner of a context. */
export interface Host {
  gl: WebGL2RenderingContext;
  /** Whether depth in clip space runs from -1, as it does without `EXT_clip_control`. */
  hasSignedDepth: boolean;
  /** Runs `work` with nothing enabled, and then puts right whatever bindings and states it has changed. */
  lend(work: () => void): void;
}

/** A texture is bound to this unit to be changed. No program has so many. */
const WORK_UNIT = 31;

export class Context {
  readonly gl: WebGL2RenderingContext;
  readonly host: Host;
  /** Counts the times that it has been lent. Between two, the host may draw to its textures. */
  turn = 0;
  /** What is left to do before the host has it back. */
  readonly tidying = new Set<() => void>();
  #units: { texture?: WebGLTexture; sampler?: WebGLSampler }[] = [];
  #isBorrowed = false;

  constructor(host: Host) {
    this.gl = host.gl;
    this.host = host;
  }

  borrow(work: () => void): void {
    const { gl } = this;
    if (this.#isBorrowed) work();
    else if (!gl.isContextLost()) this.host.lend(this.#within.bind(this, work));
  }

  /** Binds a texture for calls that change it. */
  edit(target: number, texture: WebGLTexture): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + WORK_UNIT);
    this.gl.bindTexture(target, texture);
  }

  bind(unit: number, target: number, texture: WebGLTexture, sampler: WebGLSampler): void {
    const [{ gl }, bound] = [this, this.#units[unit]];
    if (bound?.texture !== texture) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, texture);
    }
    if (bound?.sampler !== sampler) gl.bindSampler(unit, sampler);
    this.#units[unit] = { texture, sampler };
  }

  turnOn(capability: number, isOn: boolean): void {
    if (isOn) this.gl.enable(capability);
    else this.gl.disable(capability);
  }

  /** Leaves nothing enabled and nothing masked. */
  resetDrawing(): void {
    const { gl } = this;
    for (const capability of [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST]) gl.disable(capability);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.bindVertexArray(null);
  }

  #within(work: () => void): void {
    const { gl } = this;
    this.#isBorrowed = true;
    this.turn++;
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    this.resetDrawing();
    try {
      work();
    } catch (error) {
      // As WebGPU does. To throw through the wasm would leave its objects borrowed for good.
      reportError(error);
    } finally {
      for (const tidy of this.tidying) tidy();
      this.tidying.clear();
      // A sampler would override the filters of the host's textures.
      this.#units.forEach((_, unit) => {
        gl.bindSampler(unit, null);
      });
      this.#units = [];
      this.resetDrawing();
      this.#isBorrowed = false;
    }
  }
}
