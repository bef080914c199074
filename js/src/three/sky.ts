import { renderGroup, uniform } from "three/tsl";
import { type CubeTexture, DirectionalLight, type Node, type Scene, Vector3, type WebGPURenderer } from "three/webgpu";
import { type Changes, type Gpu, Sky, type SkySettings, type Triple } from "../index.js";
import { isMirrorCamera } from "./mirrors.js";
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

/** Makes daylight well exposed at three.js's default exposure of 1. A dimmer sky suggests more. */
const BRIGHTNESS = 2;
/** Metres from the light to its target, well within the default reach of a shadow camera. */
const SUN_DISTANCE = 200;
const CLEAR_FACE_SIZE = 128;
const CLOUDY_FACE_SIZE = 512;
const PANORAMA_FACE_SIZE = 1024;
/** Less glare round the moon lets its phase show. */
const MOON_GLARE = 0.2;

export class SceneSky implements ThreeSky {
  readonly sun = Object.assign(new DirectionalLight(), { name: "Sun" });
  readonly #backdrop: Node;
  readonly #toSun = new Vector3(0, 1, 0);
  #scenes: WeakRef<Scene>[] = [];
  readonly #light: Node<"vec3">;
  readonly #sky: Sky;
  readonly #cube: CubeTexture;
  readonly #inDisc = new Vector3();
  readonly #inGlare = new Vector3();
  readonly #moonRadiance = new Vector3();
  readonly #moonLitFrom = new Vector3();
  readonly #starRadiance = uniform(0).setGroup(renderGroup);
  readonly #brightness = uniform(BRIGHTNESS).setGroup(renderGroup);

  /** A panorama is left for {@link SceneSky.load}. */
  constructor(renderer: WebGPURenderer, gpu: Gpu, settings: SkySettings) {
    const faceSize = settings.cloud_cover === undefined ? CLEAR_FACE_SIZE : CLOUDY_FACE_SIZE;
    this.#sky =
      settings.model === "panorama"
        ? new Sky(gpu, { model: "uniform" }, { faceSize: PANORAMA_FACE_SIZE })
        : new Sky(gpu, settings, { faceSize });
    this.#cube = wrapCube(renderer, this.#sky.texture);
    // The water draws the sun's reflection itself, so a mirror leaves the disc out.
    const shown = uniform(1)
      .setGroup(renderGroup)
      .onRenderUpdate(({ camera }) => (isMirrorCamera(camera) ? 0 : 1));
    const key = {
      toSun: uniform(this.#toSun),
      inDisc: uniform(this.#inDisc).mul(shown),
      inGlare: uniform(this.#inGlare).mul(shown),
    };
    const night = {
      moonRadiance: uniform(this.#moonRadiance).mul(shown),
      moonLitFrom: uniform(this.#moonLitFrom),
      starRadiance: this.#starRadiance,
    };
    this.#backdrop = backdropNode(this.#cube, key, night, this.#brightness);
    this.#light = new SkyLightNode(this.#cube, this.#sky.texture.mipLevelCount).mul(this.#brightness);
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

  /** Fills in what the scene leaves empty. A background or environment of the application's own takes precedence. */
  enter(scene: Scene): void {
    if (!this.#scenes.some((it) => it.deref() === scene)) {
      this.#scenes = [...this.#scenes.filter((it) => it.deref()), new WeakRef(scene)];
    }
    this.#withdraw(scene);
    if (!scene.background) scene.backgroundNode ??= this.#backdrop;
    if (!scene.environment) scene.environmentNode ??= this.#light;
    if (this.sun.parent !== scene) scene.add(this.sun);
    this.#placeSun();
  }

  isBackdropOf(scene: Scene): boolean {
    return scene.backgroundNode === this.#backdrop;
  }

  /** The cube map and its multiplier, if this sky is what lights `scene`. */
  environmentOf(scene: Scene): { texture: GPUTexture; scale: number; cloudShade: number | undefined } | undefined {
    if (scene.environmentNode !== this.#light) return undefined;
    const { texture, lighting } = this.#sky;
    return { texture, scale: this.#brightness.value * scene.environmentIntensity, cloudShade: lighting.cloudShade };
  }

  drift(time: number): void {
    this.#sky.drift(time);
  }

  dispose(): void {
    for (const scene of this.#scenes.splice(0).flatMap((it) => it.deref() ?? [])) this.#withdraw(scene);
    this.sun.removeFromParent();
    this.sun.dispose();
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
    this.#shine(direction, irradiance, this.#brightness.value);
  }

  #shine(direction: Triple, irradiance: Triple, brightness: number): void {
    const brightest = Math.max(...irradiance);
    this.#toSun.set(...direction);
    this.sun.intensity = brightness * brightest;
    if (brightest > 0) this.sun.color.setRGB(...irradiance).multiplyScalar(1 / brightest);
    this.#placeSun();
  }

  #withdraw(scene: Scene): void {
    if (scene.backgroundNode === this.#backdrop) scene.backgroundNode = null;
    if (scene.environmentNode === this.#light) scene.environmentNode = null;
  }

  #placeSun(): void {
    this.sun.target.getWorldPosition(this.sun.position).addScaledVector(this.#toSun, SUN_DISTANCE);
  }
}
