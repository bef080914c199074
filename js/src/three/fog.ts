// A `fogNode` is shader code that the water cannot run. three.js runs it on rings of points round the camera, into the
// table that the water reads.

import { attribute, positionGeometry, uniform, vec2, vec3, vec4 } from "three/tsl";
import { BufferGeometry, type Camera, CustomBlending, Float32BufferAttribute, HalfFloatType } from "three/webgpu";
import { NoBlending, type Node, type NodeBuilder, NodeMaterial, OneFactor, Points, RenderTarget } from "three/webgpu";
import { Scene, SubtractEquation, Vector3, type WebGPURenderer, ZeroFactor } from "three/webgpu";
import { bindings } from "../gpu/module.js";
import type { Lighting } from "../index.js";
import { gpuTexture } from "./backend.js";
import { renderDry } from "./hook.js";
import { divert, Overrides } from "./overrides.js";

/** For water at several levels. */
const SLICES = 8;

/** Keeps the colour that the fog gives black, and takes its green from the green that the fog gives white. */
const DIFFERENCE = {
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: OneFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneFactor,
  blendEquationAlpha: SubtractEquation,
};

/** Shows what the fog makes of one grey at a point, in that point's texel. */
class Probe extends NodeMaterial {
  readonly #grey: number;
  readonly #texel: Node<"vec4">;

  constructor(grey: number, place: Node<"vec3">, texel: Node<"vec4">) {
    super();
    this.#grey = grey;
    this.#texel = texel;
    Object.assign(this, { positionNode: place, depthTest: false }, grey ? DIFFERENCE : { blending: NoBlending });
  }

  override customProgramCacheKey(): string {
    return `${super.customProgramCacheKey()} ${String(this.#grey)} ${String(this.#texel.id)}`;
  }

  override setupModelViewProjection(): Node<"vec4"> {
    return this.#texel;
  }

  override setupOutput(builder: NodeBuilder): Node {
    const { rgb } = (super.setupOutput(builder, vec4(vec3(this.#grey), 1)) as Node<"vec4">).toVar();
    return vec4(rgb, rgb.g);
  }
}

export class FogTable {
  readonly #renderer: WebGPURenderer;
  readonly #target = new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  readonly #scene = new Scene();
  readonly #geometry = new BufferGeometry();
  readonly #probes: Probe[];
  readonly #columns: number;
  readonly #rows: number;
  /** Under the camera, in the first slice. */
  readonly #centre = uniform(new Vector3());
  readonly #rise = uniform(0);
  readonly #width = uniform(1);

  constructor(renderer: WebGPURenderer) {
    const [columns = 0, rows = 0, ...places] = bindings.fogPlaces();
    const [positions, texels]: [number[], number[]] = [[], []];
    for (let slice = 0; slice < SLICES; slice++) {
      for (let at = 0; at < columns * rows; at++) {
        positions.push(places[2 * at] ?? 0, slice, places[2 * at + 1] ?? 0);
        texels.push(slice * columns + (at % columns) + 0.5, Math.floor(at / columns) + 0.5);
      }
    }
    this.#geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
    this.#geometry.setAttribute("texel", new Float32BufferAttribute(texels, 2));
    const place = positionGeometry.mul(vec3(1, this.#rise, 1)).add(this.#centre);
    const uv = attribute("texel", "vec2").div(vec2(this.#width, rows));
    this.#probes = [0, 1].map((grey) => new Probe(grey, place, vec4(uv.sub(0.5).mul(vec2(2, -2)), 0.5, 1)));
    for (const [renderOrder, probe] of this.#probes.entries()) {
      const points = Object.assign(new Points(this.#geometry, probe), { renderOrder, frustumCulled: false });
      points.layers.enableAll();
      this.#scene.add(points);
    }
    [this.#renderer, this.#columns, this.#rows] = [renderer, columns, rows];
  }

  /** For water between two levels. */
  draw(fog: Node, camera: Camera, [low = 0, high = 0]: readonly number[]): Lighting["fogTable"] {
    const slices = high > low ? SLICES : 1;
    this.#scene.fogNode = fog;
    this.#centre.value.setFromMatrixPosition(camera.matrixWorld).setY(low);
    this.#rise.value = (high - low) / (SLICES - 1);
    this.#width.value = slices * this.#columns;
    this.#target.setSize(slices * this.#columns, this.#rows);
    this.#geometry.setDrawRange(0, slices * this.#columns * this.#rows);
    Overrides.during((overrides) => {
      divert(this.#renderer, overrides, this.#target, null);
      renderDry(this.#renderer, this.#scene, camera);
    });
    return { texture: gpuTexture(this.#renderer, this.#target.texture), heights: [low, high] };
  }

  dispose(): void {
    for (const it of [...this.#probes, this.#geometry, this.#target]) it.dispose();
  }
}
