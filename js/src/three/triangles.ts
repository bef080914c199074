import { type BatchedMesh, type BufferGeometry, type InstancedMesh, Matrix4, Mesh } from "three/webgpu";
import { type Object3D, Vector3 } from "three/webgpu";
import type { Triangles } from "../index.js";
import { batchInstances } from "./backend.js";

/** One copy of a run of a geometry's corners. */
interface Piece {
  matrix: Matrix4;
  start: number;
  count: number;
}

/** The triangles of `root` and of its visible descendants as they now stand, in the frame `hullFromWorld`. */
export function trianglesOf(root: Object3D, hullFromWorld: Matrix4, takes?: (mesh: Mesh) => boolean): Triangles {
  const [positions, indices]: [number[], number[]] = [[], []];
  const vertex = new Vector3();
  const add = (mesh: Mesh, { matrix, start, count }: Piece) => {
    const { index, attributes } = mesh.geometry;
    const end = Math.min(start + count, index?.count ?? attributes.position?.count ?? 0);
    const corner = (at: number) => index?.getX(at) ?? at;
    let [least, most] = [Infinity, -1];
    for (let at = start; at < end; at++) [least, most] = [Math.min(least, corner(at)), Math.max(most, corner(at))];
    const shift = positions.length / 3 - least;
    for (let at = least; at <= most; at++) positions.push(...mesh.getVertexPosition(at, vertex).applyMatrix4(matrix));
    // A mirroring transform would turn the faces inside out.
    const flip = matrix.determinant() < 0 ? 1 : 0;
    for (let at = start; at + 2 < end; at += 3) {
      indices.push(shift + corner(at), shift + corner(at + 1 + flip), shift + corner(at + 2 - flip));
    }
  };
  const visit = (object: Object3D) => {
    if ("isMesh" in object && (takes?.(object as Mesh) ?? true)) {
      const hullFromMesh = hullFromWorld.clone().multiply(object.matrixWorld);
      for (const piece of piecesOf(object as Mesh)) {
        piece.matrix.premultiply(hullFromMesh);
        add(object as Mesh, piece);
      }
    }
    for (const child of object.children) if (child.visible) visit(child);
  };
  root.updateWorldMatrix(true, true);
  visit(root);
  return { positions, indices };
}

export function trianglesOfGeometry(geometry: BufferGeometry, hullFromGeometry: Matrix4): Triangles {
  return trianglesOf(new Mesh(geometry), hullFromGeometry);
}

function piecesOf(mesh: Mesh): Piece[] {
  if ("isBatchedMesh" in mesh) {
    const batch = mesh as BatchedMesh;
    return batchInstances(batch).flatMap((id) => {
      const range = batch.getVisibleAt(id) ? batch.getGeometryRangeAt(batch.getGeometryIdAt(id)) : null;
      return range ? { matrix: batch.getMatrixAt(id, new Matrix4()), start: range.start, count: range.count } : [];
    });
  }
  const { drawRange } = mesh.geometry;
  if (!("isInstancedMesh" in mesh)) return [{ matrix: new Matrix4(), ...drawRange }];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, id) => ({ matrix: new Matrix4().fromArray(instanceMatrix.array, 16 * id), ...drawRange }));
}
