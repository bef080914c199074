import { renderGroup, uniform } from "three/tsl";
import { type CubeTexture, type DirectionalLight, type Node, type Scene, Vector3 } from "three/webgpu";
import { type Changes, type Gpu, Sky, type SkySettings } from "../index.js";
import { isMirrorCamera } from "./mirrors.js";
import { BRIGHTNESS, SkyBase } from "./sky-base.js";
import { backdropNode, SkyLightNode, wrapCube } from "./sky-nodes.js";

/** The library's sky, as the background, environment and sun of every scene that the water draws. */
export interface ThreeSky {
  /**
   * The sun, or at night the moon, added to the scene. The sky sets its colour, intensity and position, 200 m from
   * `sun.target`; shadows and the target are yours to set.
   */
  readonly sun: DirectionalLight;
  /** A copy of the settings given so far. */
  readonly settings: SkySettings;
  /** Changes settings, such as the sun's elevation. What is left out stays as it was. */
  set(changes: Changes<SkySettings>): void;
  /** Fetches the URL `file` and shows it as a panorama, with any other changes. */
  load(changes: Changes<SkySettings>): Promise<void>;
}

const CLEAR_FACE_SIZE = 128;
const CLOUDY_FACE_SIZE = 512;
const PANORAMA_FACE_SIZE = 1024;
/** Less glare round the moon lets its phase show. */
const MOON_GLARE = 0.2;

export class SceneSky extends SkyBase implements ThreeSky {
  protected readonly backdrop: Node;
  protected readonly light: Node<"vec3">;
  readonly #sky: Sky;
  readonly #cube: CubeTexture;
  readonly #inDisc = new Vector3();
  readonly #inGlare = new Vector3();
  readonly #moonRadiance = new Vector3();
  readonly #moonLitFrom = new Vector3();
  readonly #starRadiance = uniform(0).setGroup(renderGroup);
  readonly #brightness = uniform(BRIGHTNESS).setGroup(renderGroup);

  /** A panorama is left for {@link SceneSky.load}. */
  constructor(gpu: Gpu, settings: SkySettings) {
    super();
    const faceSize = settings.cloud_cover === undefined ? CLEAR_FACE_SIZE : CLOUDY_FACE_SIZE;
    this.#sky =
      settings.model === "panorama"
        ? new Sky(gpu, { model: "uniform" }, { faceSize: PANORAMA_FACE_SIZE })
        : new Sky(gpu, settings, { faceSize });
    this.#cube = wrapCube(this.#sky.texture);
    // The water draws the sun's reflection itself, so a mirror leaves the disc out.
    const shown = uniform(1)
      .setGroup(renderGroup)
      .onRenderUpdate(({ camera }) => (isMirrorCamera(camera) ? 0 : 1));
    const key = {
      toSun: uniform(this.toSun),
      inDisc: uniform(this.#inDisc).mul(shown),
      inGlare: uniform(this.#inGlare).mul(shown),
    };
    const night = {
      moonRadiance: uniform(this.#moonRadiance).mul(shown),
      moonLitFrom: uniform(this.#moonLitFrom),
      starRadiance: this.#starRadiance,
    };
    this.backdrop = backdropNode(this.#cube, key, night, this.#brightness);
    this.light = new SkyLightNode(this.#cube, this.#sky.texture.mipLevelCount).mul(this.#brightness);
    this.#followSky();
  }

  get settings(): SkySettings {
    return this.#sky.settings;
  }

  set(changes: Changes<SkySettings>): void {
    this.#sky.set(changes);
    this.#followSky();
  }

  async load(changes: Changes<SkySettings>): Promise<void> {
    await this.#sky.load(changes);
    this.#followSky();
  }

  /** The cube map and its multiplier, if this sky is what lights `scene`. */
  environmentOf(scene: Scene): { texture: GPUTexture; scale: number; cloudShade: number | undefined } | undefined {
    if (scene.environmentNode !== this.light) return undefined;
    const { texture, lighting } = this.#sky;
    return { texture, scale: this.#brightness.value * scene.environmentIntensity, cloudShade: lighting.cloudShade };
  }

  drift(time: number): void {
    this.#sky.drift(time);
  }

  override dispose(): void {
    super.dispose();
    this.#cube.dispose();
    this.#sky.dispose();
  }

  #followSky(): void {
    const { direction = [0, 1, 0], irradiance = [0, 0, 0] } = this.#sky.sun ?? {};
    const { night, exposure, settings } = this.#sky;
    this.#brightness.value = settings.model === "panorama" ? exposure : Math.max(BRIGHTNESS, exposure);
    this.#inDisc.set(...irradiance).multiplyScalar(night ? 0 : 1);
    this.#inGlare.set(...irradiance).multiplyScalar(night ? MOON_GLARE : 1);
    this.#moonRadiance.fromArray([...(night?.moonRadiance ?? [0, 0, 0])]);
    this.#moonLitFrom.fromArray([...(night?.moonLitFrom ?? [0, 1, 0])]);
    this.#starRadiance.value = night?.starRadiance ?? 0;
    this.shine(direction, irradiance, this.#brightness.value);
  }
}
