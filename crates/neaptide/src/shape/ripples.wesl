// What roughens the surface from place to place: gusts and rain.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::features::{RAIN, has};
import package::gpu::view::view;
import package::math::{TAU, hash};

// Gusts come in two sizes, in metres.
const GUST_M = vec2(128.0, 32.0);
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

// Scales the ripples' slope variance; its mean is 1.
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
