// The shape of the clouds, and a ray's way into them. Lengths are in kilometres, from an eye on the ground.

import package::atmosphere::{atmosphere, distance_out};

const BASE_KM = 1.5;
const TALLEST_KM = 1.5;
// How far the lumps of a storm hang under the base.
const SAG_KM = 0.45;
const WEATHER_TILE_KM = 34.0;
const BILLOW_TILE_KM = 2.6;
const BILLOW_LAYERS = 64.0;
// Extinction per kilometre, and the depth over which a cloud thickens to it.
const CLOUD_EXTINCTION = 32.0;
const CLOUD_EDGE_KM = 0.1;
// Far clouds are softer by this share of their distance, and lose their fine billows, or their texels would show.
const CLOUD_BLUR = 0.03;
const DETAIL_KM = 14.0;
const CLOUD_STEPS = 56;
// The sides of clouds hide sky too, so their bases must cover less of it.
const SIDES_BIAS = 0.5;
// Broken cloud leaves a gap this wide, in radians, round the key light, which shines on the water all the while.
const GAP_RADIUS = 0.09;

@group(0) @binding(4) var weather: texture_2d<f32>;
@group(0) @binding(5) var billows: texture_2d_array<f32>;
@group(0) @binding(6) var tiling: sampler;

struct CloudHit {
    opacity: f32,
    // The mean distance of what is seen.
    range: f32,
}

// Where the air that is at a position was at time zero.
fn drifted(position: vec3f) -> vec3f {
    return position - vec3(atmosphere.drift.x, 0.0, atmosphere.drift.y);
}

fn weather_at(place: vec2f) -> vec3f {
    return textureSampleLevel(weather, tiling, place / WEATHER_TILE_KM + vec2(0.31, 0.17), 0.0).rgb;
}

// The volume is tilted so that its lattice does not line up with the cloud base.
fn billow_at(position: vec3f) -> f32 {
    let at = mat3x3(0.8, 0.36, -0.48, 0.0, 0.8, 0.6, 0.6, -0.48, 0.64) * position / BILLOW_TILE_KM;
    let layer = fract(at.z) * BILLOW_LAYERS;
    let pair = textureSampleLevel(billows, tiling, at.xy, i32(layer), 0.0);
    return mix(pair.r, pair.g, fract(layer));
}

fn height_over_base(position: vec3f) -> f32 {
    return position.y + dot(position.xz, position.xz) / (2.0 * atmosphere.ground_km) - BASE_KM;
}

// What to add to normal noise to make `cloud_cover` of it positive. The logistic curve stands in for the normal one.
fn cover_bias() -> f32 {
    return log((atmosphere.cloud_cover + 0.001) / (1.001 - atmosphere.cloud_cover)) / 1.7 - SIDES_BIAS;
}

// About how far inside a cloud a point is: negative outside.
fn cloud_depth(position: vec3f, bias: f32) -> f32 {
    let height = height_over_base(position);
    let own = drifted(position);
    let here = weather_at(own.xz);
    let billow = billow_at(own) + 0.26 * saturate(1.4 - length(position) / DETAIL_KM) * billow_at(4.3 * own.zxy);
    let rise = max(height - 0.15, 0.0) / TALLEST_KM;
    let dome = 0.42 * min(here.r + bias, 2.6) - rise * (0.45 + 1.1 * rise) + billow * (0.5 + 0.3 * rise);
    let sag = atmosphere.gloom * SAG_KM * saturate(0.4 + 0.2 * here.b + 0.45 * billow);
    return min(dome, height + sag + 0.16 * billow - 0.05);
}

fn cloud_density(depth: f32) -> f32 {
    return CLOUD_EXTINCTION * saturate(depth / CLOUD_EDGE_KM);
}

fn range_to_height(direction: vec3f, height: f32) -> f32 {
    return distance_out(vec3(0.0, atmosphere.ground_km, 0.0), direction, atmosphere.ground_km + height);
}

fn bias_toward(direction: vec3f) -> f32 {
    let off = (direction - atmosphere.key_direction) / GAP_RADIUS;
    return cover_bias() - 1.6 * (1.0 - atmosphere.gloom) / (1.0 + dot(off, off));
}

// Steps are long where the nearest cloud is far off.
fn march_clouds(direction: vec3f, bias: f32) -> CloudHit {
    var range = range_to_height(direction, BASE_KM - atmosphere.gloom * SAG_KM);
    let start = range;
    let end = range_to_height(direction, BASE_KM + TALLEST_KM);
    var transmittance = 1.0;
    var weighted = 0.0;
    for (var taken = 0; taken < CLOUD_STEPS && range < end && transmittance > 0.02; taken++) {
        let softening = CLOUD_BLUR * max(range - 3.0, 0.0) / CLOUD_EDGE_KM;
        let depth = cloud_depth(direction * range, bias) + 0.008 * softening;
        let stride = max(-1.1 * depth, 0.0) + 0.025 + range * (0.002 + 0.0002 * f32(taken));
        let passed = exp(-cloud_density(depth / (1.0 + softening)) * stride);
        // The surface lies about `depth` before the sample, and taking that off hides the steps.
        weighted += transmittance * (1.0 - passed) * (range - start - 0.7 * max(depth - CLOUD_EDGE_KM, 0.0));
        transmittance *= passed;
        range += stride;
    }
    return CloudHit(saturate((1.0 - transmittance) / 0.98), start + weighted / max(1.0 - transmittance, 1e-4));
}
