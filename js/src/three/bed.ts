import { type Material, Matrix4, type Mesh, type Object3D, Vector3 } from "three/webgpu";
import { type Bed, bedFromTriangles } from "../index.js";
import { checkOptions } from "../options.js";
import { OceanFloor } from "./floor.js";
import { trianglesOf } from "./triangles.js";

/** How an object becomes a bed. */
export interface GroundOptions {
  /** Samples along the longer side, from 2 to 4097. The default is 256. */
  resolution?: number | undefined;
  /** What lies under this floor is left out, and the bed is nowhere deeper. */
  floor?: OceanFloor | undefined;
}

/** The bed of an object's opaque meshes. `origin` is where the scene's origin lies in the water's world. */
export function bedOf(ground: Object3D, origin: Vector3, options: GroundOptions, isTile: boolean): Bed {
  checkOptions("a bed", options, ["resolution", "floor"]);
  const { resolution, floor } = options;
  const model = trianglesOf(ground, new Matrix4().makeTranslation(origin), isGround);
  return bedFromTriangles(model, { resolution, isTile, floor: floor?.getWorldPosition(new Vector3()).add(origin).y });
}

function isGround(mesh: Mesh): boolean {
  const materials: Material[] = [mesh.material].flat();
  // Cut-out foliage is most of a landscape's triangles, and stops no wave.
  return !(mesh instanceof OceanFloor) && materials.some((it) => !it.transparent && it.alphaTest === 0);
}
