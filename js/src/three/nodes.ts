// The water for an application's own materials, in three.js's shading language.

import { glsl, glslFn, ivec2, positionWorld, textureLoad, uniform, vec3, wgsl, wgslFn } from "three/tsl";
import { type Node, type Texture, Vector2, type WebGPURenderer } from "three/webgpu";
import { type Gpu, WaterMap } from "../index.js";
import { glDevices } from "./backend.js";
import { soaked } from "./disturber.js";
import type { Fleet } from "./fleet.js";
import { waterId } from "./gbuffer.js";
import { wrapFloats } from "./wrap.js";

/**
 * Nodes that read the water round the camera, in either shader stage. Positions are in the scene's coordinates, and
 * the default is `positionWorld`.
 */
export interface WaterNodes {
  /** The y of the surface over or under a point, or -1e9 where there is no water. */
  height(position?: Node<"vec3">): Node<"float">;
  /** The factor by which the waves focus sunlight on a point. It is 1 above the water. */
  caustics(position?: Node<"vec3">): Node<"float">;
  /**
   * 1 under water and where waves have just been, falling to 0 above their reach. What was given to `water.disturb` stays
   * wet for 30 s after it comes out.
   */
  wetness(position?: Node<"vec3">): Node<"float">;
  /** `radiance` from a point as it reaches the camera, after the part of the line of sight that is in water. */
  fog(radiance: Node<"vec3">, position?: Node<"vec3">): Node<"vec3">;
  /** For an output of `mrt`: on the water, its body's place in `world.bodies`, from 1. On all else, 0. */
  id(): Node<"float">;
}

/** What the water does to a point's light on its way to the camera. */
interface Path {
  /** The factors on the light that it reflects, and on its own. */
  reflected: Node<"vec3">;
  emitted: Node<"vec3">;
  /** What the water adds. */
  glow: Node<"vec3">;
  /** The share that crosses the surface. */
  through: Node<"float">;
}

const GLSL_TYPES = { f32: "float", vec3f: "vec3", mat3x3f: "mat3" };
/** Older versions of three.js pass a texture to a GLSL function only for a parameter of one of their own types. */
const MAP_TYPE = "storageTexture";

type Reader = (inputs: Record<string, Node>) => Node;

/** One map, and the functions that read it. */
class Readers {
  readonly map: WaterMap;
  readonly #texture: Texture;
  readonly #library: ReturnType<typeof wgsl>;
  readonly #isGlsl: boolean;
  readonly #readers = new Map<string, Reader>();

  constructor(renderer: WebGPURenderer, gpu: Gpu) {
    const translated = glDevices.get(renderer)?.mapSource;
    this.map = new WaterMap(gpu);
    this.#texture = wrapFloats(renderer, this.map.texture);
    this.#isGlsl = translated !== undefined;
    this.#library = translated ? glsl(`#define ${MAP_TYPE} sampler2D\n${translated}`) : wgsl(this.map.wgsl);
  }

  /** Calls `neaptide_<name>` with the map and `inputs`, which are vectors, in order. */
  call(name: string, returns: keyof typeof GLSL_TYPES, inputs: Record<string, Node>): Node {
    let reader = this.#readers.get(name);
    if (!reader) {
      // three.js parses one function at a time, so it gets a short one that calls into the whole library.
      const names = Object.keys(inputs);
      const list = (each: (input: string) => string) => names.map(each).join(", ");
      const body = `{ return neaptide_${name}(map, ${names.join(", ")}); }`;
      reader = this.#isGlsl
        ? glslFn(`${GLSL_TYPES[returns]} water_node_${name}(${MAP_TYPE} map, ${list((it) => `vec3 ${it}`)}) ${body}`, [this.#library])
        : wgslFn(`fn water_node_${name}(map: texture_2d<f32>, ${list((it) => `${it}: vec3f`)}) -> ${returns} ${body}`, [this.#library]);
      this.#readers.set(name, reader);
    }
    return reader({ map: textureLoad(this.#texture, ivec2(0, 0)), ...inputs });
  }
}

/** The nodes of one renderer. Each of its passes fills their map before it draws. */
export class MapNodes implements WaterNodes {
  readonly #renderer: WebGPURenderer;
  readonly #gpu: Gpu;
  /** That of the disturber which the object in hand is a part of. */
  readonly #soaking: Node<"vec2">;
  #readers: Readers | undefined;
  #isAskedFor = false;

  constructor(renderer: WebGPURenderer, gpu: Gpu, fleet: Fleet) {
    this.#renderer = renderer;
    this.#gpu = gpu;
    const dry = new Vector2();
    this.#soaking = uniform(dry).onObjectUpdate(({ object }) => fleet.disturberOf(object)?.soaking ?? dry);
  }

  /** Whether the application has asked for a node. Any of its materials may then read the map. */
  get isAskedFor(): boolean {
    return this.#isAskedFor;
  }

  get map(): WaterMap {
    return this.#open().map;
  }

  height(position: Node<"vec3"> = positionWorld): Node<"float"> {
    return this.#ask().call("height", "f32", { position }) as Node<"float">;
  }

  caustics(position: Node<"vec3"> = positionWorld): Node<"float"> {
    return this.#ask().call("caustics", "f32", { position }) as Node<"float">;
  }

  wetness(position: Node<"vec3"> = positionWorld): Node<"float"> {
    return (this.#ask().call("wetness", "f32", { position }) as Node<"float">).max(soaked(this.#soaking, position));
  }

  fog(radiance: Node<"vec3">, position: Node<"vec3"> = positionWorld): Node<"vec3"> {
    return this.#ask().call("fog", "vec3f", { position, radiance }) as Node<"vec3">;
  }

  id(): Node<"float"> {
    return waterId();
  }

  /** The application's materials may outlive the water, and then find none. */
  dispose(): void {
    if (this.#isAskedFor) this.map.abandon(this.#gpu.device);
  }

  /** For the adapter's own use, which fills the map only in the frames that need it. */
  path(position: Node<"vec3">): Path {
    const readers = this.#open();
    const columns = (readers.call("path", "mat3x3f", { position }) as Node<"mat3">).toVar();
    const column = (x: number, y: number, z: number) => columns.mul(vec3(x, y, z));
    const through = readers.call("through", "f32", { position }) as Node<"float">;
    return { reflected: column(1, 0, 0), emitted: column(0, 1, 0), glow: column(0, 0, 1), through };
  }

  #ask(): Readers {
    this.#isAskedFor = true;
    return this.#open();
  }

  #open(): Readers {
    return (this.#readers ??= new Readers(this.#renderer, this.#gpu));
  }
}
