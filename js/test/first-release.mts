// This file may not be edited: it was written for release 0.1, and every later release must still accept it.

import { createWorld, type Sample, SettingsError, type WorldSettings } from "neaptide/sim";
import { type Body, createWater, type Floater, type ThreeWater } from "neaptide/three";
import { BoxGeometry, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene } from "three/webgpu";

/** The server. It returns what a player needs. */
async function serve(): Promise<WorldSettings> {
  const world = await createWorld({ seed: 7 });
  const sea = world.add({ kind: "ocean", waves: { beaufort: 4, wind_from_deg: 250 } });
  sea.set({ weather: [{ start: 60, duration: 30, waves: { significant_height: 3, peak_period: 9 } }] });
  try {
    // @ts-expect-error Settings are typed.
    world.add({ level: "high" });
  } catch (error) {
    if (error instanceof SettingsError) console.log(error.field, error.message);
  }

  const surface = world.surfaceAt(0);
  surface.advance(12.5);
  const height: number | undefined = surface.height(100, -40, { shortestWavelength: 5 });
  const heights: Float64Array = surface.heights([0, 0, 10, 0]);
  const sample: Sample | undefined = surface.sample(100, -40, { depth: 1 });
  const hit = surface.raycast({ x: 0, y: 20, z: 0 }, { x: 1, y: -1, z: 0 }, { maxDistance: 100 });
  console.log(height, heights, sample?.normal.y, sample?.velocity.x, hit?.distance, hit?.point.y);

  const { settings } = world;
  world.dispose();
  return settings;
}

const water: ThreeWater = await createWater({
  ...(await serve()),
  sky: { sun_elevation_deg: 20, cloud_cover: 0.3 },
  render: { quality: "medium" },
  frame_budget_ms: 16,
});
const pond: Body = water.add({ kind: "lake", preset: "pond", level: 12, outline: [[200, 0], [280, 0], [240, 50]] });
pond.set({ reflection: "planar", optics: { visibility: 4 } });
water.add({ kind: "river", course: [{ position: [240, 12, 0], width: 6 }, { position: [240, 0, -200], width: 9 }] });
water.configure({ caustics: false });
water.sky?.set({ sun_elevation_deg: 4 });

const hull = new Mesh(new BoxGeometry(4, 1, 1.5), new MeshStandardMaterial());
const scene = new Scene().add(hull);
const camera = new PerspectiveCamera(55, 16 / 9, 0.5, 20000);
const boat: Floater = water.float(hull, { mass: 900 });
boat.throttle = 1;
boat.rudder = 0.2;

document.body.append(water.renderer.domElement);
await water.renderer.setAnimationLoop(() => {
  water.time += 1 / 60;
  water.update();
  camera.position.y = (water.surface.height(0, 0) ?? 0) + 5;
  if (boat.draft === 0) water.splash(hull.position, 0.5, 3);
  water.render(scene, camera);
});

console.log((await water.lost).message);
boat.remove();
pond.remove();
await water.dispose();

// The snippets of release 0.1's manual. Only their imports have been changed, so that each can stand in a block.

import type * as core from "neaptide";
import type * as three from "three/webgpu";

type Core = typeof import("neaptide");
type Adapter = typeof import("neaptide/three");
type Three = typeof import("three/webgpu");
type Tsl = typeof import("three/tsl");

/** What the snippets use without declaring it. */
interface Given
  extends
    Pick<Core, "bedFromTriangles" | "FloatingBody" | "Governor" | "Hull" | "HullMask" | "Water" | "WaterMap">,
    Pick<Adapter, "OceanFloor" | "WebGpuUnavailableError">,
    Pick<Three, "Layers" | "MeshStandardNodeMaterial" | "RenderPipeline">,
    Pick<Tsl, "mix" | "mrt" | "output" | "renderOutput" | "texture" | "velocity">,
    Pick<typeof import("three/addons/tsl/display/BloomNode.js"), "bloom">,
    Pick<typeof import("three/addons/tsl/display/FXAANode.js"), "fxaa">,
    Pick<typeof import("three/addons/tsl/display/TRAANode.js"), "traa">,
    Record<"dt" | "frameMs" | "time" | "x" | "y", number>,
    Record<"boat" | "grass" | "island" | "model", three.Object3D>,
    Record<"position" | "angularVelocity", three.Vector3>,
    Record<"color" | "depth" | "target", GPUTexture>,
    Record<"heights" | "positions", Float32Array> {
  Fn: (body: (inputs: [three.Node<"float">]) => three.Node) => () => three.Node;
  water: ThreeWater & { sky: import("neaptide/three").ThreeSky };
  pipeline: three.RenderPipeline;
  rotation: three.Quaternion;
  stoneMap: three.Texture;
  showMessage: () => void;
  start: (water: ThreeWater) => void;
  gpu: core.Gpu;
  world: core.World;
  surface: core.Surface;
  view: core.View;
  lighting: core.Lighting;
  lastCamera: core.Camera;
  motion: core.Motion;
  worldFromHull: core.Matrix;
  indices: Uint32Array;
  yourShader: string;
  drawYourScene: (camera: core.Camera) => { color: GPUTexture; depth: GPUTexture };
}
declare const given: Given;
declare const onThreePage: Omit<Given, "velocity"> & { velocity: three.Vector3 };
declare const onWebGpuPage: Omit<Given, "water"> & { water: core.Water; camera: core.Camera };

