import type { WorldSettings } from "neaptide/sim";

/** Sent once, to each page that joins. No wave data ever follows it. */
export interface Welcome {
  world: WorldSettings;
  /** The server's clock, in seconds. */
  time: number;
}

/** Sent at each step of the server. The height is there only so that a page can show that it agrees. */
export interface Tick {
  time: number;
  buoy: { x: number; z: number; height: number | undefined };
}
