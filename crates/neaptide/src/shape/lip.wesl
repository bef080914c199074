// The lip that a plunging wave throws. It is a shell over the height field, which rises out of the wave's back, arches
// over to the trough, and returns as the tube's ceiling.

import package::math::{PI, square};

// Quads round its section: up the back, over the outside, back along the inside, and down the tube's wall.
const LIP_BACK = 4u;
const LIP_ARCH = 10u;
const LIP_WALL = 4u;
// As shares of the wave's height: how far it stands over the crest, its thickness there, and the length of its back.
const LIP_RISE = 0.38;
const LIP_THICKNESS = 0.2;
const LIP_SHOULDER = 2.0;
// It has landed at a progress of 1, and has sunk into the bore by this one.
const LIP_GONE: f32 = 1.9;

// A piece of crest. Each end has the top of the crest with its progress, and where it will land with its strength.
struct Lip {
    @location(0) first_crest: vec4f,
    @location(1) first_foot: vec4f,
    @location(2) second_crest: vec4f,
    @location(3) second_foot: vec4f,
}

// From 0 at its root to 1 at its tip, and negative on the back and on the wall; then 1 on the inside.
fn lip_place(row: f32) -> vec2f {
    let round = (row - f32(LIP_BACK)) / f32(LIP_ARCH);
    return vec2(1.0 - abs(round - 1.0), f32(round > 1.0));
}

// Forward and up from the crest, in metres, for a foot that is `span` ahead of it and below it.
fn lip_section(row: f32, span: vec2f, progress: f32, strength: f32) -> vec2f {
    let grown = smoothstep(-0.5, 0.55, progress) * strength * (1.0 - smoothstep(1.15, LIP_GONE, progress));
    let top = span.y * mix(-0.12, LIP_RISE, grown);
    if row < f32(LIP_BACK) {
        let back = 1.0 - row / f32(LIP_BACK);
        return vec2(-LIP_SHOULDER * span.y * back, mix(top, -0.6 * span.y, smoothstep(0.0, 1.35, back)));
    }
    let place = lip_place(row);
    let thrown = 0.08 + 0.92 * pow(saturate(progress) * strength + 1e-6, 1.2);
    let along = mix(0.25 * place.y, 1.0, saturate(place.x));
    let turn = 0.58 * PI * along * thrown;
    let radii = vec2(span.x * mix(0.45, 1.0, grown), span.y + top) - place.y * LIP_THICKNESS * span.y * (1.0 - square(along));
    let arch = radii * vec2(sin(turn), cos(turn)) - vec2(0.0, span.y + (1.0 - saturate(4.0 * grown)) * 0.3 * span.y * along);
    let curl = 2.4 * max(-place.x, 0.0) * f32(LIP_ARCH) / f32(LIP_WALL);
    return arch + span.y * (0.2 + 0.2 * thrown) * vec2(-sin(curl) * thrown, cos(curl) - 1.0);
}
