import { type Camera, Mesh, type RenderTarget, type Scene } from "three/webgpu";
import type { CommonStage, Painter } from "../drawing.js";
import { renderDry } from "../hook.js";
import { targetOptions } from "../target.js";
import { PlainMaterial } from "./material.js";
import type { Shapes } from "./shapes.js";
import { Sheet } from "./sheet.js";

/** Puts one mesh of water in the scene for as long as that is drawn. */
export class PlainPainter implements Painter {
  readonly #stage: CommonStage;
  readonly #shapes: Shapes;
  readonly #sheet: Sheet;
  readonly #mesh = new Mesh();
  #material: PlainMaterial | undefined;

  constructor(stage: CommonStage, shapes: Shapes) {
    this.#stage = stage;
    this.#shapes = shapes;
    this.#sheet = new Sheet(stage.waves);

    const mesh = this.#mesh;
    mesh.name = "Water";
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    mesh.receiveShadow = true;
    // It shows a copy of what lies behind it, which would erase transparent objects in front.
    mesh.renderOrder = Number.MIN_SAFE_INTEGER;
    mesh.layers.enableAll();
  }

  paint(scene: Scene, camera: Camera, { depthTexture }: RenderTarget): void {
    const { renderer, waves, fleet, sky } = this.#stage;
    const [mesh, sheet] = [this.#mesh, this.#sheet];
    sky?.enter(scene);
    fleet.move();
    if (sheet.lay(this.#shapes.current(), camera)) {
      // Depth can be copied only to a texture of the same format.
      const spareDepth = () => (depthTexture && targetOptions(renderer, depthTexture).depthTexture) ?? null;
      mesh.material = this.#material ??= new PlainMaterial(this.#shapes.edges, spareDepth());
      this.#material.follow(scene, waves.time);
      mesh.geometry = sheet.geometry;
      mesh.matrixWorld.makeTranslation(sheet.anchor);
      scene.add(mesh);
    }
    try {
      renderDry(renderer, scene, camera);
    } finally {
      mesh.removeFromParent();
    }
  }

  dispose(): void {
    this.#sheet.dispose();
    this.#material?.dispose();
  }
}
