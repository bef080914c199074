import type { Object3D } from "three/webgpu";
import { type FloatingBody, type PlacedMask, SettingsError } from "../index.js";
import type { CpuWaves } from "./cpu-waves.js";
import type { Floater } from "./floater.js";
import type { ObjectMask } from "./masks.js";
import type { Swimmer } from "./swimmer.js";

const STEPS_PER_S = 60;
/** After a longer pause the rest is skipped, or each slow frame would make the next one slower. */
const MAX_STEPS = 15;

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
}

/** The objects that float, leave wakes or are kept dry, and their fixed-step clock. */
export class Fleet {
  readonly waves: CpuWaves;
  readonly #members = new Set<Member>();
  #nextId = 0;
  /** The step at whose start the floaters stand: the first that is not before the frame's time. */
  #step: number | undefined;

  constructor(waves: CpuWaves) {
    this.waves = waves;
  }

  join(parts: Omit<Member, "id">): Member {
    const member = { ...parts, id: this.#nextId++ };
    this.#members.add(member);
    return member;
  }

  leave(member: Member): void {
    this.#members.delete(member);
    member.body?.dispose();
    member.mask?.dispose();
  }

  isMoving(object: Object3D): boolean {
    return [...this.#members].some(({ floater }) => floater?.object === object);
  }

  attach(parts: Omit<Member, "id">): Attachment {
    return { remove: this.leave.bind(this, this.join(parts)) };
  }

  /** Brings the floaters to the water's time. However often it is called, each step is taken once. */
  move(): void {
    const floaters = [...this.#members].flatMap(({ floater }) => floater ?? []);
    if (floaters.length === 0) {
      this.#step = undefined;
      return;
    }
    const now = this.waves.time * STEPS_PER_S;
    const last = Math.ceil(now);
    const first = Math.max(this.#step ?? last, last - MAX_STEPS);
    this.#step = last;
    for (const floater of floaters) floater.follow();
    for (let step = first; step < last; step++) {
      const surface = this.waves.surfaceForStep(step / STEPS_PER_S);
      for (const floater of floaters) floater.step(surface, 1 / STEPS_PER_S);
    }
    for (const floater of floaters) floater.show(1 - (last - now));
  }

  trackSwimmers(): void {
    for (const { id, swimmer } of this.#members) swimmer?.track(id, this.waves);
  }

  masksIn(scene: Object3D): PlacedMask[] {
    return [...this.#members].flatMap(({ mask }) => mask?.placeIn(scene) ?? []);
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
