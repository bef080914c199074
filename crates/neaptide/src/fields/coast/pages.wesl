// Reads the pages of coast and ground that `pages.rs` keeps round the camera.

import package::gpu::shape::{coast_pages, shape};

// A page has so many cells each way, and a tier so many pages.
const PAGE_CELLS = 32u;
const TIER_PAGES = 5u;
// A row of the atlas holds one table, or the heights of a quarter of a page with so many samples each way.
const ATLAS_WIDTH = 1089u;
const GROUND_SIDE = 65u;
// The directory comes first. Each half of one of its words has a row in so many bits, and then a tier.
const ROW_BITS = 13u;
// A table's gains and ceilings, and its turns, have so many steps to a unit.
const GAIN_STEPS: f32 = 8000.0;
const TURN_STEPS: f32 = 1000.0;
// A tier is whole out to this share of its radius.
const FULL_SHARE: f32 = 0.7;
// As in neaptide-sim.
const DEEP_M = 1000.0;

// What the ground does to one wave system: a `Texel` of neaptide-sim.
struct Texel {
    // The shift, its gradient, and the room to sway.
    shift: vec4f,
    // The gain, the ceiling, and the turn.
    gains: vec4f,
}

const OPEN_TEXEL = Texel(vec4(0.0, 0.0, 0.0, 8.0), vec4(1.0, 8.0, 1.0, 0.0));

// The finest tier that holds a place, and its weight. The next tier has the rest.
struct Tiered {
    place: vec2f,
    tier: u32,
    weight: f32,
}

// A place in one tier.
struct Paged {
    // The page's first word in the directory, and the low bits of its place in the world.
    first: u32,
    page: vec2u,
    within: vec2f,
}

fn tiered(place: vec2f) -> Tiered {
    let offset = abs(place - shape.coast.focus);
    let reach = max(offset.x, offset.y);
    let end = shape.coast.tier_count;
    for (var tier = 0u; tier < end; tier++) {
        let radius = shape.coast.tiers[tier].radius;
        if reach < radius {
            return Tiered(place, tier, 1.0 - smoothstep(FULL_SHARE, 1.0, reach / radius));
        }
    }
    return Tiered(place, end, 1.0);
}

fn paged(place: vec2f, tier: u32) -> Paged {
    let pages = (place - shape.coast.tiers[tier].corner) * shape.coast.tiers[tier].pages_per_m;
    let whole = min(vec2u(max(pages, vec2(0.0))), vec2(TIER_PAGES - 1u));
    let first = ((tier * TIER_PAGES + whole.y) * TIER_PAGES + whole.x) * shape.coast.stride;
    return Paged(first, shape.coast.tiers[tier].first_page + whole, saturate(pages - vec2f(whole)));
}

