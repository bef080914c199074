import package::math::MAX_RADIANCE;
import package::refraction::sky_mask::SKY_DEPTH;

struct Unprojection {
    // Two rows of the inverse projection, whose ratio is the depth in metres.
    numerator: vec4f,
    denominator: vec4f,
    far: f32,
}

struct Copied {
    @location(0) color: vec4f,
    @location(1) depth: f32,
}

struct Corner {
    @builtin(position) pixel: vec4f,
    @location(0) ndc: vec2f,
}

@group(0) @binding(0) var<uniform> unprojection: Unprojection;
@if(!multisampled) @group(0) @binding(1) var host_color: texture_2d<f32>;
@if(!multisampled) @group(0) @binding(2) var host_depth: texture_depth_2d;
@if(multisampled) @group(0) @binding(1) var host_color: texture_multisampled_2d<f32>;
@if(multisampled) @group(0) @binding(2) var host_depth: texture_depth_multisampled_2d;

@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Corner {
    let ndc = vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0;
    return Corner(vec4(ndc, 0.0, 1.0), ndc);
}

// Of several samples, colour and depth both come from the first, so that they belong to the same object.
@fragment
fn copy(corner: Corner) -> Copied {
    let pixel = vec2u(corner.pixel.xy);
    let ndc = vec4(corner.ndc, textureLoad(host_depth, pixel, 0), 1.0);
    let depth = dot(unprojection.numerator, ndc) / dot(unprojection.denominator, ndc);
    let color = min(textureLoad(host_color, pixel, 0), vec4(MAX_RADIANCE));
    return Copied(color, select(depth, SKY_DEPTH, ndc.z == unprojection.far));
}
