import { Matrix4, type Object3D, Quaternion, Vector3 } from "three/webgpu";

const scale = new Vector3();
const parentRotation = new Quaternion();

/** A place and a rotation in the water's world, which is the scene's shifted by `origin`. */
export class Pose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();

  read(object: Object3D, origin: Vector3): this {
    object.updateWorldMatrix(true, false);
    object.matrixWorld.decompose(this.position, this.rotation, scale);
    this.position.add(origin);
    this.rotation.normalize();
    return this;
  }

  write(object: Object3D, origin: Vector3): void {
    object.position.subVectors(this.position, origin);
    object.quaternion.copy(this.rotation);
    if (object.parent) {
      object.parent.worldToLocal(object.position);
      object.quaternion.premultiply(object.parent.getWorldQuaternion(parentRotation).invert()).normalize();
    }
    object.updateMatrix();
    object.updateWorldMatrix(false, true);
  }
}

/** To an object's hull frame: its own origin and axes, but in the scene's metres, whatever its scale. */
export function hullFromWorld(object: Object3D): Matrix4 {
  const { position, rotation } = new Pose().read(object, new Vector3());
  return new Matrix4().compose(position, rotation, new Vector3(1, 1, 1)).invert();
}
