// What the squares of ripples hold, for those that step them, read them, or leave waves to them.

const RIPPLE_SIDE = 256u;
// Waves die over so many cells at the edge.
const SPONGE_CELLS: f32 = 28.0;
// A level is whole under a pixel of so many of its cells, and gone under one of so many.
const RIPPLE_BLURS = vec2(1.5, 5.0);
// The last level has the wakes' long waves. It takes them blurred by the first standard deviation, less the same blurred by
// the second, so that they are neither too short for its cells nor too long for its layers.
const WAKE_LEVEL = 3u;
const WAKE_CELL_M: f32 = 0.64;
const WAKE_LEAST_BLUR_M: f32 = 0.7;
const WAKE_MOST_BLUR_M: f32 = 7.0;

fn resolved_share(cells_per_pixel: f32) -> f32 {
    return saturate((RIPPLE_BLURS.y - cells_per_pixel) / (RIPPLE_BLURS.y - RIPPLE_BLURS.x));
}

// How much of a level is shown at a place in its cells.
fn edge_fade(cells: vec2f) -> f32 {
    let inside = min(cells, f32(RIPPLE_SIDE - 1u) - cells);
    return smoothstep(0.3 * SPONGE_CELLS, 1.5 * SPONGE_CELLS, min(inside.x, inside.y));
}

// The share that the wakes' level has of waves with a wavenumber.
fn wake_band(k: f32) -> f32 {
    let blurs = k * vec2(WAKE_LEAST_BLUR_M, WAKE_MOST_BLUR_M);
    let passed = exp(-0.5 * blurs * blurs);
    return passed.x - passed.y;
}

// It has no mips, so it stands in only for levels of the closed form that have about a texel to the metre, or more.
fn is_finely_drawn(texels_per_m: f32) -> f32 {
    return saturate(2.0 * texels_per_m - 1.0);
}
