// One step of a square of ripples. Lengths are in cells and times in steps, so every level has the same numbers.
//
// The surface has a height and a potential. Under it the water is cut into layers, each twice as deep as the one above,
// which feel the potential twice as blurred, on a grid twice as coarse. What flows in all of them, down to the bed, moves the
// surface. That gives a wave of length 4.5 to 50 the speed that `k tanh(k depth)` does, and the energy is a sum of squares,
// so no shape of shore can feed it. A coarse cell is as shallow as the shallowest under it, so nothing crosses a wall.

import package::fields::ripples::levels::{RIPPLE_SIDE, SPONGE_CELLS, edge_fade, resolved_share};
import package::fields::wakes::mark::crest_foam;
import package::math::PI;

const RIPPLE_LAYERS = 5u;
// The depth at which each layer ends, fitted to the deep water's waves with the error of the step in time.
const FLOORS = array(0.0, 0.683, 1.717, 3.619, 7.082, 15.538);
// g × step² / cell.
const PULL: f32 = 0.272407;
// The basin has a sample for so many cells each way, and bumps are sorted into blocks of so many.
const BASIN_CELLS = 4u;
const BUMP_BLOCK = 8u;
const MOST_OBSTACLES = 8u;
// A bump's radius over its standard deviation.
const BUMP_REACH: f32 = 3.1623;
// What a ripple and a long wave lose in a step, and the viscosity of calm water and of water that is breaking.
const FRICTION = vec2(0.003, 0.0005);
const VISCOSITY = vec2(0.008, 0.12);
const BREAKING_SLOPES = vec2(0.7, 1.5);
// A long wave breaks between these heights over the depth, and then loses this share in a step.
const SURF_HEIGHTS = vec2(0.3, 0.8);
const SURF_LOSS = 0.25;
const FOAM_KEPT = 0.94;
// Less is not shown, which spares the pixels there the work of foam.
const FAINTEST_FOAM = 0.02;
const HIGHEST_CELLS = 8.0;
// No water is shown steeper, nor higher in metres.
const STEEPEST = 0.7;
const HIGHEST_M = 1.0;
// Finer cells than so many to the metre count as no more curved: their waves' light has spread again before any bed.
const SHARPEST_LENS = 30.0;
// Samples of the basin whose levels differ by more, in metres, are not one water.
const STEP_M = 0.6;

struct Stepping {
    // For each: its middle and its long axis, and then its short one. Each axis is over the square of its half length.
    obstacles: array<vec4f, 2u * MOST_OBSTACLES>,
    // How far the square has moved since the last step, and its first sample in the basin.
    shift: vec2i,
    first_sample: vec2u,
    // The variances that a bump is blurred by, and that of the part which is left to a coarser level, or 0.
    blurs: vec2f,
    obstacle_count: u32,
    // The surface tension over the water's weight.
    tension: f32,
    // 1 for the wakes' level.
    is_long: u32,
}

struct Showing {
    // The least and the greatest cell that may show foam, unless it is the wakes' level.
    stirred: vec4f,
    // Of its tile in the texture.
    corner: vec2u,
    // Of the way through the last step.
    share: f32,
    cells_per_m: f32,
    // The camera, from its first cell. A pixel's width is a value there, and a growth for each cell of distance.
    eye: vec3f,
    strength: f32,
    pixel_width: vec2f,
    // Its first cell in the coarser level's, and the size of its cells in those. Without such a level, that is 0.
    coarser_corner: vec2f,
    coarser_scale: f32,
}

struct PlacedBump {
    place: vec2f,
    variance: f32,
    volume: f32,
    foam: f32,
    // The share of it that is a disc with a sharp edge.
    edge: f32,
}

@group(0) @binding(0) var<uniform> stepping: Stepping;
@group(0) @binding(1) var<uniform> showing: Showing;
// The depth, which is negative on land, the current, and the level in metres. It wraps round.
@group(0) @binding(2) var basin: texture_2d<f32>;
// Where the bumps of each block of each step start.
@group(0) @binding(3) var<storage> starts: array<u32>;
@group(0) @binding(4) var<storage> bumps: array<PlacedBump>;
// Two textures take turns. Between steps, one has the state: the height, the potential, the foam, and the height before the
// step. The other has the top layer in mid-step: its potential and depth, the height and the foam. Then it has what is shown.
@group(0) @binding(5) var surface: texture_2d<f32>;
@group(0) @binding(6) var next_surface: texture_storage_2d<rgba32float, write>;
// For each layer under the top, its potential and depth.
@group(0) @binding(7) var<storage, read_write> layers: array<vec2f>;
// And what it and those below bring to a cell. The first value counts the frame's steps.
@group(0) @binding(8) var<storage, read_write> inflows: array<f32>;
@group(0) @binding(9) var shown: texture_storage_2d<rgba16float, write>;
// What the coarser level has shown.
@group(0) @binding(10) var coarser: texture_2d<f32>;

