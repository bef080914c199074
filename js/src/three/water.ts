import { Quaternion, Vector3 } from "three/webgpu";
import type { Camera, Layers, Object3D, PassNode, Scene, WebGPURenderer } from "three/webgpu";
import type { Body, BodySettings, Changes, DeviceLostError, HeightField, RenderSettings } from "../index.js";
import type { BedTile, Limits, Surface, Tile, Vector, WakeSize, World } from "../index.js";
import { checkOptions } from "../options.js";
import { HullMask } from "../ships/mask.js";
import { checkSplash } from "../ships/wake.js";
import { bedOf, type GroundOptions } from "./bed.js";
import { Buoyancy } from "./buoyancy.js";
import { Disturber } from "./disturber.js";
import type { Backend, Drawing } from "./drawing.js";
import { type Attachment, type Fleet, naming } from "./fleet.js";
import { Floater } from "./floater.js";
import { Hook } from "./hook.js";
import type { WaterHook } from "./hook-types.js";
import type { WaterNodes } from "./nodes.js";
import { ObjectMask } from "./masks.js";
import type { MirrorOptions } from "./mirrors.js";
import { Output } from "./output.js";
import { WaterPass } from "./pass.js";
import { hullFromWorld } from "./pose.js";
import type { ThreeSky } from "./sky.js";
import { Swimmer } from "./swimmer.js";
import { trianglesOf } from "./triangles.js";
import type { FloatOptions } from "./vessel.js";

/** Water for one three.js renderer. {@link createWater} makes one. */
export class ThreeWater {
  /** It is initialised. If the water made it, disposing of either disposes of both. */
  readonly renderer: WebGPURenderer;
  /** What the renderer draws with. The water is the same on each. */
  readonly backend: Backend;
  /** The bodies of water. `world.settings` describes them, for a server or for another `createWater`. */
  readonly world: World;
  /** The water, for your own materials. */
  readonly nodes: WaterNodes;
  /** Present if `createWater` was given `sky`. */
  readonly sky: ThreeSky | undefined;
  /** A camera sees the water of an attached scene if it has one of these layers. The default is layer 0. */
  readonly layers: Layers;
  /** Layers and level of detail for planar mirrors. */
  readonly mirrors: MirrorOptions;
  /**
   * Resolves if the GPU device is lost, after which nothing is drawn and queries go on working. To recover, call
   * {@link createWater} with `world.settings`, and dispose of this one.
   */
  readonly lost: Promise<DeviceLostError>;
  readonly #drawing: Drawing;
  readonly #antialias: boolean;
  readonly #hook: Hook;
  readonly #passes = new Set<WaterPass>();
  readonly #disposeRenderer: (() => Promise<void>) | undefined;
  #output: Output | undefined;
  #isLost = false;
  #disposal: Promise<void> | undefined;

  /** @internal */
  constructor(drawing: Drawing, { antialias, ownsRenderer }: { antialias: boolean; ownsRenderer: boolean }) {
    const { renderer, waves, sky, mirrors } = drawing.stage;
    this.renderer = renderer;
    this.backend = drawing.backend;
    this.nodes = drawing.stage.nodes;
    this.world = waves.world;
    this.sky = sky;
    this.mirrors = mirrors;
    this.#drawing = drawing;
    this.#antialias = antialias;
    this.#hook = new Hook(renderer, drawing);
    this.layers = this.#hook.layers;
    this.lost = drawing.lost.then((error) => {
      this.#isLost = true;
      this.#hook.dispose();
      return error;
    });
    if (!ownsRenderer) return;
    // Frameworks dispose of the renderer that they were given, and three.js leaves a borrowed device open.
    this.#disposeRenderer = renderer.dispose.bind(renderer);
    renderer.dispose = () => this.dispose();
  }

  /**
   * The time of the waves, in seconds. It counts from creation and stands still within an animation frame. Set it
   * and the clock is yours: from then on it changes only when you set it.
   */
  get time(): number {
    return this.#drawing.stage.waves.time;
  }

  set time(seconds: number) {
    this.#drawing.stage.waves.time = seconds;
  }

  /**
   * Heights, normals, velocities and rays at {@link time}, so that what you place by them sits on the water drawn
   * in the same frame. Read this property in each frame: that is what brings it up to date.
   */
  get surface(): Surface {
    return this.#drawing.stage.waves.surface;
  }

  /**
   * Where the scene's origin lies in the water's world, for applications that shift their origin. Outlines, levels
   * and queries are in the water's world.
   */
  get origin(): Vector3 {
    return this.#drawing.stage.waves.origin;
  }

