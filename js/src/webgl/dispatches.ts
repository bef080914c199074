// Where each kernel writes, which a fragment shader must be told before it runs. One that is not listed writes each
// thread's own texel.

import { TEXEL_BYTES } from "./buffer.js";
import { known } from "./formats.js";
import { sizeOf } from "./framebuffers.js";
import { SHADERS } from "./glsl.js";
import type { Dispatch, Kernels } from "./kernels.js";
import { bufferAt, type Groups, viewAt } from "./program.js";
import { MOST_LIPS } from "./render.js";
import type { Image } from "./texture.js";

type Recipe = (kernels: Kernels, dispatch: Dispatch) => void;

/** As in `fields/waves/transform.wesl`, `gpu/cascade.wesl` and `webgl/copy.wesl`. */
const MODES = 64;
const POINTS = 256;
const TILE_PARTS = 4;

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** A word of a uniform struct. */
function member(groups: Groups, place: string, name: string, index = 0): number {
  return bufferAt(groups, place).word(known(SHADERS.offsets[name], name) + 4 * index);
}

/** `field_layer` in `transform.wesl`. */
function fieldLayer(groups: Groups, field: number): number {
  const evolution = (name: string, index?: number) => member(groups, "0_0", `Evolution.${name}`, index);
  const sloping = evolution("sloping");
  return field + (field < sloping ? evolution("layers", 1) : evolution("layers") - sloping);
}

const WAVES: Record<string, Recipe> = {
  "fields_waves_fft/evolve_modes"(kernels, dispatch) {
    const fields = dispatch.threads[2] + member(dispatch.groups, "0_0", "Evolution.displacing");
    kernels.toBuffer("fields_waves_fft/evolve_modes/written", dispatch, { count: fields * MODES * MODES });
  },
  "fields_waves_fft/transform_rows"(kernels, { groups: [own], threads: [, , fields] }) {
    const halfway = kernels.scratch("waves", bufferAt([own], "0_4").size / TEXEL_BYTES);
    const dispatch = { groups: [own, [halfway]], threads: [POINTS, MODES * fields, 1] } as const;
    kernels.toBuffer("webgl_fft/begin_rows/halfway", dispatch);
    kernels.toBuffer("webgl_fft/finish_rows/written", dispatch);
  },
  "fields_waves_fft/transform_columns"(kernels, { groups: [own], threads: [, , fields] }) {
    const dispatch = {
      groups: [own, [kernels.scratch("waves", POINTS * POINTS)]],
      threads: [POINTS, POINTS, 1],
    } as const;
    for (const z of upTo(fields)) {
      kernels.toBuffer("webgl_fft/begin_columns/halfway", dispatch, { z });
      kernels.toTexture("webgl_fft/finish_columns/output", dispatch, { z, layer: fieldLayer([own], z) });
    }
  },
  // A filtered copy to half the size takes the same mean.
  "fields_waves_mips/reduce"({ shared }, { groups, threads: [, , fields] }) {
    const [above, below] = [viewAt(groups, "0_1"), viewAt(groups, "0_3")];
    for (const layer of upTo(fields).map((z) => fieldLayer(groups, z))) {
      const whole = ({ texture, mip }: Image) =>
        [{ texture, mip, layer }, [0, 0, ...sizeOf({ texture, mip, layer })]] as const;
      shared.framebuffers.blit(...whole(above), ...whole(below), true);
    }
  },
};

const SCENE: Record<string, Recipe> = {
  "scene_copy/copy_scene"(kernels, { groups: [own] }) {
    const [pixels, texels] = [sizeOf(viewAt([own], "0_4")), bufferAt([own], "0_5").size / TEXEL_BYTES];
    const groups = [own, [kernels.scratch("scene", texels * TILE_PARTS ** 2)]];
    for (const target of ["copied_color", "copied_depth"]) {
      kernels.toTexture(`webgl_copy/copy_pixels/${target}`, { groups, threads: [...pixels, 1] }, { z: 0 });
    }
    kernels.toBuffer("webgl_copy/survey_parts/part_ranges", { groups, threads: [texels, TILE_PARTS ** 2, 1] });
    kernels.toBuffer("webgl_copy/join_parts/joined_ranges", { groups, threads: [texels, 1, 1] });
  },
  "scene_summary/sum_up_scene"(kernels, dispatch) {
    const [stage, [columns, rows]] = ["scene_summary/sum_up_scene/summed", dispatch.threads];
    const count = 2 * columns * rows;
    kernels.toBuffer(stage, dispatch, { count });
    for (const first of [count, count + 1])
      kernels.toBuffer(stage, dispatch, { first, count: 1, thread: columns * (rows - 1) });
  },
  "scene_emission/copy_emission"(kernels, dispatch) {
    const layer = viewAt(dispatch.groups, "0_4").texture.depthOrArrayLayers - 1;
    kernels.toTexture("scene_emission/copy_emission/layers", dispatch, { z: 0, layer });
  },
  "overlays_submerged_waterline/find_waterline"(kernels, dispatch) {
    const [stage, texels] = [
      "overlays_submerged_waterline/find_waterline/found",
      bufferAt(dispatch.groups, "3_0").size / TEXEL_BYTES,
    ];
    kernels.toBuffer(stage, dispatch, { first: 1, count: texels - 1 });
    kernels.toBuffer(stage, dispatch, { count: 1, tries: texels - 1 });
  },
};

