// Linearises the host's depth, copies its colour if that is wanted, and finds where a reflected ray could hit it.

import package::math::{MAX_RADIANCE, ndc_from_uv};
import package::refraction::sky_mask::SKY_DEPTH;

// Samples whose depths are within this share of the first one's are fogged as one.
const ALIKE = 0.04;
// Past any water's sight, and within a 16-bit float.
const FARTHEST_SAMPLE_M = 6e4;
// Pixels along the side of a workgroup's square, as in `mod.rs`.
// Each thread takes many, so that few atomics are needed.
const GROUP_PIXELS = 32u;
const GROUP_THREADS = 8u;

// `mod.rs` has the same struct.
struct Copying {
    // Rows of the inverse projection. The first two, over the third, are the depth and the height from the camera.
    depth_row: vec4f,
    height_row: vec4f,
    divisor_row: vec4f,
    // Of the viewport.
    corner: vec2u,
    size: vec2u,
    // A ray that goes up can hit nothing below the first height, and one that goes down nothing above the second.
    heights: vec2f,
    far: f32,
    has_color: u32,
}

@group(0) @binding(0) var<uniform> copying: Copying;
@if(!multisampled_color) @group(0) @binding(1) var host_color: texture_2d<f32>;
@if(!multisampled_depth) @group(0) @binding(2) var host_depth: texture_depth_2d;
@if(multisampled_color) @group(0) @binding(1) var host_color: texture_multisampled_2d<f32>;
@if(multisampled_depth) @group(0) @binding(2) var host_depth: texture_depth_multisampled_2d;
// As `scene_extents` in `surface/bindings.wesl`.
@group(0) @binding(3) var<storage, read_write> extents: array<atomic<u32>, 8>;
@group(0) @binding(4) var copied_color: texture_storage_2d<rgba16float, write>;
@group(0) @binding(5) var copied_depth: texture_storage_2d<r32float, write>;
// Each sample's depth, or zero where it is like the first.
@if(multisampled_depth) @group(0) @binding(6) var copied_samples: texture_storage_2d<rgba16float, write>;

var<workgroup> group_extents: array<atomic<u32>, 8>;

// The depth and the height of one sample, in metres.
fn unprojected(pixel: vec2u, index: i32) -> vec2f {
    let across = ndc_from_uv((vec2f(pixel) + 0.5) / vec2f(copying.size));
    let ndc = vec4(across, textureLoad(host_depth, pixel + copying.corner, index), 1.0);
    let found = vec2(dot(copying.depth_row, ndc), dot(copying.height_row, ndc)) / dot(copying.divisor_row, ndc);
    return select(found, vec2(SKY_DEPTH, 0.0), ndc.z == copying.far);
}

@if(!multisampled_depth)
fn copy_depth(pixel: vec2u, first: f32) {
    textureStore(copied_depth, pixel, vec4(first));
}

@if(multisampled_depth)
fn copy_depth(pixel: vec2u, first: f32) {
    let depths = vec4(first, unprojected(pixel, 1).x, unprojected(pixel, 2).x, unprojected(pixel, 3).x);
    let is_alike = abs(depths - first) <= vec4(ALIKE * abs(first));
    textureStore(copied_depth, pixel, vec4(first));
    textureStore(copied_samples, pixel, select(min(depths, vec4(FARTHEST_SAMPLE_M)), vec4(0.0), is_alike));
}

fn widen_extent(start: u32, extent: vec4u) {
    if extent.x > 0u {
        atomicMax(&group_extents[start], extent.x);
        atomicMax(&group_extents[start + 1u], extent.y);
        atomicMax(&group_extents[start + 2u], extent.z);
        atomicMax(&group_extents[start + 3u], extent.w);
    }
}

// Colour and depth both come from the first sample, so that they belong to the same object.
@compute @workgroup_size(GROUP_THREADS, GROUP_THREADS)
fn copy_scene(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let start = block.xy * GROUP_PIXELS + thread.xy;
    let end = min((block.xy + 1u) * GROUP_PIXELS, copying.size);
    var above = vec4(0u);
    var below = vec4(0u);
    for (var y = start.y; y < end.y; y += GROUP_THREADS) {
        for (var x = start.x; x < end.x; x += GROUP_THREADS) {
            let pixel = vec2(x, y);
            let seen = unprojected(pixel, 0);
            copy_depth(pixel, seen.x);
            if copying.has_color != 0u {
                textureStore(copied_color, pixel, min(textureLoad(host_color, pixel + copying.corner, 0), vec4(MAX_RADIANCE)));
            }
            let own = select(vec4(copying.size - pixel, pixel + 1u), vec4(0u), seen.x >= SKY_DEPTH);
            above = max(above, own * u32(seen.y >= copying.heights.x));
            below = max(below, own * u32(seen.y <= copying.heights.y));
        }
    }
    widen_extent(0u, above);
    widen_extent(4u, below);
    workgroupBarrier();
    if thread.y == 0u {
        atomicMax(&extents[thread.x], atomicLoad(&group_extents[thread.x]));
    }
}
