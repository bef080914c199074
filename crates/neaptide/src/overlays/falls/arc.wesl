// The way that water falls from a lip.

import package::math::GRAVITY;

// One cell's length of a waterfall's brink: a `Lip` of neaptide-sim.
struct Brink {
    // Of each end: where it starts, and the seconds that it falls for.
    @location(0) first_place: vec4f,
    // Its velocity along x and z, its flux in m²/s, and how white it is already.
    @location(1) first_flow: vec4f,
    @location(2) second_place: vec4f,
    @location(3) second_flow: vec4f,
    // For each end: its distance along the lip in metres, and then 0 if the sheet ends there or else 1.
    @location(4) ends: vec4f,
}

fn arc_point(start: vec3f, velocity: vec2f, seconds: f32) -> vec3f {
    return start + vec3(velocity.x, -0.5 * GRAVITY * seconds, velocity.y) * seconds;
}

// The fall, in metres, after which a sheet has broken up (Horeni 1956).
fn breakup_drop(flux: f32) -> f32 {
    return 6.0 * pow(max(flux, 1e-3), 0.32);
}
