// Sunlight after the waves have focused it on what lies under them.

import package::fields::caustics::focus::{CAUSTIC_CASCADES, FIRST_CAUSTIC_CASCADE, FOCUS_STOPS};
import package::fields::ripples::sample::ripples_at;
import package::fields::waves::tiling::{TEXELS, lattice_place, nearest_first, tile_offset};
import package::gpu::body::{body, caustic_tiles};
import package::gpu::features::{CAUSTICS, DETAIL, RIPPLES, has};
import package::gpu::view::{repeating, view};
import package::material::fresnel::AIR_OVER_WATER;
import package::scene::screen::pixel_width;

// Past the focus, rays cross and the pattern washes out. It is gone at this many focal depths.
const WASHED_OUT = 5.0;
// Scattering blurs the pattern more slowly than it dims a line of sight, as most of it turns light very little.
const SCATTER_WASH = 0.3;
// An offset with less than this share of a place is not read, nor is a pattern with less than this contrast.
const FAINT_SHARE = 0.04;
const FAINT_CONTRAST = 0.07;

// The still water over a point: its level, and where its cascades are read, as in `SurfacePoint`.
struct Overhead {
    level: f32,
    wave_frame: mat3x2f,
}

// Where the sunlight at a point came through the surface, as x and z, and how far it has come since.
fn sun_entry(position: vec3f, water: Overhead) -> vec3f {
    let path = max(water.level - position.y, 0.0) / view.sun_under_water.y;
    return vec3(water.wave_frame * vec3(position.xz + view.sun_under_water.xz * path, 1.0), path);
}

// At the two depths of `FOCUS_STOPS`. Most places lie near enough to one offset for the others to be left out.
fn focused_light(layer: u32, place: vec2f) -> vec2f {
    let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + layer];
    let at = nearest_first(lattice_place(cascade, place));
    let shares = max(at.weights.yz * at.weights.yz / dot(at.weights, at.weights) - FAINT_SHARE, vec2(0.0));
    let nearest = textureSampleLevel(caustic_tiles, repeating, at.uv + tile_offset(at.seeds.x, cascade.salt), layer, 0.0).xy;
    var light = nearest;
    if shares.x > 0.0 {
        light += shares.x * (textureSampleLevel(caustic_tiles, repeating, at.uv + tile_offset(at.seeds.y, cascade.salt), layer, 0.0).xy - nearest);
    }
    if shares.y > 0.0 {
        light += shares.y * (textureSampleLevel(caustic_tiles, repeating, at.uv + tile_offset(at.seeds.z, cascade.salt), layer, 0.0).xy - nearest);
    }
    return light;
}

// Each cascade's pattern has a mean of 1, and the cascades are independent, so their product's is 1 too.
fn focusing(entry: vec3f, footprint: f32) -> f32 {
    let a = body.cascades[FIRST_CAUSTIC_CASCADE];
    let b = body.cascades[FIRST_CAUSTIC_CASCADE + 1u];
    let c = body.cascades[FIRST_CAUSTIC_CASCADE + CAUSTIC_CASCADES - 1u];
    let depths = entry.z / vec3(a.focal_depth, b.focal_depth, c.focal_depth);
    let unwashed = saturate((WASHED_OUT - depths) / (WASHED_OUT - FOCUS_STOPS.y));
    let resolved = 1.0 - smoothstep(vec3(1.5), vec3(9.0), footprint * TEXELS * vec3(a.tiles_per_m, b.tiles_per_m, c.tiles_per_m));
    let unscattered = exp(-SCATTER_WASH * (body.extinction.g - body.downwelling.g) * entry.z);
    var contrasts = min(depths / FOCUS_STOPS.x, unwashed * unwashed) * resolved * unscattered;
    // On `low` only the strongest is read, and it fades as the next comes up to it.
    let second = clamp(contrasts.z, min(contrasts.x, contrasts.y), max(contrasts.x, contrasts.y));
    contrasts = max(contrasts - select(max(second, FAINT_CONTRAST), FAINT_CONTRAST, has(DETAIL)), vec3(0.0)) / (1.0 - FAINT_CONTRAST);
    var factor = 1.0;
    for (var left = dot(vec3u(contrasts > vec3(0.0)), vec3(1u, 2u, 4u)); left != 0u; left &= left - 1u) {
        let layer = firstTrailingBit(left);
        let own = vec3f(vec3(0u, 1u, 2u) == vec3(layer));
        let stops = focused_light(layer, entry.xy);
        let later = saturate((dot(depths, own) - FOCUS_STOPS.x) / (FOCUS_STOPS.y - FOCUS_STOPS.x));
        factor *= mix(1.0, mix(stops.x, stops.y, later), dot(contrasts, own));
    }
    return factor;
}

// A crest is a lens. Past its focus the light spreads again, so the contrast is bounded, and fades with the path.
fn ripple_focusing(entry: vec2f, path: f32, footprint: f32) -> f32 {
    if !has(RIPPLES) {
        return 1.0;
    }
    let lensed = -(1.0 - AIR_OVER_WATER) * path * ripples_at(entry, 2.0 * footprint).x;
    // Where it is too faint to see, the bed need not be lit again.
    let gathered = lensed - clamp(lensed, -FAINT_SHARE, FAINT_SHARE);
    return 1.0 + 0.85 * gathered * inverseSqrt(1.0 + gathered * gathered) / (1.0 + 0.1 * path * path);
}

// The factor on the sunlight at a point of the scene. `cosine` says how squarely the eye looks down on it.
fn caustics(position: vec3f, cosine: f32, water: Overhead) -> f32 {
    if !has(CAUSTICS) {
        return 1.0;
    }
    let width = pixel_width(dot(position, view.forward));
    let footprint = width * inverseSqrt(max(abs(cosine), 0.05));
    let entry = sun_entry(position, water);
    return focusing(entry, footprint) * ripple_focusing(position.xz + view.sun_under_water.xz * entry.z, entry.z, footprint);
}
