import { DirectionalLight, type Node, type Scene, Vector3 } from "three/webgpu";
import type { Triple } from "../index.js";

/** Makes daylight well exposed at three.js's default exposure of 1. A dimmer sky suggests more. */
export const BRIGHTNESS = 2;
/** Metres from the light to its target, well within the default reach of a shadow camera. */
const SUN_DISTANCE = 200;

/** How a sky gives scenes their background, environment and sun, however it is drawn. */
export abstract class SkyBase {
  readonly sun = new DirectionalLight();
  protected abstract readonly backdrop: Node;
  protected abstract readonly light: Node<"vec3">;
  protected readonly toSun = new Vector3(0, 1, 0);
  #scenes: WeakRef<Scene>[] = [];

  constructor() {
    this.sun.name = "Sun";
  }

  /** Fills in what the scene leaves empty. A background or environment of the application's own takes precedence. */
  enter(scene: Scene): void {
    if (!this.#scenes.some((it) => it.deref() === scene)) {
      this.#scenes = [...this.#scenes.filter((it) => it.deref()), new WeakRef(scene)];
    }
    this.#withdraw(scene);
    if (!scene.background) scene.backgroundNode ??= this.backdrop;
    if (!scene.environment) scene.environmentNode ??= this.light;
    if (this.sun.parent !== scene) scene.add(this.sun);
    this.#placeSun();
  }

  isBackdropOf(scene: Scene): boolean {
    return scene.backgroundNode === this.backdrop;
  }

  dispose(): void {
    for (const scene of this.#scenes.splice(0).flatMap((it) => it.deref() ?? [])) this.#withdraw(scene);
    this.sun.removeFromParent();
    this.sun.dispose();
  }

  protected shine(direction: Triple, irradiance: Triple, brightness: number): void {
    const brightest = Math.max(...irradiance);
    this.toSun.set(...direction);
    this.sun.intensity = brightness * brightest;
    if (brightest > 0) this.sun.color.setRGB(...irradiance).multiplyScalar(1 / brightest);
    this.#placeSun();
  }

  #withdraw(scene: Scene): void {
    if (scene.backgroundNode === this.backdrop) scene.backgroundNode = null;
    if (scene.environmentNode === this.light) scene.environmentNode = null;
  }

  #placeSun(): void {
    this.sun.target.getWorldPosition(this.sun.position).addScaledVector(this.toSun, SUN_DISTANCE);
  }
}
