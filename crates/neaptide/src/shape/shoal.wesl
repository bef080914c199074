// What the bed does to one cascade's slopes. Without a coast it changes nothing.

import package::fields::coast::shore::{Shore, shoaling};
import package::gpu::shape::{COAST_CASCADES, shape};
import package::math::square;

// Breaking waves leave no room for chop, but broken water is not glassy: its slopes keep this share.
const LEAST_CHOP = 0.5;

struct Shoal {
    is_felt: bool,
    // From the place to where the cascade is read, and the gradient of that shift along `heading`.
    warp: vec2f,
    delay: vec2f,
    heading: vec2f,
    // The factors on its height, on its strains, and on its slope variance.
    gain: f32,
    strain: f32,
    power: f32,
}

fn chop_gain(shore: Shore) -> f32 {
    return select(1.0, max(shore.crest.z, LEAST_CHOP), shore.is_felt);
}

fn shoal(shore: Shore, index: u32) -> Shoal {
    if !shore.is_felt || index >= COAST_CASCADES {
        let gain = chop_gain(shore);
        return Shoal(false, vec2(0.0), vec2(0.0), vec2(0.0), gain, gain, gain * gain);
    }
    let own = shoaling(shore, index);
    let heading = mix(shape.coast.directions[index].xy, shape.coast.directions[index].zw, shape.coast.bands[index].z);
    let shortening = select(length(heading + own.warp.zw), 1.0, dot(heading, heading) < 0.25);
    return Shoal(true, own.warp.xy, own.warp.zw, heading, own.gains.x, length(own.gains.yz) * shortening, square(own.gains.x * shortening));
}

// From a gradient where the cascade is read to the gradient here: shorter waves, turned toward the shore.
fn shoaled_gradient(bed: Shoal, gradient: vec2f) -> vec2f {
    return select(gradient, gradient + bed.delay * dot(bed.heading, gradient), bed.is_felt);
}

// Slopes and strains, from those that were read.
fn shoaled(bed: Shoal, open: vec4f) -> vec4f {
    return vec4(shoaled_gradient(bed, open.xy) * bed.gain, open.zw * bed.strain);
}
