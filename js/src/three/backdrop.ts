// The sky that a scene draws with shaders of its own, as an environment for the water.

import { mrt, output, uniform } from "three/tsl";
import { type Camera, HalfFloatType, Matrix4, Mesh, type Node, PerspectiveCamera, RenderTarget } from "three/webgpu";
import { Scene, Vector3, type WebGPURenderer } from "three/webgpu";
import { glDevices, gpuTexture } from "./backend.js";
import { type Census, hideSunDiscs } from "./census.js";
import { createCube, type Cube, FACE_COUNT } from "./cube.js";
import { FACES } from "./environment.js";
import { renderDry } from "./hook.js";
import { divert, Overrides } from "./overrides.js";

const SIZE = 256;
/** The water draws the sun's glitter itself, so a disc is cut off at this radiance, or at so many times the sun's irradiance. */
const LEAST_CAP = 16;
const SUN_CAP = 4;
/** Metres. */
const FARTHEST_DOME = 1e7;

const [right, down, ahead] = [new Vector3(), new Vector3(), new Vector3()];

/** A sky may change without notice, so one face is drawn again in each frame. */
export class Backdrop {
  readonly #renderer: WebGPURenderer;
  readonly #device: GPUDevice;
  readonly #target = new RenderTarget(SIZE, SIZE, { type: HalfFloatType, depthBuffer: false });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(90, 1, 0.1, FARTHEST_DOME);
  readonly #cap = uniform(LEAST_CAP);
  readonly #outputs = mrt({ output: output.min(this.#cap) });
  #cube: Cube | undefined;
  #shown: unknown[] = [];
  #turn = 0;

  constructor(renderer: WebGPURenderer, device: GPUDevice) {
    this.#renderer = renderer;
    this.#device = device;
    this.#target.texture.name = "output";
  }

  /** Of the scene's sky meshes, before `background` or the scene's own. `sunlight` is the sun's greatest irradiance. */
  of(scene: Scene, background: Node | null, census: Census, viewer: Camera, sunlight: number): GPUTexture {
    const isNew = this.#follow(scene, background, census);
    this.#cap.value = Math.max(LEAST_CAP, SUN_CAP * sunlight);
    this.#camera.position.setFromMatrixPosition(viewer.matrixWorld);
    return Overrides.during((overrides) => {
      divert(this.#renderer, overrides, this.#target, this.#outputs);
      hideSunDiscs(census, overrides);
      for (let more = isNew ? FACE_COUNT - 1 : 0; more > 0; more--) this.#drawNext();
      return this.#drawNext();
    });
  }

  dispose(): void {
    this.#target.dispose();
    for (const texture of this.#cube?.owned ?? []) texture.destroy();
  }

  /** Returns whether the sky is another than before. */
  #follow(scene: Scene, backgroundNode: Node | null, { skies }: Census): boolean {
    const [own, { background, backgroundIntensity, backgroundBlurriness }] = [this.#scene, scene];
    const shown = [backgroundNode, ...skies.flatMap(({ geometry, material }) => [geometry, material])];
    const isNew = shown.length !== this.#shown.length || shown.some((it, index) => it !== this.#shown[index]);
    this.#shown = shown;
    Object.assign(own, { background, backgroundNode, backgroundIntensity, backgroundBlurriness });
    own.backgroundRotation.copy(scene.backgroundRotation);
    if (isNew) own.clear();
    for (const [index, { geometry, material, matrixWorld, renderOrder }] of skies.entries()) {
      if (isNew) own.add(Object.assign(new Mesh(geometry, material), { renderOrder, matrixAutoUpdate: false }));
      own.children[index]?.matrix.copy(matrixWorld);
      own.matrixWorldNeedsUpdate = true;
    }
    return isNew;
  }

  #drawNext(): GPUTexture {
    const face = this.#turn++ % FACE_COUNT;
    FACES[face]?.extractBasis(right, down, ahead);
    this.#camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right.negate(), down.negate(), ahead.negate()));
    renderDry(this.#renderer, this.#scene, this.#camera);
    this.#cube ??= createCube(this.#device, gpuTexture(this.#renderer, this.#target.texture), glDevices.get(this.#renderer));
    this.#cube.fill(face);
    return this.#cube.texture;
  }
}
