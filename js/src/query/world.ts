import { Handle } from "../handle.js";
import { checkTable, plain, withJson } from "../json.js";
import type { Module, Raw } from "../load.js";
import type { BodySettings, WorldSettings } from "../settings.js";
import { type Bed, copyBed, type HeightField, splitBed } from "./bed.js";
import { Body } from "./body.js";
import { Surface } from "./surface.js";

/** {@link WorldSettings} with the defaults filled in. JSON can hold it, so the bed's heights are a plain list. */
export type WorldDescription = Required<Omit<WorldSettings, "bed">> & Pick<WorldSettings, "bed">;

/** Bodies of water under one seed, which both queries and drawing read. `createWorld` makes one. */
export class World {
  /** @internal */
  readonly module: Module;
  /** @internal */
  readonly handle: Handle<Raw.World>;
  /**
   * Counts its changes.
   * @internal
   */
  revision = 0;
  #bodies: readonly Body[];
  #bed: Bed | undefined;
  /** Held weakly, so that a surface that the caller drops is collected. */
  #surfaces: WeakRef<Surface>[] = [];

  /** @internal */
  constructor(module: Module, settings: WorldSettings) {
    checkTable(settings);
    const { bed, ...rest } = settings;
    const given = plain(rest);
    this.#bed = bed ? copyBed(bed) : undefined;
    const [grid, heights] = splitBed(this.#bed);
    this.module = module;
    this.handle = new Handle(
      "World",
      withJson({ ...given, bed: grid }, (json) => new module.bindings.World(json, heights)),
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
  get settings(): WorldDescription {
    const { bed } = this;
    return { ...this.settingsWithoutBed(), ...(bed && { bed: { ...bed, heights: Array.from(bed.heights) } }) };
  }

  /** A copy of the ground, if there is any. */
  get bed(): Bed | undefined {
    this.handle.get();
    return this.#bed && copyBed(this.#bed);
  }

  /** The same as {@link settings}, for `JSON.stringify`. */
  toJSON(): WorldDescription {
    return this.settings;
  }

  /**
   * Adds an ocean, a lake or a river. Add a river before the lake with a `fill` that it leaves.
   * @throws {@link SettingsError}
   */
  add(settings: BodySettings = {}): Body {
    const given = plain(settings);
    const id = withJson(given, (json) => this.handle.get().add(json));
    const body = new Body(this, id, given);
    this.#bodies = Object.freeze([...this.#bodies, body]);
    this.revision++;
    return body;
  }

  /**
   * Replaces or removes the ground. Oceans then break on it, and lakes with a `fill` find their shores again.
   * @throws {@link SettingsError}
   */
  setBed(bed: HeightField | undefined): void {
    const copy = bed ? copyBed(bed) : undefined;
    const [grid, heights] = splitBed(copy);
    withJson({ bed: grid }, (json) => {
      this.handle.get().setBed(json, heights);
    });
    this.#bed = copy;
    this.revision++;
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
    this.#bed = undefined;
    this.handle.dispose();
  }

  /** @internal */
  remove(body: Body): void {
    if (!this.#bodies.includes(body)) return;
    this.handle.get().remove(body.id);
    this.#bodies = Object.freeze(this.#bodies.filter((other) => other !== body));
    this.revision++;
  }

  /** @internal */
  settingsWithoutBed(): WorldDescription {
    return JSON.parse(this.handle.get().settings()) as WorldDescription;
  }
}
