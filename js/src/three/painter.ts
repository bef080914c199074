import { mrt, output } from "three/tsl";
import type { Camera, RenderTarget, Scene, WebGPURenderer } from "three/webgpu";
import type { Mirror, RenderSettings, View } from "../index.js";
import { gpuTexture, prepareCamera } from "./backend.js";
import { type Census, takeCensus } from "./census.js";
import { EmissionPass } from "./emission.js";
import type { Fleet } from "./fleet.js";
import { Immersion, type RenderObject } from "./immersion.js";
import { Lens } from "./lens.js";
import { SceneLighting } from "./lighting.js";
import { type MirrorOptions, Mirrors } from "./mirrors.js";
import type { MapNodes } from "./nodes.js";
import { Overrides } from "./overrides.js";
import type { Pacer } from "./pacer.js";
import type { SceneSky } from "./sky.js";
import { TransparencyOrder } from "./transparency.js";
import { findVelocity, updateWithMotion } from "./velocity.js";
import type { Waves } from "./waves.js";

/** What every pass of one renderer draws from. */
export interface Stage {
  readonly renderer: WebGPURenderer;
  readonly waves: Waves;
  readonly fleet: Fleet;
  readonly sky: SceneSky | undefined;
  readonly mirrors: MirrorOptions;
  readonly nodes: MapNodes;
  readonly pacer: Pacer | undefined;
}

/**
 * Draws one camera's picture. three.js has no slot between opaque and transparent objects, so the scene is rendered
 * once before the water and, if anything is left, once or twice after it.
 */
export class Painter {
  readonly view: View;
  readonly #stage: Stage;
  readonly #mirrors: Mirrors;
  readonly #lighting: SceneLighting;
  readonly #order: TransparencyOrder;
  readonly #immersion: Immersion;
  readonly #emission: EmissionPass;
  readonly #lens: Lens;
  readonly #colorOnly = mrt({ output });

  constructor(stage: Stage, settings: RenderSettings) {
    const { renderer, waves } = stage;
    this.view = waves.water.createView(settings);
    this.#stage = stage;
    this.#mirrors = new Mirrors(renderer, stage.mirrors);
    this.#lighting = new SceneLighting(renderer, stage.sky);
    this.#lens = new Lens(renderer);
    this.#emission = new EmissionPass(renderer, ({ center, radius }) => {
      const { x, y, z } = waves.origin;
      return waves.world.handle.get().maySubmerge(center.x + x, center.y + y, center.z + z, radius);
    });
    this.#immersion = Immersion.of(renderer, stage.nodes);
    this.#order = new TransparencyOrder(({ x, z }, shortestWavelength) => {
      const { origin } = waves;
      const height = waves.surface.height(x + origin.x, z + origin.z, { shortestWavelength });
      return height === undefined ? undefined : height - origin.y;
    }, this.#immersion);
  }

  /**
   * Stands in for `renderer.render`, with `target` already bound. `mirrorContext` is the renderer's own context,
   * without what a pass adds to it for the camera's screen, such as ambient occlusion.
   */
  paint(scene: Scene, camera: Camera, target: RenderTarget, mirrorContext: WebGPURenderer["contextNode"]): void {
    const { renderer, waves, fleet, sky, nodes } = this.#stage;
    sky?.enter(scene);
    const velocity = findVelocity(renderer, target);
    if (velocity) updateWithMotion(renderer, waves, velocity);
    else waves.update();
    fleet.move();
    fleet.trackSwimmers();
    if (waves.world.bodies.length === 0) {
      this.#mirrors.dispose();
      if (nodes.isAskedFor) {
        // The map may hold water that has since been removed.
        prepareCamera(renderer, camera);
        this.#plan(camera, target);
        waves.water.recordMap(this.view, nodes.map, {});
      }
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
      // It is planned early only for the sake of the nodes: `scene.onBeforeRender` may yet move the camera.
      const early = nodes.isAskedFor ? this.#mapAhead(scene, camera, target, census, overrides) : undefined;
      const first = this.#order.beforeWater(this.#emission.watch(draw));
      overrides.call(renderer.setRenderObjectFunction.bind(renderer), given, first);
      renderer.render(scene, camera);
      overrides.set(scene, "matrixWorldAutoUpdate", false);

      renderer.setRenderObjectFunction(given);
      const wanted = early ?? this.#plan(camera, target);
      if (!early && (this.#order.hasImmersed || nodes.isAskedFor)) {
        waves.water.recordMap(this.view, nodes.map, this.#lighting.readAhead(scene, census.lights));
      }
      const mirrors = this.#drawMirrors(wanted, scene, camera, census, mirrorContext);
      const emission = this.#emission.draw(draw, scene, camera, census, target);

      if (!target.depthTexture) throw new Error("the water needs its pass to have a depth texture");
      waves.water.draw(this.view, {
        color: gpuTexture(renderer, target.texture),
        depth: gpuTexture(renderer, target.depthTexture),
        viewport: [Math.floor(target.viewport.x), Math.floor(target.viewport.y)],
        motion: this.#lens.motion(target),
        mirrors,
        emission,
        lighting: this.#lighting.read(scene, census.lights),
        masks: fleet.masksIn(scene),
      });
      if (this.#order.hasNearSide) this.#drawTransparent(draw, scene, camera, census, overrides);
    });
  }

  dispose(): void {
    this.#mirrors.dispose();
    this.#emission.dispose();
    this.#lighting.dispose();
    this.view.dispose();
  }

  #plan(camera: Camera, target: RenderTarget): Mirror[] {
    const { water, origin } = this.#stage.waves;
    return water.plan(this.view, this.#lens.read(camera, target, origin.toArray()));
  }

  /** Plans the view and fills the nodes' map, before anything of the scene is drawn. */
  #mapAhead(scene: Scene, camera: Camera, target: RenderTarget, census: Census, overrides: Overrides): Mirror[] {
    const { renderer, waves, nodes } = this.#stage;
    if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
    overrides.set(scene, "matrixWorldAutoUpdate", false);
    prepareCamera(renderer, camera);
    const mirrors = this.#plan(camera, target);
    waves.water.recordMap(this.view, nodes.map, this.#lighting.readAhead(scene, census.lights));
    return mirrors;
  }

  #drawTransparent(draw: RenderObject, scene: Scene, camera: Camera, census: Census, overrides: Overrides): void {
    const { renderer } = this.#stage;
    // A background colour forces a clear unless all of these are off.
    for (const key of ["autoClear", "autoClearColor", "autoClearDepth", "autoClearStencil", "opaque"] as const) {
      overrides.set(renderer, key, false);
    }
    // A bundle is replayed whole, opaque objects and all.
    for (const bundle of census.bundles) overrides.set(bundle, "visible", false);
    const sceneDepth = this.#order.hasImmersed ? this.view.sceneDepth : undefined;
    if (sceneDepth) {
      // This has a render of its own, because it needs a depth buffer that nothing transparent has written to.
      this.#immersion.setSceneDepth(sceneDepth);
      renderer.setRenderObjectFunction(this.#order.afterWater(draw, "far"));
      renderer.render(scene, camera);
    }
    renderer.setRenderObjectFunction(this.#order.afterWater(draw, "near"));
    renderer.render(scene, camera);
  }

  #drawMirrors(
    mirrors: readonly Mirror[],
    scene: Scene,
    camera: Camera,
    census: Census,
    context: WebGPURenderer["contextNode"],
  ) {
    const { renderer } = this.#stage;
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
