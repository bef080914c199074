import type { Matrix } from "../gpu/camera.js";
import { bindings, checkLoaded } from "../gpu/module.js";
import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import { meshArrays, type Triangles } from "./triangles.js";

/** A volume that the surface is kept out of, from any viewpoint. */
export class HullMask {
  /** @internal */
  readonly handle: Handle<bindings.HullMask>;

  /**
   * The volume between the outermost sides of a mesh, up to its highest point. For a model with masts or oars, give
   * the {@link Hull.mesh} that was fitted to it.
   * @throws {@link SettingsError}
   */
  constructor(mesh: Triangles) {
    checkLoaded();
    this.handle = new Handle(
      "HullMask",
      withFields(() => new bindings.HullMask(...meshArrays(mesh))),
    );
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
