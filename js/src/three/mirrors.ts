import {
  type Camera,
  type Layers,
  OrthographicCamera,
  PerspectiveCamera,
  type RenderTarget,
  type Scene,
  type Texture,
  type MRTNode,
  type WebGPURenderer,
} from "three/webgpu";
import type { Mirror, MirrorImage } from "../index.js";
import { gpuTexture, keepProjection } from "./backend.js";
import { type Census, hideSunDiscs } from "./census.js";
import { setProjection } from "./clip.js";
import { renderDry } from "./hook.js";
import { divert, Overrides } from "./overrides.js";
import { sideTarget } from "./target.js";

/** What planar mirrors draw. Screen-space reflection shows what the camera shows, whatever is set here. */
export interface MirrorOptions {
  /** The layers that are reflected, or `null` for the camera's. Lights are the camera's either way. */
  layers: Layers | null;
  /** Called before each mirror is drawn, with its camera: the place to switch to a lower level of detail. */
  onBeforeRender: ((camera: Camera) => void) | null;
  /** Called after each mirror is drawn: the place to switch back. */
  onAfterRender: ((camera: Camera) => void) | null;
}

const EVERY_LAYER = ~0;

const mirrorCameras = new WeakSet<Camera>();

export function isMirrorCamera(camera: Camera | null): boolean {
  return camera !== null && mirrorCameras.has(camera);
}

/** One pass's mirrors, and their targets. */
export class Mirrors {
  readonly #renderer: WebGPURenderer;
  readonly #options: MirrorOptions;
  readonly #targets: RenderTarget[] = [];
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();

  constructor(renderer: WebGPURenderer, options: MirrorOptions) {
    this.#renderer = renderer;
    this.#options = options;
    mirrorCameras.add(this.#perspective).add(this.#orthographic);
  }

  /** `like` has the picture's depth texture, and the outputs to draw with. */
  draw(
    mirrors: readonly Mirror[],
    scene: Scene,
    viewer: Camera,
    census: Census,
    like: { depth: Texture; outputs: MRTNode | null },
  ): MirrorImage[] {
    const renderer = this.#renderer;
    // One spare is kept, so that turning away from a lake and back allocates nothing.
    for (const target of this.#targets.splice(mirrors.length + 1)) target.dispose();
    return mirrors.map((mirror, index) => {
      const target = (this.#targets[index] ??= sideTarget(renderer, like.depth));
      target.setSize(mirror.width, mirror.height);
      target.scissor.set(...mirror.scissor);
      target.scissorTest = true;
      const camera = this.#camera(mirror, viewer);
      Overrides.during((overrides) => {
        divert(renderer, overrides, target, like.outputs);
        hideSunDiscs(census, overrides);
        // Layers filter lights too, and another set of lights would look wrong and need other shaders.
        for (const light of census.lights) overrides.set(light.layers, "mask", EVERY_LAYER);
        for (const light of census.otherLights) overrides.set(light.layers, "mask", 0);
        this.#options.onBeforeRender?.(camera);
        try {
          renderDry(renderer, scene, camera);
        } finally {
          this.#options.onAfterRender?.(camera);
        }
      });
      const depth = target.depthTexture ? gpuTexture(renderer, target.depthTexture) : undefined;
      return { color: gpuTexture(renderer, target.texture), depth };
    });
  }

  dispose(): void {
    for (const target of this.#targets.splice(0)) target.dispose();
  }

  #camera(mirror: Mirror, viewer: Camera): Camera {
    // Materials are built for the type of the camera, and read its near, far and zoom.
    const lens = viewer as Camera & Partial<Pick<PerspectiveCamera, "near" | "far" | "zoom">>;
    const camera = "isOrthographicCamera" in viewer ? this.#orthographic : this.#perspective;
    camera.near = lens.near ?? camera.near;
    camera.far = lens.far ?? camera.far;
    camera.zoom = lens.zoom ?? 1;
    camera.layers.mask = (this.#options.layers ?? viewer.layers).mask;
    camera.matrix.fromArray(mirror.worldFromView).decompose(camera.position, camera.quaternion, camera.scale);
    camera.updateMatrixWorld();
    keepProjection(this.#renderer, camera);
    setProjection(camera, mirror.clipFromView);
    return camera;
  }
}
