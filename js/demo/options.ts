import { WAYS, type Way } from "./ways.js";

/** What the page's address asks for. */
export interface Options {
  /** `way=ssr|mirror|ocean` */
  way: Way;
  /** `scene=NAME` stands in for every way's own scene. */
  scene: string | undefined;
  /** `set=PATH=VALUE`, repeatable, applied after the way's own settings. */
  overrides: string[];
  /** `time=SECONDS` freezes the clock. */
  time: number | undefined;
  /** `ui=0` leaves only the picture. */
  ui: boolean;
}

/** Reads a query string; throws an error that names the parameter at fault. */
export function parseOptions(search: string): Options {
  const query = new URLSearchParams(search);

  const id = query.get("way") ?? "ocean";
  const way = WAYS.find((candidate) => candidate.id === id);
  if (!way) {
    throw new Error(`way must be one of ${WAYS.map((known) => known.id).join(", ")}, not "${id}"`);
  }

  const time = query.get("time");
  if (time !== null && (time.trim() === "" || !Number.isFinite(Number(time)))) {
    throw new Error(`time must be a number of seconds, not "${time}"`);
  }

  return {
    way,
    scene: query.get("scene") ?? undefined,
    overrides: query.getAll("set"),
    time: time === null ? undefined : Number(time),
    ui: query.get("ui") !== "0",
  };
}
