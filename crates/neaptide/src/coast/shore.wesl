// What the bed does to the waves at one place: the twin of `CoastState::at` in neaptide-sim.

const COAST_CASCADES = 3u;
// Texels in a sample, and along a row of a table's texture. `mod.rs` has the second number too.
const SAMPLE_TEXELS = 5u;
const TABLE_WIDTH = 1024u;
// As in `tiles.rs`.
const NEAR_TILES = 12u;
// The rows of the sample that changes nothing.
const OPEN_BED = vec4(1000.0, 0.0, 0.0, 0.0);
const OPEN_CREST = vec4(0.0, 0.0, 1.0, 0.0);
const OPEN_CASCADE = vec4(0.0, 1.0, 1.0, 0.0);

struct CoastUniform {
    // For each long cascade: its direction in the first table, and in the second.
    directions: array<vec4f, COAST_CASCADES>,
    // For each long cascade: its quadrature, the second table's weight, and its variance in the open sea.
    bands: array<vec4f, COAST_CASCADES>,
    // The first sample's place, and the last one's column and row.
    corner: vec2f,
    last: vec2f,
    // How far outside the grid each table has an effect, in metres. Zero for no table.
    fades: vec2f,
    cell: f32,
    // The second table's weight in the rows that belong to no cascade.
    weight: f32,
    // For each fine tile: its first sample's place, and its last one's column and row; then its cell, which is zero
    // for no tile, where its heights start, and the ocean's level in the world.
    tiles: array<mat2x4f, NEAR_TILES>,
}

struct Shore {
    // The depth, the breaking share and the direction of travel.
    bed: vec4f,
    // The crest's shape as a complex number, the gain on the chop, and a lift.
    crest: vec4f,
    // The shift, the gain on the height, and the sway's gain and turn as a complex number.
    cascades: array<vec4f, COAST_CASCADES>,
    // From the place to where each cascade is read.
    warps: array<vec2f, COAST_CASCADES>,
    // The gradient of each shift.
    delays: array<vec2f, COAST_CASCADES>,
}

struct GridPlace {
    first: u32,
    within: vec2f,
    // Cells per metre along each axis; zero past the grid's edge.
    rate: vec2f,
    outside: f32,
}

struct TableRow {
    value: vec4f,
    // Of the first value.
    gradient: vec2f,
}

@if(!probing) @group(2) @binding(0) var<uniform> coast: CoastUniform;
@if(!probing) @group(2) @binding(1) var coast_before: texture_2d<f32>;
@if(!probing) @group(2) @binding(2) var coast_after: texture_2d<f32>;
@if(probing) @group(0) @binding(4) var<uniform> coast: CoastUniform;
@if(probing) @group(0) @binding(5) var coast_before: texture_2d<f32>;
@if(probing) @group(0) @binding(6) var coast_after: texture_2d<f32>;

// An entry point sets this once, so the compiler leaves the coast out of the others.
var<private> has_coast: bool;
// At the place that `find_shore` was last given.
var<private> shore: Shore;

fn table_texel(table: texture_2d<f32>, number: u32, row: u32) -> vec4f {
    let texel = number * SAMPLE_TEXELS + row;
    return textureLoad(table, vec2(texel % TABLE_WIDTH, texel / TABLE_WIDTH), 0);
}

// WebGPU does not filter 32-bit floats by default.
fn table_row(table: texture_2d<f32>, at: GridPlace, row: u32) -> TableRow {
    let next = at.first + u32(coast.last.x) + 1u;
    let a = table_texel(table, at.first, row);
    let b = table_texel(table, at.first + 1u, row);
    let c = table_texel(table, next, row);
    let d = table_texel(table, next + 1u, row);
    let north = mix(a, b, at.within.x);
    let south = mix(c, d, at.within.x);
    let gradient = vec2(mix(b.x - a.x, d.x - c.x, at.within.y), south.x - north.x) * at.rate;
    return TableRow(mix(north, south, at.within.y), gradient);
}

fn add_table(table: texture_2d<f32>, at: GridPlace, reach: f32, is_second: bool) {
    let fade = smoothstep(0.0, 1.0, 1.0 - at.outside / reach);
    let weight = fade * select(1.0 - coast.weight, coast.weight, is_second);
    shore.bed += (table_row(table, at, 0u).value - OPEN_BED) * weight;
    shore.crest += (table_row(table, at, 1u).value - OPEN_CREST) * weight;
    for (var index = 0u; index < COAST_CASCADES; index++) {
        let share = fade * select(1.0 - coast.bands[index].z, coast.bands[index].z, is_second);
        let direction = select(coast.directions[index].xy, coast.directions[index].zw, is_second);
        let row = table_row(table, at, 2u + index);
        shore.cascades[index] += (row.value - OPEN_CASCADE) * share;
        shore.warps[index] += direction * (row.value.x * share);
        shore.delays[index] += row.gradient * share;
    }
}

// `place` is measured from the first sample.
fn find_shore(place: vec2f) {
    shore.bed = OPEN_BED;
    shore.crest = OPEN_CREST;
    for (var index = 0u; index < COAST_CASCADES; index++) {
        shore.cascades[index] = OPEN_CASCADE;
        shore.warps[index] = vec2(0.0);
        shore.delays[index] = vec2(0.0);
    }
    if coast.fades.x == 0.0 {
        return;
    }
    let cells = place / coast.cell;
    let held = clamp(cells, vec2(0.0), coast.last);
    let whole = min(floor(held), coast.last - 1.0);
    let first = u32(whole.y) * (u32(coast.last.x) + 1u) + u32(whole.x);
    let at = GridPlace(first, held - whole, vec2f(held == cells) / coast.cell, distance(cells, held) * coast.cell);
    if at.outside < coast.fades.x {
        add_table(coast_before, at, coast.fades.x, false);
    }
    if at.outside < coast.fades.y {
        add_table(coast_after, at, coast.fades.y, true);
    }
}

// From the place to where a cascade is read.
fn bed_warp(index: u32) -> vec2f {
    if has_coast && index < COAST_CASCADES {
        return shore.warps[index];
    }
    return vec2(0.0);
}

// Of the long waves' height here, in m².
fn long_variance() -> f32 {
    var variance = 0.0;
    for (var index = 0u; index < COAST_CASCADES; index++) {
        variance += coast.bands[index].w * shore.cascades[index].y * shore.cascades[index].y;
    }
    return variance;
}
