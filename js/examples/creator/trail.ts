// Beads that show the path of a drag.

import { Group, IcosahedronGeometry, Mesh, MeshBasicMaterial, type Vector3 } from "three/webgpu";

const [bead, blue] = [new IcosahedronGeometry(0.7), new MeshBasicMaterial({ color: 0x8fe3ff })];

export class Trail extends Group {
  extend(point: Vector3): void {
    const mesh = new Mesh(bead, blue);
    mesh.position.copy(point);
    this.add(mesh);
  }

  /** Returns its points, and empties it. */
  take(): Vector3[] {
    const points = this.children.map(({ position }) => position);
    this.clear();
    return points;
  }
}
