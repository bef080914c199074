import { renderGroup, uniform } from "three/tsl";
import { MathUtils, type Node, Vector3 } from "three/webgpu";
import { bindings } from "../../gpu/module.js";
import { checkPanorama, fetchPicture, pictureError, pictureUrl } from "../../gpu/panorama.js";
import type { Changes, SkySettings, Triple } from "../../index.js";
import { plain, withJson } from "../../json.js";
import { BRIGHTNESS, SkyBase } from "../sky-base.js";
import type { ThreeSky } from "../sky.js";
import { gradientBackdrop, GradientLightNode } from "./sky-nodes.js";

type Palette = Record<"zenith" | "horizon" | "glow", Triple>;

/** Radiances of a clear sky, by the sun's elevation in degrees. Chosen, not measured. */
const NIGHT: Palette = { zenith: [0.0008, 0.0016, 0.004], horizon: [0.004, 0.006, 0.01], glow: [0.002, 0.003, 0.004] };
const DAWN: readonly (readonly [from: number, to: number, Palette])[] = [
  [-10, -5, { zenith: [0.0015, 0.003, 0.008], horizon: [0.01, 0.01, 0.016], glow: [0.04, 0.016, 0.006] }],
  [-5, 0, { zenith: [0.007, 0.013, 0.028], horizon: [0.06, 0.052, 0.06], glow: [0.3, 0.11, 0.02] }],
  [0, 10, { zenith: [0.018, 0.04, 0.09], horizon: [0.26, 0.27, 0.28], glow: [0.5, 0.33, 0.14] }],
  [10, 35, { zenith: [0.032, 0.075, 0.19], horizon: [0.36, 0.44, 0.52], glow: [0.35, 0.32, 0.26] }],
];
/** Air scatters blue most, so blue reaches highest. */
const FALLOFF: Triple = [8, 5.5, 3.2];
/** What sea and land send back up, as a share of the light from above. */
const GROUND = new Vector3(0.07, 0.09, 0.1);
/** The covers over which clouds close into an overcast, and its radiance as a share of a clear horizon's green. */
const CLOSING_COVER = [0.6, 1] as const;
const OVERCAST = 0.25;

/** The library's sun under a gradient. It has no clouds or stars, and takes only the sun from a panorama. */
export class PlainSky extends SkyBase implements ThreeSky {
  protected readonly backdrop: Node;
  protected readonly light: Node<"vec3">;
  readonly #zenith = new Vector3();
  readonly #horizon = new Vector3();
  readonly #glow = new Vector3();
  readonly #ground = new Vector3();
  readonly #falloff = new Vector3();
  readonly #irradiance = new Vector3();
  #settings: SkySettings = {};
  #picture: { file: string; sun: Float32Array } | undefined;
  #loads = 0;

  /** A panorama is left for {@link PlainSky.load}. */
  constructor(settings: SkySettings) {
    super();
    // Unlike those of an object, these reach materials that three.js takes to be unchanged.
    const shared = (value: Vector3) => uniform(value).setGroup(renderGroup);
    const irradiance = shared(this.#irradiance);
    const nodes = {
      toSun: shared(this.toSun),
      inDisc: irradiance,
      inGlare: irradiance,
      zenith: shared(this.#zenith),
      horizon: shared(this.#horizon),
      glow: shared(this.#glow),
      ground: shared(this.#ground),
      falloff: shared(this.#falloff),
    };
    this.backdrop = gradientBackdrop(nodes);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection.
    this.light = new GradientLightNode(nodes);
    this.set(settings.model === "panorama" ? { model: "uniform" } : settings);
  }

  get settings(): SkySettings {
    return plain(this.#settings);
  }

  set(changes: Changes<SkySettings>): void {
    const settings = { ...this.#settings, ...plain(changes) } as SkySettings;
    checkPanorama(settings, this.#picture?.file);
    const daylight = this.#daylight(settings);
    this.#paint(daylight, settings.model);
    daylight.free();
    this.#settings = settings;
  }

  async load(changes: Changes<SkySettings>): Promise<void> {
    const given = plain(changes);
    const file = pictureUrl(given);
    this.#daylight({ ...this.#settings, ...given }).free();
    const turn = ++this.#loads;
    const { bytes, size = [] } = await fetchPicture(file);
    if (turn !== this.#loads) return;
    try {
      this.#picture = { file, sun: bindings.panoramaSun(bytes, Uint32Array.from(size)) };
    } catch (cause) {
      throw pictureError(file, cause);
    }
    this.set({ ...given, model: "panorama" });
  }

  #daylight(settings: Changes<SkySettings>): bindings.PlainDaylight {
    return withJson(settings, (json) => new bindings.PlainDaylight(json, this.#picture?.sun ?? new Float32Array()));
  }

  #paint(daylight: bindings.PlainDaylight, model: SkySettings["model"]): void {
    const { exposure, elevation, haze, cover, intensity } = daylight;
    const brightness = model === "panorama" ? exposure : Math.max(BRIGHTNESS, exposure);
    const irradiance = this.#irradiance.fromArray(daylight.irradiance);
    const [x = 0, y = 1, z = 0] = daylight.direction;
    this.shine([x, y, z], [irradiance.x, irradiance.y, irradiance.z], brightness);
    irradiance.multiplyScalar(brightness);
    this.#falloff.set(...FALLOFF).divideScalar(0.85 + 0.15 * haze);

    if (model === "uniform") {
      for (const color of [this.#zenith, this.#horizon, this.#ground]) {
        color.fromArray(daylight.radiance).multiplyScalar(brightness);
      }
      this.#glow.setScalar(0);
      return;
    }
    const clear = (part: keyof Palette) => {
      const color = new Vector3(...NIGHT[part]);
      for (const [from, to, palette] of DAWN) {
        color.lerp(new Vector3(...palette[part]), MathUtils.clamp((elevation - from) / (to - from), 0, 1));
      }
      return color.multiplyScalar(model === "panorama" ? BRIGHTNESS * intensity : brightness);
    };
    const gloom = model === "panorama" ? 0 : MathUtils.smoothstep(cover, ...CLOSING_COVER);
    const overcast = new Vector3().setScalar(OVERCAST * clear("horizon").y);
    this.#zenith.lerpVectors(clear("zenith"), overcast, gloom);
    this.#horizon.lerpVectors(clear("horizon"), overcast, gloom);
    this.#glow.copy(clear("glow")).multiplyScalar(1 - gloom);
    const sunlit = Math.max(this.toSun.y, 0) / Math.PI;
    this.#ground.copy(this.#zenith).multiplyScalar(2).addScaledVector(irradiance, sunlit).multiply(GROUND);
  }
}
