import { Handle } from "../handle.js";
import { checkTable, plain, withFields, withJson } from "../json.js";
import type { Module, Raw } from "../load.js";
import { checkOptions } from "../options.js";
import type { BodySettings, WorldSettings } from "../settings.js";
import { finite, refuse } from "../ships/check.js";
import { checkTime } from "../time.js";
import { type Basin, readBasin } from "./basin.js";
import { type Bed, type HeightField, splitField, splitTile, type Tile } from "./bed.js";
import { Body } from "./body.js";
import { type Drape, type DrapeOptions, packPath, readDrape } from "./drape.js";
import { Surface } from "./surface.js";

/** {@link WorldSettings} with the defaults filled in. JSON can hold it, so the ground's heights are plain lists. */
export type WorldDescription = Required<Omit<WorldSettings, "bed" | "tiles">> & Pick<WorldSettings, "bed" | "tiles">;

/**
 * Bodies of water and their ground, under one seed, which both queries and drawing read. `createWorld` makes one.
 *
 * An edit takes effect, whole, in every surface that is made or advanced after it. To have it wait for a time on the
 * clock, use a change of weather or a {@link Tile} with a `start`.
 */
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
  /** Called at the end of an edit of the ground or of a river, for each lake whose level or notice it has changed. */
  onLakeChange: ((lake: Body) => void) | undefined;
  #notice: string | undefined;
  #bodies: readonly Body[];
  /** Without its heights, which wasm holds. */
  #bed: HeightField | undefined;
  /** Held weakly, so that a surface that the caller drops is collected. */
  #surfaces: WeakRef<Surface>[] = [];

  /** @internal */
  constructor(module: Module, settings: WorldSettings) {
    checkTable(settings);
    const { bed, tiles = [], ...rest } = settings;
    if (!Array.isArray(tiles)) throw refuse("tiles", "must be a list");
    const given = plain(rest);
    const [grid, ofBed] = bed ? splitField("bed", bed) : [undefined, new Float32Array()];
    const parts = tiles.map((tile, index) => splitTile(`tiles.${String(index)}`, tile));
    const counts = Uint32Array.from(parts, ([, heights]) => heights.length);
    const heights = new Float32Array(counts.reduce((sum, count) => sum + count, ofBed.length));
    let at = 0;
    for (const part of [ofBed, ...parts.map(([, own]) => own)]) {
      heights.set(part, at);
      at += part.length;
    }
    const tell = (notice: string) => {
      this.#notice = notice;
      console.warn(`neaptide: ${notice}`);
    };
    this.module = module;
    this.#bed = grid;
    const all = { ...given, bed: grid, tiles: parts.map(([tile]) => tile) };
    this.handle = new Handle("World", withJson(all, (json) => new module.bindings.World(json, heights, counts, tell)));
    const ids = this.handle.get().ids();
    this.#bodies = Object.freeze(Array.from(ids, (id, place) => new Body(this, id, given.water?.[place] ?? {})));
  }

  /** Every body, in order of id. */
  get bodies(): readonly Body[] {
    this.handle.get();
    return this.#bodies;
  }

  /**
   * A description that gives the same waves anywhere: with the clock, all that a late joiner needs. Presets and
   * defaults are filled in. A body has an `id` where one before it has been removed.
   */
  get settings(): WorldDescription {
    return this.handle.get().settings() as WorldDescription;
  }

  /** What to tell the user if its settings named an older wave model, whose heights it does not give. It is logged too. */
  get notice(): string | undefined {
    return this.#notice;
  }

  /** A copy of the bed, if there is one, without the tiles. */
  get bed(): Bed | undefined {
    const heights = this.handle.get().bedHeights();
    return this.#bed && { ...plain(this.#bed), heights };
  }

  /** The same as {@link settings}, for `JSON.stringify`. */
  toJSON(): WorldDescription {
    return this.settings;
  }

  /**
   * Adds an ocean, a lake or a river. A lake whose `fill` finds no water is refused.
   * @throws {@link SettingsError}
   */
  add(settings: BodySettings = {}): Body {
    const given = plain(settings);
    const id = withJson(given, (json) => this.handle.get().add(json));
    const body = new Body(this, id, given);
    this.#bodies = Object.freeze([...this.#bodies, body].sort((a, b) => a.id - b.id));
    this.edited();
    return body;
  }

  /**
   * Replaces or removes the bed, which is the ground wherever there is no tile. Only what the new heights change is
   * worked out again: the coast near them, and the lakes with a `fill`, which never refuse it.
   * @throws {@link SettingsError}
   */
  setBed(bed: HeightField | undefined): void {
    const [grid, heights] = bed ? splitField("bed", bed) : [undefined, new Float32Array()];
    this.#edit({ bed: grid }, "setBed", heights);
    this.#bed = grid;
    this.edited();
  }

  /**
   * Gives each sample of the bed and of the tiles that `patch` covers its height there.
   * @throws {@link SettingsError}
   */
  editGround(patch: HeightField): void {
    const [grid, heights] = splitField("patch", patch);
    this.#edit(grid, "editGround", heights);
    this.edited();
  }

  /**
   * Adds a tile, or replaces the one of its name. With a `start` it does so from that time on.
   * @throws {@link SettingsError}
   */
  setTile(tile: Tile): void {
    const [grid, heights] = splitTile("tile", tile);
    this.#edit(grid, "setTile", heights);
    this.edited();
  }

  /** Removes the tile of this name, and says whether it was there. */
  removeTile(name: string): boolean {
    if (typeof name !== "string") throw refuse("name", "must be text");
    this.revision++;
    return this.handle.get().removeTile(name);
  }

  /** The first body with this `name`. */
  named(name: string): Body | undefined {
    return this.bodies.find((body) => body.name === name);
  }

  /** The water that a lake with x, z for its `fill`, and no `level`, would have, if any. */
  basinAt(x: number, z: number): Basin | undefined {
    return readBasin(this.handle.get().basinAt(x, z));
  }

  /**
   * Lays a dragged path of x, z on the bed, however shaky, and offers a river and its channel. Nothing in the world
   * changes. `neaptide/sim` leaves it out, and throws.
   * @throws {@link SettingsError}
   */
  drape(path: readonly (readonly [number, number])[], options: DrapeOptions = {}): Drape {
    checkOptions("drape", options, ["width"]);
    const [points, width] = [packPath(path), finite("width", options.width ?? 6)];
    return readDrape(withFields(() => this.handle.get().drape(points, width)), width);
  }

  /** The y of the ground at x, z, where a tile or the bed gives it. `time` matters only to tiles with a `start`. */
  groundHeight(x: number, z: number, time = 0): number | undefined {
    checkTime(time);
    const height = this.handle.get().groundHeight(x, z, time);
    return Number.isNaN(height) ? undefined : height;
  }

  /**
   * Solves a little more of the coast that queries at `time` will need within `radius` metres of x, z, and says whether
   * all of it is ready. A call works for about a millisecond. It changes no answer: a query solves what it finds missing.
   */
  prepare(x: number, z: number, radius: number, time: number): boolean {
    checkTime(time);
    return this.handle.get().prepare(x, z, radius, time);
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
    this.edited();
  }

  /** @internal */
  edited(): void {
    this.revision++;
    const changed = this.handle.get().takeChangedLakes();
    for (const lake of this.#bodies.filter(({ id }) => changed.includes(id))) this.onLakeChange?.(lake);
  }

  #edit(settings: object, call: "setBed" | "editGround" | "setTile", heights: Float32Array): void {
    withJson(settings, (json) => {
      this.handle.get()[call](json, heights);
    });
  }
}
