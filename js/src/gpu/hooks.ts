import { checkOptions } from "../options.js";
import { Body } from "../query/body.js";
import { finite, refuse } from "../ships/check.js";
import type { Gpu } from "./device.js";
import { bindings } from "./module.js";
import { USAGES } from "./usages.js";

/** Sixteen vectors of four. */
export const HOOK_FLOATS = 64;

/** What a hook reads, besides the water. What is left out stays as it was. */
export interface HookInputs {
  /** At most 64 numbers, four for each `water_uniform`. They are copied, and the rest are 0. */
  uniforms?: ArrayLike<number> | undefined;
  /** `water_texture`: 2D, filterable and with `TEXTURE_BINDING`. It stays yours, and `null` lets go of it. */
  texture?: GPUTexture | null | undefined;
}

interface Entry {
  body: Body;
  /** The number of the call that is in force. */
  call: number;
  hook?: bindings.Hook | undefined;
  uniforms: Float32Array;
  texture?: { given: GPUTexture; raw: bindings.Texture } | undefined;
}

function checkBody(body: Body): void {
  if (!(body instanceof Body)) throw new TypeError("`body` must be a Body, from `world.add` or `world.bodies`");
  if (body.isRemoved) throw new Error("that body is no longer in a world");
}

function checkTexture(texture: GPUTexture, { features }: GPUDevice): void {
  if (!("createView" in Object(texture))) throw new TypeError("a hook's `texture` must be a GPUTexture");
  const { dimension, depthOrArrayLayers, sampleCount, usage, format } = texture;
  if (dimension !== "2d" || depthOrArrayLayers > 1 || sampleCount > 1 || !(usage & USAGES.TEXTURE_BINDING)) {
    throw new TypeError("a hook's texture must be 2D, with one layer, one sample and `TEXTURE_BINDING`");
  }
  if (/depth|stencil|int$/.test(format) || (format.endsWith("32float") && !features.has("float32-filterable"))) {
    throw new TypeError(`a hook's texture must be filterable, and \`${format}\` is not`);
  }
}

/** @internal The hooks of one water's bodies. Inputs are kept here, so that they can come before a hook and outlast it. */
export class Hooks {
  readonly #gpu: Gpu;
  readonly #water: () => bindings.Water;
  readonly #entries = new Map<number, Entry>();
  #calls = 0;

  constructor(gpu: Gpu, water: () => bindings.Water) {
    this.#gpu = gpu;
    this.#water = water;
  }

  /** `onUse` is called as it takes over, which it does not if a later call already has. */
  async set(body: Body, source: Promise<string> | string | null, onUse?: () => void): Promise<void> {
    const [entry, call] = [this.#entry(body), ++this.#calls];
    const wgsl = source instanceof Promise ? await source : source;
    if (wgsl !== null && typeof wgsl !== "string") throw new TypeError("a hook must be WGSL text, or null for none");
    let hook = wgsl === null ? undefined : await bindings.compileHook(this.#gpu.working(), wgsl);
    try {
      // Meanwhile the water may have been disposed, which throws, or the body removed.
      this.#water();
      this.prune(() => true);
      if (call < entry.call || this.#entries.get(body.id) !== entry) return;
      [entry.call, entry.hook, hook] = [call, hook, entry.hook];
      this.#install(entry);
      onUse?.();
    } finally {
      hook?.free();
    }
  }

  setInputs(body: Body, inputs: HookInputs): void {
    checkOptions("setHookInputs", inputs, ["uniforms", "texture"]);
    const { uniforms, texture } = inputs;
    if (uniforms !== undefined && !(uniforms.length <= HOOK_FLOATS)) {
      throw refuse("uniforms", `must be a list of at most ${String(HOOK_FLOATS)} numbers`);
    }
    const values = uniforms && Array.from(uniforms, (value, index) => finite(`uniforms.${String(index)}`, value));
    this.setTexture(body, texture);
    if (values) this.setUniforms(body, values);
  }

  setUniforms(body: Body, values: ArrayLike<number>): void {
    const { hook, uniforms } = this.#entry(body);
    uniforms.fill(0).set(values);
    if (hook) this.#water().setHookUniforms(body.id, uniforms);
  }

  setTexture(body: Body, given: GPUTexture | null | undefined): void {
    const entry = this.#entry(body);
    const old = entry.texture;
    if (given === undefined || given === (old?.given ?? null)) return;
    entry.texture = given === null ? undefined : { given, raw: this.wrap(given) };
    this.#install(entry);
    old?.raw.free();
  }

  /** Throws for a texture that a hook cannot read. */
  wrap(texture: GPUTexture): bindings.Texture {
    checkTexture(texture, this.#gpu.device);
    return new bindings.Texture(this.#gpu.working(), texture, "hook");
  }

  /** Frees those of bodies that have been removed, or that are not to be kept. */
  prune(isKept: (body: Body) => boolean): void {
    for (const entry of this.#entries.values()) {
      if (!entry.body.isRemoved && isKept(entry.body)) continue;
      this.#water().removeHook(entry.body.id);
      this.#drop(entry);
    }
  }

  free(): void {
    for (const entry of this.#entries.values()) this.#drop(entry);
  }

  #drop({ body, hook, texture }: Entry): void {
    hook?.free();
    texture?.raw.free();
    this.#entries.delete(body.id);
  }

  #entry(body: Body): Entry {
    checkBody(body);
    // Every world numbers its bodies from 0.
    this.prune((other) => other === body || other.id !== body.id);
    const entry = this.#entries.get(body.id) ?? { body, call: 0, uniforms: new Float32Array(HOOK_FLOATS) };
    this.#entries.set(body.id, entry);
    return entry;
  }

  #install({ body: { id }, hook, uniforms, texture }: Entry): void {
    const water = this.#water();
    water.removeHook(id);
    if (!hook) return;
    water.setHook(id, hook);
    water.setHookUniforms(id, uniforms);
    if (texture) water.setHookTexture(id, texture.raw);
  }
}
