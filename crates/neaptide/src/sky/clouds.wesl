// One thin layer of cloud, lit by how much of it lies toward the sun.

import package::math::{PI, noise};
import package::sky::atmosphere::{atmosphere, distance_out, forward_phase};

const CLOUD_SIZE_KM = 2.2;
const OCTAVES = 7u;
// Clouds merge into the haze over this distance.
const HAZE_KM = 38.0;
// Each octave is turned and scaled so that no lattice shows.
const OCTAVE_STEP = mat2x2(1.72, 1.25, -1.25, 1.72);

// Octaves finer than `blur_km` are replaced by their mean.
fn thickness(place_km: vec2f, blur_km: f32) -> f32 {
    var at = place_km / CLOUD_SIZE_KM + 17.3;
    var size = CLOUD_SIZE_KM;
    var weight = 0.5;
    var sum = 0.5;
    for (var octave = 0u; octave < OCTAVES && size > blur_km; octave++) {
        sum += (noise(at, octave) - 0.5) * weight * saturate(size / blur_km - 1.0);
        at = OCTAVE_STEP * at;
        size *= 0.47;
        weight *= 0.58;
    }
    return max(sum - mix(0.8, 0.2, atmosphere.cloud_cover), 0.0);
}

// The sky with its clouds, and in alpha their transmittance.
fn over_clouds(sky: vec3f, zenith: vec3f, direction: vec3f) -> vec4f {
    let distance = distance_out(vec3(0.0, atmosphere.ground_km, 0.0), direction, atmosphere.ground_km + atmosphere.cloud_km);
    let place = direction.xz * distance;
    let blur_km = 0.0015 * distance / sqrt(direction.y + 0.01);
    let here = thickness(place, blur_km);
    if here == 0.0 {
        return vec4(sky, 1.0);
    }
    let sunward = thickness(place + atmosphere.sun_direction.xz * 0.25, max(blur_km, 0.1));
    let shade = exp(-5.0 * sunward - 2.0 * here);
    let silver = forward_phase(dot(direction, atmosphere.sun_direction), 0.6) * exp(-10.0 * here);
    let radiance = 1.1 * zenith + atmosphere.cloud_sunlight * ((0.12 + 0.85 * shade) / PI + 0.5 * silver);
    let opacity = 1.0 - exp(-9.0 * here - 60.0 * here * here);
    return vec4(mix(sky, radiance, opacity * exp(-distance / HAZE_KM)), 1.0 - opacity);
}
