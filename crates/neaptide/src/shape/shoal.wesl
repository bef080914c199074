// What the bed does to the slopes of one part of a cascade. Without a coast it changes nothing.

import package::fields::coast::shore::{Shoaling, Shore, is_split, shoaling};
import package::gpu::shape::shape;
import package::math::square;

// Breaking waves leave no room for chop, but broken water is not glassy: its slopes keep this share.
const LEAST_CHOP = 0.5;

struct Shoal {
    is_felt: bool,
    // From the place to where the cascade is read, and the gradient of that shift along `heading`.
    warp: vec2f,
    delay: vec2f,
    heading: vec2f,
    // The factors on its height, on its strains, and on its cascade's slope variance.
    gain: f32,
    strain: f32,
    power: f32,
}

fn chop_gain(shore: Shore) -> f32 {
    return select(1.0, max(shore.crest.z, LEAST_CHOP * min(shore.scales.x, 1.0)), shore.is_felt);
}

// That of a cascade which is not split.
fn plain_shoal(shore: Shore) -> Shoal {
    let gain = chop_gain(shore);
    return Shoal(false, vec2(0.0), vec2(0.0), vec2(0.0), gain, min(gain, 1.0), gain * gain);
}

fn shoal_of(own: Shoaling, part: u32) -> Shoal {
    let heading = shape.coast.parts[part].heading;
    let shortening = length(heading + own.warp.zw);
    let power = square(own.gains.x * shortening) * shape.coast.parts[part].portion;
    return Shoal(true, own.warp.xy, own.warp.zw, heading, own.gains.x, length(own.gains.yz) * shortening, power);
}

fn shoal(shore: Shore, index: u32, part: u32) -> Shoal {
    if is_split(shore, index) {
        return shoal_of(shoaling(shore, index, part), part);
    }
    return plain_shoal(shore);
}

// From a gradient where the cascade is read to the gradient here: shorter waves, turned toward the shore.
fn shoaled_gradient(bed: Shoal, gradient: vec2f) -> vec2f {
    return select(gradient, gradient + bed.delay * dot(bed.heading, gradient), bed.is_felt);
}

// Slopes and strains, from those that were read.
fn shoaled(bed: Shoal, open: vec4f) -> vec4f {
    return vec4(shoaled_gradient(bed, open.xy) * bed.gain, open.zw * bed.strain);
}
