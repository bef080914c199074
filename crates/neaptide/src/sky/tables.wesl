// The two tables of Hillaire 2020: light after many bounces, and the sky as seen from the ground.

import package::math::{PI, square};
import package::sky::atmosphere::{
    MIE_ASYMMETRY, air_at, atmosphere, forward_phase, ray_length, rayleigh_phase, sun_transmittance
};

const BOUNCE_RAYS = 16;
const BOUNCE_STEPS = 10;
const VIEW_STEPS = 24;
const GOLDEN_ANGLE = 2.39996323;
// The planet's, with its clouds.
const GROUND_ALBEDO = 0.3;
const EYE_KM = 0.05;
// A sky of three wavelengths and spherical aerosols is darker beside sunlit ground than photographs show it.
const SKY_GAIN = 1.5;

@group(0) @binding(1) var table: texture_storage_2d<rgba16float, write>;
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
    textureStore(table, id.xy, vec4(second_order / (f32(BOUNCE_RAYS) - returned), 1.0));
}

fn bounced_light(position: vec3f, sun: vec3f) -> vec3f {
    let sine = dot(normalize(position), sun);
    let height = saturate((length(position) - atmosphere.ground_km) / (atmosphere.top_km - atmosphere.ground_km));
    return textureSampleLevel(bounce, clamping, vec2(0.5 + 0.5 * sign(sine) * sqrt(abs(sine)), sqrt(height)), 0.0).rgb;
}

// Columns are the root of the bearing from the sun's, and rows the root of the elevation.
@compute @workgroup_size(8, 8)
fn bake_view(@builtin(global_invocation_id) id: vec3u) {
    let uv = table_uv(id.xy);
    let angles = uv * uv * vec2(PI, 0.5 * PI);
    let direction = vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
    let sun = vec3(length(atmosphere.sun_direction.xz), atmosphere.sun_direction.y, 0.0);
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
        let source = direct * sun_transmittance(position, sun) + (air.rayleigh + air.mie) * bounced_light(position, sun);
        let passed = exp(-air.extinction * (2.0 * span * t / f32(VIEW_STEPS)));
        radiance += transmittance * source * (1.0 - passed) / max(air.extinction, vec3(1e-12));
        transmittance *= passed;
    }
    textureStore(table, id.xy, vec4(radiance * atmosphere.solar_irradiance * SKY_GAIN, 1.0));
}
