// All that a vertex needs of the long cascades where the ground shapes them, from one reading of each part.

import package::fields::coast::shore::{Shore, parts_of, shoaling};
import package::fields::waves::tiling::{LAST_MIP, mesh_mip, read_taps, taps};
import package::gpu::body::{body, past_waves, waves};
import package::gpu::features::{MOTION, is_built_with};
import package::gpu::shape::{COAST_CASCADES, shape};
import package::gpu::view::repeating;
import package::shape::mesh::FILTER_SHARE;
import package::shape::particle::{Particle, add_part};
import package::shape::shoal::{shoal_of, shoaled};
import package::shape::slopes::{Slopes, add_derivatives, pixel_shares, share_of};
import package::shape::swell::{Swell, add_to_swell};

// A part that the ground has left less than this share of its height is not read.
const LEAST_GAIN = 0.004;

struct LongWaves {
    // Now, and an update ago.
    particle: Particle,
    before: Particle,
    // The shares that are left to vertices.
    slopes: Slopes,
    swell: Swell,
}

fn long_waves(rest: vec2f, spacing: f32, shore: Shore) -> LongWaves {
    let shares = 1.0 - pixel_shares(spacing);
    var sum = LongWaves();
    sum.slopes.derivatives = vec4(shore.rise.yz, 0.0, 0.0);
    for (var index = body.first_cascade; index < COAST_CASCADES; index++) {
        let cascade = body.cascades[index];
        let mip = mesh_mip(cascade, FILTER_SHARE * spacing);
        let share = cascade.solid * saturate(LAST_MIP - mip);
        let parts = parts_of(shore, index);
        for (var part = parts.x; part < parts.y && share > 0.0; part++) {
            let own = shoaling(shore, index, part);
            if own.gains.x < LEAST_GAIN {
                continue;
            }
            let at = taps(cascade, rest + own.warp.xy);
            let layers = shape.coast.parts[part].layers;
            let moved = read_taps(waves, repeating, layers.x, at, mip).xyz;
            sum.particle = add_part(sum.particle, moved, index, part, cascade, own, share, shore);
            if is_built_with(MOTION) {
                let before = read_taps(past_waves, repeating, layers.x, at, mip).xyz;
                sum.before = add_part(sum.before, before, index, part, cascade, own, share, shore);
            }
            if share_of(shares, index) > 0.0 {
                let derivatives = read_taps(waves, repeating, layers.y, at, 0.0);
                let bed = shoal_of(own, part);
                sum.slopes = add_derivatives(sum.slopes, cascade.exact, shoaled(bed, derivatives), share_of(shares, index), 1.0);
                sum.swell = add_to_swell(sum.swell, moved, derivatives, part, bed, share_of(shares, index) * share);
            }
        }
    }
    return sum;
}
