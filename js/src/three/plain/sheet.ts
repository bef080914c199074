import { Box3, type BufferGeometry, type Camera, Frustum, MathUtils, Matrix4, Sphere, Vector3 } from "three/webgpu";
import { bindings, drawable } from "../../gpu/module.js";
import { SAMPLE_STRIDE } from "../../index.js";
import type { CpuWaves } from "../cpu-waves.js";
import { Buffers } from "./buffers.js";
import { MAX_COLUMNS, type Point, ribbon, rings, type Row } from "./rows.js";
import type { Shape } from "./shapes.js";

/** A river takes the waves of another body whose surface is this close to its own level, in metres. */
const JOINED_M = 0.5;
/** The sizes of cell, in metres, over which the mesh loses the chop and the material takes it over. */
const CHOP_CELLS = [0.8, 8] as const;
/** Of a vertex that is out of view. */
const UNSEEN = -1;

/** One camera's mesh of all the water in view. Each vertex is a query, less the waves that its cells cannot hold. */
export class Sheet {
  /** What vertices are measured from, in the scene's coordinates: the camera. */
  readonly anchor = new Vector3();
  readonly #waves: CpuWaves;
  readonly #buffers = new Buffers();
  /** The camera in the water's world. */
  readonly #eye = new Vector3();
  readonly #frustum = new Frustum();
  readonly #clipFromScene = new Matrix4();
  readonly #box = new Box3();
  readonly #sphere = new Sphere();
  readonly #point: Point = { x: 0, z: 0, u: 0, v: 0 };
  readonly #points = new Float64Array(2 * MAX_COLUMNS);
  readonly #samples = new Float64Array(SAMPLE_STRIDE * MAX_COLUMNS);
  /** The vertex in each column of the row in hand, and of the one before. */
  readonly #row = new Int32Array(MAX_COLUMNS);
  readonly #before = new Int32Array(MAX_COLUMNS);

  constructor(waves: CpuWaves) {
    this.#waves = waves;
  }

  get geometry(): BufferGeometry {
    return this.#buffers.geometry;
  }

  /** Builds the mesh for the water's time, and says whether any water is in view. */
  lay(shapes: readonly Shape[], camera: Camera): boolean {
    const { world, origin, time } = this.#waves;
    camera.updateWorldMatrix(true, false);
    const eye = this.#eye.addVectors(this.anchor.setFromMatrixPosition(camera.matrixWorld), origin);
    if (!Number.isFinite(eye.lengthSq())) return false;
    this.#clipFromScene.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#clipFromScene, camera.coordinateSystem, camera.reversedDepth);

    this.#buffers.clear();
    for (const shape of shapes) {
      if (shape.bounds && !this.#sees(shape.bounds)) continue;
      const look = bindings.plainLook(drawable(world), shape.index, time);
      this.#row.fill(UNSEEN);
      const level = drawable(world).level(shape.id, time);
      for (const row of shape.stations.length > 0 ? ribbon(shape, eye, time) : rings(shape, level, eye)) {
        this.#before.set(this.#row);
        const count = this.#place(shape, row, look[11] ?? 0);
        if (count === 0) continue;
        this.#raise(shape, row, look, count);
        this.#stitch(row.columns);
      }
    }
    return this.#buffers.finish();
  }

  dispose(): void {
    this.geometry.dispose();
  }

  #sees(bounds: Box3): boolean {
    const box = this.#box.copy(bounds);
    box.min.sub(this.#waves.origin);
    box.max.sub(this.#waves.origin);
    return this.#frustum.intersectsBox(box);
  }

  /** Starts a vertex for each point of the row that may touch a cell in view, and returns their number. */
  #place({ corner, firstTexel }: Shape, row: Row, reach: number): number {
    this.#buffers.reserve(row.columns);
    const { attributes, vertices } = this.#buffers;
    const [point, sphere, eye] = [this.#point, this.#sphere, this.#eye];
    sphere.radius = 1.5 * row.cell + reach;
    let count = 0;
    for (let column = 0; column < row.columns; column++) {
      row.place(column, point);
      sphere.center.set(point.x, row.level, point.z).sub(this.#waves.origin);
      const vertex = this.#frustum.intersectsSphere(sphere) ? vertices + count : UNSEEN;
      this.#row[column] = vertex;
      if (vertex === UNSEEN) continue;
      this.#points[2 * count] = point.x;
      this.#points[2 * count + 1] = point.z;
      count++;
      attributes.position.setXYZ(vertex, point.x - eye.x, 0, point.z - eye.z);
      attributes.ripple.setXY(vertex, point.u, point.v);
      attributes.shore.setXYZ(vertex, point.x - corner.x, point.z - corner.y, firstTexel);
    }
    return count;
  }

  /** Gives those vertices their waves and their look. */
  #raise({ id, stations }: Shape, { level, cell, opacity }: Row, look: Float32Array, count: number): void {
    const samples = this.#samples;
    this.#waves.surface.samples(this.#points.subarray(0, 2 * count), samples, { shortestWavelength: 2 * cell, cell });
    const { position, normal, tint, extinction, dimming, emission, ripple } = this.#buffers.attributes;
    const given = (index: number) => look[index] ?? 0;
    const chop = given(10) * MathUtils.smoothstep(cell, ...CHOP_CELLS);
    let first = 0;
    const found = (index: number) => samples[first + index] ?? NaN;
    for (; first < count * SAMPLE_STRIDE; first += SAMPLE_STRIDE) {
      const vertex = this.#buffers.vertices++;
      // Beyond its shore, or under another body, the water lies flat.
      const isOwn = found(0) === id || (stations.length > 0 && Math.abs(found(1) - level) < JOINED_M);
      position.setY(vertex, (isOwn ? found(1) : level) - this.#eye.y);
      if (isOwn) normal.setXYZ(vertex, found(2), found(3), found(4));
      else normal.setXYZ(vertex, 0, 1, 0);
      tint.setXYZW(vertex, given(0), given(1), given(2), isOwn ? found(8) : 0);
      extinction.setXYZW(vertex, given(3), given(4), given(5), opacity);
      dimming.setXYZ(vertex, given(6), given(7), given(8));
      emission.setXYZ(vertex, given(12), given(13), given(14));
      ripple.setZ(vertex, given(9)).setW(vertex, chop);
    }
  }

  #stitch(columns: number): void {
    const [before, row] = [this.#before, this.#row];
    for (let column = 1; column < columns; column++) {
      const [a, b] = [before[column - 1] ?? UNSEEN, before[column] ?? UNSEEN];
      const [c, d] = [row[column - 1] ?? UNSEEN, row[column] ?? UNSEEN];
      if (Math.min(a, b, c, d) === UNSEEN) continue;
      this.#buffers.triangle(a, b, c);
      this.#buffers.triangle(b, d, c);
    }
  }
}
