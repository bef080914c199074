// The light of the clouds: cumulus that closes into an overcast, under a veil of cirrus.

import package::math::PI;
import package::atmosphere::{atmosphere, forward_phase, sun_transmittance};
import package::cumulus::{
    TALLEST_KM, bias_toward, billow_at, cloud_density, cloud_depth, drifted, height_over_base, march_clouds,
    range_to_height, weather_at
};

const LIGHT_STEPS = 4;
const CIRRUS_KM = 8.0;
// Clouds are lit as if they were this much lower, so that they redden while the sun is still on the water.
const REDDENING_KM = 0.7;
// Clouds merge into the haze over this distance, at a haze of 1.
const HAZE_KM = 45.0;
// The share of the daylight that comes through a storm, a little blue.
const STORM_TRANSMISSION = vec3(0.062, 0.074, 0.09);

// The mean radiance of a closed overcast, from the sky above it.
fn overcast_radiance(zenith: vec3f) -> vec3f {
    let above = atmosphere.daylight / PI + 2.5 * zenith;
    return STORM_TRANSMISSION * mix(above, vec3(dot(above, vec3(1.0 / 3.0))), 0.7);
}

fn key_light_at(position: vec3f) -> vec3f {
    let from_centre = position + vec3(0.0, atmosphere.ground_km - REDDENING_KM, 0.0);
    return atmosphere.key_irradiance * sun_transmittance(from_centre, atmosphere.key_direction);
}

fn optical_depth_to_light(position: vec3f, bias: f32) -> f32 {
    // A low sun is taken to be lower still, so that it reaches under the bases.
    let key = atmosphere.key_direction;
    let toward = vec3(key.x, key.y - 0.13 * (1.0 - smoothstep(0.0, 0.2, key.y)), key.z);
    var sum = 0.0;
    var reach = 0.06;
    for (var taken = 0; taken < LIGHT_STEPS; taken++) {
        sum += cloud_density(0.4 * cloud_depth(position + toward * reach, bias) + 0.012) * reach * 0.8;
        reach *= 2.3;
    }
    return sum;
}

fn cumulus_radiance(position: vec3f, cosine: f32, bias: f32, skylight: vec3f) -> vec3f {
    let optical_depth = optical_depth_to_light(position, bias);
    // Light scattered once or twice makes the silver lining. The rest has diffused, and falls off as in two streams.
    let lining = forward_phase(cosine, 0.65) * exp(-0.6 * optical_depth);
    let diffused = (0.22 - 0.05 * cosine) / (1.0 + optical_depth * (0.2 + 0.002 * optical_depth));
    let openness = 0.55 + 0.45 * saturate(1.6 * height_over_base(position) / TALLEST_KM) + 0.45 * billow_at(drifted(position));
    return key_light_at(position) * (0.8 * lining + diffused) + skylight * openness;
}

// Dark where the deck is thick or hangs low, and pale in the hollows between.
fn storm_shade(position: vec3f, cosine: f32) -> f32 {
    let relief = billow_at(drifted(position) - vec3(0.0, 0.12, 0.0)) - billow_at(drifted(position) + vec3(0.0, 0.12, 0.0));
    let thinness = 2.2 * (height_over_base(position) + 0.12) - 0.36 * weather_at(0.6 * drifted(position).zx).b - 0.25 * relief;
    return exp(clamp(thinness, -1.5, 1.2)) * (0.85 + 2.0 * forward_phase(cosine, 0.35));
}

fn under_cirrus(sky: vec3f, direction: vec3f, cosine: f32, skylight: vec3f) -> vec3f {
    let range = range_to_height(direction, CIRRUS_KM);
    let position = direction * range;
    let streaks = weather_at(mat2x2(0.16, -0.4, 0.1, 0.64) * drifted(position).xz).g + 0.6 * weather_at(0.15 * drifted(position).zx).b;
    let veil = smoothstep(0.0, 3.0, streaks) * 0.3 * saturate(3.0 * atmosphere.cloud_cover) * exp(-range / (3.0 * HAZE_KM));
    let radiance = key_light_at(position) * (0.16 + 0.5 * forward_phase(cosine, 0.6)) + skylight;
    return mix(sky, radiance, veil * (1.0 - atmosphere.gloom));
}

// The sky with its clouds, and in alpha their transmittance. `haze` is what the far ones fade to.
fn over_clouds(haze: vec3f, zenith: vec3f, skylight: vec3f, direction: vec3f) -> vec4f {
    let cosine = dot(direction, atmosphere.key_direction);
    let bias = bias_toward(direction);
    let hit = march_clouds(direction, bias);
    let position = direction * hit.range;
    let fair = cumulus_radiance(position, cosine, bias, skylight);
    let radiance = mix(fair, overcast_radiance(zenith) * storm_shade(position, cosine), atmosphere.gloom);
    let clarity = exp(-hit.range / HAZE_KM * (0.75 + 30.0 * atmosphere.mie + 1.2 * atmosphere.gloom));
    let color = mix(under_cirrus(haze, direction, cosine, skylight), mix(haze, radiance, clarity), hit.opacity);
    return vec4(color, (1.0 - hit.opacity) * (1.0 - pow(max(atmosphere.gloom, 1e-6), 8.0)));
}
