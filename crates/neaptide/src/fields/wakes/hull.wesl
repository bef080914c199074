// The waves that stay with a hull: the crest at its bow, the hollow along its side, and the mound at its stern.

import package::math::{GRAVITY, square};

// The bow's crest leaves the side by this many metres for each that it runs aft.
const CREST_SPREAD = 0.3;
// As shares of its height.
const HOLLOW = 0.3;
const STERN_WAVE = 0.35;

struct Underway {
    length: f32,
    beam: f32,
    // Its speed squared over g, and how far aft of the stem the crest is, in metres.
    scale: f32,
    crest: f32,
}

// The waterline is taken to be two parabolas. The crest's place is that of Noblesse et al. (2008).
fn underway(size: vec2f, speed: f32, draft: f32) -> Underway {
    let scale = speed * speed / GRAVITY;
    let cosine_squared = 1.0 / (1.0 + square(2.0 * size.y / size.x));
    let crest = 1.1 * scale * square(square(cosine_squared)) / (1.0 + speed * inverseSqrt(GRAVITY * max(draft, 1e-3)));
    return Underway(size.x, size.y, scale, min(crest, 0.4 * size.x));
}

// Of the waterline, so many metres aft of the stem. The stern is fuller than the bow.
fn half_breadth(hull: Underway, aft: f32) -> f32 {
    let along = 2.0 * aft / hull.length - 1.0;
    return 0.5 * hull.beam * (1.0 - square(along) * select(1.0, 0.5 * square(along), along > 0.0));
}

// The lengths over which the crest falls by a factor of e, ahead of its top and aft of it.
fn crest_lengths(hull: Underway, least_width: f32) -> vec2f {
    return vec2(hull.crest + 0.1 * hull.beam + least_width, min(1.3 * hull.scale, 0.5 * hull.length) + 0.25 * hull.beam);
}

// How far its waves reach ahead of the stem, aft of it, and to either side.
fn hull_reach(hull: Underway, texel: f32) -> vec3f {
    let crest = 3.0 * crest_lengths(hull, texel);
    let stern = hull.length + max(min(0.4 * hull.scale, 0.5 * hull.length) + 2.0 * hull.beam, 0.2 * hull.length);
    return vec3(max(crest.x - hull.crest, 0.2 * hull.length), max(hull.crest + crest.y, stern), max(0.9 * hull.beam + 0.5 * crest.y, 2.0 * hull.beam)) + 4.0 * texel;
}

// The share of the crest's height that is left so many metres aft of the stem.
fn crest_share(hull: Underway, aft: f32, least_width: f32) -> f32 {
    let past = aft - hull.crest;
    let lengths = crest_lengths(hull, least_width);
    return exp(-square(past / select(lengths.x, lengths.y, past > 0.0)));
}

// The height as a share of the crest's, and the foam, at so many metres aft of the stem and to one side.
fn hull_waves(hull: Underway, place: vec2f, texel: f32) -> vec2f {
    let aft = place.x;
    let out = abs(place.y) - max(half_breadth(hull, min(aft, hull.length)), 0.0);
    let past = max(aft - hull.crest, 0.0);
    let width = max(0.12 * hull.beam + 0.12 * past, 1.5 * texel);
    // It has the hull behind it at first, and then a back of its own.
    let across = (out - CREST_SPREAD * past) / width;
    let share = crest_share(hull, aft, texel);
    let crest = share * exp(-square(across) * select(1.0, 0.35, across < 0.0));

    let middle = clamp(hull.crest + 3.0 * hull.scale, 0.3 * hull.length, 0.7 * hull.length);
    let hollow = exp(-square((aft - middle) / (0.2 * hull.length)) - square(max(out, 0.0) / (0.5 * hull.beam)));
    let astern = aft - hull.length - min(0.4 * hull.scale, 0.5 * hull.length);
    let stern = exp(-square((astern - 0.6 * abs(place.y)) / (0.35 * hull.beam + texel)) - square(place.y / (0.8 * hull.beam)));
    // Its sheet lands outside the crest, so the white line stands off the hull.
    let white = sqrt(share) * exp(-square(across - 0.4)) * smoothstep(-0.1, 0.25, past / hull.beam + 0.1);
    let side = exp(-square(out / (0.06 * hull.beam + texel))) * smoothstep(0.0, 0.3, aft / hull.length) * saturate(8.0 * (1.0 - aft / hull.length));
    let resolved = saturate(hull.beam / (4.0 * texel));
    return resolved * vec2(crest - HOLLOW * hollow + STERN_WAVE * stern, 0.95 * white + 0.35 * side + 0.35 * stern);
}
