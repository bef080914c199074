/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`, but these are in the wasm that draws. */

import { positionWorld, smoothstep, uniform } from "three/tsl";
import { Box3, EventDispatcher, type Node, type Object3D, Vector2, Vector3 } from "three/webgpu";
import { bindings, drawable } from "../gpu/module.js";
import { unpackContact } from "../ships/contact.js";
import { ballsOf, type HeldBall } from "./balls.js";
import type { Fleet, Member } from "./fleet.js";

/** Within so many metres of where water may be, it is followed, so that a fall is seen before it lands. */
const NEAR_M = 3;
/** The wasm takes nothing farther from the origin, in metres. */
const FARTHEST_M = 1e12;
/** What is wet fades out over so many metres. */
const WET_EDGE_M = 0.04;

const [point, box] = [new Vector3(), new Box3()];

/** How wet a point is, from an object's wetness and the y up to which it has that. */
export function soaked(soaking: Node<"vec2">, position: Node<"vec3">): Node<"float"> {
  return smoothstep(-WET_EDGE_M, 0, soaking.y.sub(position.y)).mul(soaking.x);
}

/** What a {@link Disturber} dispatches. */
export interface DisturberEvents {
  /** It has touched the water. */
  enter: object;
  /** It has come 5 cm clear. */
  leave: object;
}

/**
 * An object that you move, and that stirs the water. {@link ThreeWater.disturb} makes one. Its values are those of the
 * last `water.update()` or drawn frame, which also dispatch its events.
 */
export class Disturber extends EventDispatcher<DisturberEvents> {
  /** The object that it follows. */
  readonly object: Object3D;
  /** The mean velocity of the water that it is in, in m/s, with the current and the waves. */
  readonly flow = new Vector3();
  /** For the object's own materials: 1 on what is in the water, and on what has been, falling to 0 in 30 s. */
  readonly wetness: Node<"float">;
  /** @internal */
  readonly soaking = new Vector2();
  readonly #fleet: Fleet;
  readonly #member: Member;
  readonly #balls: HeldBall[];
  readonly #numbers: Float64Array;
  readonly #raw: bindings.Contact;
  #contact = unpackContact(new Float64Array(10));

  /** @internal */
  constructor(fleet: Fleet, object: Object3D) {
    super();
    this.object = object;
    this.#balls = ballsOf(object);
    this.#numbers = new Float64Array(4 * this.#balls.length);
    this.#raw = new bindings.Contact();
    this.#fleet = fleet;
    this.#member = fleet.join({ disturber: this });
    this.wetness = soaked(uniform(this.soaking), positionWorld);
  }

  /** How far its lowest point is under the surface, in metres, or 0. */
  get depth(): number {
    return this.#contact.depth;
  }

  /** The share of its volume that is under the surface, from 0 to 1. */
  get immersion(): number {
    return this.#contact.immersion;
  }

  /** True from `enter` until `leave`. */
  get isInWater(): boolean {
    return this.#contact.isInWater;
  }

  /** Ends it, and lets its ripples fade. The object stays in your scene, and is dry. */
  remove(): void {
    this.#fleet.leave(this.#member);
  }

  /** @internal */
  update(): void {
    const [{ waves }, numbers] = [this.#fleet, this.#numbers];
    const reach = this.#place();
    const { x, y, z } = box.getCenter(point);
    if (!(point.length() + reach < FARTHEST_M)) return;
    if (drawable(waves.world).maySubmerge(x, y, z, reach + NEAR_M)) {
      const { surface } = waves;
      waves.water.disturbPacked(this.#member.id, surface, numbers);
      this.#contact = unpackContact(this.#raw.next(surface.handle.get(), numbers));
    } else {
      this.#contact = unpackContact(this.#raw.apart(waves.time, numbers));
    }
    const { flow, wetness, wetHeight, hasEntered, hasLeft } = this.#contact;
    this.flow.copy(flow);
    this.soaking.set(wetness, wetHeight - waves.origin.y);
    if (hasEntered || hasLeft) this.dispatchEvent({ type: hasEntered ? "enter" : "leave" });
  }

  /** @internal */
  dispose(): void {
    this.soaking.x = 0;
    this.#raw.free();
  }

  /** Finds the balls in the water's world, and returns the radius of a sphere round their box. */
  #place(): number {
    let largest = 0;
    this.object.updateWorldMatrix(true, true);
    box.makeEmpty();
    this.#balls.forEach(({ holder, centre, radius, scale }, at) => {
      // A skeleton need not be under its mesh.
      if ("isBone" in holder) holder.updateWorldMatrix(true, false);
      box.expandByPoint(point.copy(centre).applyMatrix4(holder.matrixWorld).add(this.#fleet.waves.origin));
      const size = Math.min(Math.max((radius * holder.matrixWorld.getMaxScaleOnAxis()) / scale, 0.001), 10_000);
      this.#numbers.set([point.x, point.y, point.z, size], 4 * at);
      largest = Math.max(largest, size);
    });
    return box.getSize(point).length() / 2 + largest;
  }
}
