import { Handle } from "../handle.js";
import { plain, withJson } from "../json.js";
import type { Changes } from "../query/changes.js";
import type { SkySettings } from "../settings.js";
import { checkTime } from "../time.js";
import { pixels, type Triple } from "./camera.js";
import type { Gpu } from "./device.js";
import type { Lighting, Sun } from "./lighting.js";
import { bindings } from "./module.js";
import { checkPanorama, fetchPicture, pictureError, pictureUrl } from "./panorama.js";

/** How a sky is made. */
export interface SkyOptions {
  /**
   * Texels along a face, rounded up to a power of two from 16 to 2048. The default, 128, is enough for a clear sky;
   * clouds want 512, and a panorama a quarter of its width.
   */
  faceSize?: number | undefined;
}

/** What a host needs to draw the moon and the stars over the cube map, times its alpha. */
export interface Night {
  /** The unit vector toward the moon. */
  moonDirection: Triple;
  /** Of the lit part of its disc. */
  moonRadiance: Triple;
  /** The part of the moon's globe that faces this unit vector is lit. */
  moonLitFrom: Triple;
  /** Of the brightest stars, drawn a pixel or two wide. */
  starRadiance: number;
}

/** A sky and its sun, baked into a cube map. It costs nothing while its settings stay the same and its clouds are still. */
export class Sky {
  readonly #gpu: Gpu;
  readonly #handle: Handle<bindings.Sky>;
  readonly #texture: GPUTexture;
  #settings: SkySettings = {};
  #sun: Sun | undefined;
  #night: Night | undefined;
  #exposure = 1;
  #cloudShade = 0;
  /** The picture that the wasm holds. */
  #file: string | undefined;
  #loads = 0;

  /**
   * Bakes the sky at once. A panorama needs {@link load}. Disposing of `gpu` disposes of it too.
   * @throws {@link SettingsError}
   */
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

  /** The key light, which at night is the moon, or `undefined` where none arrives. */
  get sun(): Sun | undefined {
    return this.#sun;
  }

  /** The moon and the stars, while the moon is the key light. Draw them in place of the sun's disc. */
  get night(): Night | undefined {
    return this.#night;
  }

  /** A factor on radiance, before tone mapping, that suits this sky: about 2 by day and 11 at night. */
  get exposure(): number {
    return this.#exposure;
  }

  /** The sun and the cube map, as {@link Water.draw} takes them. */
  get lighting(): Lighting {
    return { sun: this.sun, environment: this.texture, cloudShade: this.#cloudShade };
  }

  /**
   * Changes settings and bakes the sky again. What is left out stays as it was.
   * @throws {@link SettingsError}
   */
  set(changes: Changes<SkySettings>): void {
    const settings = { ...this.#settings, ...plain(changes) } as SkySettings;
    checkPanorama(settings, this.#file);
    const numbers = withJson(settings, (json) => this.#handle.get().update(this.#gpu.working(), json));
    const triple = (at: number): Triple => [numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0];
    const [direction, irradiance, starRadiance] = [triple(0), triple(3), numbers[13]];
    this.#sun = Math.max(...irradiance) > 0 ? { direction, irradiance } : undefined;
    this.#exposure = numbers[6] ?? 1;
    this.#cloudShade = this.#handle.get().cloudShade();
    this.#night =
      starRadiance === undefined
        ? undefined
        : { moonDirection: direction, moonRadiance: triple(7), moonLitFrom: triple(10), starRadiance };
    this.#settings = settings;
  }

  /** Moves clouds that have a `cloud_velocity` to `time`, in seconds. Call it in each frame. */
  drift(time: number): void {
    checkTime(time);
    if (this.#settings.cloud_velocity) this.#handle.get().drift(this.#gpu.working(), time);
  }

  /**
   * Fetches the URL `file` and shows it as a panorama, with any other changes. Of calls that overlap, the last wins.
   * @throws {@link SettingsError}
   */
  async load(changes: Changes<SkySettings>): Promise<void> {
    const given = plain(changes);
    const file = pictureUrl(given);
    withJson({ ...this.#settings, ...given }, (json) => {
      this.#handle.get().check(json);
    });
    const turn = ++this.#loads;
    const { bytes, size = [] } = await fetchPicture(file);
    if (turn !== this.#loads) return;
    const raw = this.#handle.get();
    try {
      raw.setPanorama(bytes, Uint32Array.from(size));
    } catch (cause) {
      throw pictureError(file, cause);
    }
    this.#file = file;
    this.set({ ...given, model: "panorama" });
  }

  /** Frees its GPU memory, the cube map included. */
  dispose(): void {
    this.#handle.dispose();
  }
}