// README.md
{
  const { NeutralToneMapping, PerspectiveCamera, Scene } = await import("three/webgpu");
  const { createWater } = await import("neaptide/three");

  const water = await createWater({ sky: { sun_elevation_deg: 20, sun_bearing_deg: 15, cloud_cover: 0.35 } });
  water.add({ kind: "ocean", preset: "open-ocean" });
  const scene = new Scene(), camera = new PerspectiveCamera(55, innerWidth / innerHeight, 0.5, 20000);
  camera.position.y = 5;
  water.renderer.toneMapping = NeutralToneMapping;
  water.renderer.setSize(innerWidth, innerHeight);
  document.body.append(water.renderer.domElement);
  water.renderer.setAnimationLoop(() => water.render(scene, camera));
}

// js/README.md
{
  const { createWorld } = await import("neaptide/sim");

  const world = await createWorld({ seed: 7 });
  world.add({ kind: "ocean", waves: { beaufort: 6, wind_from_deg: 250 } });
  const surface = world.surfaceAt(12.5); // seconds, on your clock
  console.log(surface.height(100, -40)); // metres, at x and z
}

// docs/three.md
{
  const { water } = onThreePage;
  const lake = water.add({ kind: "lake", preset: "alpine", level: 12, outline: [[0, 0], [80, 0], [80, 50], [0, 50]] });
  lake.set({ reflection: "ssr", optics: { visibility: 4 } });
  lake.remove();
}

// docs/three.md
{
  const { OceanFloor, island, water } = onThreePage;
  const floor = new OceanFloor({ depth: 12 });
  scene.add(island, floor);
  water.setBed(island, { floor, resolution: 512 });

  water.add({ kind: "ocean", waves: { significant_height: 1, peak_period: 10 } });
  water.add({ kind: "river", course: [{ position: [0, 6, -200], width: 12 }, { position: [0, 0, 20], width: 14 }] });
  water.add({ kind: "lake", level: 6, fill: [0, -220] });
}

// docs/three.md
{
  const { boat, water } = onThreePage;
  water.renderer.setAnimationLoop(() => {
    boat.position.y = water.surface.height(boat.position.x, boat.position.z) ?? 0;
    water.render(scene, camera);
  });
}

// docs/three.md
{
  const { model, water } = onThreePage;
  const boat = water.float(model, { mass: 900 });
  boat.throttle = 1;
}

// docs/three.md
{
  const { velocity, dt, time, model, position, angularVelocity, water, rotation } = onThreePage;
  const buoyancy = water.buoyancy(model, { mass: 900 });
  const { mass, centreOfMass, inertia } = buoyancy; // for the engine's body

  // Each step:
  const { force, torque } = buoyancy.forces({ position, rotation, velocity, angularVelocity }, dt, time);
}

// docs/three.md
{
  const { RenderPipeline, renderOutput, bloom, fxaa, water } = onThreePage;
  const color = water.pass(scene, camera).getTextureNode();
  const pipeline = new RenderPipeline(water.renderer);
  pipeline.outputColorTransform = false;
  pipeline.outputNode = fxaa(renderOutput(color.add(bloom(color))));
}

// docs/three.md
{
  const { water } = onThreePage;
  water.sky.set({ sun_elevation_deg: 4 });
  water.sky.sun.castShadow = true;
}

// docs/three.md
{
  const { Layers, grass, water } = onThreePage;
  water.mirrors.layers = new Layers(); // only layer 0 is reflected, whatever the camera sees
  water.mirrors.onBeforeRender = (mirrorCamera) => { grass.visible = false; };
  water.mirrors.onAfterRender = () => { grass.visible = true; };
}

// docs/three.md
{
  const water = await createWater({ forceWebGL: location.search === "?webgl" });
  console.log(water.backend); // "webgpu" or "webgl2"
}