fn within(layer: u32, cell: vec2i) -> vec2u {
    return vec2u(clamp(cell, vec2(0), vec2(i32(RIPPLE_SIDE >> layer) - 1)));
}

fn index_of(layer: u32, cell: vec2i) -> u32 {
    let side = RIPPLE_SIDE >> layer;
    return 1u + (RIPPLE_SIDE * RIPPLE_SIDE - 4u * side * side) / 3u + dot(within(layer, cell), vec2(1u, side));
}

fn surface_at(cell: vec2i) -> vec4f {
    return textureLoad(surface, within(0u, cell), 0);
}

// Its potential and depth.
fn layer_at(layer: u32, cell: vec2i) -> vec2f {
    if layer == 0u {
        return surface_at(cell).xy;
    }
    return layers[index_of(layer, cell)];
}

fn basin_at(cell: vec2u) -> vec3f {
    let side = RIPPLE_SIDE / BASIN_CELLS;
    let at = (stepping.first_sample.xyxy + min(cell.xyxy / BASIN_CELLS + vec4(0u, 0u, 1u, 1u), vec4(side - 1u))) % side;
    let corners = transpose(mat4x4(textureLoad(basin, at.xy, 0), textureLoad(basin, at.zy, 0), textureLoad(basin, at.xw, 0), textureLoad(basin, at.zw, 0)));
    let t = vec2f(cell % BASIN_CELLS) / f32(BASIN_CELLS);
    let mean = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.yy, t.yy) * corners;
    let is_step = any((abs(corners[3] - corners[3].ywxz) > vec4(STEP_M)) & (min(corners[0], corners[0].ywxz) > vec4(0.0)));
    var depth = select(mean.x, 0.0, is_step);
    for (var index = 0u; index < stepping.obstacle_count; index++) {
        let hull = stepping.obstacles[2u * index];
        let offset = vec2f(cell) - hull.xy;
        let local = vec2(dot(offset, hull.zw), dot(offset, stepping.obstacles[2u * index + 1u].xy));
        depth *= f32(dot(local, local) > 1.0);
    }
    return vec3(max(depth, 0.0), mean.yz);
}

// Of Catmull and Rom.
fn cubic_weights(t: f32) -> vec4f {
    return vec4(0.0, 1.0, 0.0, 0.0) + t * (vec4(-0.5, 0.0, 0.5, 0.0) + t * (vec4(1.0, -2.5, 2.0, -0.5) + t * vec4(-0.5, 1.5, -1.5, 0.5)));
}

// What the current has brought to a cell.
fn carried_state(cell: vec2i, current: vec2f) -> vec3f {
    let first = cell + vec2i(floor(-current)) - 1;
    let along = cubic_weights(fract(-current.x));
    let across = cubic_weights(fract(-current.y));
    let taps = select(vec2(0, 16), vec2(5, 6), all(current == vec2(0.0)));
    var sum = vec3(0.0);
    for (var tap = taps.x; tap < taps.y; tap++) {
        sum += surface_at(first + vec2(tap & 3, tap >> 2u)).xyz * (along[tap & 3] * across[tap >> 2u]);
    }
    return sum;
}

// From 1 at its middle to 0 at its reach, and the height that gives it a volume of 1.
fn heap(squared: f32, variance: f32) -> vec2f {
    let inverse = 1.0 / (BUMP_REACH * BUMP_REACH * variance);
    let left = saturate(1.0 - squared * inverse);
    return left * left * left * vec2(1.0, 4.0 / PI * inverse);
}

// The height of a disc of that volume and variance.
fn disc(squared: f32, variance: f32) -> f32 {
    return saturate(0.5 + (4.0 * variance - squared) * inverseSqrt(variance) / 10.0) / (4.0 * PI * variance);
}

// The excess of a cell's four neighbours' heights.
fn bend(cell: vec2i) -> f32 {
    let around = vec4(surface_at(cell + vec2(1, 0)).x, surface_at(cell + vec2(0, 1)).x, surface_at(cell - vec2(1, 0)).x, surface_at(cell - vec2(0, 1)).x);
    return dot(around, vec4(1.0)) - 4.0 * surface_at(cell).x;
}

