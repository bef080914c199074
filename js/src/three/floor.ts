import {
  type Camera,
  type ColorRepresentation,
  Mesh,
  MeshStandardMaterial,
  RingGeometry,
  Vector3,
} from "three/webgpu";
import { checkOptions } from "../options.js";
import { finite } from "../ships/check.js";

/** The depth and look of an {@link OceanFloor}. */
export interface FloorOptions {
  /** In metres below y = 0. The default is 12. */
  depth?: number | undefined;
  /** The default is sand. */
  color?: ColorRepresentation | undefined;
}

/** A little less than the reach of the drawn sea, so that the floor never shows beyond it. */
const RADIUS_M = 25_000;
/** Each ring is this many times as wide as the one inside it, so that depth stays exact under the camera. */
const GROWTH = 4;
const RINGS = 8;
const SECTORS = 16;
const SAND = 0xcbc4af;

const [eye, place] = [new Vector3(), new Vector3()];

/**
 * A level sea floor that runs to the horizon, and hides the edge of any model that reaches below it. Add it to your
 * scene: it stays under whichever camera draws it. Its geometry and material are yours to dispose of.
 */
export class OceanFloor extends Mesh<RingGeometry, MeshStandardMaterial> {
  /**
   * A floor with a geometry and a material of its own, which receives shadows.
   * @throws {@link SettingsError}
   */
  constructor(options: FloorOptions = {}) {
    checkOptions("OceanFloor", options, ["depth", "color"]);
    const { depth = 12, color = SAND } = options;
    super(disc(), new MeshStandardMaterial({ color }));
    this.position.y = -finite("depth", depth);
    this.frustumCulled = false;
    this.receiveShadow = true;
  }

  /** three.js calls it, and it moves the floor under the camera. If you replace it, call it too. */
  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    eye.setFromMatrixPosition(camera.matrixWorld);
    this.matrixWorld.setPosition(eye.x, place.setFromMatrixPosition(this.matrixWorld).y, eye.z);
  }
}

function disc(): RingGeometry {
  const geometry = new RingGeometry(0, RINGS, SECTORS, RINGS).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute("position");
  for (let index = 0; index < points.count; index++) {
    const [x, z] = [points.getX(index), points.getZ(index)];
    const ring = Math.round(Math.hypot(x, z));
    const stretch = ring === 0 ? 0 : (RADIUS_M * GROWTH ** (ring - RINGS)) / ring;
    points.setXYZ(index, x * stretch, 0, z * stretch);
  }
  return geometry;
}
