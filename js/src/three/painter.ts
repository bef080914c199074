import { mrt, output } from "three/tsl";
import type { Camera, RenderTarget, Scene, Texture, WebGPURenderer } from "three/webgpu";
import type { Changes, Frame, Lighting, Limits, Mirror, RenderSettings, View } from "../index.js";
import { type Attachment, resolve } from "./attachments.js";
import { depthTexture, gpuTexture, hasScissor, multisampledTexture, prepareCamera } from "./backend.js";
import { type Census, takeCensus } from "./census.js";
import type { Stage } from "./drawing.js";
import { EmissionPass } from "./emission.js";
import { GBuffer } from "./gbuffer.js";
import { renderDry } from "./hook.js";
import { Immersion, type RenderObject } from "./immersion.js";
import { Lens } from "./lens.js";
import { SceneLighting } from "./lighting.js";
import { Mirrors } from "./mirrors.js";
import { type Outputs, readOutputs } from "./outputs.js";
import { keepPicture, Overrides } from "./overrides.js";
import { TransparencyOrder } from "./transparency.js";

/** The picture in hand. */
interface Picture {
  scene: Scene;
  camera: Camera;
  target: RenderTarget;
  outputs: Outputs;
}

/**
 * Draws one camera's picture. three.js has no slot between opaque and transparent objects, so the scene is
 * rendered once before the water and, if anything is left, once or twice after it.
 */
export class Painter {
  readonly #stage: Stage;
  readonly #view: View;
  readonly #mirrors: Mirrors;
  readonly #lighting: SceneLighting;
  readonly #order: TransparencyOrder;
  readonly #immersion: Immersion;
  readonly #emission: EmissionPass;
  readonly #lens: Lens;
  #gbuffer: GBuffer | undefined;
  /** The governor's, as the view last took them. */
  #limits: Limits | undefined;

  static readonly #colorOnly = mrt({ output });

  constructor(stage: Stage, settings: RenderSettings) {
    const { renderer, waves } = stage;
    this.#view = waves.water.createView(settings);
    this.#stage = stage;
    this.#mirrors = new Mirrors(renderer, stage.mirrors);
    this.#lighting = new SceneLighting(stage);
    this.#lens = new Lens(renderer);
    this.#emission = new EmissionPass(renderer, waves.maySubmerge.bind(waves));
    this.#immersion = Immersion.of(renderer, stage.nodes);
    this.#order = new TransparencyOrder(waves, this.#immersion);
  }

  configure(changes: Changes<RenderSettings>): void {
    this.#view.set(changes);
  }

