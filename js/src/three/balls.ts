// The balls that stand for an object in the water. Each follows a mesh or a bone.

import { Box3, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three/webgpu";
import { bindings } from "../gpu/module.js";
import { refuse } from "../ships/check.js";

/** The wasm takes no more. Of more, the largest are kept. */
const MOST_BALLS = 256;
/** A ball with less than this share of the largest one's radius, as a finger's is, is left out. */
const LEAST_SHARE = 0.12;

export interface HeldBall {
  holder: Object3D;
  /** In the holder's own coordinates, and in metres at the scale that the holder had. */
  centre: Vector3;
  radius: number;
  scale: number;
}

/** Those of the visible meshes of `root` and of its descendants. Instances have no holder to follow, and are left out. */
export function ballsOf(root: Object3D): HeldBall[] {
  const boxes = new Map<Object3D, Box3>();
  const visit = (object: Object3D) => {
    if ("isMesh" in object && !("isInstancedMesh" in object || "isBatchedMesh" in object)) addVertices(object as Mesh, boxes);
    for (const child of object.children) if (child.visible) visit(child);
  };
  root.updateWorldMatrix(true, false);
  // Only this gives a skinned mesh its inverse bind matrix.
  root.updateMatrixWorld(true);
  visit(root);
  const balls = [...boxes].flatMap(([holder, box]) => filling(holder, box)).sort((a, b) => b.radius - a.radius);
  const [largest] = balls;
  if (boxes.size === 0) throw refuse("object", "has no visible mesh that is neither instanced nor batched");
  if (!largest) throw refuse("object", "must have a finite place, and a scale that is not 0");
  return balls.slice(0, MOST_BALLS).filter(({ radius }) => radius >= LEAST_SHARE * largest.radius);
}

/** Widens the box of each vertex's holder: its mesh, or the bone that moves it most. */
function addVertices(mesh: Mesh, boxes: Map<Object3D, Box3>): void {
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
  const bones = "isSkinnedMesh" in mesh ? (mesh as SkinnedMesh).skeleton.bones : [];
  const fromWorld = bones.map((bone) => {
    bone.updateWorldMatrix(true, false);
    return bone.matrixWorld.clone().invert();
  });
  const vertex = new Vector3();
  for (let at = 0; at < (position?.count ?? 0); at++) {
    const weights = [0, 1, 2, 3].map((part) => skinWeight?.getComponent(at, part) ?? 0);
    const index = skinIndex?.getComponent(at, weights.indexOf(Math.max(...weights))) ?? -1;
    const [holder, matrix] = [bones[index] ?? mesh, fromWorld[index]];
    mesh.getVertexPosition(at, vertex);
    if (matrix) vertex.applyMatrix4(mesh.matrixWorld).applyMatrix4(matrix);
    boxes.set(holder, (boxes.get(holder) ?? new Box3()).expandByPoint(vertex));
  }
}

function filling(holder: Object3D, { min, max }: Box3): HeldBall[] {
  const scales = new Vector3().setFromMatrixScale(holder.matrixWorld);
  const corner = (point: Vector3) => Float64Array.from(point.clone().multiply(scales));
  const numbers = bindings.Contact.filling(corner(min), corner(max));
  const balls = Array.from({ length: numbers.length / 4 }, (_, at) => ({
    holder,
    centre: new Vector3().fromArray(numbers, 4 * at).divide(scales),
    radius: numbers[4 * at + 3] ?? 0,
    scale: holder.matrixWorld.getMaxScaleOnAxis(),
  }));
  return balls.filter(({ centre, radius }) => Number.isFinite(centre.lengthSq() + radius));
}
