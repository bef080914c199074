import { mrt, output } from "three/tsl";
import { type Camera, Matrix4, type RenderTarget, type Scene, type WebGPURenderer } from "three/webgpu";
import type { RenderSettings, View } from "../index.js";
import { gpuTexture } from "./backend.js";
import { type Census, takeCensus } from "./census.js";
import type { Fleet } from "./fleet.js";
import { SceneLighting } from "./lighting.js";
import { type MirrorOptions, Mirrors } from "./mirrors.js";
import { Overrides } from "./overrides.js";
import type { SceneSky } from "./sky.js";
import { TransparencyOrder } from "./transparency.js";
import type { Waves } from "./waves.js";

/** What every pass of one renderer draws from. */
export interface Stage {
  readonly renderer: WebGPURenderer;
  readonly waves: Waves;
  readonly fleet: Fleet;
  readonly sky: SceneSky | undefined;
  readonly mirrors: MirrorOptions;
}

/**
 * Draws one camera's picture. three.js has no slot between opaque and transparent objects, so the scene is rendered
 * once before the water and, if anything is left, once after it.
 */
export class Painter {
  readonly view: View;
  readonly #stage: Stage;
  readonly #mirrors: Mirrors;
  readonly #lighting: SceneLighting;
  readonly #order: TransparencyOrder;
  readonly #worldFromView = new Matrix4();
  readonly #colorOnly = mrt({ output });

  constructor(stage: Stage, settings: RenderSettings) {
    const { renderer, waves } = stage;
    this.view = waves.water.createView(settings);
    this.#stage = stage;
    this.#mirrors = new Mirrors(renderer, stage.mirrors);
    this.#lighting = new SceneLighting(renderer, stage.sky);
    this.#order = new TransparencyOrder(({ x, z }, shortestWavelength) => {
      const { origin } = waves;
      const height = waves.surface.height(x + origin.x, z + origin.z, { shortestWavelength });
      return height === undefined ? undefined : height - origin.y;
    });
  }

  /**
   * Stands in for `renderer.render`, with `target` already bound. `mirrorContext` is the renderer's own context,
   * without what a pass adds to it for the camera's screen, such as ambient occlusion.
   */
  paint(scene: Scene, camera: Camera, target: RenderTarget, mirrorContext: WebGPURenderer["contextNode"]): void {
    const { renderer, waves, fleet, sky } = this.#stage;
    sky?.enter(scene);
    waves.update();
    fleet.move();
    fleet.trackSwimmers();
    if (waves.world.bodies.length === 0) {
      this.#mirrors.dispose();
      renderer.render(scene, camera);
      return;
    }

    const census = takeCensus(scene, camera);
    const given = renderer.getRenderObjectFunction();
    const draw = given ?? renderer.renderObject.bind(renderer);
    Overrides.during((overrides) => {
      // Each camera would redraw a map that updates by itself. One that is merely due is drawn once.
      for (const shadow of census.shadows) {
        shadow.needsUpdate ||= shadow.autoUpdate;
        overrides.set(shadow, "autoUpdate", false);
      }
      overrides.call(renderer.setRenderObjectFunction.bind(renderer), given, this.#order.beforeWater(draw));
      renderer.render(scene, camera);
      overrides.set(scene, "matrixWorldAutoUpdate", false);

      renderer.setRenderObjectFunction(this.#order.inMirror(draw));
      const mirrors = this.#drawMirrors(scene, camera, target, census, mirrorContext);

      renderer.setRenderObjectFunction(given);
      if (!target.depthTexture) throw new Error("the water needs its pass to have a depth texture");
      const [color, depth] = [gpuTexture(renderer, target.texture), gpuTexture(renderer, target.depthTexture)];
      const lighting = this.#lighting.read(scene, census.lights);
      waves.water.draw(this.view, { color, depth, mirrors, lighting, masks: fleet.masksIn(scene) });

      if (!this.#order.hasNearSide) return;
      // A background colour forces a clear unless all of these are off.
      for (const key of ["autoClear", "autoClearColor", "autoClearDepth", "autoClearStencil", "opaque"] as const) {
        overrides.set(renderer, key, false);
      }
      // A bundle is replayed whole, opaque objects and all.
      for (const bundle of census.bundles) overrides.set(bundle, "visible", false);
      renderer.setRenderObjectFunction(this.#order.afterWater(draw));
      renderer.render(scene, camera);
    });
  }

  dispose(): void {
    this.#mirrors.dispose();
    this.#lighting.dispose();
    this.view.dispose();
  }

  #drawMirrors(
    scene: Scene,
    camera: Camera,
    target: RenderTarget,
    census: Census,
    context: WebGPURenderer["contextNode"],
  ) {
    const { renderer, waves } = this.#stage;
    const mirrors = waves.water.plan(this.view, {
      // Unlike `matrixWorld`, this leaves out any scale.
      worldFromView: this.#worldFromView.copy(camera.matrixWorldInverse).invert().elements,
      clipFromView: camera.projectionMatrix.elements,
      width: target.width,
      height: target.height,
      origin: waves.origin.toArray(),
    });
    return Overrides.during((overrides) => {
      // three.js keeps one shader and one camera for each object and set of outputs. Sharing them saves building the
      // shaders twice, but another context needs other shaders, and a bundle would replay with the mirror's camera.
      const canShare = context === renderer.contextNode && census.bundles.length === 0;
      const outputs = canShare ? null : this.#colorOnly;
      overrides.call(renderer.setMRT.bind(renderer), renderer.getMRT(), outputs);
      overrides.set(renderer, "contextNode", context);
      return this.#mirrors.draw(mirrors, scene, camera, census);
    });
  }
}
