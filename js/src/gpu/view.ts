import { Handle } from "../handle.js";
import { plain, withJson } from "../json.js";
import type { Changes } from "../query/changes.js";
import type { RenderSettings } from "../settings.js";
import type { PlacedMask } from "../ships/mask.js";
import type { Camera } from "./camera.js";
import type { Lighting } from "./lighting.js";
import { bindings } from "./module.js";
import { Textures } from "./textures.js";
import type { Water } from "./water.js";

/** One view's scene so far. */
export interface Frame {
  /** The opaque scene and the sky. It needs `RENDER_ATTACHMENT` and `TEXTURE_BINDING`. */
  color: GPUTexture;
  /** Their depth, with the same usages. The sky is left at the far plane. */
  depth: GPUTexture;
  /** The light that the scene was drawn in, for the water to match. */
  lighting: Lighting;
  /** One for each mirror that {@link Water.plan} asked for, in order. */
  mirrors?: readonly MirrorImage[] | undefined;
  /** What glows under the water. Without it, all that no lamp accounts for dims with depth, as daylight does. */
  emission?: Emission | undefined;
  /** Hulls to keep the water out of. */
  masks?: readonly PlacedMask[] | undefined;
  /** The view's top-left pixel in larger targets. The camera gives its size; nothing outside is read or written. */
  viewport?: readonly [x: number, y: number] | undefined;
  /**
   * With four samples, a resolve of `color` that the water reads instead, so that `color` needs no `TEXTURE_BINDING`.
   * It is not written: resolve again afterwards.
   */
  resolved?: GPUTexture | undefined;
  /** The only pixels of the targets to write. */
  scissor?: readonly [x: number, y: number, width: number, height: number] | undefined;
  /** Writes only depth, motion and normals, and needs no mirrors. `color` may then be any texture of floats. */
  isPrepass?: boolean | undefined;
  /** Lets `color` be `rgba8unorm` or `rgba8unorm-srgb`, which are refused otherwise: they seldom hold linear light. */
  allows8Bits?: boolean | undefined;
  /** Where to write motion vectors. */
  motion?: MotionVectors | undefined;
  /**
   * Where there is water it gets the normal in the world, and the body's number, from 1, in the order of the world's
   * bodies. It is `rgba16float`, with the size and sample count of the depth.
   */
  normals?: GPUTexture | undefined;
}

/** A request for the motion of the water's pixels, from the camera and the waves both. Other pixels are kept. */
export interface MotionVectors {
  /** It needs `RENDER_ATTACHMENT`, and the size and sample count of the depth. */
  target: GPUTexture;
  /** The camera of the previous frame. */
  previous: Camera;
  /**
   * Multiplies a pixel's place now less its place then, in normalised device coordinates without jitter. The default,
   * `[0.5, -0.5]`, gives texture coordinates.
   */
  scale?: readonly [x: number, y: number] | undefined;
}

/**
 * The light that opaque objects give of themselves, drawn alone from the view's camera. Both textures need
 * `TEXTURE_BINDING` and one sample, and cover the view at any size.
 */
export interface Emission {
  /** Linear radiance: all of an unlit object's, and the emissive part of a lit one's. */
  color: GPUTexture;
  /** Only glowing objects need be in it: the scene's own depth hides what it should. */
  depth: GPUTexture;
}

/** What the host has drawn for one mirror. Both textures need `TEXTURE_BINDING` and one sample. */
export interface MirrorImage {
  /** Linear radiance, filterable, with the sky drawn in it. */
  color: GPUTexture;
  /** With its depth, the waves bend far reflections more than near ones, as real waves do. */
  depth?: GPUTexture | undefined;
}

class ViewState {
  readonly raw = new bindings.View();
  readonly textures = new Textures();

  free(): void {
    this.raw.free();
    this.textures.free();
  }
}

/** The state of one camera. Keep it from frame to frame; it follows resizes. {@link Water.createView} makes one. */
export class View {
  /** @internal */
  readonly water: Water;
  /** @internal */
  readonly handle: Handle<ViewState>;
  #settings: RenderSettings = {};

  /** @internal */
  constructor(water: Water, settings: RenderSettings) {
    this.water = water;
    this.handle = new Handle("View", new ViewState(), water.handle);
    try {
      this.set(settings);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A copy of the settings given so far. */
  get settings(): RenderSettings {
    return plain(this.#settings);
  }

  /**
   * The opaque scene's depth along the view axis in metres, as the last {@link Water.draw} copied it: an `r32float`
   * texture of the camera's size, or `undefined` if there is no copy. Read this after each draw: a resize replaces it.
   */
  get sceneDepth(): GPUTexture | undefined {
    return this.handle.get().raw.sceneDepth();
  }

  /**
   * Changes settings from the next {@link Water.plan} on. What is left out stays as it was.
   * @throws {@link SettingsError}
   */
  set(changes: Changes<RenderSettings>): void {
    const settings = { ...this.#settings, ...plain(changes) } as RenderSettings;
    withJson(settings, (json) => {
      this.handle.get().raw.configure(json);
    });
    this.#settings = settings;
  }

  /** Frees its GPU memory. The host's textures are left alone. */
  dispose(): void {
    this.handle.dispose();
  }
}
