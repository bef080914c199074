// Copies the host's colour and linearises its depth, and finds the depths that each tile of it spans.

import package::gpu::view::SCENE_TILES;
import package::math::ndc_from_uv;
import package::scene::packing::{SAMPLE_BITS, SKY_DEPTH, is_sky, packed_color};
import package::scene::survey::{Survey, TILE_WORDS};

// Samples whose depths are within this share of the first one's are fogged as one.
const ALIKE = 0.04;
// `check` in `ssr.wesl` lets a ray hit what is a pixel's width on the wrong side of the water, up to so many metres.
const HIT_TOLERANCE_M = 0.5;
const THREADS = vec2(16u, 8u);

@group(0) @binding(0) var<uniform> survey: Survey;
@if(!multisampled || resolved) @group(0) @binding(1) var host_color: texture_2d<f32>;
@if(multisampled && !resolved) @group(0) @binding(1) var host_color: texture_multisampled_2d<f32>;
@if(!multisampled) @group(0) @binding(2) var host_depth: texture_2d<f32>;
@if(multisampled) @group(0) @binding(2) var host_depth: texture_multisampled_2d<f32>;
@group(0) @binding(3) var copied_color: texture_storage_2d_array<r32uint, write>;
@group(0) @binding(4) var copied_depth: texture_storage_2d<r32float, write>;
@group(0) @binding(5) var<storage, read_write> tile_ranges: array<atomic<u32>, TILE_WORDS * SCENE_TILES * SCENE_TILES>;

// The depth and the height of one sample, in metres.
fn unprojected(pixel: vec2u, index: i32) -> vec2f {
    let across = ndc_from_uv((vec2f(pixel) + 0.5) / vec2f(survey.size));
    let ndc = vec4(across, textureLoad(host_depth, pixel + survey.corner, index).x, 1.0);
    let found = vec2(dot(survey.depth_row, ndc), dot(survey.height_row, ndc)) / dot(survey.divisor_row, ndc);
    return select(found, vec2(SKY_DEPTH, 0.0), ndc.z == survey.far);
}

fn other_samples(pixel: vec2u, first: f32) -> u32 {
    let depths = vec3(unprojected(pixel, 1).x, unprojected(pixel, 2).x, unprojected(pixel, 3).x);
    let differs = abs(depths - first) > vec3(ALIKE * abs(first));
    let depth = select(select(depths.z, depths.y, differs.y), depths.x, differs.x);
    return (bitcast<u32>(depth) & ~SAMPLE_BITS) | dot(vec3u(differs), vec3(2u, 4u, 8u));
}

// Which of a tile's ranges a point belongs to, and whether the swash may reach it.
fn kinds(depth: f32, height: f32) -> vec4<bool> {
    let tolerance = min(survey.pixel_width.x + survey.pixel_width.y * depth, HIT_TOLERANCE_M);
    return vec4(!is_sky(depth)) & vec4(
        height >= survey.water_heights.x - tolerance,
        height <= survey.water_heights.y + tolerance && height >= survey.deepest,
        height >= survey.waterline_heights.x && height <= survey.waterline_heights.y,
        height >= survey.swash_heights.x && height <= survey.swash_heights.y,
    );
}

// Colour and depth both come from the first sample, so that they belong to the same object.
fn copy_pixel(pixel: vec2u, depth: f32) {
    textureStore(copied_depth, pixel, vec4(depth));
    if !is_sky(depth) || survey.has_sky != 0u {
        textureStore(copied_color, pixel, 0, vec4(packed_color(textureLoad(host_color, pixel + survey.corner, 0).rgb)));
    }
    @if(multisampled)
    textureStore(copied_color, pixel, 1, vec4(other_samples(pixel, depth)));
}

// The two halves of a tile's words, with one more point's depth and height in them.
fn widened_words(words: array<vec4u, 2>, seen: vec2f) -> array<vec4u, 2> {
    let bits = bitcast<u32>(max(seen.x, 1e-6));
    let is_of = kinds(seen.x, seen.y);
    return array(
        max(words[0], select(vec4(vec3(0u), u32(!is_sky(seen.x))), vec4(vec3(~bits), 2u), is_of)),
        max(words[1], vec4(select(vec3(0u), vec3(bits), is_of.xyz), bits)),
    );
}

// A workgroup takes a tile.
@compute @workgroup_size(THREADS.x, THREADS.y)
fn copy_scene(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let start = tile.xy * survey.tile_size + thread.xy;
    let end = min((tile.xy + 1u) * survey.tile_size, survey.size);
    var words = array<vec4u, 2>();
    for (var y = start.y; y < end.y; y += THREADS.y) {
        for (var x = start.x; x < end.x; x += THREADS.x) {
            let seen = unprojected(vec2(x, y), 0);
            copy_pixel(vec2(x, y), seen.x);
            words = widened_words(words, seen);
        }
    }
    let first = (tile.y * SCENE_TILES + tile.x) * TILE_WORDS;
    for (var kind = 0u; kind < 4u; kind++) {
        if words[1][kind] > 0u {
            atomicMax(&tile_ranges[first + kind], words[0][kind]);
            atomicMax(&tile_ranges[first + 4u + kind], words[1][kind]);
        }
    }
}
