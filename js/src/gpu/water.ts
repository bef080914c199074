import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import { checkOptions } from "../options.js";
import { type HeightField, splitField } from "../query/bed.js";
import type { Body } from "../query/body.js";
import type { Surface, Vector } from "../query/surface.js";
import type { World } from "../query/world.js";
import type { RenderSettings } from "../settings.js";
import { FloatingBody } from "../ships/body.js";
import { components, refuse, within } from "../ships/check.js";
import { type Ball, type Contact, packBalls, unpackContact } from "../ships/contact.js";
import { checkSplash, packSource, type WakeSource } from "../ships/wake.js";
import { checkTime } from "../time.js";
import { type Camera, floats, type Mirror, pixels, rawCamera, readMirrors } from "./camera.js";
import type { Gpu } from "./device.js";
import { type HookInputs, Hooks } from "./hooks.js";
import { type Lighting, withLighting } from "./lighting.js";
import type { WaterMap } from "./map.js";
import { bindings, drawable } from "./module.js";
import type { Role } from "./textures.js";
import { type Frame, View } from "./view.js";

const COMPILE_POLL_MS = 10;

/** The targets that the water is compiled ahead for. A frame may have others, and then compiles for those. */
export interface TargetFormat {
  /** Linear radiance: `rgba16float`, the default, or `rg11b10ufloat`. */
  color?: GPUTextureFormat | undefined;
  /** Any depth format. The default is `depth32float`. */
  depth?: GPUTextureFormat | undefined;
  /** Whether near is 1 and far is 0. Either way, the far plane may be at infinity. */
  reversedDepth?: boolean | undefined;
  /** 1, the default, or 4. The water draws into the multisampled target, and the host resolves it. */
  sampleCount?: number | undefined;
  /** The format of motion vectors: `rg16float`, `rgba16float` or `rg32float`. */
  motion?: GPUTextureFormat | undefined;
  /** The format of normals: `rgba16float`. */
  normals?: GPUTextureFormat | undefined;
  /** Whether the host writes logarithmic depth, which is refused. */
  logarithmicDepth?: boolean | undefined;
}

/** Fine ground that the water holds until it is disposed. */
export interface BedTile {
  /** Takes it out of the water. */
  dispose(): void;
}

class Pipelines {
  /** Absent until there is water to draw. */
  raw: bindings.Water | undefined;

  free(): void {
    this.raw?.free();
  }
}

/**
 * Simulates and draws the water of a {@link World}, for any number of views. Nothing is compiled or allocated until
 * an update finds a body of water.
 *
 * {@link draw} submits to the device's queue, so submit the host's own passes before `draw`.
 */
export class Water {
  /** @internal */
  readonly handle: Handle<Pipelines>;
  /** @internal */
  readonly hooks: Hooks;
  readonly #gpu: Gpu;
  readonly #format: TargetFormat;

