import { plain, withJson } from "../json.js";
import type { BodySettings } from "../settings.js";
import { type BodyChanges, merge } from "./changes.js";
import type { World } from "./world.js";

/** An ocean, a lake or a river in a {@link World}. */
export class Body {
  /** Names it in samples. Ids count from 0 in order of adding, and are never reused. */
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
    const settings = this.#world.settingsWithoutBed().water[this.#world.bodies.indexOf(this)];
    if (!settings) throw new Error("that body of water has been removed");
    return settings;
  }

  /**
   * Changes settings at once. What is left out stays as it was, within `waves` and `optics` too, and `undefined`
   * restores a default. For a smooth change of sea state, add to `weather`.
   * @throws {@link SettingsError}
   */
  set(changes: BodyChanges): void {
    const given = merge(this.#given, plain(changes));
    withJson(given, (json) => {
      this.#world.handle.get().set(this.id, json);
    });
    this.#given = given;
    this.#world.revision++;
  }

  /** Takes it out of its world, if it is still there. */
  remove(): void {
    this.#world.remove(this);
  }
}
