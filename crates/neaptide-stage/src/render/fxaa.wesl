// Fast approximate anti-aliasing, after Lottes 2009: find the edge through a pixel, walk to its ends, and blend
// across it by how near the pixel is to the step.

import package::screen::{Pixel, screen_corner};

// Less contrast than this, absolute or relative, is no edge.
const MIN_CONTRAST = 0.03;
const MIN_RELATIVE_CONTRAST = 0.12;
// How much a lone pixel is blended into its neighbours.
const SPECK_BLEND = 0.6;
const SEARCH_STEPS = 9;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    return screen_corner(index);
}

fn color_at(pixel: vec2f) -> vec3f {
    return textureSampleLevel(picture, smooth_sampler, pixel / vec2f(textureDimensions(picture)), 0.0).rgb;
}

fn luma_at(pixel: vec2f) -> f32 {
    return dot(color_at(pixel), vec3(0.299, 0.587, 0.114));
}

// How many pixels along it the edge ends, and how the luma there differs from the edge's.
fn edge_end(start: vec2f, along: vec2f, edge_luma: f32, tolerance: f32) -> vec2f {
    var end = vec2(0.0);
    for (var step = 0; step < SEARCH_STEPS && abs(end.y) < tolerance; step++) {
        end.x += 1.0 + 0.5 * f32(step);
        end.y = luma_at(start + along * end.x) - edge_luma;
    }
    return end;
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let at = pixel.position.xy;
    let middle = luma_at(at);
    // Left, right, up, down.
    let sides = vec4(luma_at(at - vec2(1.0, 0.0)), luma_at(at + vec2(1.0, 0.0)), luma_at(at - vec2(0.0, 1.0)), luma_at(at + vec2(0.0, 1.0)));
    let brightest = max(middle, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    let contrast = brightest - min(middle, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if contrast < max(MIN_CONTRAST, MIN_RELATIVE_CONTRAST * brightest) {
        return vec4(color_at(at), 1.0);
    }
    // Up left, up right, down left, down right.
    let corners = vec4(luma_at(at - 1.0), luma_at(at + vec2(1.0, -1.0)), luma_at(at + vec2(-1.0, 1.0)), luma_at(at + 1.0));
    let weights = vec3(1.0, 2.0, 1.0);
    let bend_down = vec3(corners.x + corners.z, sides.z + sides.w, corners.y + corners.w) - 2.0 * vec3(sides.x, middle, sides.y);
    let bend_across = vec3(corners.x + corners.y, sides.x + sides.y, corners.z + corners.w) - 2.0 * vec3(sides.z, middle, sides.w);
    let horizontal = dot(abs(bend_down), weights) >= dot(abs(bend_across), weights);

    let along = select(vec2(0.0, 1.0), vec2(1.0, 0.0), horizontal);
    let jumps = select(sides.xy, sides.zw, horizontal) - middle;
    let forward = abs(jumps.y) > abs(jumps.x);
    let jump = select(jumps.x, jumps.y, forward);
    let across = select(-along.yx, along.yx, forward);
    let one = edge_end(at + 0.5 * across, along, middle + 0.5 * jump, 0.25 * abs(jump));
    let other = edge_end(at + 0.5 * across, -along, middle + 0.5 * jump, 0.25 * abs(jump));
    let nearer = select(other, one, one.x < other.x);
    let edge_blend = select(0.0, 0.5 - nearer.x / (one.x + other.x), nearer.y * jump > 0.0);

    let speck = smoothstep(0.0, 1.0, abs(dot(2.0 * sides + corners, vec4(1.0 / 12.0)) - middle) / contrast);
    return vec4(color_at(at + across * max(edge_blend, SPECK_BLEND * speck * speck)), 1.0);
}
