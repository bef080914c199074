// `fields/caustics/splat.wesl` without atomics: a photon is a point three texels wide, and blending adds them up. Points
// are dear, so there is one to a texel, and a large tile is counted at a smaller size.

import package::fields::caustics::splat::{landings, output};
import package::math::ndc_from_uv;

// A tile, with one more texel all round for the light that wraps.
@group(1) @binding(0) var landed: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> gate: array<vec4u>;

override given_side: u32;
override given_tile: u32;
// The word of `gate` that is 0 if no one would see the light.
override given_gate: u32;

struct Photon {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    // 1 for the depth that it is counted at.
    @location(1) stop: vec2f,
}

fn is_shut() -> bool {
    return gate[given_gate / 4u][given_gate % 4u] == 0u;
}

@vertex
fn photon_vertex(@builtin(vertex_index) index: u32) -> Photon {
    if is_shut() {
        return Photon(vec4(2.0, 2.0, 2.0, 1.0), vec2(0.0), vec2(0.0));
    }
    let stop = vec2(f32(index % 2u == 0u), f32(index % 2u));
    let side = f32(given_side);
    let start = (vec2f(vec2(index / 2u % given_side, index / 2u / given_side)) + 0.5) / side;
    let place = fract(landings(start, given_tile) * stop) * side + 1.0;
    return Photon(vec4(ndc_from_uv(place / (side + 2.0)), 0.5, 1.0), place, stop);
}

// A quadratic B-spline, which leaves no gaps where the photons have spread to twice as far apart.
@fragment
fn photon_fragment(photon: Photon) -> @location(0) vec4f {
    let away = abs(photon.clip.xy - photon.place);
    let tail = max(1.5 - away, vec2(0.0));
    let shares = select(0.5 * tail * tail, 0.75 - away * away, away < vec2(0.5));
    return vec4(photon.stop * (shares.x * shares.y), 0.0, 0.0);
}

// `texel` is counted from the corner of the tile before, so that it is not negative.
fn wrapped(texel: vec2u) -> vec4f {
    let first = (texel + 1u) % given_side;
    var energy = vec4(0.0);
    for (var y = first.y; y < given_side + 2u; y += given_side) {
        for (var x = first.x; x < given_side + 2u; x += given_side) {
            energy += textureLoad(landed, vec2(x, y), 0);
        }
    }
    return energy;
}

@compute @workgroup_size(1)
fn wrap_photons(@builtin(global_invocation_id) id: vec3u) {
    if is_shut() {
        return;
    }
    let place = ((vec2f(id.xy) + 0.5) / vec2f(textureDimensions(output)) + 1.0) * f32(given_side) - 0.5;
    let first = vec2u(place);
    let t = fract(place);
    var energy = wrapped(first);
    if any(t > vec2(0.0)) {
        energy = mix(mix(energy, wrapped(first + vec2(1u, 0u)), t.x), mix(wrapped(first + vec2(0u, 1u)), wrapped(first + 1u), t.x), t.y);
    }
    textureStore(output, id.xy, id.z, energy);
}
