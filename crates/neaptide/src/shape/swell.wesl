// The long waves near a shore, whose crests peak and pitch.

import package::fields::coast::shore::{Shore, parts_of};
import package::fields::waves::tiling::{LAST_MIP, Taps, mesh_mip, taps};
import package::gpu::body::{body, waves};
import package::gpu::shape::shape;
import package::gpu::view::repeating;
import package::shape::particle::{crest_shape, upright};
import package::shape::shoal::{Shoal, shoal, shoaled_gradient};
import package::shape::slopes::{pixel_shares, share_of};

// The shortest step of the differences across a crest, in metres.
const CREST_STEP_M = 0.05;
// A cascade's height is in longer waves than its slopes are, so a mesh is this much finer for it.
const HEIGHT_SPACING = 0.6;

// Their height and its quadrature, and the rates of both along x and z.
struct Swell {
    value: vec2f,
    along_x: vec2f,
    along_z: vec2f,
}

// The shares of their height that a mesh leaves to the pixel.
fn swell_shares(spacings: vec4f) -> vec4f {
    return pixel_shares(HEIGHT_SPACING * spacings);
}

// A cascade's displacement, and its slopes and strains. One offset at a time takes the fewest registers.
fn read_both(layers: vec2u, at: Taps, mip: f32) -> mat2x4f {
    var sum = mat2x4f();
    var left = at;
    for (var corner = 0; corner < 3; corner++) {
        let moved = textureSampleLevel(waves, repeating, left.uv[0], layers.x, mip);
        sum += left.weights.x * mat2x4(moved, textureSampleLevel(waves, repeating, left.uv[0], layers.y, mip));
        left = Taps(mat3x2(left.uv[1], left.uv[2], vec2(0.0)), vec3(left.weights.yz, 0.0));
    }
    return sum;
}

// Adds this share of what was read for one part.
fn add_to_swell(sum: Swell, moved: vec3f, derivatives: vec4f, part: u32, bed: Shoal, share: f32) -> Swell {
    let quadrature = shape.coast.parts[part].quadrature;
    let lean = body.cascades[0].lean;
    let rise = shoaled_gradient(bed, derivatives.xy);
    // The horizontal displacement changes mostly along the way that it points, so its divergence stands for its gradient.
    let lag = shoaled_gradient(bed, quadrature * (derivatives.z + derivatives.w - dot(lean, derivatives.xy)));
    let gain = bed.gain * share;
    let value = vec2(moved.y, dot(upright(moved, lean).xz, quadrature));
    return Swell(sum.value + value * gain, sum.along_x + vec2(rise.x, lag.x) * gain, sum.along_z + vec2(rise.y, lag.y) * gain);
}

// Adds these shares of the long cascades.
fn add_swell(so_far: Swell, shares: vec4f, rest: vec2f, footprint: f32, shore: Shore) -> Swell {
    var sum = so_far;
    let split = shore.split;
    for (var index = body.first_cascade; index < split; index++) {
        if share_of(shares, index) == 0.0 {
            continue;
        }
        let cascade = body.cascades[index];
        let mip = mesh_mip(cascade, footprint);
        let share = share_of(shares, index) * cascade.solid * saturate(LAST_MIP - mip);
        let parts = parts_of(shore, index);
        let end = select(parts.x, parts.y, share > 0.0);
        for (var part = parts.x; part < end; part++) {
            let bed = shoal(shore, index, part);
            let read = read_both(shape.coast.parts[part].layers, taps(cascade, rest + bed.warp), mip);
            sum = add_to_swell(sum, read[0].xyz, read[1], part, bed, share);
        }
    }
    return sum;
}

// The rate at which the crest's shape departs from a plain wave's, over `span` metres each way.
fn crest_rate(wave: vec2f, rate: vec2f, span: f32, crest: vec2f) -> f32 {
    return (crest_shape(wave + rate * span, crest) - crest_shape(wave - rate * span, crest)) / (2.0 * span) - rate.x;
}

// The slope that peaked and pitched crests add to that of the cascades.
fn bore_slope(swell: Swell, footprint: f32, crest: vec2f) -> vec2f {
    let span = max(footprint, CREST_STEP_M);
    return vec2(crest_rate(swell.value, swell.along_x, span, crest), crest_rate(swell.value, swell.along_z, span, crest));
}
