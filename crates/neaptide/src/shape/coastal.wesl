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
import package::shape::swell::{Swell, add_to_swell, swell_shares};

// A part that the ground has left less than this share of its height is not read.
const LEAST_GAIN = 0.004;
const MOST_SHORTENING: f32 = 2.0;

struct LongWaves {
    // Now, and an update ago.
    particle: Particle,
    before: Particle,
    // The shares that are left to vertices.
    slopes: Slopes,
    swell: Swell,
}

// How many times shorter this depth makes the shortest waves of each long cascade, as far as the mesh allows for it.
fn shortening_at(depth: f32) -> vec3f {
    return clamp(inverseSqrt(max(depth, 1e-3) * body.shoaling_rates), vec3(1.0), vec3(MOST_SHORTENING));
}

fn long_waves(rest: vec2f, spacing: f32, shore: Shore) -> LongWaves {
    let spacings = spacing * vec4(shortening_at(shore.bed.x), 1.0);
    let shares = 1.0 - pixel_shares(spacings);
    let height_shares = 1.0 - swell_shares(spacings);
    var sum = LongWaves();
    sum.slopes.derivatives = vec4(shore.rise.yz, 0.0, 0.0);
    for (var index = body.first_cascade; index < COAST_CASCADES; index++) {
        let cascade = body.cascades[index];
        let mip = mesh_mip(cascade, FILTER_SHARE * spacing);
        let share = cascade.solid * saturate(LAST_MIP - mip);
        let parts = parts_of(shore, index);
        let end = select(parts.x, parts.y, share > 0.0);
        for (var part = parts.x; part < end; part++) {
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
            if share_of(height_shares, index) > 0.0 {
                let derivatives = read_taps(waves, repeating, layers.y, at, 0.0);
                let bed = shoal_of(own, part);
                sum.slopes = add_derivatives(sum.slopes, cascade.exact, shoaled(bed, derivatives), share_of(shares, index), 1.0);
                sum.swell = add_to_swell(sum.swell, moved, derivatives, part, bed, share_of(height_shares, index) * share);
            }
        }
    }
    return sum;
}
