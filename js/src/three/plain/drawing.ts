// The water on three.js's WebGL2 backend.

import type { Camera, Scene } from "three/webgpu";
import { bindings } from "../../gpu/module.js";
import { type Changes, DeviceLostError, type RenderSettings } from "../../index.js";
import { plain, withJson } from "../../json.js";
import { CpuWaves } from "../cpu-waves.js";
import type { CommonStage, Drawing, Parts } from "../drawing.js";
import { Fleet } from "../fleet.js";
import { DRY_NODES } from "../nodes.js";
import type { ScenePass } from "../pass-base.js";
import { PlainPass } from "./pass.js";
import { Shapes } from "./shapes.js";
import { PlainSky } from "./sky.js";

/** None of them changes plain water, but a mistake must show on every player's machine. */
class CheckedSettings {
  #settings: RenderSettings = {};

  set(changes: Changes<RenderSettings>): void {
    const settings = { ...this.#settings, ...plain(changes) } as RenderSettings;
    const view = new bindings.View();
    try {
      withJson(settings, (json) => {
        view.configure(json);
      });
    } finally {
      view.free();
    }
    this.#settings = settings;
  }
}

export class PlainDrawing implements Drawing {
  readonly backend = "webgl2";
  readonly stage: CommonStage;
  readonly lost: Promise<DeviceLostError>;
  readonly settings = new CheckedSettings();
  readonly #shapes: Shapes;
  readonly #disposal = new AbortController();

  constructor({ renderer, world, sky, render }: Parts) {
    const waves = new CpuWaves(renderer, world);
    const mirrors = { layers: null, onBeforeRender: null, onAfterRender: null };
    this.stage = { renderer, sky: sky && new PlainSky(sky), waves, fleet: new Fleet(waves), mirrors, nodes: DRY_NODES };
    this.settings.set(render);
    this.#shapes = new Shapes(world);
    this.lost = new Promise((resolve) => {
      const report = () => {
        resolve(new DeviceLostError("the WebGL2 context was lost"));
      };
      renderer.domElement.addEventListener("webglcontextlost", report, { signal: this.#disposal.signal });
    });
  }

  createPass(scene: Scene, camera: Camera, onDispose: () => void): ScenePass {
    return new PlainPass(this.stage, this.#shapes, scene, camera, onDispose);
  }

  dispose(): void {
    this.#disposal.abort();
    this.#shapes.dispose();
  }
}
