import type { Matrix } from "../gpu/camera.js";
import { bindings, loaded } from "../gpu/module.js";
import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import { HullBase } from "./hull.js";
import { type Triangles, type Upright, uprightMesh } from "./triangles.js";

/** A volume that the surface is kept out of, from any viewpoint. */
export class HullMask {
  /** @internal */
  readonly handle: Handle<bindings.HullMask>;

  /**
   * The volume of a hull, or that between the outermost sides of a mesh, up to its highest point. For a model with
   * masts or oars, give the hull that was fitted to it. Water is left between a vessel's several hulls.
   * @throws {@link SettingsError}
   */
  constructor(shape: HullBase | Triangles, upright: Upright = {}) {
    const module = loaded();
    const make = () => {
      if (!(shape instanceof HullBase)) return new bindings.HullMask(...uprightMesh(module, shape, upright));
      const hull = shape.handle.get();
      if (hull instanceof bindings.Hull) return bindings.HullMask.of(hull);
      throw new TypeError('a hull from "neaptide/sim" cannot be drawn: use `Hull` from "neaptide"');
    };
    this.handle = new Handle("HullMask", withFields(make));
  }

  /** Frees its memory. */
  dispose(): void {
    this.handle.dispose();
  }
}

/** A mask where it is in one frame. */
export interface PlacedMask {
  /** The volume to keep dry. One mask can be placed any number of times. */
  mask: HullMask;
  /** From the mesh's coordinates to the host's. */
  worldFromHull: Matrix;
}
