// What the ground and the zones do to the waves at one place: the twin of `Surf::shore` in neaptide-sim.

import package::fields::coast::depth::{breaking_at, most_deviation};
import package::fields::coast::pages::{DEEP_M, Texel, depth_in, ground_depth, texel_at, tiered};
import package::fields::coast::zones::zoned;
import package::gpu::shape::{COAST_CASCADES, shape};

// Seen from inside the ground, there is no sea where the ground is this many metres above it.
const DRY_LAND_M = 1.5;

// What it does to one part of a long cascade, or to a shorter cascade.
struct Shoaling {
    // From the place to where the waves are read, and the gradient of that shift.
    warp: vec4f,
    // On the height, on the horizontal displacement as a complex number, which turns it, and on the wavenumber.
    gains: vec4f,
}

struct Shore {
    is_felt: bool,
    // So many of the longest cascades are read in parts.
    split: u32,
    // The depth, the breaking share and the direction of travel.
    bed: vec4f,
    // The crest's shape as a complex number, and the gain on the chop.
    crest: vec3f,
    // Of the long waves' height, in m².
    variance: f32,
    // Their height over the most that the depth can hold, had nothing broken them.
    surplus: f32,
    // The zones' factor on the waves' height, and breaking's on the long waves'.
    scales: vec2f,
    // As in `Zoned`.
    rise: vec3f,
    // That of the first part of the shortest long cascade. The others are read where they are needed: to hold them all
    // would take more registers than a GPU can spare.
    third: Shoaling,
    place: vec2f,
}

const UNCHANGED = Shoaling(vec4(0.0), vec4(1.0, 1.0, 0.0, 1.0));
const OPEN_SEA = Shore(false, 0u, vec4(DEEP_M, 0.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), 0.0, 0.0, vec2(1.0), vec3(0.0), UNCHANGED, vec2(0.0));

// Before the depth there breaks the waves.
fn shoaling_by(texel: Texel, number: u32, scale: f32) -> Shoaling {
    let part = shape.coast.parts[number];
    let gain = min(scale * texel.gains.x, texel.gains.y * part.per_deviation);
    let shortening = max(length(texel.gains.zw), 1.0);
    let sway = min(min(gain * shortening, part.most_sway / shortening), texel.shift.w * part.per_deviation);
    return Shoaling(vec4(part.heading * texel.shift.x, texel.shift.yz), vec4(gain, texel.gains.zw * (sway / shortening), shortening));
}

fn shore_at(place: vec2f) -> Shore {
    if shape.coast.is_shaped == 0u {
        return OPEN_SEA;
    }
    let at = tiered(place);
    let zones = zoned(place);
    var third = UNCHANGED;
    var variance = 0.0;
    var unbroken = 0.0;
    var heading = vec2(1e-12, 0.0);
    for (var number = 0u; number < shape.coast.first_parts.w; number++) {
        let texel = texel_at(at, shape.coast.parts[number].entries);
        let own = shoaling_by(texel, number, zones.scale);
        unbroken += shape.coast.parts[number].variance * texel.gains.x * texel.gains.x;
        let energy = shape.coast.parts[number].variance * own.gains.x * own.gains.x;
        variance += energy;
        heading += (shape.coast.parts[number].heading + own.warp.zw) * (energy / own.gains.w);
        if number == shape.coast.first_parts.z {
            third = own;
        }
    }
    let depth = depth_in(at);
    let breaking = breaking_at(depth, variance, shape.coast.chop_variance * zones.scale * zones.scale);
    third.gains.x *= breaking.long;
    let crest = vec3(breaking.crest * shape.coast.has_crests, breaking.chop * zones.scale);
    let bed = vec4(depth, breaking.white, heading / (length(heading) + 1e-20));
    let surplus = sqrt(unbroken) * zones.scale / (most_deviation(max(depth, 0.0)) + 1e-6);
    return Shore(true, COAST_CASCADES, bed, crest, variance * breaking.long * breaking.long, surplus, vec2(zones.scale, breaking.long), zones.rise, third, place);
}

fn is_split(shore: Shore, cascade: u32) -> bool {
    return cascade < shore.split;
}

// The numbers of a cascade's first part and of the one after its last. Unless it is split, it has one, with any number.
fn parts_of(shore: Shore, cascade: u32) -> vec2u {
    if is_split(shore, cascade) {
        let firsts = shape.coast.first_parts;
        return select(select(firsts.zw, firsts.yz, cascade == 1u), firsts.xy, cascade == 0u);
    }
    return vec2(0u, 1u);
}

// The layers of the wave texture that hold a part's displacements, and its slopes and strains. `whole` are its cascade's.
fn layers_of(shore: Shore, cascade: u32, part: u32, whole: vec2u) -> vec2u {
    if is_split(shore, cascade) {
        return shape.coast.parts[part].layers;
    }
    return whole;
}

// A part's share of its cascade's sums.
fn portion_of(shore: Shore, cascade: u32, part: u32) -> f32 {
    if is_split(shore, cascade) {
        return shape.coast.parts[part].portion;
    }
    return 1.0;
}

// That of a cascade which is not split.
fn scaled(shore: Shore) -> Shoaling {
    return Shoaling(vec4(0.0), vec4(shore.crest.z, min(shore.crest.z, 1.0), 0.0, 1.0));
}

fn shoaling(shore: Shore, cascade: u32, part: u32) -> Shoaling {
    if !is_split(shore, cascade) {
        return scaled(shore);
    }
    if part == shape.coast.first_parts.z {
        return shore.third;
    }
    let own = shoaling_by(texel_at(tiered(shore.place), shape.coast.parts[part].entries), part, shore.scales.x);
    return Shoaling(own.warp, own.gains * vec4(shore.scales.y, 1.0, 1.0, 1.0));
}

// Of the long waves' height in the open sea, in m².
fn open_variance() -> f32 {
    return dot(shape.coast.open_variances, vec3(1.0));
}

// From outside, the ground hides this water, and is known too coarsely to cut it away.
fn is_under_land(place: vec2f) -> bool {
    return shape.coast.is_underground != 0u && ground_depth(place) < -DRY_LAND_M;
}
