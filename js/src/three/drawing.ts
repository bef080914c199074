// The part of a renderer's water that depends on its backend, and that part for WebGPU.

import type { Camera, RenderTarget, Scene, WebGPURenderer } from "three/webgpu";
import type { Changes, DeviceLostError, Governor, Gpu, RenderSettings, SkySettings, View, World } from "../index.js";
import { BodyHooks } from "./body-hooks.js";
import type { CpuWaves } from "./cpu-waves.js";
import { Fleet } from "./fleet.js";
import type { MirrorOptions } from "./mirrors.js";
import { MapNodes, type WaterNodes } from "./nodes.js";
import { Pacer } from "./pacer.js";
import { GpuPainter } from "./painter.js";
import type { SkyBase } from "./sky-base.js";
import { SceneSky, type ThreeSky } from "./sky.js";
import { Waves } from "./waves.js";

/** What three.js draws with. On WebGL2, and on WebGPU in its compatibility mode, the water is plain. */
export type Backend = "webgpu" | "webgl2" | "webgpu-compatibility";

/** What a {@link Stage} has on either backend. */
export interface CommonStage {
  readonly renderer: WebGPURenderer;
  readonly waves: CpuWaves;
  readonly fleet: Fleet;
  readonly sky: (SkyBase & ThreeSky) | undefined;
  readonly mirrors: MirrorOptions;
  readonly nodes: WaterNodes;
  readonly hooks?: BodyHooks;
}

/** What every painter of one renderer draws from, on WebGPU. */
export interface Stage extends CommonStage {
  readonly device: GPUDevice;
  readonly waves: Waves;
  readonly sky: SceneSky | undefined;
  readonly nodes: MapNodes;
  readonly hooks: BodyHooks;
  readonly pacer: Pacer | undefined;
}

/** Draws one camera's pictures into one target. */
export interface Painter {
  /**
   * Stands in for `renderer.render`, with `target` already bound. `ownContext` is the renderer's, without what a pass
   * adds to it for the camera's screen, such as ambient occlusion.
   */
  paint(scene: Scene, camera: Camera, target: RenderTarget, ownContext: WebGPURenderer["contextNode"]): void;
  configure?(changes: Changes<RenderSettings>): void;
  dispose(): void;
}

export interface Drawing {
  readonly backend: Backend;
  readonly stage: CommonStage;
  readonly lost: Promise<DeviceLostError>;
  /** Checks and keeps the render settings, whether or not there is a pass yet. */
  readonly settings: { set(changes: Changes<RenderSettings>): void };
  readonly governor?: Governor | undefined;
  createPainter(): Painter;
  compile?(): Promise<void>;
  /** Comes after the renderer's disposal, if that is the water's own. */
  dispose(): void;
}

/** What a {@link Drawing} is made from. A panorama in `sky` is left to be loaded. */
export interface Parts {
  renderer: WebGPURenderer;
  /** Whether the water made the renderer. */
  isOwn: boolean;
  world: World;
  sky: SkySettings | undefined;
  render: RenderSettings;
}

export class GpuDrawing implements Drawing {
  readonly backend = "webgpu";
  readonly stage: Stage;
  readonly lost: Promise<DeviceLostError>;
  /** Never drawn. */
  readonly settings: View;
  readonly governor: Governor | undefined;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu, { renderer, isOwn, world, sky, render }: Parts, governor: Governor | undefined) {
    const waves = new Waves(renderer, gpu, world, isOwn);
    const mirrors = { layers: null, onBeforeRender: null, onAfterRender: null };
    const [fleet, nodes] = [new Fleet(waves), new MapNodes(gpu)];
    const pacer = governor && new Pacer(renderer, governor);
    const [{ device }, hooks] = [gpu, new BodyHooks(renderer, waves.water)];
    this.stage = { renderer, device, sky: sky && new SceneSky(gpu, sky), waves, fleet, mirrors, nodes, hooks, pacer };
    this.governor = governor;
    this.lost = gpu.lost;
    this.settings = waves.water.createView(render);
    this.#gpu = gpu;
  }

  createPainter(): Painter {
    return new GpuPainter(this.stage, this.settings.settings);
  }

  compile(): Promise<void> {
    this.stage.waves.update();
    return this.stage.waves.water.compile();
  }

  dispose(): void {
    this.governor?.dispose();
    this.stage.nodes.dispose();
    this.#gpu.dispose();
  }
}