  /**
   * Disposing of `gpu` disposes of it too.
   * @throws `TypeError` if `format` has logarithmic depth
   */
  constructor(gpu: Gpu, format: TargetFormat = {}) {
    const known = ["color", "depth", "reversedDepth", "sampleCount", "motion", "normals", "logarithmicDepth"];
    checkOptions("Water", format, known);
    if (format.logarithmicDepth) {
      throw new TypeError("the water cannot use logarithmic depth: use `reversedDepth` with `depth32float`");
    }
    gpu.working();
    this.#gpu = gpu;
    this.#format = { ...format };
    this.handle = new Handle("Water", new Pipelines(), gpu.handle);
    this.hooks = new Handle("Water", new Hooks(gpu, () => this.#compiled()), this.handle).get();
  }

  /**
   * A view for one camera.
   * @throws {@link SettingsError}
   */
  createView(settings: RenderSettings = {}): View {
    this.handle.get();
    return new View(this, settings);
  }

  /** Computes the waves of `world` at `time`, in seconds. Call it once a frame, whatever the number of views. */
  update(world: World, time: number): void {
    const pipelines = this.handle.get();
    const gpu = this.#gpu.working();
    const rawWorld = drawable(world);
    checkTime(time);
    if (world.bodies.length > 0) this.#compiled();
    this.hooks.prune((body) => world.bodies.includes(body));
    pipelines.raw?.update(gpu, rawWorld, time);
  }

  /**
   * Compiles all that the worlds of the updates so far could need, and resolves when the device has. The page goes on
   * drawing meanwhile. It is best called after a first frame. Without it, they are compiled one at a time while the clock
   * moves.
   */
  async compile(): Promise<void> {
    const pipelines = this.handle.get();
    while (!this.handle.disposed && pipelines.raw?.keepCompiling())
      await new Promise((resolve) => setTimeout(resolve, COMPILE_POLL_MS));
    await this.#gpu.device.queue.onSubmittedWorkDone();
  }

  /**
   * Gives the shore finer ground than the world's bed has, until the tile is disposed. Waves whiten over its rocks and
   * wet them, and no query changes. A tile has at most 257 × 257 samples, and 64 can be held.
   * @throws {@link SettingsError}
   */
  addBedTile(field: HeightField): BedTile {
    const [grid, heights] = splitField("bed", field);
    const pipelines = this.handle.get();
    const raw = withFields(() => this.#compiled().addBedTile(JSON.stringify(grid), heights));
    const free = (): void => {
      pipelines.raw?.removeBedTile(raw);
      raw.free();
    };
    const handle = new Handle("BedTile", { free }, this.handle);
    return { dispose: handle.dispose.bind(handle) };
  }

  /**
   * Restyles a body with WGSL that defines `water_material`, `water_color` or both, or with `null` makes it plain again.
   * Until it resolves the body is drawn as it was, and so it stays if it rejects with the compiler's message. Of calls
   * that overlap, the latest that compiles wins.
   */
  async setHook(body: Body, wgsl: string | null): Promise<void> {
    this.handle.get();
    await this.hooks.set(body, wgsl);
  }

  /**
   * Sets what a body's hook reads, at any time. The inputs stay through a change of hook.
   * @throws {@link SettingsError} for the uniforms, `TypeError` for the texture
   */
  setHookInputs(body: Body, inputs: HookInputs): void {
    this.handle.get();
    this.hooks.setInputs(body, inputs);
  }

  /**
   * Says where the wake source `id`, a whole number of your choice, is at `time`. Call it every frame or step; when
   * the calls stop, the wake runs on and fades. A {@link FloatingBody} counts as of its last step, and splashes when it
   * drops in. Wakes change only the look of the water, and none is kept until an {@link update} has found a body.
   * @throws {@link SettingsError}
   */
  track(id: number, time: number, source: WakeSource | FloatingBody): void {
    const { raw } = this.handle.get();
    if (!Number.isInteger(within("id", id, 0, 2 ** 32 - 1))) throw refuse("id", "must be a whole number");
    checkTime(time);
    const given = source instanceof FloatingBody ? source.handle.get() : packSource(source);
    withFields(() => {
      if (given instanceof Float64Array) raw?.track(id, time, given);
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`.
      else raw?.trackBody(id, time, given);
    });
  }

  /**
   * {@link track} for something at `position` whose velocity is not known.
   * @internal
   */
  trackSwimmer(id: number, swimmer: bindings.Swimmer, surface: Surface, position: Readonly<Vector>): void {
    const place = floats(components("position", position));
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`.
    withFields(() => this.handle.get().raw?.trackSwimmer(id, swimmer, surface.handle.get(), place));
  }

  /**
   * Says where the balls that stand for the object `id` are at the surface's time, and returns how it lies in the water.
   * Call it every frame or step, with the same balls in the same order, at most 256. They make ripples and foam as they
   * move, and splash when they fall in. As with {@link track}, it needs an update before it, and until then gives nothing.
   * @throws {@link SettingsError}
   */
  disturb(id: number, surface: Surface, balls: readonly Ball[]): Contact | undefined {
    if (!Number.isInteger(within("id", id, 0, 2 ** 32 - 1))) throw refuse("id", "must be a whole number");
    const numbers = this.disturbPacked(id, surface, packBalls(balls));
    return numbers && unpackContact(numbers);
  }

  /** @internal */
  disturbPacked(id: number, surface: Surface, balls: Float64Array): Float64Array | undefined {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`.
    return withFields(() => this.handle.get().raw?.disturb(id, surface.handle.get(), balls));
  }

  /**
   * Rings, foam and spray from something of `radius` metres that hits the water at `speed` m/s. `position` is in the
   * water's world. As with {@link track}, it needs an update before it.
   * @throws {@link SettingsError}
   */
  splash(time: number, position: Readonly<Vector>, radius: number, speed: number): void {
    const { raw } = this.handle.get();
    checkTime(time);
    const place = floats(checkSplash(position, radius, speed));
    withFields(() => raw?.splash(time, place, radius, speed));
  }

  /** Finds the water that `camera` sees, and returns the mirrors that the host must draw for it. */
  plan(view: View, camera: Camera): Mirror[] {
    const { water, raw } = this.#parts(view);
    pixels("width", camera.width);
    pixels("height", camera.height);
    return water ? readMirrors(water.plan(raw, rawCamera(camera)), camera.origin ?? [0, 0, 0]) : [];
  }

  /**
   * Fills `map` with the water round a view's camera, and submits that. Call it after {@link plan}, and before you
   * submit anything that reads the map.
   */
  recordMap(view: View, map: WaterMap, lighting: Lighting): void {
    const { water, gpu, raw, textures } = this.#parts(view);
    const { texture } = map;
    if (!water) return;
    const { device } = this.#gpu;
    const wrap = (given: GPUTexture, role: Role) => textures.wrap(gpu, given, role);
    withLighting(lighting, wrap, (rawLighting) => {
      const recorded = water.recordMap(gpu, raw, rawLighting);
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToTexture({ texture: recorded }, { texture }, [texture.width, texture.height]);
      device.queue.submit([encoder.finish()]);
    });
  }

  /** Draws the water into the frame's colour and depth. Each draw needs a {@link plan} before it. */
  draw(view: View, frame: Frame): void {
    const { water, gpu, raw, textures } = this.#parts(view);
    if (!water) return;
    const wrap = (texture: GPUTexture, role: Role) => textures.wrap(gpu, texture, role);
    try {
      const [color, depth] = [wrap(frame.color, "target"), wrap(frame.depth, "target")];
      withLighting(frame.lighting, wrap, (lighting) => {
        for (const mirror of frame.mirrors ?? []) {
          if (mirror.depth) raw.pushMirrorWithDepth(wrap(mirror.color, "mirror"), wrap(mirror.depth, "mirror"));
          else raw.pushMirror(wrap(mirror.color, "mirror"));
        }
        for (const { mask, worldFromHull } of frame.masks ?? []) raw.pushMask(mask.handle.get(), floats(worldFromHull));
        const { emission, viewport, scissor, resolved, motion, normals } = frame;
        raw.setKind(frame.isPrepass ?? false, frame.allows8Bits ?? false);
        if (scissor) raw.setScissor(...(scissor.map((it) => pixels("scissor", it)) as [number, number, number, number]));
        if (emission) raw.setEmission(wrap(emission.color, "mirror"), wrap(emission.depth, "mirror"));
        if (viewport) raw.setViewport(pixels("viewport", viewport[0]), pixels("viewport", viewport[1]));
        if (resolved) raw.setResolved(wrap(resolved, "target"));
        if (normals) raw.setNormals(wrap(normals, "target"));
        if (motion) {
          raw.setMotion(wrap(motion.target, "target"), rawCamera(motion.previous), floats(motion.scale ?? [0.5, -0.5]));
        }
        water.draw(gpu, raw, color, depth, lighting);
      });
    } finally {
      textures.age();
    }
  }

  /** Frees the water and its views. The world, the device and the host's textures are left alone. */
  dispose(): void {
    this.handle.dispose();
  }

  #compiled(): bindings.Water {
    const { color = "rgba16float", depth = "depth32float", reversedDepth = false, sampleCount = 1 } = this.#format;
    const pipelines = this.handle.get();
    if (pipelines.raw) return pipelines.raw;
    const { motion = "", normals = "" } = this.#format;
    const gpu = this.#gpu.working();
    return (pipelines.raw = new bindings.Water(gpu, color, depth, reversedDepth, sampleCount, motion, normals));
  }

  #parts(view: View) {
    const water = this.handle.get().raw;
    if (view.water !== this) throw new TypeError("that View was not made by this Water");
    const { raw, textures } = view.handle.get();
    return { water, gpu: this.#gpu.working(), raw, textures };
  }
}
