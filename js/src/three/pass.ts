import { type Camera, type NodeFrame, PassNode, type Scene } from "three/webgpu";
import type { Changes, Limits, RenderSettings } from "../index.js";
import { Painter, type Stage } from "./painter.js";
import { targetOptions } from "./target.js";

/** A `PassNode` that draws the water with the scene. */
export class WaterPass extends PassNode {
  readonly #stage: Stage;
  readonly #painter: Painter;
  readonly #onDispose: () => void;
  #stopped = false;
  /** The governor's, as the view last took them. */
  #limits: Limits | undefined;

  constructor(stage: Stage, scene: Scene, camera: Camera, settings: RenderSettings, onDispose: () => void) {
    super(PassNode.COLOR, scene, camera, targetOptions(stage.renderer));
    this.#stage = stage;
    this.#onDispose = onDispose;
    this.#painter = new Painter(stage, settings);
  }

  configure(changes: Changes<RenderSettings>): void {
    this.#painter.view.set(changes);
  }

  /** Makes it draw nothing from now on. */
  stop(): void {
    this.#stopped = true;
  }

  draw(): void {
    if (this.#stopped) return;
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
        // Thrown from here, it would keep the base class from restoring the renderer.
        failures.push(error);
      }
    };
    // The base class sets up size, layers, outputs and the rest round one call to `render`, which is replaced here.
    const intercepted = new Proxy(renderer, {
      get: (target, key): unknown => (key === "render" ? render : Reflect.get(target, key)),
    });
    super.updateBefore({ renderer: intercepted } as unknown as NodeFrame);
    if (failures.length > 0) throw failures[0];
  }

  override updateBefore(): undefined {
    this.draw();
  }

  override setSize(width: number, height: number): void {
    // WebGPU has no empty textures, which a hidden canvas or a small resolution scale would ask for.
    const least = Math.ceil(1 / this.getResolutionScale());
    super.setSize(Math.max(width, least), Math.max(height, least));
  }

  override dispose(): void {
    this.stop();
    this.#painter.dispose();
    this.#onDispose();
    super.dispose();
  }
}
