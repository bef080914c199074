import { type Camera, type NodeFrame, PassNode, type Scene, type WebGPURenderer } from "three/webgpu";
import type { Changes, RenderSettings } from "../index.js";
import { targetOptions } from "./target.js";

/** A `PassNode` that draws the water with the scene, on either backend. */
export abstract class ScenePass extends PassNode {
  /** The caller may put another in its place between frames. */
  declare scene: Scene;
  readonly #onDispose: () => void;
  #stopped = false;

  constructor(renderer: WebGPURenderer, scene: Scene, camera: Camera, onDispose: () => void) {
    super(PassNode.COLOR, scene, camera, targetOptions(renderer));
    this.#onDispose = onDispose;
  }

  abstract configure(changes: Changes<RenderSettings>): void;

  /** Makes it draw nothing from now on. */
  stop(): void {
    this.#stopped = true;
  }

  draw(): void {
    if (!this.#stopped) this.drawFrame();
  }

  override updateBefore(): undefined {
    this.draw();
  }

  override setSize(width: number, height: number): void {
    // A hidden canvas or a small resolution scale would ask for an empty target, which cannot be made.
    const least = Math.ceil(1 / this.getResolutionScale());
    super.setSize(Math.max(width, least), Math.max(height, least));
  }

  override dispose(): void {
    this.stop();
    this.#onDispose();
    super.dispose();
  }

  protected abstract drawFrame(): void;

  /** What `PassNode` does in a frame: it sets up size, layers, outputs and the rest round one `renderer.render`. */
  protected renderWith(renderer: WebGPURenderer): void {
    super.updateBefore({ renderer } as unknown as NodeFrame);
  }
}
