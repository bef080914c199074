// What roughens the surface from place to place: gusts and rain.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::features::{DETAIL, RAIN, RIVER, has};
import package::gpu::view::view;
import package::math::{TAU, hash};

// Gusts come in two sizes, in metres.
const GUST_M = vec2(128.0, 32.0);
// Breaths of wind on a lake come in two smaller sizes, and leave this share of the ripples' variance between them.
const BREATH_M = vec2(16.0, 4.0);
const GLASSY_SHARE = 0.04;
// Drops fall on lattices of this many cells to the metre, one at a time in each cell.
const DROP_CELLS_PER_M = 2.0;
const DROP_LATTICES = 4u;
const DROPS_PER_S = 1.25;
// Rain of this many mm/h leaves 63% of the cells with a ring.
const FULL_RAIN = 8.0;
const RING_WAVELENGTH_M = 0.04;
const RING_SLOPE = 0.55;
// The mean square slope of a lattice with a ring in every cell.
const RING_VARIANCE = 0.0025;

// From 0 where the water is glassy to 1 under a breath of wind. Far off it is their mean.
fn breath_at(rest: vec2f, footprint: f32) -> f32 {
    let broad = smooth_noise((rest + view.gust_origins.xy) / BREATH_M.x);
    let fine = smooth_noise((rest + view.gust_origins.zw) / BREATH_M.y + 2.0 * broad.yz);
    let grain = smooth_noise((rest + view.gust_origins.xy) * 2.0 / BREATH_M.y + fine.yz).w;
    let resolved = 1.0 - smoothstep(0.3 * BREATH_M.xyy, 1.5 * BREATH_M.xyy, vec3(1.0, 1.0, 2.0) * footprint);
    return smoothstep(-0.14, 0.22, dot(vec3(broad.x, fine.x, grain) - 0.5, resolved * vec3(1.0, 0.5, 0.22)));
}

// What scales the ripples' slope variance, and `SurfacePoint.breath`.
fn gust_at(rest: vec2f, footprint: f32) -> vec2f {
    var gust = vec2(1.0, 0.0);
    if has(DETAIL) && !has(RIVER) {
        gust.x = gustiness(rest, footprint);
    }
    if body.breath_share > 0.0 {
        let breath = breath_at(rest, footprint);
        gust = vec2(mix(gust.x, mix(GLASSY_SHARE, 2.0, breath), saturate(1.25 * body.breath_share)), breath * body.breath_share);
    }
    return gust;
}

// Its mean is 1.
fn gustiness(rest: vec2f, footprint: f32) -> f32 {
    let large = smooth_noise((rest + view.gust_origins.xy) / GUST_M.x).x;
    let small = smooth_noise((rest + view.gust_origins.zw) / GUST_M.y + large * vec2(1.5, -1.1)).y;
    let resolved = 1.0 - smoothstep(0.2 * GUST_M, GUST_M, vec2(footprint));
    let gust = dot(vec2(large, small) - 0.5, resolved * vec2(1.0, 0.8));
    return 1.0 + body.gust_share * (2.0 * smoothstep(-0.4, 0.4, gust) - 1.0);
}

// The slope of the rings along x and z, and the variance of those too small to see.
fn rain_rings(rest: vec2f, footprint: f32) -> vec3f {
    if !has(RAIN) {
        return vec3(0.0);
    }
    let share = 1.0 - exp(-body.rain / FULL_RAIN);
    let resolved = 1.0 - smoothstep(0.2, 0.9, footprint / RING_WAVELENGTH_M);
    var slope = vec2(0.0);
    for (var lattice = 0u; lattice < DROP_LATTICES && share * resolved > 0.0; lattice++) {
        let place = (rest + view.pattern_origin) * DROP_CELLS_PER_M + f32(lattice) * vec2(0.38, 0.62);
        let cell = bitcast<vec2u>(vec2i(floor(place))) % 2048u;
        let beat = view.time * DROPS_PER_S + unpack4x8unorm(hash(cell, lattice)).x;
        let drop = unpack4x8unorm(hash(cell, lattice + DROP_LATTICES * (1u + u32(beat) % 256u)));
        let age = fract(beat);
        let from_drop = fract(place) - mix(vec2(0.3), vec2(0.7), drop.xy);
        let radius = length(from_drop) + 1e-5;
        let waves_out = (radius - 0.26 * age) / (RING_WAVELENGTH_M * DROP_CELLS_PER_M);
        let envelope = exp(-waves_out * waves_out) * (1.0 - age) * saturate(20.0 * (0.3 - radius)) * f32(drop.z < share);
        slope += from_drop / radius * RING_SLOPE * envelope * sin(TAU * waves_out);
    }
    return vec3(slope * resolved, RING_VARIANCE * f32(DROP_LATTICES) * share * (1.0 - resolved * resolved));
}
