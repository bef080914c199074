// The part of a renderer's water that depends on its backend, and that part for WebGPU.

import type { Camera, Scene, WebGPURenderer } from "three/webgpu";
import type { Changes, DeviceLostError, Governor, Gpu, RenderSettings, SkySettings, View, World } from "../index.js";
import type { CpuWaves } from "./cpu-waves.js";
import { Fleet } from "./fleet.js";
import type { MirrorOptions } from "./mirrors.js";
import { MapNodes, type WaterNodes } from "./nodes.js";
import { Pacer } from "./pacer.js";
import type { Stage } from "./painter.js";
import type { ScenePass } from "./pass-base.js";
import { WaterPass } from "./pass.js";
import type { SkyBase } from "./sky-base.js";
import { SceneSky, type ThreeSky } from "./sky.js";
import { Waves } from "./waves.js";

/** What three.js draws with. */
export type Backend = "webgpu" | "webgl2";

/** What a {@link Stage} has on either backend. */
export interface CommonStage {
  readonly renderer: WebGPURenderer;
  readonly waves: CpuWaves;
  readonly fleet: Fleet;
  readonly sky: (SkyBase & ThreeSky) | undefined;
  readonly mirrors: MirrorOptions;
  readonly nodes: WaterNodes;
}

export interface Drawing {
  readonly backend: Backend;
  readonly stage: CommonStage;
  readonly lost: Promise<DeviceLostError>;
  /** Checks and keeps the render settings, whether or not there is a pass yet. */
  readonly settings: { set(changes: Changes<RenderSettings>): void };
  readonly governor?: Governor | undefined;
  createPass(scene: Scene, camera: Camera, onDispose: () => void): ScenePass;
  compile?(): Promise<void>;
  /** Comes after the renderer's disposal. */
  dispose(): void;
}

/** What a {@link Drawing} is made from. A panorama in `sky` is left to be loaded. */
export interface Parts {
  renderer: WebGPURenderer;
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

  constructor(gpu: Gpu, { renderer, world, sky, render }: Parts, governor: Governor | undefined) {
    const waves = new Waves(renderer, gpu, world);
    const mirrors = { layers: null, onBeforeRender: null, onAfterRender: null };
    const [fleet, nodes] = [new Fleet(waves), new MapNodes(gpu)];
    const pacer = governor && new Pacer(renderer, governor);
    this.stage = { renderer, sky: sky && new SceneSky(gpu, sky), waves, fleet, mirrors, nodes, pacer };
    this.governor = governor;
    this.lost = gpu.lost;
    this.settings = waves.water.createView(render);
    this.#gpu = gpu;
  }

  createPass(scene: Scene, camera: Camera, onDispose: () => void): ScenePass {
    return new WaterPass(this.stage, scene, camera, this.settings.settings, onDispose);
  }

  compile(): Promise<void> {
    this.stage.waves.update();
    return this.stage.waves.water.compile();
  }

  dispose(): void {
    this.governor?.dispose();
    this.#gpu.dispose();
  }
}