@compute @workgroup_size(8, 8)
fn push_ripples(@builtin(global_invocation_id) id: vec3u) {
    let step = u32(inflows[0]);
    let here = basin_at(id.xy);
    let origin = vec2i(id.xy) + select(vec2(0), stepping.shift, step == 0u);
    var water = carried_state(origin, here.yz) * f32(all(vec2u(origin) < vec2(RIPPLE_SIDE)));
    // In a current it would pull beside the wave, and feed it.
    if stepping.tension > 0.0 && all(here.yz == vec2(0.0)) {
        water.y += stepping.tension * bend(origin);
    }
    let blocks = RIPPLE_SIDE / BUMP_BLOCK;
    let block = (step * blocks + id.y / BUMP_BLOCK) * blocks + id.x / BUMP_BLOCK;
    for (var index = starts[block]; index < starts[block + 1u]; index++) {
        let bump = bumps[index];
        let offset = vec2f(id.xy) - bump.place;
        let own = heap(dot(offset, offset), bump.variance + stepping.blurs.x);
        water.x += bump.volume * (mix(own.y, disc(dot(offset, offset), bump.variance + stepping.blurs.x), bump.edge) - heap(dot(offset, offset), bump.variance + stepping.blurs.y).y * sign(stepping.blurs.y));
        water.z = max(water.z, bump.foam * own.x * sqrt(bump.variance / (bump.variance + stepping.blurs.x)));
    }
    let inside = vec2f(min(id.xy, RIPPLE_SIDE - 1u - id.xy));
    let sponge = saturate(1.0 - min(inside.x, inside.y) / SPONGE_CELLS);
    let surf = f32(stepping.is_long) * smoothstep(SURF_HEIGHTS.x, SURF_HEIGHTS.y, abs(water.x) / (here.x + 1e-3));
    water.z = max(water.z, surf * saturate(3.0 * water.x));
    // Both are damped alike, so the sponge reflects little.
    let kept = (1.0 - select(FRICTION.x, FRICTION.y, stepping.is_long != 0u) - 0.2 * sponge * sponge - SURF_LOSS * surf) * f32(here.x > 0.0);
    let height = clamp(water.x, -HIGHEST_CELLS, HIGHEST_CELLS) * kept;
    textureStore(next_surface, id.xy, vec4(water.y * kept - height, here.x, height, saturate(water.z) * FOAM_KEPT * kept));
}

// The sum of four cells' potentials by weights of 1, 3, 3 and 1, and the least of their depths.
fn blended(a: vec2f, b: vec2f, c: vec2f, d: vec2f) -> vec2f {
    return vec2(0.125 * (a.x + d.x) + 0.375 * (b.x + c.x), min(min(a.y, b.y), min(c.y, d.y)));
}

fn blended_row(layer: u32, first: vec2i) -> vec2f {
    return blended(layer_at(layer, first), layer_at(layer, first + vec2(1, 0)), layer_at(layer, first + vec2(2, 0)), layer_at(layer, first + vec2(3, 0)));
}

// A dispatch is as wide as its layer.
fn layer_of(groups: vec3u) -> u32 {
    return firstLeadingBit(RIPPLE_SIDE / 8u) - firstLeadingBit(groups.x);
}

@compute @workgroup_size(8, 8)
fn sink_ripples(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let above = layer_of(groups) - 1u;
    let first = 2 * vec2i(id.xy) - 1;
    layers[index_of(above + 1u, vec2i(id.xy))] = blended(blended_row(above, first), blended_row(above, first + vec2(0, 1)), blended_row(above, first + vec2(0, 2)), blended_row(above, first + vec2(0, 3)));
}

// What a layer and those below bring to a cell, and the mean excess of its neighbours' potentials, times 4.
fn inflow(layer: u32, cell: vec2i) -> vec2f {
    let own = layer_at(layer, cell);
    let sides = transpose(mat4x2(layer_at(layer, cell + vec2(1, 0)), layer_at(layer, cell + vec2(0, 1)), layer_at(layer, cell - vec2(1, 0)), layer_at(layer, cell - vec2(0, 1))));
    let corners = transpose(mat4x2(layer_at(layer, cell + 1), layer_at(layer, cell + vec2(-1, 1)), layer_at(layer, cell - 1), layer_at(layer, cell + vec2(1, -1))));
    let top = vec4(FLOORS[layer]);
    let bottom = vec4(FLOORS[layer + 1u]);
    let across = min(sides[1], vec4(own.y));
    let aslant = min(min(across, across.yzwx), corners[1]);
    let own_layer = dot(clamp(across, top, bottom) - top, own.x - sides[0]) * (2.0 / 3.0) + dot(clamp(aslant, top, bottom) - top, own.x - corners[0]) / 6.0;
    var below = 0.0;
    if layer + 1u < RIPPLE_LAYERS {
        let near = cell / 2;
        let far = near + (cell & vec2(1)) * 2 - 1;
        let values = vec4(inflows[index_of(layer + 1u, near)], inflows[index_of(layer + 1u, vec2(far.x, near.y))], inflows[index_of(layer + 1u, vec2(near.x, far.y))], inflows[index_of(layer + 1u, far)]);
        below = dot(values, vec4(9.0, 3.0, 3.0, 1.0) / 16.0);
    }
    return vec2(own_layer / f32(1u << (2u * layer)) + below, dot(sign(across), sides[0] - own.x));
}

