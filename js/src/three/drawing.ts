// The part of a renderer's water that draws.

import type { WebGPURenderer } from "three/webgpu";
import { isCompatibilityMode } from "../gpu/compatibility/device.js";
import type { DeviceLostError, Governor, Gpu, RenderSettings, SkySettings, View, World } from "../index.js";
import { glDevices } from "./backend.js";
import { BodyHooks } from "./body-hooks.js";
import { Fleet } from "./fleet.js";
import type { MirrorOptions } from "./mirrors.js";
import { MapNodes } from "./nodes.js";
import { Pacer } from "./pacer.js";
import { Painter } from "./painter.js";
import { SceneSky } from "./sky.js";
import { Waves } from "./waves.js";

/** What three.js draws with. */
export type Backend = "webgpu" | "webgl2" | "webgpu-compatibility";

/** What every painter of one renderer draws from. */
export interface Stage {
  readonly renderer: WebGPURenderer;
  readonly device: GPUDevice;
  readonly waves: Waves;
  readonly fleet: Fleet;
  readonly sky: SceneSky | undefined;
  readonly mirrors: MirrorOptions;
  readonly nodes: MapNodes;
  readonly hooks: BodyHooks;
  readonly pacer: Pacer | undefined;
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

export class Drawing {
  readonly backend: Backend;
  readonly stage: Stage;
  readonly lost: Promise<DeviceLostError>;
  /** It checks and keeps the render settings, and is never drawn. */
  readonly settings: View;
  readonly governor: Governor | undefined;
  readonly #gpu: Gpu;

  constructor(gpu: Gpu, { renderer, isOwn, world, sky, render }: Parts, governor: Governor | undefined) {
    const waves = new Waves(renderer, gpu, world, isOwn);
    const mirrors = { layers: null, onBeforeRender: null, onAfterRender: null };
    const fleet = new Fleet(waves);
    const nodes = new MapNodes(renderer, gpu, fleet);
    const pacer = governor && new Pacer(renderer, governor);
    const [{ device }, hooks] = [gpu, new BodyHooks(renderer, waves.water)];
    this.stage = { renderer, device, sky: sky && new SceneSky(renderer, gpu, sky), waves, fleet, mirrors, nodes, hooks, pacer };
    this.backend = glDevices.has(renderer) ? "webgl2" : isCompatibilityMode(device) ? "webgpu-compatibility" : "webgpu";
    this.governor = governor;
    this.lost = gpu.lost;
    this.settings = waves.water.createView(render);
    this.#gpu = gpu;
  }

  createPainter(): Painter {
    return new Painter(this.stage, this.settings.settings);
  }

  compile(): Promise<void> {
    this.stage.waves.update();
    return this.stage.waves.water.compile();
  }

  /** Comes after the renderer's disposal, if that is the water's own. */
  dispose(): void {
    this.governor?.dispose();
    this.stage.nodes.dispose();
    this.#gpu.dispose();
  }
}
