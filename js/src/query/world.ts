import { Handle } from "../handle.js";
import { plain, withJson } from "../json.js";
import type { Module, Raw } from "../load.js";
import type { BodySettings, WorldSettings } from "../settings.js";
import { Body } from "./body.js";
import { Surface } from "./surface.js";

/** Bodies of water under one seed, which both queries and drawing read. `createWorld` makes one. */
export class World {
  /** @internal */
  readonly module: Module;
  /** @internal */
  readonly handle: Handle<Raw.World>;
  #bodies: readonly Body[];
  /** Held weakly, so that a surface that the caller drops is collected. */
  #surfaces: WeakRef<Surface>[] = [];

  /** @internal */
  constructor(module: Module, settings: WorldSettings) {
    const given = plain(settings);
    this.module = module;
    this.handle = new Handle(
      "World",
      withJson(given, (json) => new module.bindings.World(json)),
    );
    this.#bodies = Object.freeze((given.water ?? []).map((body, id) => new Body(this, id, body)));
  }

  /** Every body, in order of adding. */
  get bodies(): readonly Body[] {
    this.handle.get();
    return this.#bodies;
  }

  /**
   * A description that gives the same waves anywhere: with the clock, all that a late joiner needs. Presets and
   * defaults are filled in. Ids are not part of it.
   */
  get settings(): Required<WorldSettings> {
    return JSON.parse(this.handle.get().settings()) as Required<WorldSettings>;
  }

  /** The same as {@link settings}, for `JSON.stringify`. */
  toJSON(): Required<WorldSettings> {
    return this.settings;
  }

  /**
   * Adds an ocean or a lake.
   * @throws {@link SettingsError}
   */
  add(settings: BodySettings = {}): Body {
    const given = plain(settings);
    const id = withJson(given, (json) => this.handle.get().add(json));
    const body = new Body(this, id, given);
    this.#bodies = Object.freeze([...this.#bodies, body]);
    return body;
  }

  /**
   * The surface at `time`, in seconds on the caller's clock. It holds megabytes, so keep it and call
   * {@link Surface.advance} for each frame.
   */
  surfaceAt(time: number): Surface {
    const surface = new Surface(this, time);
    this.#surfaces = [...this.#surfaces.filter((it) => it.deref()?.handle.disposed === false), new WeakRef(surface)];
    return surface;
  }

  /** Frees the world and its surfaces. */
  dispose(): void {
    for (const surface of this.#surfaces.splice(0)) surface.deref()?.dispose();
    this.#bodies = [];
    this.handle.dispose();
  }

  /** @internal */
  remove(body: Body): void {
    if (!this.#bodies.includes(body)) return;
    this.handle.get().remove(body.id);
    this.#bodies = Object.freeze(this.#bodies.filter((other) => other !== body));
  }
}
