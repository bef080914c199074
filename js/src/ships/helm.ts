import { finite, within } from "./check.js";

/** What an autopilot holds, with the keys of a scene file's `course`. */
export interface Course {
  /** Through the water, from 0 to 200 m/s. */
  readonly speed: number;
  /** The compass bearing to sail towards: 0 is -Z and 90 is +X. */
  readonly bearing_deg: number;
}

/** In m/s, as for a scene file's `course.speed`. */
const MAX_SPEED = 200;

/** A vessel's controls. They act only while it is in the water, and a bad value throws a {@link SettingsError}. */
export class Helm {
  /** While true, a soft spring holds the place and heading that it had. It still heaves, pitches and rolls. */
  moored = false;
  #throttle = 0;
  #rudder = 0;
  #topSpeed: number;
  #course: Course | null = null;

  /** @internal */
  constructor(topSpeed: number) {
    this.#topSpeed = topSpeed;
  }

  /** From -1, full astern, to 1, full ahead. More is clamped. */
  get throttle(): number {
    return this.#throttle;
  }

  set throttle(value: number) {
    this.#throttle = control("throttle", value);
  }

  /** From -1, hard to port, to 1, hard to starboard. More is clamped. */
  get rudder(): number {
    return this.#rudder;
  }

  set rudder(value: number) {
    this.#rudder = control("rudder", value);
  }

  /** Through calm water at full throttle, from 0 to 200 m/s. It starts as the hull speed, 0.4 √(g × length). */
  get topSpeed(): number {
    return this.#topSpeed;
  }

  set topSpeed(value: number) {
    this.#topSpeed = within("topSpeed", value, 0, MAX_SPEED);
  }

  /** While there is one, an autopilot steers, and {@link throttle} and {@link rudder} are ignored. */
  get course(): Course | null {
    return this.#course;
  }

  set course(value: Course | null) {
    this.#course = value
      ? Object.freeze({
          speed: within("course.speed", value.speed, 0, MAX_SPEED),
          bearing_deg: finite("course.bearing_deg", value.bearing_deg),
        })
      : null;
  }
}

function control(field: string, value: number): number {
  return Math.min(Math.max(finite(field, value), -1), 1);
}
