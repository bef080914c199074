import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import type { Module, Raw } from "../load.js";
import type { Vector } from "../query/surface.js";
import { components } from "./check.js";
import { type Triangles, type Upright, uprightMesh } from "./triangles.js";

/** What the `Hull` of each entry has. A hull floats on the worlds of its own entry. */
export class HullBase {
  /** @internal */
  declare static readonly loaded: () => Module;
  /** @internal */
  readonly module: Module;
  /** @internal */
  readonly handle: Handle<Raw.Hull>;

  /** @internal */
  protected constructor(make: (module: Module) => Raw.Hull) {
    this.module = new.target.loaded();
    this.handle = new Handle(
      "Hull",
      withFields(() => make(this.module)),
    );
  }

  /**
   * Follows a model's planking up to the gunwale, is closed across the top, and leaves out masts, rigging and oars.
   * Where water can pass between hulls, each is fitted apart.
   * @throws {@link SettingsError}
   */
  static fit(model: Triangles, upright: Upright = {}): HullBase {
    return new this((module) => module.bindings.Hull.fit(...uprightMesh(module, model, upright)));
  }

  /**
   * A box of this full size in metres, centred on the origin.
   * @throws {@link SettingsError}
   */
  static box(size: Readonly<Vector>): HullBase {
    return new this(({ bindings }) => bindings.Hull.shape(Float64Array.from(components("size", size)), false));
  }

  /**
   * An ellipsoid of this full size in metres, centred on the origin.
   * @throws {@link SettingsError}
   */
  static ellipsoid(size: Readonly<Vector>): HullBase {
    return new this(({ bindings }) => bindings.Hull.shape(Float64Array.from(components("size", size)), true));
  }

  /** A copy of its mesh, anticlockwise from outside: for a collider. */
  get mesh(): { positions: Float64Array; indices: Uint32Array } {
    const raw = this.handle.get();
    return { positions: raw.vertices(), indices: raw.triangles() };
  }

  /** Frees its memory. Bodies made from it go on working. */
  dispose(): void {
    this.handle.dispose();
  }
}