/** Where a layer of so many cells starts: `index_of` in `ripples/solve.wesl`. */
const rippleLayer = (cells: number) => 1 + (256 ** 2 - 4 * cells) / 3;

const toLayer =
  (stage: string): Recipe =>
  (kernels, dispatch) => {
    kernels.toBuffer(`fields_ripples_solve/${stage}`, dispatch, { first: rippleLayer(dispatch.threads[0] ** 2) });
  };

const RIPPLES: Record<string, Recipe> = {
  "fields_ripples_solve/sink_ripples": toLayer("sink_ripples/layers"),
  "fields_ripples_solve/gather_ripples": toLayer("gather_ripples/inflows"),
  "fields_ripples_solve/lift_ripples"(kernels, dispatch) {
    kernels.toTexture("fields_ripples_solve/lift_ripples/next_surface", dispatch, { z: 0 });
    kernels.toBuffer("fields_ripples_solve/lift_ripples/inflows", dispatch, { count: 1 });
  },
  "fields_ripples_solve/show_ripples"(kernels, dispatch) {
    const corner = [0, 1].map((index) => member(dispatch.groups, "0_1", "Showing.corner", index));
    kernels.toTexture("fields_ripples_solve/show_ripples/shown", dispatch, { z: 0, corner });
    kernels.toTexture("fields_ripples_solve/show_ripples/next_surface", dispatch, { z: 0 });
  },
};

/** The part of a bake of drifting clouds that is next, by the device's kernels. */
const cloudTurns = new WeakMap<Kernels, number>();

const SKY: Record<string, Recipe> = {
  // A part of a bake is scattered over the faces, which would cost a draw as much as the whole. Here it is a band.
  "sky/bake_cloudy_cube"(kernels, { groups, threads: [columns, rows, faces] }) {
    const [[side], turn] = [sizeOf(viewAt(groups, "0_1")), cloudTurns.get(kernels) ?? 0];
    const height = Math.ceil((columns * rows) / side);
    const rect = [0, (turn * height) % side, side, height] as const;
    cloudTurns.set(kernels, turn + 1);
    for (const z of upTo(faces))
      kernels.toTexture("sky/bake_cloudy_cube/faces", { groups, threads: [side, side, faces] }, { z, rect });
  },
};

const SURF: Record<string, Recipe> = {
  "surface_crests/find_lips"(kernels, { groups: own, threads: [eighth] }) {
    const [side, lips] = [8 * eighth, bufferAt(own, "3_1")];
    const groups = [...own, [kernels.scratch("lip marks", side * side), kernels.scratch("lip counts", side)]];
    kernels.toBuffer("webgl_lips/mark_lips/marks", { groups, threads: [side, side, 1] });
    kernels.toBuffer("webgl_lips/count_lips/row_counts", { groups, threads: [side, 1, 1] });
    kernels.toBuffer("webgl_lips/list_lips/listed", { groups, threads: [4, MOST_LIPS, 1] });
    kernels.feedBack(lips, lips, 0, 4 * MOST_LIPS);
  },
};

const RECIPES = { ...WAVES, ...SCENE, ...SURF, ...RIPPLES, ...SKY };

/** The shaders that stand in for others. */
const TWINS: Record<string, string> = {
  fields_waves_fft: "webgl_fft",
  scene_copy: "webgl_copy",
  surface_crests: "webgl_lips",
};

/** Starts to compile what a kernel will need, and returns the stages that are its own. */
export function compileKernel(kernels: Kernels, name: string): string[] {
  const starting = (prefix?: string) =>
    Object.keys(SHADERS.targets).filter((stage) => prefix && stage.startsWith(`${prefix}/`));
  for (const stage of [name, TWINS[name.replace(/\/.*/, "")]].flatMap(starting)) kernels.program(stage);
  return starting(name);
}

export function dispatch(
  kernels: Kernels,
  kernel: { name: string; stages: string[] },
  groups: Groups,
  counts: number[],
): void {
  const size = SHADERS.workgroups[kernel.name];
  const along = (axis: number) => (counts[axis] ?? 1) * (size?.[axis] ?? 1);
  const [all, recipe] = [{ groups, threads: [along(0), along(1), along(2)] } as const, RECIPES[kernel.name]];
  recipe?.(kernels, all);
  for (const stage of recipe ? [] : kernel.stages) for (const z of upTo(along(2))) kernels.toTexture(stage, all, { z });
}
