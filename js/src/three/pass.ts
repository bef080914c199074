import { type Camera, type NodeFrame, PassNode, RendererUtils, type Scene, type WebGPURenderer } from "three/webgpu";
import type { Hook } from "./hook.js";
import { targetOptions } from "./target.js";

/** A `PassNode` that has water whether its scene is attached or not. */
export class WaterPass extends PassNode {
  /** The caller may put another in its place between frames. */
  declare scene: Scene;
  readonly #renderer: WebGPURenderer;
  readonly #hook: Hook;

  constructor(renderer: WebGPURenderer, hook: Hook, scene: Scene, camera: Camera) {
    super(PassNode.COLOR, scene, camera, { ...targetOptions(renderer), samples: renderer.samples });
    this.#renderer = renderer;
    this.#hook = hook;
    hook.targets.add(this.renderTarget);
  }

  override updateBefore(): undefined {
    const renderer = this.#renderer;
    const state = RendererUtils.saveRendererState(renderer);
    try {
      super.updateBefore({ renderer } as unknown as NodeFrame);
    } catch (error) {
      RendererUtils.restoreRendererState(renderer, state);
      throw error;
    }
  }

  override setSize(width: number, height: number): void {
    // A hidden canvas or a small resolution scale would ask for an empty target, which cannot be made.
    const least = Math.ceil(1 / this.getResolutionScale());
    super.setSize(Math.max(width, least), Math.max(height, least));
  }

  override dispose(): void {
    this.#hook.release(this.renderTarget);
    super.dispose();
  }
}
