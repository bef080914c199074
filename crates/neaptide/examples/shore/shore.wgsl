// Matte shapes under the sun and the sky, and tone mapping.

const PI = 3.14159265;
const EXPOSURE = 2.0;

struct Globals {
    clip_from_world: mat4x4f,
    sun_direction: vec3f,
    sun_irradiance: vec3f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec4f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var environment: texture_cube<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var radiance: texture_2d<f32>;

@vertex
fn place(@location(0) position: vec4f, @location(1) normal: vec3f, @location(2) color: vec3f) -> Point {
    let clip = globals.clip_from_world * position;
    // The water knows the sky by its depth, which must be exactly that of the far plane.
    return Point(vec4(clip.xy, clip.z * position.w, clip.w), position, normal, color);
}

@fragment
fn shade(input: Point) -> @location(0) vec4f {
    if input.position.w < 0.5 {
        return vec4(textureSampleLevel(environment, smooth_sampler, input.position.xyz, 0.0).rgb, 1.0);
    }
    let normal = normalize(input.normal);
    let sky = textureSampleLevel(environment, smooth_sampler, normal, f32(textureNumLevels(environment) - 1u)).rgb;
    let sun = globals.sun_irradiance * saturate(dot(normal, globals.sun_direction)) / PI;
    return vec4(input.color * (sun + sky), 1.0);
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

// Averages four pixels, each rounded off toward white first so that a glint cannot drown the others.
@fragment
fn tone_map(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var sum = vec3(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        let exposed = EXPOSURE * textureLoad(radiance, 2u * vec2u(pixel.xy) + vec2(tap % 2u, tap / 2u), 0).rgb;
        sum += pow(max(1.0 - exp(-exposed), vec3(1e-6)), vec3(1.2));
    }
    return vec4(sum / 4.0, 1.0);
}