  /** The quality and the mirrors' scale that `frame_budget_ms` now allows, if it is in force. */
  get limits(): Limits | undefined {
    return this.#drawing.governor?.limits;
  }

  /** What the governor advises you to scale the renderer's pixel ratio by, from 0.5 to 1. It is 1 without a budget. */
  get pixelScale(): number {
    return this.#drawing.governor?.pixelScale ?? 1;
  }

  /**
   * Shows the water in a scene: in each `renderer.render(scene, camera)` and each `pass(scene, camera)` from now on.
   * Remove the result to take it out again.
   */
  attach(scene: Scene): Attachment {
    this.#checkAlive();
    if (!("isScene" in Object(scene))) throw new TypeError("`scene` must be a Scene");
    this.#drawing.stage.sky?.enter(scene);
    this.#hook.scenes.add(scene);
    return { remove: () => void this.#hook.scenes.delete(scene) };
  }

  /**
   * Adds an ocean, a lake or a river, with the keys of a scene file's `[[water]]`.
   * @throws {@link SettingsError}
   */
  add(settings: BodySettings): Body {
    return this.world.add(settings);
  }

  /**
   * Restyles a body with your own shading, in TSL or WGSL, or with `null` makes it plain again. Until it resolves the
   * body is drawn as it was, and so it stays if it rejects. Of calls that overlap, the latest that compiles wins. On
   * WebGL2 it must be TSL.
   */
  async setHook(body: Body, hook: WaterHook | string | null): Promise<void> {
    this.#checkAlive();
    if (!this.world.bodies.includes(body)) throw new TypeError("`body` must be one of this water's `world.bodies`");
    await this.#drawing.stage.hooks.set(body, hook);
  }

  /**
   * Replaces or removes the bed: the ground that oceans break on and lakes fill. An object gives its visible, opaque meshes as
   * they now stand; a height field is in the water's world.
   * @throws {@link SettingsError}
   */
  setBed(ground: Object3D | HeightField | undefined, options: GroundOptions = {}): void {
    this.#checkAlive();
    this.world.setBed(ground && this.#field(ground, options, false));
  }

  /**
   * Adds the ground of a part of the world that has just been loaded, or replaces that of the same `name`. It stands in
   * for the bed there, in the picture and in queries, until `world.removeTile(name)`.
   * @throws {@link SettingsError}
   */
  setTile(name: string, ground: Object3D | HeightField, { start, ...options }: GroundOptions & Pick<Tile, "start"> = {}): void {
    this.#checkAlive();
    this.world.setTile({ name, ...(start !== undefined && { start }), ground: this.#field(ground, options, true) });
  }

  /**
   * Rocks that only this player's picture knows of; dispose of it with them. Waves whiten over them and wet them, and no
   * query changes. `resolution` is at most 257.
   * @throws {@link SettingsError}
   */
  addBedTile(ground: Object3D | HeightField, options: GroundOptions = {}): BedTile {
    this.#checkAlive();
    const field = this.#field(ground, options, true);
    return this.#drawing.stage.waves.water.addBedTile(field);
  }

  /**
   * Floats an object, with no physics engine. A hull is fitted to its visible meshes at their
   * present scale. From then on the water moves it, draws its wake and its splashes,
   * and keeps its hull dry. It runs aground, and bumps other floating objects. You can still set its position and rotation.
   * @throws {@link SettingsError}
   */
  float(object: Object3D, options: FloatOptions): Floater {
    return this.#withFleet(object, (fleet) => new Floater(fleet, object, { ...options }));
  }

  /**
   * As {@link float}, for an object that your own physics engine moves: you get the forces to apply to it.
   * @throws {@link SettingsError}
   */
  buoyancy(object: Object3D, options: FloatOptions): Buoyancy {
    return this.#withFleet(object, (fleet) => new Buoyancy(fleet, object, { ...options }));
  }

  /**
   * Lets an object that you move stir the water: a character, an oar, a wheel, a stone. Its visible meshes make ripples
   * and foam as they move, by their bones if they are skinned, and splash when they fall in. The result says how it lies
   * in the water.
   * @throws {@link SettingsError}
   */
  disturb(object: Object3D): Disturber {
    return this.#withFleet(object, (fleet) => new Disturber(fleet, object));
  }

  /**
   * Gives a wake to an object that you move, while its origin is within about one `beam` of the surface.
   * @throws {@link SettingsError}
   */
  wake(object: Object3D, size: WakeSize): Attachment {
    checkOptions("wake", { ...size }, ["length", "beam", "draft"]);
    return this.#withFleet(object, (fleet) => fleet.attach({ swimmer: new Swimmer(object, { ...size }) }));
  }

  /**
   * Keeps the water out of an object's meshes: between their outermost sides, up to their highest point. The object
   * must be in the scene, and may itself be invisible.
   * @throws {@link SettingsError}
   */
  mask(object: Object3D): Attachment {
    return this.#withFleet(object, (fleet) => {
      const mesh = trianglesOf(object, hullFromWorld(object));
      const mask = new HullMask(mesh, { rotation: object.getWorldQuaternion(new Quaternion()) });
      return fleet.attach({ mask: new ObjectMask(object, mask, { hidesWithObject: false }) });
    });
  }

  /**
   * Rings, foam and spray from something of `radius` metres that hits the water at `speed` m/s. `position` is in the
   * scene's coordinates. Until a frame with water has been drawn, it does nothing.
   * @throws {@link SettingsError}
   */
  splash(position: Readonly<Vector>, radius: number, speed: number): void {
    this.#checkAlive();
    const { water, time, origin } = this.#drawing.stage.waves;
    const place = new Vector3().fromArray(checkSplash(position, radius, speed)).add(origin);
    water.splash(time, place, radius, speed);
  }

  /** Brings floating and disturbing objects to {@link time}. Drawing does so too: call this first if a camera follows one. */
  update(): void {
    this.#checkAlive();
    this.#drawing.stage.fleet.move();
  }

  /**
   * Changes how the water is drawn. What is left out stays as it was.
   * @throws {@link SettingsError}
   */
  configure(changes: Changes<RenderSettings>): void {
    this.#checkAlive();
    this.#drawing.settings.set(changes);
    this.#drawing.governor?.set(changes);
    for (const painter of this.#hook.painters) painter.configure(changes);
  }

  /**
   * Compiles all that the present bodies could come to need, such as the view from under water, and resolves when the
   * GPU has. The page goes on drawing meanwhile. It is best called after a first frame. Without it, they are compiled
   * one at a time in the background, or on WebGL2 one to a frame.
   */
  async compile(): Promise<void> {
    this.#checkAlive();
    await this.#drawing.compile();
  }

  /** Draws a scene with the water, attached or not, then tone mapping, then FXAA. */
  render(scene: Scene, camera: Camera): void {
    this.#checkAlive();
    const { width, height } = this.renderer.domElement;
    if (this.#isLost || width === 0 || height === 0) return;
    this.#output ??= new Output(this.renderer, this.#createPass(scene, camera), this.#antialias);
    this.#output.render(scene, camera);
  }

  /**
   * three.js's `pass(scene, camera)`, with the water whether the scene is attached or not.
   */
  pass(scene: Scene, camera: Camera): PassNode {
    this.#checkAlive();
    return this.#createPass(scene, camera);
  }

  /**
   * Frees the water, its passes and its world, and takes the sky out of your scenes. Your own renderer then works as it
   * did before. One that the water made is freed too.
   */
  dispose(): Promise<void> {
    return (this.#disposal ??= this.#free());
  }

  async #free(): Promise<void> {
    this.#output?.dispose();
    for (const pass of this.#passes) pass.dispose();
    this.#hook.dispose();
    this.#drawing.stage.sky?.dispose();
    this.#drawing.stage.fleet.dispose();
    this.world.dispose();
    try {
      await this.#disposeRenderer?.();
    } finally {
      this.#drawing.dispose();
    }
  }

  #createPass(scene: Scene, camera: Camera): WaterPass {
    // At once, so that `compileAsync` builds the materials with the light that they will be drawn in.
    this.#drawing.stage.sky?.enter(scene);
    const pass = new WaterPass(this.renderer, this.#hook, scene, camera);
    pass.addEventListener("dispose", () => this.#passes.delete(pass));
    this.#passes.add(pass);
    return pass;
  }

  #field(ground: Object3D | HeightField, options: GroundOptions, isTile: boolean): HeightField {
    if (!("isObject3D" in Object(ground))) return ground as HeightField;
    return naming(ground as Object3D, () => bedOf(ground as Object3D, this.origin, options, isTile));
  }

  #withFleet<T>(object: Object3D, make: (fleet: Fleet) => T): T {
    this.#checkAlive();
    return naming(object, () => make(this.#drawing.stage.fleet));
  }

  #checkAlive(): void {
    if (this.#disposal) throw new Error("this water has been disposed");
  }
}
