import { Handle } from "../handle.js";
import { plain, withJson } from "../json.js";
import type { Changes } from "../query/changes.js";
import type { SkySettings } from "../settings.js";
import { pixels } from "./camera.js";
import type { Gpu } from "./device.js";
import type { Lighting, Sun } from "./lighting.js";
import { bindings } from "./module.js";

export interface SkyOptions {
  /**
   * Texels along a face, rounded up to a power of two from 16 to 2048. The default, 128, is enough for a clear sky;
   * clouds want 512.
   */
  faceSize?: number | undefined;
}

/** A sky and its sun, baked into a cube map. It costs nothing while its settings stay the same. */
export class Sky {
  readonly #gpu: Gpu;
  readonly #handle: Handle<bindings.Sky>;
  readonly #texture: GPUTexture;
  #settings: SkySettings = {};
  #sun: Sun | undefined;

  /** @throws {@link SettingsError} */
  constructor(gpu: Gpu, settings: SkySettings = {}, { faceSize = 128 }: SkyOptions = {}) {
    const raw = new bindings.Sky(gpu.working(), pixels("faceSize", faceSize));
    this.#gpu = gpu;
    this.#handle = new Handle("Sky", raw, gpu.handle);
    this.#texture = raw.texture();
    try {
      this.set(settings);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A copy of the settings given so far. */
  get settings(): SkySettings {
    return plain(this.#settings);
  }

  /**
   * The `rgba16float` cube map, for the host's backdrop and environment; always the same texture. It has no sun
   * disc; alpha is how much of one would show through the clouds.
   */
  get texture(): GPUTexture {
    this.#handle.get();
    return this.#texture;
  }

  /** `undefined` where no sunlight arrives. */
  get sun(): Sun | undefined {
    return this.#sun;
  }

  /** The sun and the cube map, as {@link Water.draw} takes them. */
  get lighting(): Lighting {
    return { sun: this.sun, environment: this.texture };
  }

  /**
   * Changes settings and bakes the sky again. What is left out stays as it was.
   * @throws {@link SettingsError}
   */
  set(changes: Changes<SkySettings>): void {
    const settings = { ...this.#settings, ...plain(changes) } as SkySettings;
    const numbers = withJson(settings, (json) => this.#handle.get().update(this.#gpu.working(), json));
    const [x = 0, y = 0, z = 0, red = 0, green = 0, blue = 0] = numbers;
    this.#sun = red + green + blue > 0 ? { direction: [x, y, z], irradiance: [red, green, blue] } : undefined;
    this.#settings = settings;
  }

  /** Frees its GPU memory, the cube map included. */
  dispose(): void {
    this.#handle.dispose();
  }
}
