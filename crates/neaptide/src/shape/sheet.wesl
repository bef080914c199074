// The displaced surface of a lake or an ocean.

import package::fields::coast::shore::{OPEN_SEA, Shore, shore_at};
import package::fields::wakes::sample::wake_at;
import package::fields::waves::tiling::{LAST_MIP, mesh_mip};
import package::gpu::body::{body, waves};
import package::gpu::features::{COAST, has};
import package::gpu::view::repeating;
import package::shape::particle::{Particle, add_cascade, add_whole, particle_offset};

const INVERSION_STEPS = 7;

fn shore_under(rest: vec2f) -> Shore {
    if has(COAST) {
        return shore_at(rest);
    }
    return OPEN_SEA;
}

fn focus_distance(rest: vec2f) -> f32 {
    return length(vec3(rest - body.focus, body.focus_height));
}

// Whether a cascade moves a mesh of this spacing.
fn moves(index: u32, spacing: f32) -> bool {
    return index < body.end_of_solid && mesh_mip(body.cascades[index], spacing) < LAST_MIP;
}

// Adds the cascades from `first` on, none of which is split.
fn add_rest(so_far: Particle, first: u32, field: texture_2d_array<f32>, rest: vec2f, spacing: f32, shore: Shore) -> Particle {
    var sum = so_far;
    for (var index = max(first, body.first_cascade); moves(index, spacing); index++) {
        sum = add_whole(sum, field, repeating, index, body.cascades[index], rest, spacing, shore);
    }
    return sum;
}

fn position_of(sum: Particle, rest: vec2f, spacing: f32, shore: Shore) -> vec3f {
    return vec3(rest.x, body.level + wake_at(rest, spacing).x, rest.y) + particle_offset(sum, spacing, shore);
}

// Where the water that rests at `rest` is, with no wave that a mesh of this spacing could only alias.
fn displaced(field: texture_2d_array<f32>, rest: vec2f, spacing: f32, shore: Shore) -> vec3f {
    var sum = Particle();
    let split = shore.split;
    for (var index = body.first_cascade; index < split; index++) {
        sum = add_cascade(sum, field, repeating, index, body.cascades[index], rest, spacing, shore);
    }
    return position_of(add_rest(sum, split, field, rest, spacing, shore), rest, spacing, shore);
}

// About the spacing that the mesh has here.
fn usual_spacing(place: vec2f) -> f32 {
    return focus_distance(place) * body.coarseness;
}

// The y of the surface at an x, z.
fn sheet_height(place: vec2f, spacing: f32) -> f32 {
    var rest = place;
    var position = vec3(0.0);
    for (var step = 0; step < INVERSION_STEPS; step++) {
        position = displaced(waves, rest, spacing, shore_under(rest));
        rest += place - position.xz;
    }
    return position.y;
}
