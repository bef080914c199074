// One camera's view of the scene and its light. Positions are measured from the main camera.

struct Lamp {
    position: vec3f,
    radius: f32,
    intensity: vec3f,
    inverse_range: f32,
    cone: vec3f,
    cone_offset: f32,
}

struct Camera {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    direction_from_ndc: mat4x4f,
    shadow_clip_from_world: array<mat4x4f, 3>,
    eye: vec4f,
    sun_direction: vec3f,
    cascades: u32,
    sun_irradiance: vec3f,
    mirror_level: f32,
    fog_color: vec3f,
    fog_has_color: u32,
    fog_density: f32,
    fog_height: f32,
    moon_radiance: vec3f,
    is_night: u32,
    moon_lit_from: vec3f,
    star_radiance: f32,
    origin: vec3f,
    lamp_count: u32,
    lamps: array<Lamp, 64>,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var environment: texture_cube<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var comparing: sampler_comparison;

const PI = 3.14159265359;

fn ray_direction(ndc: vec2f) -> vec3f {
    return normalize((camera.direction_from_ndc * vec4(ndc, 0.0, 1.0)).xyz);
}

// At a `blur` of 1 it is diffuse light.
fn sky(direction: vec3f, blur: f32) -> vec3f {
    let mip = f32(textureNumLevels(environment) - 1u) + log2(max(blur, 1e-4));
    return textureSampleLevel(environment, smooth_sampler, direction, max(mip, 0.0)).rgb;
}
