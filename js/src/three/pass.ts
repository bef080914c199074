import type { Camera, Scene } from "three/webgpu";
import type { Changes, Limits, RenderSettings } from "../index.js";
import { Painter, type Stage } from "./painter.js";
import { ScenePass } from "./pass-base.js";

/** The pass on WebGPU, where a {@link Painter} stands in for `renderer.render`. */
export class WaterPass extends ScenePass {
  readonly #stage: Stage;
  readonly #painter: Painter;
  /** The governor's, as the view last took them. */
  #limits: Limits | undefined;

  constructor(stage: Stage, scene: Scene, camera: Camera, settings: RenderSettings, onDispose: () => void) {
    super(stage.renderer, scene, camera, onDispose);
    this.#stage = stage;
    this.#painter = new Painter(stage, settings);
  }

  configure(changes: Changes<RenderSettings>): void {
    this.#painter.view.set(changes);
  }

  protected drawFrame(): void {
    const { renderer, pacer } = this.#stage;
    const limits = pacer?.pace();
    if (limits && limits !== this.#limits) this.#painter.view.set(limits);
    this.#limits = limits;
    const context = renderer.contextNode;
    const failures: unknown[] = [];
    const render = (scene: Scene, camera: Camera) => {
      try {
        this.#painter.paint(scene, camera, this.renderTarget, context);
      } catch (error) {
        // Thrown from here, it would keep `PassNode` from restoring the renderer.
        failures.push(error);
      }
    };
    const intercepted = new Proxy(renderer, {
      get: (target, key): unknown => (key === "render" ? render : Reflect.get(target, key)),
    });
    this.renderWith(intercepted);
    if (failures.length > 0) throw failures[0];
  }

  override dispose(): void {
    this.#painter.dispose();
    super.dispose();
  }
}
