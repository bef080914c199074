// Adds the water to a renderer's own `render`, for the scenes and the passes that are to have it.

import { type ArrayCamera, type Camera, Layers, type Object3D, type RenderTarget, type Scene } from "three/webgpu";
import type { WebGPURenderer } from "three/webgpu";
import { canvasTarget, showOnCanvas } from "./backend.js";
import type { Drawing } from "./drawing.js";
import type { RenderObject } from "./immersion.js";
import { keepPicture, Overrides } from "./overrides.js";
import type { Painter } from "./painter.js";

/** A camera's painter is freed after so many animation frames without a picture, or when more than so many are kept. */
const IDLE_FRAMES = 240;
const MOST_PAINTERS = 32;

interface Kept {
  target: RenderTarget;
  camera: Camera;
  painter: Painter;
  frame: number;
}

const dry = new WeakSet<WebGPURenderer>();

/** `renderer.render` with no water. Renders that it starts in turn may have some. */
export function renderDry(renderer: WebGPURenderer, scene: Object3D, camera: Camera): void {
  dry.add(renderer);
  try {
    renderer.render(scene, camera);
  } finally {
    dry.delete(renderer);
  }
}

export class Hook {
  readonly scenes = new Set<Object3D>();
  /** Targets that get water whatever their scene. */
  readonly targets = new Set<RenderTarget>();
  readonly layers = new Layers();
  readonly #renderer: WebGPURenderer;
  readonly #drawing: Drawing;
  readonly #unhook: () => void;
  /** The least recently used comes first. */
  #kept: Kept[] = [];
  #isOn = true;
  #depth = 0;
  /** The renderer's context outside any pass. */
  #context: WebGPURenderer["contextNode"];
  /** While a picture is painted: what the application draws its objects with. */
  #given: { draw: RenderObject | null } | undefined;

  constructor(renderer: WebGPURenderer, drawing: Drawing) {
    this.#renderer = renderer;
    this.#drawing = drawing;
    this.#context = renderer.contextNode;
    const [own, plain] = [Object.getOwnPropertyDescriptor(renderer, "render"), renderer.render.bind(renderer)];
    const hooked = (scene: Object3D, camera: Camera) => {
      if (this.#depth++ === 0) this.#context = renderer.contextNode;
      try {
        if (dry.delete(renderer) || !this.#isOn) plain(scene, camera);
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Only a scene is given water.
        else this.#render(scene as Scene, camera);
      } finally {
        this.#depth--;
      }
    };
    renderer.render = hooked;
    this.#unhook = () => {
      // Something else may have wrapped it since.
      if (renderer.render !== hooked) return;
      if (own) Object.defineProperty(renderer, "render", own);
      else Reflect.deleteProperty(renderer, "render");
    };
  }

  get painters(): Painter[] {
    return this.#kept.map(({ painter }) => painter);
  }

  /** Frees what was kept for a target. */
  release(target: RenderTarget): void {
    this.targets.delete(target);
    this.#keepOnly((it) => it.target !== target);
  }

  /** Leaves the renderer as it was. */
  dispose(): void {
    this.#isOn = false;
    this.#unhook();
    this.#keepOnly(() => false);
  }

  #render(scene: Scene, camera: Camera): void {
    const renderer = this.#renderer;
    const [bound, outer] = [renderer.getRenderTarget(), this.#given];
    const hasWater = this.#hasWater(scene, camera, bound);
    // A shadow map is drawn with a function of its own.
    if (!hasWater && (!outer || scene.overrideMaterial)) {
      renderDry(renderer, scene, camera);
      return;
    }
    Overrides.during((overrides) => {
      const draw = renderer.getRenderObjectFunction();
      if (outer) overrides.call(renderer.setRenderObjectFunction.bind(renderer), draw, outer.draw);
      overrides.call((given) => (this.#given = given), outer, outer ?? { draw });
      if (!hasWater) renderDry(renderer, scene, camera);
      else if (bound && bound !== renderer.getOutputRenderTarget()) this.#paint(scene, camera, bound, 1);
      else this.#paintCanvas(scene, camera);
    });
  }

  #hasWater(scene: Scene, camera: Camera, target: RenderTarget | null): boolean {
    if (target && this.targets.has(target)) return true;
    const { opaque, depth, xr } = this.#renderer;
    if (!this.scenes.has(scene) || scene.overrideMaterial || !opaque || xr.isPresenting) return false;
    if (!camera.layers.test(this.layers)) return false;
    if (!target) return depth;
    const isFlat = !("isCubeRenderTarget" in target) && target.depth === 1 && target.textures.length > 0;
    // Within a picture, only a pass is another. The rest are shadows, reflectors and probes.
    return isFlat && target.depthBuffer && (!this.#given || target.texture.name === "output");
  }

  #paintCanvas(scene: Scene, camera: Camera): void {
    const renderer = this.#renderer;
    const target = canvasTarget(renderer);
    if (target.width === 0 || target.height === 0) return;
    Overrides.during((overrides) => {
      overrides.call(renderer.setRenderTarget.bind(renderer), renderer.getRenderTarget(), target);
      this.#paint(scene, camera, target, renderer.getPixelRatio());
    });
    showOnCanvas(renderer, target);
  }

  /** The cameras of an array are drawn one after another, each in its viewport. */
  #paint(scene: Scene, camera: Camera, target: RenderTarget, pixelRatio: number): void {
    const parts = "isArrayCamera" in camera ? (camera as ArrayCamera).cameras : [];
    if (parts.length === 0) this.#painter(target, camera).paint(scene, camera, target, this.#context);
    Overrides.during((overrides) => {
      for (const part of parts) {
        const viewport = part.viewport?.clone().multiplyScalar(pixelRatio).floor();
        if (viewport) overrides.set(target, "viewport", viewport);
        this.#painter(target, part).paint(scene, part, target, this.#context);
        keepPicture(this.#renderer, overrides);
      }
    });
  }

  #painter(target: RenderTarget, camera: Camera): Painter {
    const { frame } = this.#renderer.info;
    const place = this.#kept.findIndex((it) => it.target === target && it.camera === camera);
    const painter = (place < 0 ? undefined : this.#kept.splice(place, 1)[0])?.painter ?? this.#drawing.createPainter();
    const count = this.#kept.push({ target, camera, painter, frame });
    this.#keepOnly((it, index) => frame - it.frame < IDLE_FRAMES && count - index <= MOST_PAINTERS);
    return painter;
  }

  #keepOnly(test: (kept: Kept, index: number) => boolean): void {
    this.#kept = this.#kept.filter((it, index) => {
      const isKept = test(it, index);
      if (!isKept) it.painter.dispose();
      return isKept;
    });
  }
}