  /**
   * Stands in for `renderer.render`, with `target` already bound. `ownContext` is the renderer's, without what a pass
   * adds to it for the camera's screen, such as ambient occlusion.
   */
  paint(scene: Scene, camera: Camera, target: RenderTarget, ownContext: WebGPURenderer["contextNode"]): void {
    const { renderer, waves, nodes } = this.#stage;
    const picture = { scene, camera, target, outputs: readOutputs(renderer, target) };
    this.#advance(picture);
    if (waves.world.bodies.length === 0) {
      this.#mirrors.dispose();
      if (nodes.isAskedFor) {
        // The map may hold water that has since been removed.
        prepareCamera(renderer, camera);
        this.#plan(picture);
        waves.water.recordMap(this.#view, nodes.map, {});
      }
      renderDry(renderer, scene, camera);
      return;
    }

    const census = takeCensus(scene, camera);
    const given = renderer.getRenderObjectFunction();
    const draw = given ?? renderer.renderObject.bind(renderer);
    const { isPrepass } = picture.outputs;
    Overrides.during((overrides) => {
      // Each camera would redraw a map that updates by itself. One that is merely due is drawn once.
      for (const shadow of census.shadows) {
        shadow.needsUpdate ||= shadow.autoUpdate;
        overrides.set(shadow, "autoUpdate", false);
      }
      // It is planned early only for the sake of the nodes: `scene.onBeforeRender` may yet move the camera.
      if (nodes.isAskedFor) {
        if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
        overrides.set(scene, "matrixWorldAutoUpdate", false);
        prepareCamera(renderer, camera);
      }
      const early = nodes.isAskedFor ? this.#prepare(picture, census, true) : undefined;
      const first = this.#order.beforeWater(this.#emission.watch(draw));
      overrides.call(renderer.setRenderObjectFunction.bind(renderer), given, isPrepass ? given : first);
      renderDry(renderer, scene, camera);
      overrides.set(scene, "matrixWorldAutoUpdate", false);
      renderer.setRenderObjectFunction(given);

      const { wanted, ahead } = early ?? this.#prepare(picture, census, this.#order.hasImmersed || nodes.isAskedFor);
      if (isPrepass) {
        this.#drawWater(picture, { isPrepass, lighting: ahead });
        return;
      }
      const lighting = this.#lighting.complete(ahead, scene, camera, census);
      const mirrors = this.#drawMirrors(wanted, picture, census, ownContext);
      this.#drawWater(picture, { mirrors, emission: this.#emission.draw(draw, scene, camera, census, target), lighting });
      if (this.#order.hasNearSide) this.#drawTransparent(draw, picture, census, overrides);
    });
  }

  dispose(): void {
    for (const part of [this.#mirrors, this.#emission, this.#lighting, this.#gbuffer, this.#view]) part?.dispose();
  }

  /** Brings all that cameras share up to this frame. */
  #advance({ scene, outputs }: Picture): void {
    const { renderer, waves, fleet, sky, pacer } = this.#stage;
    const limits = pacer?.pace();
    if (limits && limits !== this.#limits) this.#view.set(limits);
    this.#limits = limits;
    sky?.enter(scene);
    sky?.drift(waves.time);
    if (outputs.velocity) waves.updateWithMotion(renderer.info.frame);
    else waves.update();
    fleet.move();
    fleet.trackSwimmers();
  }

  #plan({ camera, target, outputs }: Picture): Mirror[] {
    const { water, origin } = this.#stage.waves;
    return water.plan(this.#view, this.#lens.read(camera, target, origin.toArray(), outputs));
  }

  /** Plans the view, reads its light, and fills the nodes' map if that is needed. */
  #prepare(picture: Picture, census: Census, needsMap: boolean): { wanted: Mirror[]; ahead: Lighting } {
    const { waves, nodes } = this.#stage;
    const wanted = this.#plan(picture);
    const ahead = picture.outputs.isPrepass ? {} : this.#lighting.readAhead(picture.scene, picture.camera, census);
    if (needsMap) waves.water.recordMap(this.#view, nodes.map, ahead);
    return { wanted, ahead };
  }

  #drawWater({ scene, camera, target, outputs }: Picture, parts: Omit<Frame, "color" | "depth">): void {
    const { renderer, device, waves, fleet, hooks } = this.#stage;
    hooks.refresh(scene, camera);
    const depth = gpuTexture(renderer, depthTexture(renderer, target));
    const attachment = (texture: Texture): Attachment => {
      const shown = gpuTexture(renderer, texture);
      if (depth.sampleCount === 1) return { drawn: shown, resolved: undefined };
      return { drawn: multisampledTexture(renderer, texture), resolved: shown };
    };
    if (!outputs.hasOthers || !this.#gbuffer?.suits(depth, outputs)) {
      this.#gbuffer?.dispose();
      this.#gbuffer = outputs.hasOthers ? new GBuffer(renderer, device, depth, outputs) : undefined;
    }
    const [gbuffer, color] = [this.#gbuffer, attachment(target.texture)];
    const motion = gbuffer ? gbuffer.motion : outputs.velocity && attachment(outputs.velocity.texture);
    const whole = (value: number) => Math.max(Math.floor(value), 0);
    const { viewport, scissor } = target;
    const box = [whole(scissor.x), whole(scissor.y), whole(scissor.z), whole(scissor.w)] as const;
    gbuffer?.clear();
    waves.water.draw(this.#view, {
      ...parts,
      color: color.drawn,
      resolved: color.resolved,
      allows8Bits: true,
      depth,
      viewport: [whole(viewport.x), whole(viewport.y)],
      scissor: hasScissor(renderer, target) ? box : undefined,
      motion: this.#lens.motion(motion?.drawn),
      normals: gbuffer?.normals.drawn,
      masks: fleet.masksIn(scene),
    });
    if (gbuffer) gbuffer.apply(renderer, camera);
    else resolve(device, [color, motion ?? []].flat());
  }

  #drawTransparent(draw: RenderObject, { scene, camera }: Picture, census: Census, overrides: Overrides): void {
    const { renderer } = this.#stage;
    keepPicture(renderer, overrides);
    overrides.set(renderer, "opaque", false);
    // A bundle is replayed whole, opaque objects and all.
    for (const bundle of census.bundles) overrides.set(bundle, "visible", false);
    const sceneDepth = this.#order.hasImmersed ? this.#view.sceneDepth : undefined;
    if (sceneDepth) {
      // This has a render of its own, because it needs a depth buffer that nothing transparent has written to.
      this.#immersion.setSceneDepth(sceneDepth);
      renderer.setRenderObjectFunction(this.#order.afterWater(draw, "far"));
      renderDry(renderer, scene, camera);
    }
    renderer.setRenderObjectFunction(this.#order.afterWater(draw, "near"));
    renderDry(renderer, scene, camera);
  }

  #drawMirrors(mirrors: readonly Mirror[], picture: Picture, census: Census, context: WebGPURenderer["contextNode"]) {
    const [{ renderer }, { scene, camera, target }] = [this.#stage, picture];
    return Overrides.during((overrides) => {
      // three.js keeps one shader and one camera for each object and set of outputs. Sharing them saves building the
      // shaders twice, but another context needs other shaders, and a bundle would replay with the mirror's camera.
      const canShare = context === renderer.contextNode && census.bundles.length === 0;
      const like = { depth: depthTexture(renderer, target), outputs: canShare ? null : Painter.#colorOnly };
      overrides.set(renderer, "contextNode", context);
      return this.#mirrors.draw(mirrors, scene, camera, census, like);
    });
  }
}