// docs/three.md
{
  const { WebGpuUnavailableError, showMessage, start } = onThreePage;
  const water = await createWater().catch((error) => {
    if (error instanceof WebGpuUnavailableError) showMessage(); // no WebGL2 either
    throw error;
  });
  water.lost.then(async () => {
    const next = await createWater(water.world.settings);
    await water.dispose();
    start(next);
  });
}

// docs/three-materials.md
{
  const { MeshStandardNodeMaterial, mix, texture, Fn, water, stoneMap } = given;
  const wetness = water.nodes.wetness();
  const stone = new MeshStandardNodeMaterial();
  stone.colorNode = texture(stoneMap).rgb.mul(mix(1, 0.45, wetness));
  stone.roughnessNode = mix(0.9, 0.25, wetness);
  stone.receivedShadowNode = Fn(([shadow]) => shadow.mul(water.nodes.caustics()));
}

// docs/three-materials.md
{
  const { mrt, output, velocity, traa, water, pipeline } = given;
  const pass = water.pass(scene, camera);
  pass.setMRT(mrt({ output, velocity }));
  pipeline.outputNode = traa(pass.getTextureNode(), pass.getTextureNode("depth"), pass.getTextureNode("velocity"), camera);
}

// docs/webgpu.md
{
  const { time, color, depth, drawYourScene, camera } = onWebGpuPage;
  const { createWorld, openGpu, Sky, Water } = await import("neaptide");

  const gpu = await openGpu({ powerPreference: "high-performance" }); // draw with gpu.device
  const world = await createWorld({ water: [{ kind: "ocean", preset: "calm" }] });
  const sky = new Sky(gpu, { sun_elevation_deg: 25 });
  const water = new Water(gpu, { color: "rgba16float", depth: "depth32float" });
  const view = water.createView({ quality: "medium" });

  function frame(time: number) {
    water.update(world, time);
    const mirrors = water.plan(view, camera).map((mirror) => drawYourScene(mirror));
    const { color, depth } = drawYourScene(camera);
    water.draw(view, { color, depth, mirrors, lighting: sky.lighting });
    // Then transparent objects, fog and tone mapping.
  }
}

// docs/webgpu.md
{
  const { Water, x, y, color, depth, target, gpu, view, lighting, lastCamera, camera } = onWebGpuPage;
  const water = new Water(gpu, { motion: "rg16float" });
  water.plan(view, { ...camera, jitter: [x, y] }); // the shift that clipFromView includes, in normalised device coordinates
  water.draw(view, { color, depth, lighting, motion: { target, previous: lastCamera } });
}

// docs/webgpu.md
{
  const { WaterMap, water, gpu, view, lighting, yourShader } = onWebGpuPage;
  const map = new WaterMap(gpu);
  const module = gpu.device.createShaderModule({ code: map.wgsl + yourShader }); // bind map.texture

  // Each frame, after plan and before you submit your scene:
  water.recordMap(view, map, lighting);
}

// docs/webgpu.md
{
  const { bedFromTriangles, heights, positions, world, indices } = onWebGpuPage;
  world.setBed({ origin: [-900, -500], cell: 10, columns: 101, heights }); // a Float32Array, row by row along +z
  world.setBed(bedFromTriangles({ positions, indices }, { resolution: 512, floor: -12 }));
}

// docs/webgpu.md
{
  const { FloatingBody, Hull, HullMask, dt, time, color, depth, positions, water, surface, view, lighting, motion, worldFromHull, indices } = onWebGpuPage;
  const hull = Hull.fit({ positions, indices });
  const ship = new FloatingBody(hull, { mass: 80_000 });
  const mask = new HullMask(hull.mesh);
  ship.throttle = 1;

  // Each step:
  surface.advance(time);
  ship.step(surface, motion, dt); // { position, rotation, velocity, angularVelocity }, changed in place
  water.track(0, time + dt, ship);

  // Each frame:
  water.draw(view, { color, depth, lighting, masks: [{ mask, worldFromHull }] });
}

// docs/quality.md
{
  const water = await createWater({ frame_budget_ms: 1000 / 60, render: { quality: "high" } });
  console.log(water.limits); // { quality: "high", mirror_scale: 1 }, until it has to lower them
}

// docs/quality.md
{
  const { Governor, frameMs, view } = given;
  const governor = new Governor(1000 / 60, view.settings);
  if (governor.update(frameMs)) view.set(governor.limits); // each frame
  governor.set({ quality: "ultra" }); // a new ceiling
  view.set(governor.limits);
}

// docs/sky.md
{
  const water = await createWater({ sky: { model: "panorama", file: "/meadow.hdr" } });
  water.sky?.set({ rotation_deg: 90 });
  await water.sky?.load({ file: "/harbour.jpg" });
}
