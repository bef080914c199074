// What the bed does to the waves at one place: the twin of `CoastState::at` in neaptide-sim.

import package::gpu::shape::{COAST_CASCADES, coast_tables, shape};

// Texels in a sample, and along a row of the tables' texture. A bed may be longer than a texture can be, so its
// samples are laid end to end.
const SAMPLE_TEXELS = 5u;
const TABLE_WIDTH = 1024u;
// The rows of the sample that changes nothing.
const OPEN_BED = vec4(1000.0, 0.0, 0.0, 0.0);
const OPEN_CREST = vec4(0.0, 0.0, 1.0, 0.0);
const OPEN_GAINS = vec3(1.0, 1.0, 0.0);

// What it does to one cascade.
struct Shoaling {
    // From the place to where the cascade is read, and the gradient of that shift.
    warp: vec4f,
    // On the height, and on the horizontal displacement as a complex number, which turns it.
    gains: vec3f,
}

struct Shore {
    is_felt: bool,
    // The depth, the breaking share and the direction of travel.
    bed: vec4f,
    // The crest's shape as a complex number, the gain on the chop, and a lift.
    crest: vec4f,
    // A `Shoaling` for each long cascade.
    warps: mat3x4f,
    gains: mat3x3f,
}

const OPEN_SEA = Shore(false, OPEN_BED, OPEN_CREST, mat3x4f(), mat3x3f(OPEN_GAINS, OPEN_GAINS, OPEN_GAINS));

struct GridPlace {
    // The first texel of the sample to the north-west.
    first: u32,
    within: vec2f,
    // Cells per metre along each axis; zero past the grid's edge.
    rate: vec2f,
    // Of each table's effect.
    fades: vec2f,
}

struct TableRow {
    value: vec4f,
    // Of the first value.
    gradient: vec2f,
}

// `place` is measured from the first sample.
fn grid_place(place: vec2f) -> GridPlace {
    let cells = place / shape.coast.cell;
    let held = clamp(cells, vec2(0.0), shape.coast.last);
    let whole = min(floor(held), shape.coast.last - 1.0);
    let first = (u32(whole.y) * (u32(shape.coast.last.x) + 1u) + u32(whole.x)) * SAMPLE_TEXELS;
    let left = 1.0 - distance(cells, held) * shape.coast.cell / max(shape.coast.fades, vec2(1e-6));
    let fades = select(smoothstep(vec2(0.0), vec2(1.0), left), vec2(0.0), shape.coast.fades == vec2(0.0));
    return GridPlace(first, held - whole, vec2f(held == cells) / shape.coast.cell, fades);
}

fn table_texel(texel: u32) -> vec4f {
    return textureLoad(coast_tables, vec2(texel % TABLE_WIDTH, texel / TABLE_WIDTH), 0);
}

// WebGPU does not filter 32-bit floats by default.
fn table_row(at: GridPlace, is_second: bool, row: u32) -> TableRow {
    let north_west = at.first + select(0u, shape.coast.second_table, is_second) + row;
    let south_west = north_west + (u32(shape.coast.last.x) + 1u) * SAMPLE_TEXELS;
    let a = table_texel(north_west);
    let b = table_texel(north_west + SAMPLE_TEXELS);
    let c = table_texel(south_west);
    let d = table_texel(south_west + SAMPLE_TEXELS);
    let north = mix(a, b, at.within.x);
    let south = mix(c, d, at.within.x);
    let gradient = vec2(mix(b.x - a.x, d.x - c.x, at.within.y), south.x - north.x) * at.rate;
    return TableRow(mix(north, south, at.within.y), gradient);
}

// `weight` is the second table's.
fn table_share(at: GridPlace, is_second: bool, weight: f32) -> f32 {
    return select(at.fades.x * (1.0 - weight), at.fades.y * weight, is_second);
}

fn table_count(at: GridPlace) -> u32 {
    return select(u32(at.fades.x > 0.0), 2u, at.fades.y > 0.0);
}

// What one table adds to the open sea's.
fn added_shoaling(at: GridPlace, is_second: bool, index: u32) -> Shoaling {
    let row = table_row(at, is_second, 2u + index);
    let share = table_share(at, is_second, shape.coast.bands[index].z);
    let direction = select(shape.coast.directions[index].xy, shape.coast.directions[index].zw, is_second);
    return Shoaling(vec4(direction * row.value.x, row.gradient) * share, (row.value.yzw - OPEN_GAINS) * share);
}

// `Shore.bed` alone, where there is a coast.
fn bed_at(place: vec2f) -> vec4f {
    let at = grid_place(place);
    var bed = OPEN_BED;
    for (var table = 0u; table < table_count(at); table++) {
        bed += (table_row(at, table == 1u, 0u).value - OPEN_BED) * table_share(at, table == 1u, shape.coast.weight);
    }
    return bed;
}

fn shore_at(place: vec2f) -> Shore {
    var shore = OPEN_SEA;
    if shape.coast.fades.x > 0.0 {
        let at = grid_place(place);
        shore.is_felt = true;
        shore.bed = bed_at(place);
        for (var table = 0u; table < table_count(at); table++) {
            shore.crest += (table_row(at, table == 1u, 1u).value - OPEN_CREST) * table_share(at, table == 1u, shape.coast.weight);
            let first = added_shoaling(at, table == 1u, 0u);
            let second = added_shoaling(at, table == 1u, 1u);
            let third = added_shoaling(at, table == 1u, 2u);
            shore.warps += mat3x4(first.warp, second.warp, third.warp);
            shore.gains += mat3x3(first.gains, second.gains, third.gains);
        }
    }
    return shore;
}

// A shorter cascade is only damped. An index into a matrix would move that out of a GPU's registers.
fn shoaling(shore: Shore, index: u32) -> Shoaling {
    if !shore.is_felt || index >= COAST_CASCADES {
        return Shoaling(vec4(0.0), OPEN_GAINS * shore.crest.z);
    }
    return Shoaling(
        select(select(shore.warps[2], shore.warps[1], index == 1u), shore.warps[0], index == 0u),
        select(select(shore.gains[2], shore.gains[1], index == 1u), shore.gains[0], index == 0u),
    );
}

// Of the long waves' height in the open sea, in m².
fn open_variances() -> vec3f {
    return vec3(shape.coast.bands[0].w, shape.coast.bands[1].w, shape.coast.bands[2].w);
}

// Of the long waves' height here, in m².
fn long_variance(shore: Shore) -> f32 {
    let gains = transpose(shore.gains)[0];
    return dot(open_variances(), gains * gains);
}
