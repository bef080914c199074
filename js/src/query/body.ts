import { plain, withJson } from "../json.js";
import type { BodySettings, WeatherChange } from "../settings.js";
import { checkTime } from "../time.js";
import { type Basin, readBasin } from "./basin.js";
import { type BodyChanges, merge } from "./changes.js";
import type { World } from "./world.js";

/** An ocean, a lake or a river in a {@link World}. */
export class Body {
  /** Names it in samples. Ids count from 0 in order of adding, and are saved with the world. */
  readonly id: number;
  readonly #world: World;
  /** Without the preset filled in, so that a change of preset shows. */
  #given: BodySettings;

  /** @internal */
  constructor(world: World, id: number, given: BodySettings) {
    this.id = id;
    this.#world = world;
    this.#given = given;
  }

  /** A copy of its settings, with the preset and the defaults filled in. */
  get settings(): BodySettings {
    return this.#world.handle.get().bodySettings(this.id) as BodySettings;
  }

  /** The `name` in its settings. */
  get name(): string | undefined {
    return this.#given.name ?? undefined;
  }

  /** A lake's level, shoreline, area and outlet, found anew. A dry lake has none, nor has an ocean or a river. */
  get basin(): Basin | undefined {
    return readBasin(this.#world.handle.get().basinOf(this.id));
  }

  /**
   * For a lake with a `fill`, how the ground keeps it from being what its settings ask for: it leaks, its `fill` is on an
   * islet or a bank, or it is dry.
   */
  get notice(): string | undefined {
    return this.#world.handle.get().notice(this.id);
  }

  /** The y of a lake's or an ocean's mean level at `time`, with its tide and its weather. */
  level(time: number): number {
    checkTime(time);
    return this.#world.handle.get().level(this.id, time);
  }

  /**
   * Changes settings at once. What is left out stays as it was, within `waves`, `optics` and `look` too, and `undefined`
   * restores a default. For a smooth change, use {@link changeWeather}.
   * @throws {@link SettingsError}
   */
  set(changes: BodyChanges): void {
    this.replace(merge(this.#given, plain(changes)));
  }

  /** @internal */
  replace(settings: BodySettings): void {
    const given = plain(settings);
    withJson(given, (json) => {
      this.#world.handle.get().set(this.id, json);
    });
    this.#given = given;
    this.#world.edited();
  }

  /**
   * Adds a change to its `weather`, which takes over from wherever the water has got to at its `start`, even in the
   * middle of another. Changes that would have started later are dropped.
   * @throws {@link SettingsError}
   */
  changeWeather(change: WeatherChange): void {
    const { start } = plain(change);
    this.set({ weather: [...(this.#given.weather ?? []).filter((other) => !(other.start > start)), change] });
  }

  /** @internal */
  get isRemoved(): boolean {
    return this.#world.handle.disposed || !this.#world.bodies.includes(this);
  }

  /** Takes it out of its world, if it is still there. */
  remove(): void {
    this.#world.remove(this);
  }
}
