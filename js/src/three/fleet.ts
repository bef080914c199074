import type { Object3D } from "three/webgpu";
import { bindings } from "../gpu/module.js";
import { type FloatingBody, type PlacedMask, SettingsError } from "../index.js";
import type { Waves } from "./waves.js";
import type { Disturber } from "./disturber.js";
import { Floater } from "./floater.js";
import type { ObjectMask } from "./masks.js";
import type { Swimmer } from "./swimmer.js";

/** A wake or a mask that follows an object. */
export interface Attachment {
  /** Ends it. The object stays in your scene. */
  remove(): void;
}

/** What the water keeps for one object. */
export interface Member {
  /** Of its wake. */
  readonly id: number;
  body?: FloatingBody;
  mask?: ObjectMask | undefined;
  floater?: Floater;
  swimmer?: Swimmer;
  disturber?: Disturber;
}

/** The objects that float, stir the water or are kept dry, and their fixed-step clock. */
export class Fleet {
  readonly waves: Waves;
  readonly #members = new Set<Member>();
  readonly #disturbers = new Map<Object3D, Disturber>();
  #nextId = 0;
  /** While anything floats. */
  #clock: bindings.Clock | undefined;

  constructor(waves: Waves) {
    this.waves = waves;
  }

  join(parts: Omit<Member, "id">): Member {
    const member = { ...parts, id: this.#nextId++ };
    this.#members.add(member);
    if (parts.disturber) this.#disturbers.set(parts.disturber.object, parts.disturber);
    return member;
  }

  leave(member: Member): void {
    if (!this.#members.delete(member)) return;
    const { disturber } = member;
    if (disturber && this.#disturbers.get(disturber.object) === disturber) this.#disturbers.delete(disturber.object);
    for (const part of [member.body, member.mask, member.floater, member.swimmer, member.disturber]) part?.dispose();
    if (member.floater && ![...this.#members].some(({ floater }) => floater)) {
      this.#clock?.free();
      this.#clock = undefined;
    }
  }

  isMoving(object: Object3D): boolean {
    return [...this.#members].some(({ floater }) => floater?.object === object);
  }

  /** That of an object, or of the nearest that holds it. */
  disturberOf(object: Object3D | null): Disturber | undefined {
    return object ? (this.#disturbers.get(object) ?? this.disturberOf(object.parent)) : undefined;
  }

  attach(parts: Omit<Member, "id">): Attachment {
    return { remove: this.leave.bind(this, this.join(parts)) };
  }

  /** Brings the floaters and the disturbers to the water's time. However often it is called, each step is taken once. */
  move(): void {
    this.#moveFloaters();
    for (const { disturber } of this.#members) disturber?.update();
  }

  #moveFloaters(): void {
    const floaters = [...this.#members].flatMap(({ floater }) => floater ?? []);
    if (floaters.length === 0) return;
    for (const floater of floaters) floater.follow();
    const [share = 1, dt = 0, from = NaN, to = NaN, ...times] = (this.#clock ??= new bindings.Clock()).advance(this.waves.time);
    if (!Number.isNaN(from)) {
      const left = this.waves.world.surfaceAt(from);
      for (const floater of floaters) floater.carry(left, this.waves.surfaceForStep(to));
      left.dispose();
    }
    for (const time of times) {
      const surface = this.waves.surfaceForStep(time);
      for (const floater of floaters) floater.step(surface, dt);
      Floater.collide(floaters);
    }
    for (const floater of floaters) floater.show(share);
  }

  trackSwimmers(): void {
    for (const { id, swimmer } of this.#members) swimmer?.track(id, this.waves);
  }

  masksIn(scene: Object3D): PlacedMask[] {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`.
    const dry = [...this.#members].filter(({ body }) => !(body && bindings.isSwamped(body.handle.get())));
    return dry.flatMap(({ mask }) => mask?.placeIn(scene) ?? []);
  }

  dispose(): void {
    for (const member of this.#members) this.leave(member);
  }
}

/** Runs `make`, and adds the object's name to any complaint about its settings or its meshes. */
export function naming<T>(object: Object3D, make: () => T): T {
  if (!("isObject3D" in Object(object))) throw new TypeError("`object` must be an Object3D");
  try {
    return make();
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    const name = object.name ? `"${object.name}"` : `with id ${String(object.id)}`;
    throw new SettingsError(error.field, `the ${object.type} ${name}: ${error.message}`);
  }
}
