// For pages: makes the package build every pipeline that it has.

import { createWorld, openGpu, Sky, Water, WaterMap } from "../lib/index.js";
import { CAMERA, emptyTarget } from "./small-host.js";

/** Surf, each kind of river, a mouth and the banks of a filled lake have pipelines of their own. */
const WORLD = {
  bed: { origin: [-100, -100], cell: 100, columns: 3, heights: [-9, -9, -9, -3, -3, -3, 2, 2, 2] },
  water: [
    { preset: "calm", reflection: "sky" },
    { kind: "river", reflection: "sky", course: [90, 0].map((z) => ({ position: [0, z / 30, z], width: 8 })) },
    { kind: "river", reflection: "sky", spring: [50, 90] },
    { kind: "lake", fill: [0, 0] },
  ],
};

/** A Radiance picture of two grey pixels. */
const PANORAMA = new Blob(["#?RADIANCE\n\n-Y 1 +X 2\n", new Uint8Array(8).fill(128)]);

/** Adds to the returned set the entry points of every pipeline that `device` builds. */
function listEntryPoints(device) {
  const [built, sources] = [new Set(), new Map()];
  const compile = device.createShaderModule.bind(device);
  device.createShaderModule = (descriptor) => {
    const module = compile(descriptor);
    sources.set(module, descriptor.code);
    return module;
  };
  for (const method of ["createRenderPipeline", "createComputePipeline"].flatMap((it) => [it, `${it}Async`])) {
    const create = device[method].bind(device);
    device[method] = (descriptor) => {
      for (const stage of ["vertex", "fragment", "compute"].filter((it) => descriptor[it])) {
        const { module, entryPoint } = descriptor[stage];
        built.add(entryPoint ?? new RegExp(`@${stage}\\s+fn (\\w+)`).exec(sources.get(module))[1]);
      }
      return create(descriptor);
    };
  }
  return built;
}

/** Returns the entry points that were built, and the errors that the device had. */
export async function buildEveryPipeline() {
  const [gpu, world] = [await openGpu(), await createWorld(WORLD)];
  const built = listEntryPoints(gpu.device);
  const kinds = ["validation", "internal", "out-of-memory"];
  for (const kind of kinds) gpu.device.pushErrorScope(kind);

  const sky = new Sky(gpu, { cloud_cover: 0.3 }, { faceSize: 16 });
  await sky.load({ file: URL.createObjectURL(PANORAMA) });
  for (const sampleCount of [1, 4]) {
    const water = new Water(gpu, { sampleCount, motion: "rg16float" });
    const view = water.createView({ quality: "low" });
    water.update(world, 0);
    water.track(0, 0, { position: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 }, length: 1, beam: 1 });
    for (const layer of ["final", "normals"]) {
      view.set({ layer });
      water.plan(view, CAMERA);
      water.recordMap(view, new WaterMap(gpu), sky.lighting);
      water.draw(view, { ...emptyTarget(gpu.device, { sampleCount }), lighting: sky.lighting });
    }
    await water.compile();
  }

  const errors = await Promise.all(kinds.map(() => gpu.device.popErrorScope()));
  await gpu.device.queue.onSubmittedWorkDone();
  return { built: [...built], errors: errors.flatMap((error) => error?.message ?? []) };
}

/** Compiles each stage of the GLSL with every feature, and returns what is wrong with any. */
export async function compileEveryStage() {
  const [{ SHADERS }, { fragmentSource, vertexSource }] = await Promise.all([import("../lib/webgl/glsl.js"), import("../lib/webgl/shaders.js")]);
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const faults = Object.entries(SHADERS.stages).flatMap(([name, { parts }]) => {
    const declarations = parts.map((part) => SHADERS.declarations[part]);
    const isVertex = declarations.some((it) => it.includes("gl_Position"));
    const shader = gl.createShader(isVertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, (isVertex ? vertexSource : fragmentSource)(declarations, { features: SHADERS.kernelFeatures, isUpsideDown: true }));
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return `${name}: ${gl.getShaderInfoLog(shader)}`;
    const textures = declarations.filter((it) => /^uniform .*sampler/.test(it)).length;
    return textures > 16 ? `${name} has ${textures} textures` : [];
  });
  return { count: Object.keys(SHADERS.stages).length, faults };
}
