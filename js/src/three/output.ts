/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection. */

import { fxaa } from "three/addons/tsl/display/FXAANode.js";
import { renderOutput, rtt } from "three/tsl";
import { type Camera, NodeUpdateType, RenderPipeline, type Scene, type WebGPURenderer } from "three/webgpu";
import { canvasType, withoutCanvasDepth } from "./backend.js";
import type { WaterPass } from "./pass.js";

/** The pipeline of an application that has none of its own: the scene, tone mapping, and FXAA last. */
export class Output {
  readonly #pass: WaterPass;
  readonly #pipeline: RenderPipeline;
  readonly #toneMapped: ReturnType<typeof rtt> | undefined;

  constructor(renderer: WebGPURenderer, pass: WaterPass, antialias: boolean) {
    this.#pass = pass;
    this.#pipeline = new RenderPipeline(renderer, pass);
    // three.js updates such nodes once an animation frame, but `render` must draw each time that it is called.
    pass.updateBeforeType = NodeUpdateType.NONE;
    if (antialias) {
      this.#toneMapped = rtt(renderOutput(pass), null, null, { depthBuffer: false, type: canvasType(renderer) });
      const smoothed = fxaa(this.#toneMapped);
      this.#toneMapped.updateBeforeType = smoothed.updateBeforeType = NodeUpdateType.RENDER;
      this.#pipeline.outputNode = smoothed;
      this.#pipeline.outputColorTransform = false;
    }
  }

  render(scene: Scene, camera: Camera): void {
    this.#pass.scene = scene;
    this.#pass.camera = camera;
    this.#pass.updateBefore();
    withoutCanvasDepth(this.#pipeline.renderer as WebGPURenderer, () => {
      this.#pipeline.render();
    });
  }

  dispose(): void {
    this.#pipeline.dispose();
    this.#toneMapped?.dispose();
    this.#pass.dispose();
  }
}
