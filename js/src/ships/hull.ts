import { bindings, checkLoaded } from "../gpu/module.js";
import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import type { Vector } from "../query/surface.js";
import { components } from "./check.js";
import { meshArrays, type Triangles } from "./triangles.js";

/** The closed shape that the water pushes on. Any number of bodies can share one. */
export class Hull {
  /** @internal */
  readonly handle: Handle<bindings.Hull>;

  private constructor(make: () => bindings.Hull) {
    checkLoaded();
    this.handle = new Handle("Hull", withFields(make));
  }

  /**
   * Follows a model's planking up to the gunwale, is closed across the top, and leaves out masts, rigging and oars.
   * @throws {@link SettingsError}
   */
  static fit(model: Triangles): Hull {
    return new Hull(() => bindings.Hull.fit(...meshArrays(model)));
  }

  /**
   * A box of this full size in metres, centred on the origin.
   * @throws {@link SettingsError}
   */
  static box(size: Readonly<Vector>): Hull {
    return new Hull(() => bindings.Hull.shape(Float64Array.from(components("size", size)), false));
  }

  /**
   * An ellipsoid of this full size in metres, centred on the origin.
   * @throws {@link SettingsError}
   */
  static ellipsoid(size: Readonly<Vector>): Hull {
    return new Hull(() => bindings.Hull.shape(Float64Array.from(components("size", size)), true));
  }

  /** A copy of its mesh, anticlockwise from outside: for a {@link HullMask} or a collider. */
  get mesh(): { positions: Float64Array; indices: Uint32Array } {
    const raw = this.handle.get();
    return { positions: raw.vertices(), indices: raw.triangles() };
  }

  /** Frees its memory. Bodies made from it go on working. */
  dispose(): void {
    this.handle.dispose();
  }
}
