// Air, aerosols and ozone round a spherical planet. Lengths are in kilometres, measured from its centre.

import package::math::{PI, square};

const RAYLEIGH_HEIGHT = 8.0;
const MIE_HEIGHT = 1.2;
const MIE_ALBEDO = 0.93;
const MIE_ASYMMETRY = 0.78;
const SUN_STEPS = 10;

struct Atmosphere {
    sun_direction: vec3f,
    solar_irradiance: f32,
    rayleigh: vec3f,
    mie: f32,
    ozone: vec3f,
    cloud_cover: f32,
    moon_direction: vec3f,
    // How much of the night's own glow there is, from 0 to 1.
    airglow: f32,
    moon_irradiance: vec3f,
    // How far the clouds have closed into a storm, from 0 to 1.
    gloom: f32,
    // Of the sun, or at night the moon.
    key_direction: vec3f,
    ground_km: f32,
    // Above the atmosphere.
    key_irradiance: vec3f,
    top_km: f32,
    // The key light's irradiance on the top of the clouds.
    daylight: vec3f,
    // A panorama's, in radians.
    rotation: f32,
    // A uniform sky's colour, or the factor on a panorama.
    radiance: vec3f,
    is_uniform: u32,
    // How far the clouds have drifted, and which texel of each block a partial bake fills.
    drift: vec2f,
    phase: vec2u,
}

// Coefficients per kilometre.
struct Air {
    rayleigh: vec3f,
    mie: f32,
    extinction: vec3f,
}

@group(0) @binding(0) var<uniform> atmosphere: Atmosphere;

fn air_at(position: vec3f) -> Air {
    let height = max(length(position) - atmosphere.ground_km, 0.0);
    let rayleigh = atmosphere.rayleigh * exp(-height / RAYLEIGH_HEIGHT);
    let mie = atmosphere.mie * exp(-height / MIE_HEIGHT);
    let ozone = atmosphere.ozone * saturate(1.0 - abs(height - 25.0) / 15.0);
    return Air(rayleigh, mie * MIE_ALBEDO, rayleigh + mie + ozone);
}

// The distance to a sphere of this radius, from inside it.
fn distance_out(position: vec3f, direction: vec3f, radius: f32) -> f32 {
    let along = dot(position, direction);
    let inside = (radius - length(position)) * (radius + length(position));
    return sqrt(max(along * along + inside, 0.0)) - along;
}

// The distance to the ground, or to the top of the air for a ray that misses it.
fn ray_length(position: vec3f, direction: vec3f) -> f32 {
    let along = dot(position, direction);
    let gap = along * along - (length(position) - atmosphere.ground_km) * (length(position) + atmosphere.ground_km);
    if along < 0.0 && gap > 0.0 {
        return -along - sqrt(gap);
    }
    return distance_out(position, direction, atmosphere.top_km);
}

fn sun_transmittance(position: vec3f, sun: vec3f) -> vec3f {
    let horizon = -sqrt(max(1.0 - square(atmosphere.ground_km / length(position)), 0.0));
    let risen = smoothstep(-0.01, 0.01, dot(normalize(position), sun) - horizon);
    let span = distance_out(position, sun, atmosphere.top_km);
    var optical_depth = vec3(0.0);
    // Steps grow with distance, because the dense air is near.
    for (var step = 0; step < SUN_STEPS; step++) {
        let t = (f32(step) + 0.5) / f32(SUN_STEPS);
        optical_depth += air_at(position + sun * span * t * t).extinction * (2.0 * span * t / f32(SUN_STEPS));
    }
    return exp(-optical_depth) * risen;
}

fn rayleigh_phase(cosine: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Henyey and Greenstein 1941.
fn forward_phase(cosine: f32, g: f32) -> f32 {
    return (1.0 - g * g) / (4.0 * PI * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}