fn word_of(texel: vec4u, index: u32) -> u32 {
    let pair = select(texel.xy, texel.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

fn directory(index: u32) -> u32 {
    return word_of(textureLoad(coast_pages, vec2(index / 4u % ATLAS_WIDTH, index / 4u / ATLAS_WIDTH), 0), index);
}

// The weight of a word's older half.
fn fade_of(word: u32) -> f32 {
    return select(shape.coast.fade, 0.0, word >> 16u == (word & 0xffffu));
}

fn table_corner(row: u32, index: u32) -> Texel {
    let words = textureLoad(coast_pages, vec2(index, row), 0);
    let gains = vec4(unpack2x16unorm(words.y) * (65535.0 / GAIN_STEPS), unpack2x16snorm(words.z) * (32767.0 / TURN_STEPS));
    return Texel(bitcast<vec4f>(vec4(words.x, 0u, 0u, words.w)), gains);
}

fn mix_texels(a: Texel, b: Texel, t: f32) -> Texel {
    return Texel(a.shift + (b.shift - a.shift) * t, a.gains + (b.gains - a.gains) * t);
}

// `entry` is half of a word. Its table may be that of a coarser page, which holds this one.
fn table_at(entry: u32, at: Paged, tier: u32) -> Texel {
    let row = entry % (1u << ROW_BITS);
    if row == 0u {
        return OPEN_TEXEL;
    }
    let pages = 1u << (2u * ((entry >> ROW_BITS) - tier));
    let cells_per_page = f32(PAGE_CELLS) / f32(pages);
    let cells = (vec2f(at.page & vec2(pages - 1u)) + at.within) * cells_per_page;
    let whole = min(vec2u(cells), vec2(PAGE_CELLS - 1u));
    let within = cells - vec2f(whole);
    let first = whole.y * (PAGE_CELLS + 1u) + whole.x;
    let a = table_corner(row, first);
    let b = table_corner(row, first + 1u);
    let c = table_corner(row, first + PAGE_CELLS + 1u);
    let d = table_corner(row, first + PAGE_CELLS + 2u);
    let north = mix_texels(a, b, within.x);
    let south = mix_texels(c, d, within.x);
    let rise = vec2(mix(b.shift.x - a.shift.x, d.shift.x - c.shift.x, within.y), south.shift.x - north.shift.x);
    let texel = mix_texels(north, south, within.y);
    return Texel(vec4(texel.shift.x, rise * cells_per_page * shape.coast.tiers[tier].pages_per_m, texel.shift.w), texel.gains);
}

// `entries` are a part's in each page, for the stages under and over the level. The first entry holds no table, so 0 is none.
fn texel_at(at: Tiered, entries: vec2u) -> Texel {
    var sum = Texel();
    var total = 0.0;
    // One loop serves both tiers and both stages, and mostly ends after one turn.
    for (var turn = 0u; turn < 4u; turn++) {
        let tier = at.tier + turn / 2u;
        let is_over = turn % 2u == 1u;
        let weight = select(at.weight, 1.0 - at.weight, turn >= 2u) * select(1.0 - shape.coast.stage_weight, shape.coast.stage_weight, is_over);
        if weight > 0.0 && tier < shape.coast.tier_count && entries.x != 0u {
            let page = paged(at.place, tier);
            let word = directory(page.first + select(entries.x, entries.y, is_over));
            let fade = fade_of(word);
            let halves = 1u + u32(fade > 0.0);
            for (var half = 0u; half < halves; half++) {
                let texel = table_at((word >> (16u * half)) & 0xffffu, page, tier);
                let share = weight * select(1.0 - fade, fade, half == 1u);
                sum = Texel(sum.shift + texel.shift * share, sum.gains + texel.gains * share);
            }
            total += weight;
            if total >= 0.9999 {
                break;
            }
        }
    }
    return Texel(sum.shift + OPEN_TEXEL.shift * (1.0 - total), sum.gains + OPEN_TEXEL.gains * (1.0 - total));
}

fn ground_sample(row: u32, index: u32) -> f32 {
    return bitcast<f32>(word_of(textureLoad(coast_pages, vec2(index / 4u, row), 0), index));
}

// `within` is the place in the quarter, from 0 to 1.
fn quarter_depth(row: u32, within: vec2f) -> f32 {
    if row == 0u {
        return DEEP_M;
    }
    let cells = within * f32(GROUND_SIDE - 1u);
    let whole = min(vec2u(cells), vec2(GROUND_SIDE - 2u));
    let first = whole.y * GROUND_SIDE + whole.x;
    let west = vec2(ground_sample(row, first), ground_sample(row, first + GROUND_SIDE));
    let east = vec2(ground_sample(row, first + 1u), ground_sample(row, first + GROUND_SIDE + 1u));
    let pair = mix(west, east, cells.x - f32(whole.x));
    return min(shape.coast.level - mix(pair.x, pair.y, cells.y - f32(whole.y)), DEEP_M);
}

// From the level down to the ground, in metres.
fn depth_in(at: Tiered) -> f32 {
    var depth = 0.0;
    var total = 0.0;
    let end = min(at.tier + 1u + u32(at.weight < 1.0), shape.coast.tier_count);
    for (var tier = at.tier; tier < end; tier++) {
        let page = paged(at.place, tier);
        let quarter = vec2u(page.within >= vec2(0.5));
        let word = directory(page.first + 2u * quarter.y + quarter.x);
        let fade = fade_of(word);
        let weight = select(1.0 - at.weight, at.weight, tier == at.tier);
        let halves = 1u + u32(fade > 0.0);
        for (var half = 0u; half < halves; half++) {
            let row = (word >> (16u * half)) & 0xffffu;
            depth += quarter_depth(row, 2.0 * page.within - vec2f(quarter)) * weight * select(1.0 - fade, fade, half == 1u);
        }
        total = select(1.0, at.weight, tier == at.tier);
    }
    return depth + DEEP_M * (1.0 - total);
}

fn ground_depth(place: vec2f) -> f32 {
    return depth_in(tiered(place));
}
