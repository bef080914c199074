// The two tables of Hillaire 2020: light after many bounces, and the sky as seen from the ground.

import package::math::{GOLDEN_ANGLE, PI, square};
import package::atmosphere::{
    MIE_ASYMMETRY, air_at, atmosphere, forward_phase, ray_length, rayleigh_phase, sun_transmittance
};

const BOUNCE_RAYS = 16;
const BOUNCE_STEPS = 10;
const VIEW_STEPS = 24;
// The planet's, with its clouds.
const GROUND_ALBEDO = 0.3;
const EYE_KM = 0.05;
// A sky of three wavelengths and spherical aerosols is darker beside sunlit ground than photographs show it.
const SKY_GAIN = 1.5;
// Under a low sun the horizon would be brown: bounced light is taken to be even, when most of it comes from the blue
// sky above. So it is scaled, and the lowest rays are raised by an angle in radians.
const LOW_SUN_BOUNCE = vec3(1.6, 2.0, 2.8);
const LOW_SUN_LIFT = 0.018;
// Keeps the bounced light of twilight within a 16-bit float.
const BOUNCE_SCALE = 4096.0;
// The radiance of a moonless night, overhead and along the horizon.
const AIRGLOW_HIGH = vec3(0.0004, 0.0007, 0.0014);
const AIRGLOW_LOW = vec3(0.0013, 0.0018, 0.0027);

@group(0) @binding(1) var table: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var bounce: texture_2d<f32>;
@group(0) @binding(3) var clamping: sampler;

fn table_uv(id: vec2u) -> vec2f {
    return (vec2f(id) + 0.5) / vec2f(textureDimensions(table));
}

// Columns are the sine of the sun's elevation, denser near the horizon, and rows the root of the height.
@compute @workgroup_size(8, 8)
fn bake_bounce(@builtin(global_invocation_id) id: vec3u) {
    let uv = table_uv(id.xy);
    let sine = (2.0 * uv.x - 1.0) * abs(2.0 * uv.x - 1.0);
    let sun = vec3(sqrt(1.0 - sine * sine), sine, 0.0);
    let origin = vec3(0.0, mix(atmosphere.ground_km, atmosphere.top_km, square(uv.y)), 0.0);
    var second_order = vec3(0.0);
    var returned = vec3(0.0);
    for (var ray = 0; ray < BOUNCE_RAYS; ray++) {
        let y = 1.0 - 2.0 * (f32(ray) + 0.5) / f32(BOUNCE_RAYS);
        let around = GOLDEN_ANGLE * f32(ray);
        let direction = vec3(cos(around), 0.0, sin(around)) * sqrt(1.0 - y * y) + vec3(0.0, y, 0.0);
        let span = ray_length(origin, direction);
        var transmittance = vec3(1.0);
        for (var step = 0; step < BOUNCE_STEPS; step++) {
            let t = (f32(step) + 0.5) / f32(BOUNCE_STEPS);
            let position = origin + direction * span * t * t;
            let air = air_at(position);
            let passed = exp(-air.extinction * (2.0 * span * t / f32(BOUNCE_STEPS)));
            let scattered = transmittance * (1.0 - passed) * (air.rayleigh + air.mie) / max(air.extinction, vec3(1e-12));
            second_order += scattered * sun_transmittance(position, sun) / (4.0 * PI);
            returned += scattered;
            transmittance *= passed;
        }
        let end = origin + direction * span;
        if length(end) < atmosphere.ground_km + 1.0 {
            second_order += transmittance * sun_transmittance(end, sun) * max(sine, 0.0) * GROUND_ALBEDO / PI;
        }
    }
    // Each further bounce returns the same share, so all of them are a geometric series.
    textureStore(table, id.xy, 0, vec4(BOUNCE_SCALE * second_order / (f32(BOUNCE_RAYS) - returned), 1.0));
}

fn bounced_light(position: vec3f, sun: vec3f) -> vec3f {
    let sine = dot(normalize(position), sun);
    let height = saturate((length(position) - atmosphere.ground_km) / (atmosphere.top_km - atmosphere.ground_km));
    let uv = vec2(0.5 + 0.5 * sign(sine) * sqrt(abs(sine)), sqrt(height));
    return textureSampleLevel(bounce, clamping, uv, 0.0).rgb / BOUNCE_SCALE;
}

// The sun has layer 0 and the moon layer 1. Columns are the root of the bearing from the light's, and rows the root
// of the elevation.
@compute @workgroup_size(8, 8)
fn bake_view(@builtin(global_invocation_id) id: vec3u) {
    let uv = table_uv(id.xy);
    let is_moon = id.z == 1u;
    let light = select(atmosphere.sun_direction, atmosphere.moon_direction, is_moon);
    let sun = vec3(length(light.xz), light.y, 0.0);
    let low = 1.0 - smoothstep(0.0, 0.35, sun.y);
    let angles = mix(vec2(0.0, LOW_SUN_LIFT * low), vec2(PI, 0.5 * PI), uv * uv);
    let direction = vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
    let origin = vec3(0.0, atmosphere.ground_km + EYE_KM, 0.0);
    let span = ray_length(origin, direction);
    let cosine = dot(direction, sun);
    var radiance = vec3(0.0);
    var transmittance = vec3(1.0);
    for (var step = 0; step < VIEW_STEPS; step++) {
        let t = (f32(step) + 0.5) / f32(VIEW_STEPS);
        let position = origin + direction * span * t * t;
        let air = air_at(position);
        let direct = air.rayleigh * rayleigh_phase(cosine) + air.mie * forward_phase(cosine, MIE_ASYMMETRY);
        let bounced = bounced_light(position, sun) * mix(vec3(1.0), LOW_SUN_BOUNCE, low);
        let source = direct * sun_transmittance(position, sun) + (air.rayleigh + air.mie) * bounced;
        let passed = exp(-air.extinction * (2.0 * span * t / f32(VIEW_STEPS)));
        radiance += transmittance * source * (1.0 - passed) / max(air.extinction, vec3(1e-12));
        transmittance *= passed;
    }
    let irradiance = select(vec3(atmosphere.solar_irradiance), atmosphere.moon_irradiance, is_moon);
    let glow = mix(AIRGLOW_HIGH, AIRGLOW_LOW, exp(-5.0 * direction.y)) * atmosphere.airglow * f32(is_moon);
    textureStore(table, id.xy, id.z, vec4(radiance * irradiance * SKY_GAIN + glow, 1.0));
}