@compute @workgroup_size(8, 8)
fn gather_ripples(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    inflows[index_of(layer_of(groups), vec2i(id.xy))] = inflow(layer_of(groups), vec2i(id.xy)).x;
}

@compute @workgroup_size(8, 8)
fn lift_ripples(@builtin(global_invocation_id) id: vec3u) {
    let flow = inflow(0u, vec2i(id.xy));
    let mid_step = surface_at(vec2i(id.xy));
    let rise = PULL * flow.x;
    // The surface of a short wave rises about as fast as it is steep, over this.
    let breaking = smoothstep(BREAKING_SLOPES.x, BREAKING_SLOPES.y, abs(rise) / sqrt(PULL));
    let potential = mid_step.x + mix(VISCOSITY.x, VISCOSITY.y, breaking) * flow.y;
    textureStore(next_surface, id.xy, vec4(mid_step.z + rise, potential, max(mid_step.w, 0.25 * breaking), mid_step.z));
    if all(id.xy == vec2(0u)) {
        inflows[0] = inflows[0] + 1.0;
    }
}

fn shown_height(cell: vec2i) -> f32 {
    let water = surface_at(cell);
    return mix(water.w, water.x, showing.share);
}

fn coarser_at(place: vec2f) -> vec4f {
    let at = vec4(within(0u, vec2i(place)), within(0u, vec2i(place) + 1));
    let t = fract(place);
    return mix(mix(textureLoad(coarser, at.xy, 0), textureLoad(coarser, at.zy, 0), t.x), mix(textureLoad(coarser, at.xw, 0), textureLoad(coarser, at.zw, 0), t.x), t.y);
}

// As `sample.wesl` reads it.
@compute @workgroup_size(8, 8)
fn show_ripples(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let own = shown_height(cell);
    var around = vec4(shown_height(cell + vec2(1, 0)), shown_height(cell + vec2(0, 1)), shown_height(cell - vec2(1, 0)), shown_height(cell - vec2(0, 1)));
    // Only land has a height of exactly 0, and the water does not slope down to that.
    around = select(around, vec4(own), (around == vec4(0.0)) | vec4(own == 0.0));
    let excess = dot(around, vec4(1.0)) - 4.0 * own;
    var sum = vec4(excess * min(showing.cells_per_m, SHARPEST_LENS), 0.5 * (around.xy - around.zw), surface_at(cell).z);
    if stepping.is_long != 0u {
        let height = own / showing.cells_per_m;
        sum.x = height * inverseSqrt(1.0 + height * height / (HIGHEST_M * HIGHEST_M));
        sum.w += crest_foam(sqrt(max(own, 0.0) * max(-excess, 0.0)), height) + FAINTEST_FOAM;
    } else {
        let inside = min(vec2f(cell) - showing.stirred.xy, showing.stirred.zw - vec2f(cell));
        sum.w *= saturate(0.25 * min(inside.x, inside.y) - 0.25);
    }
    // The finer levels fade here by the camera's distance, so that a pixel need read only the sum.
    let range = distance(showing.eye, vec3(f32(id.x), 0.0, f32(id.y)));
    let blur = showing.pixel_width.x + showing.pixel_width.y * range * sqrt(range / (abs(showing.eye.y) + 1.0));
    sum *= edge_fade(vec2f(id.xy)) * showing.strength * resolved_share(blur);
    if showing.coarser_scale > 0.0 {
        sum += coarser_at(showing.coarser_corner + vec2f(id.xy) * showing.coarser_scale);
    }
    textureStore(next_surface, id.xy, sum);
    textureStore(shown, showing.corner + id.xy, vec4(sum.x, sum.yz * inverseSqrt(1.0 + dot(sum.yz, sum.yz) / (STEEPEST * STEEPEST)), max(sum.w - FAINTEST_FOAM, 0.0)));
}
