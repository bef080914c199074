import { type Camera, Mesh, type Scene } from "three/webgpu";
import type { CommonStage } from "../drawing.js";
import { ScenePass } from "../pass-base.js";
import { targetOptions } from "../target.js";
import { PlainMaterial } from "./material.js";
import type { Shapes } from "./shapes.js";
import { Sheet } from "./sheet.js";

/** A `PassNode` that puts one mesh of water in the scene for as long as it draws. */
export class PlainPass extends ScenePass {
  readonly #stage: CommonStage;
  readonly #shapes: Shapes;
  readonly #sheet: Sheet;
  readonly #material: PlainMaterial;
  readonly #mesh = new Mesh();

  constructor(stage: CommonStage, shapes: Shapes, scene: Scene, camera: Camera, onDispose: () => void) {
    super(stage.renderer, scene, camera, onDispose);
    this.#stage = stage;
    this.#shapes = shapes;
    this.#sheet = new Sheet(stage.waves);
    // Depth can be copied only to a texture of the same format.
    this.#material = new PlainMaterial(shapes.edges, targetOptions(stage.renderer).depthTexture ?? null);

    const mesh = this.#mesh;
    mesh.name = "Water";
    mesh.material = this.#material;
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    mesh.receiveShadow = true;
    // It shows a copy of what lies behind it, which would erase transparent objects in front.
    mesh.renderOrder = Number.MIN_SAFE_INTEGER;
    mesh.layers.enableAll();
  }

  configure(): void {
    // No render setting applies to plain water.
  }

  protected drawFrame(): void {
    const { renderer, waves, fleet, sky } = this.#stage;
    const [scene, mesh, sheet] = [this.scene, this.#mesh, this.#sheet];
    sky?.enter(scene);
    fleet.move();
    if (sheet.lay(this.#shapes.current(), this.camera)) {
      this.#material.follow(scene, waves.time);
      mesh.geometry = sheet.geometry;
      mesh.matrixWorld.makeTranslation(sheet.anchor);
      scene.add(mesh);
    }
    try {
      this.renderWith(renderer);
    } finally {
      mesh.removeFromParent();
    }
  }

  override dispose(): void {
    this.#sheet.dispose();
    this.#material.dispose();
    super.dispose();
  }
}
