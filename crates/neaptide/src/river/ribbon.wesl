// Places the vertices of the stretches of river that `mod.rs` lays out.

import package::coast::shore::{coast, find_shore, has_coast};
import package::coast::surf::{Particle, add_cascade, particle_offset};
import package::math::{square_corner, times_i};
import package::river::stream::{CARRIED_INVERSIONS, carried_wave, joined_waves, river};
import package::surface::bindings::{repeating, view};
import package::wake::sample::wake_at;
import package::waves::tiling::CASCADES;

// Cells across the river for each one along a stretch, and at most. `mod.rs` has the same numbers.
const CELLS_ACROSS = 4u;
const MOST_CELLS_ACROSS = 64.0;

// From one cross-section to the next.
struct Stretch {
    // The middle of the surface, and the half width.
    @location(0) upper_place: vec4f,
    // The direction, `Stream.stretch`, and the carried x.
    @location(1) upper_flow: vec4f,
    // The slope, the rapids, the joined body's share of the surface, and the foam from rapids upstream.
    @location(2) upper_state: vec4f,
    @location(3) lower_place: vec4f,
    @location(4) lower_flow: vec4f,
    @location(5) lower_state: vec4f,
    // How often the cells are halved: at the upper edge, at the lower, and between them.
    @location(6) detail: vec4u,
}

// A mouth is drawn twice, in the joined body's material and in the river's, so both must get the same depth.
struct Ribbon {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    // Where this water would lie without waves: in the joined body, and in carried coordinates.
    @location(1) rests: vec4f,
    // The direction, `Stream.stretch`, and the level.
    @location(2) flow: vec4f,
    // As in `Stretch`.
    @location(3) state: vec4f,
}

// The joined body's water that is now at `place`: where it rests, as x and z, and its height.
fn joined_wave(place: vec2f, spacing: f32) -> vec3f {
    has_coast = true;
    var rest = place;
    var offset = vec3(0.0);
    for (var turn = 0; turn <= CARRIED_INVERSIONS; turn++) {
        rest = place - offset.xz;
        find_shore(rest - coast.corner);
        var sum = Particle();
        for (var index = 0u; index < CASCADES; index++) {
            sum = add_cascade(sum, joined_waves, repeating, index, river.joined_cascades[index], rest, spacing);
        }
        offset = particle_offset(sum, spacing);
    }
    return vec3(rest.x, offset.y, rest.y);
}

// From 0 to 1 across the river and along the stretch. On an edge, vertices close up onto those that the next
// stretch has too, so no crack can open.
fn stretch_place(index: u32, detail: vec4u) -> vec2f {
    let cells = vec2(CELLS_ACROSS, 1u) << detail.zz;
    let corner = square_corner(index);
    let node = vec2(index / 6u % cells.x, index / 6u / cells.x) + select(corner, corner.yx, river.is_flipped != 0u);
    let own = select(select(detail.z, detail.y, node.y == cells.y), detail.x, node.y == 0u);
    let dropped = detail.z - own;
    return vec2f(vec2((node.x >> dropped) << dropped, node.y)) / vec2f(cells);
}

// Unlike `mix`, it gives exactly `lower` at 1.
fn between(upper: vec4f, lower: vec4f, along: f32) -> vec4f {
    return select(mix(upper, lower, along), lower, along == 1.0);
}

fn ribbon_corner(index: u32, reach: Stretch) -> Ribbon {
    let at = stretch_place(index, reach.detail);
    let middle = between(reach.upper_place, reach.lower_place, at.y);
    let flow = between(reach.upper_flow, reach.lower_flow, at.y);
    let state = between(reach.upper_state, reach.lower_state, at.y);
    let direction = normalize(flow.xy);
    let across = (2.0 * at.x - 1.0) * middle.w;
    let place = middle.xz + times_i(direction) * across;

    let apart = abs(place - river.focus);
    let spacing = max(max(max(apart.x, apart.y), river.least_distance) * river.coarseness, 2.0 * middle.w / MOST_CELLS_ACROSS);
    let own = carried_wave(vec2(flow.w, across), state.y, spacing);
    var joined = vec3(place.x, 0.0, place.y);
    if state.z > 0.0 {
        joined = joined_wave(place, spacing);
    }
    let position = vec3(place.x, middle.y + mix(own.y, joined.y, state.z) + wake_at(place, spacing).x, place.y);
    let clip = view.clip_from_world * vec4(position, 1.0);
    return Ribbon(clip, position, vec4(joined.xz, own.xz), vec4(direction, flow.z, middle.y), state);
}
