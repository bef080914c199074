import package::math::MAX_RADIANCE;
import package::refraction::sky_mask::SKY_DEPTH;

// Samples whose depths are within this share of the first one's are fogged as one.
const ALIKE = 0.04;
// Past any water's sight, and within a 16-bit float.
const FARTHEST_SAMPLE_M = 6e4;

struct Unprojection {
    // Two rows of the inverse projection, whose ratio is the depth in metres.
    numerator: vec4f,
    denominator: vec4f,
    far: f32,
    // Of the viewport.
    corner: vec2f,
}

struct Copied {
    @location(0) color: vec4f,
    @location(1) depth: f32,
}

struct CopiedSamples {
    @location(0) color: vec4f,
    @location(1) depth: f32,
    // Each sample's depth, or zero where it is like the first.
    @location(2) depths: vec4f,
}

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) ndc: vec2f,
}

@group(0) @binding(0) var<uniform> unprojection: Unprojection;
@if(!multisampled_color) @group(0) @binding(1) var host_color: texture_2d<f32>;
@if(!multisampled_depth) @group(0) @binding(2) var host_depth: texture_depth_2d;
@if(multisampled_color) @group(0) @binding(1) var host_color: texture_multisampled_2d<f32>;
@if(multisampled_depth) @group(0) @binding(2) var host_depth: texture_depth_multisampled_2d;

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Corner {
    let ndc = vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0;
    return Corner(vec4(ndc, 0.0, 1.0), ndc);
}

fn linear_depth(corner: Corner, index: i32) -> f32 {
    let ndc = vec4(corner.ndc, textureLoad(host_depth, vec2u(corner.pixel.xy + unprojection.corner), index), 1.0);
    return select(dot(unprojection.numerator, ndc) / dot(unprojection.denominator, ndc), SKY_DEPTH, ndc.z == unprojection.far);
}

fn first_color(corner: Corner) -> vec4f {
    return min(textureLoad(host_color, vec2u(corner.pixel.xy + unprojection.corner), 0), vec4(MAX_RADIANCE));
}

@if(!multisampled_depth) @fragment
fn copy(corner: Corner) -> Copied {
    return Copied(first_color(corner), linear_depth(corner, 0));
}

// Colour and depth both come from the first sample, so that they belong to the same object.
@if(multisampled_depth) @fragment
fn copy(corner: Corner) -> CopiedSamples {
    let depths = vec4(linear_depth(corner, 0), linear_depth(corner, 1), linear_depth(corner, 2), linear_depth(corner, 3));
    let is_alike = abs(depths - depths.x) <= vec4(ALIKE * abs(depths.x));
    return CopiedSamples(first_color(corner), depths.x, select(min(depths, vec4(FARTHEST_SAMPLE_M)), vec4(0.0), is_alike));
}
