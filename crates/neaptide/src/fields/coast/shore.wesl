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
    // Of the long waves' height, in m².
    variance: f32,
    // That of the shortest long cascade. The others are read where they are needed, at a place that is measured from the
    // first sample: to hold them all would take more registers than a GPU can spare.
    third: Shoaling,
    place: vec2f,
}

const OPEN_SEA = Shore(false, OPEN_BED, OPEN_CREST, 0.0, Shoaling(vec4(0.0), OPEN_GAINS), vec2(0.0));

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

// What the bed does to one long cascade, where there is a coast.
fn shoaling_at(at: GridPlace, index: u32) -> Shoaling {
    var sum = Shoaling(vec4(0.0), OPEN_GAINS);
    for (var table = 0u; table < table_count(at); table++) {
        let row = table_row(at, table == 1u, 2u + index);
        let share = table_share(at, table == 1u, shape.coast.bands[index].z);
        let direction = select(shape.coast.directions[index].xy, shape.coast.directions[index].zw, table == 1u);
        sum.warp += vec4(direction * row.value.x, row.gradient) * share;
        sum.gains += (row.value.yzw - OPEN_GAINS) * share;
    }
    return sum;
}

// One of the two rows that belong to no cascade, which is `open` in the open sea.
fn shared_row(at: GridPlace, row: u32, open: vec4f) -> vec4f {
    var sum = open;
    for (var table = 0u; table < table_count(at); table++) {
        sum += (table_row(at, table == 1u, row).value - open) * table_share(at, table == 1u, shape.coast.weight);
    }
    return sum;
}

// `Shore.bed` alone, where there is a coast.
fn bed_at(place: vec2f) -> vec4f {
    return shared_row(grid_place(place), 0u, OPEN_BED);
}

fn shore_at(place: vec2f) -> Shore {
    if shape.coast.fades.x == 0.0 {
        return OPEN_SEA;
    }
    let at = grid_place(place);
    let third = shoaling_at(at, 2u);
    let gains = vec3(shoaling_at(at, 0u).gains.x, shoaling_at(at, 1u).gains.x, third.gains.x);
    return Shore(true, bed_at(place), shared_row(at, 1u, OPEN_CREST), dot(open_variances(), gains * gains), third, place);
}

// A shorter cascade is only damped.
fn shoaling(shore: Shore, index: u32) -> Shoaling {
    if !shore.is_felt || index >= COAST_CASCADES {
        return Shoaling(vec4(0.0), OPEN_GAINS * shore.crest.z);
    }
    if index == COAST_CASCADES - 1u {
        return shore.third;
    }
    return shoaling_at(grid_place(shore.place), index);
}

// Of the long waves' height in the open sea, in m².
fn open_variances() -> vec3f {
    return vec3(shape.coast.bands[0].w, shape.coast.bands[1].w, shape.coast.bands[2].w);
}
