// Where each body lies, for the mesh and for the material.

import { Fn, float, ivec2, Loop, step, texture } from "three/tsl";
import { Box3, DataTexture, FloatType, type Node, RGBAFormat, type TextureNode, Vector2, Vector3 } from "three/webgpu";
import { bindings, drawable } from "../../gpu/module.js";
import type { World } from "../../index.js";

/** Of the texture of edges. As a power of two, it divides exactly in a shader's floats. */
const WIDTH = 2048;

/** `PlainShape` in the bindings describes the fields. */
export interface Shape {
  /** Its place among the world's bodies. */
  index: number;
  id: number;
  /** An ocean has none. */
  bounds: Box3 | undefined;
  corner: Vector2;
  /** Where its edges start in the texture. */
  firstTexel: number;
  stations: Float64Array;
  spacing: number;
  speed: number;
}

export class Shapes {
  /** Every body's outline and holes, for {@link isWet}. */
  readonly edges: TextureNode = texture(edgeTexture([], 1));
  readonly #world: World;
  #shapes: Shape[] = [];
  #revision: number | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** Rivers come last, to be blended over the bodies that they join. */
  current(): readonly Shape[] {
    if (this.#revision !== this.#world.revision) this.#read();
    this.#revision = this.#world.revision;
    return this.#shapes;
  }

  dispose(): void {
    this.edges.value.dispose();
  }

  #read(): void {
    const parts: Float32Array[] = [];
    let texels = 0;
    const shapes = this.#world.bodies.map((_, index): Shape => {
      const raw = new bindings.PlainShape(drawable(this.#world), index);
      const { id, bounds, corner, edges, stations, spacing, speed } = raw;
      raw.free();
      const firstTexel = texels;
      parts.push(edges);
      texels += edges.length / 4;
      const box = bounds.length > 0 ? new Box3(new Vector3().fromArray(bounds), new Vector3().fromArray(bounds, 3)) : undefined;
      const origin = new Vector2().fromArray(corner);
      return { index, id, bounds: box, corner: origin, firstTexel, stations, spacing, speed };
    });
    // A river with a spring has an empty box, and is not drawn.
    const drawn = shapes.filter((shape) => !shape.bounds?.isEmpty());
    this.#shapes = drawn.sort((a, b) => Math.sign(a.stations.length) - Math.sign(b.stations.length));
    this.edges.value.dispose();
    this.edges.value = edgeTexture(parts, Math.floor(texels / WIDTH) + 1);
  }
}

function edgeTexture(parts: readonly Float32Array[], height: number): DataTexture {
  const data = new Float32Array(4 * WIDTH * height);
  let at = 0;
  for (const part of parts) {
    data.set(part, at);
    at += part.length;
  }
  const edges = new DataTexture(data, WIDTH, height, RGBAFormat, FloatType);
  edges.needsUpdate = true;
  return edges;
}

/**
 * 1 on a body and 0 off it, by the rule of queries: the shore winds round it, and no hole does. `shore` is x, z
 * from the shape's corner, and its first texel.
 */
export function isWet(edges: TextureNode, shore: Node<"vec3">): Node<"float"> {
  return Fn(() => {
    const first = shore.z.round().toVar();
    const texel = (offset: Node<"float">) => {
      const index = first.add(offset).toVar();
      return edges.load(ivec2(index.mod(WIDTH).toInt(), index.div(WIDTH).toInt())).toVar();
    };
    const header = texel(float(0));
    const band = texel(shore.y.mul(header.y).floor().clamp(0, header.x).add(1));
    const winding = header.z.oneMinus().toVar();
    Loop(band.y.toInt(), ({ i }) => {
      const edge = texel(band.x.add(i.toFloat()));
      const [along, toPoint] = [edge.zw.sub(edge.xy), shore.xy.sub(edge.xy)];
      const straddles = step(shore.y, edge.w).sub(step(shore.y, edge.y));
      const ahead = along.x.mul(toPoint.y).sub(along.y.mul(toPoint.x)).mul(along.y);
      winding.addAssign(straddles.mul(step(0, ahead)));
    });
    return winding.clamp(0, 1);
  })();
}
