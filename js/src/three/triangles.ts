import { type BufferGeometry, type InstancedMesh, Matrix4, Mesh, type Object3D, Vector3 } from "three/webgpu";
import type { Triangles } from "../index.js";

/** The triangles of `root` and of its visible descendants as they now stand, in the frame `hullFromWorld`. */
export function trianglesOf(root: Object3D, hullFromWorld: Matrix4, takes?: (mesh: Mesh) => boolean): Triangles {
  const [positions, indices]: [number[], number[]] = [[], []];
  const vertex = new Vector3();
  const add = (mesh: Mesh, hullFromMesh: Matrix4) => {
    const { geometry } = mesh;
    const [first, count] = [positions.length / 3, geometry.attributes.position?.count ?? 0];
    for (let at = 0; at < count; at++) positions.push(...mesh.getVertexPosition(at, vertex).applyMatrix4(hullFromMesh));
    const corners = geometry.index?.count ?? count;
    const corner = (at: number) => first + (geometry.index?.getX(at) ?? at);
    // A mirroring transform would turn the faces inside out.
    const flip = hullFromMesh.determinant() < 0 ? 1 : 0;
    for (let at = 0; at + 2 < corners; at += 3) indices.push(corner(at), corner(at + 1 + flip), corner(at + 2 - flip));
  };
  const visit = (object: Object3D) => {
    if ("isMesh" in object && (takes?.(object as Mesh) ?? true)) {
      const hullFromMesh = hullFromWorld.clone().multiply(object.matrixWorld);
      for (const instance of instancesOf(object as Mesh)) add(object as Mesh, instance.premultiply(hullFromMesh));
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

function instancesOf(mesh: Mesh): Matrix4[] {
  if (!("isInstancedMesh" in mesh)) return [new Matrix4()];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, index) => new Matrix4().fromArray(instanceMatrix.array, 16 * index));
}
