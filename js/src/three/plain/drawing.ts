// The water on three.js's WebGL2 backend, and on WebGPU in its compatibility mode.

import { bindings } from "../../gpu/module.js";
import { type Changes, DeviceLostError, type RenderSettings } from "../../index.js";
import { plain, withJson } from "../../json.js";
import { deviceOf } from "../backend.js";
import { CpuWaves } from "../cpu-waves.js";
import type { Backend, CommonStage, Drawing, Painter, Parts } from "../drawing.js";
import { Fleet } from "../fleet.js";
import { DRY_NODES } from "../nodes.js";
import { PlainPainter } from "./painter.js";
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
  readonly backend: Backend;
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
    const [device, { signal }] = [deviceOf(renderer), this.#disposal];
    this.backend = device ? "webgpu-compatibility" : "webgl2";
    this.lost = new Promise((resolve) => {
      const report = () => {
        if (!signal.aborted) resolve(new DeviceLostError(`the ${device ? "GPU device" : "WebGL2 context"} was lost`));
      };
      void device?.lost.then(report);
      renderer.domElement.addEventListener("webglcontextlost", report, { signal });
    });
  }

  createPainter(): Painter {
    return new PlainPainter(this.stage, this.#shapes);
  }

  dispose(): void {
    this.#disposal.abort();
    this.#shapes.dispose();
  }
}
