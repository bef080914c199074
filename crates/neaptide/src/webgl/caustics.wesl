// `fields/caustics/splat.wesl` without atomics: a photon is a point two texels wide, and blending adds them up.

import package::fields::caustics::splat::{PHOTONS, landings, output};
import package::math::ndc_from_uv;

// A tile, with one more row and column for the light that wraps round.
@group(1) @binding(0) var landed: texture_2d<f32>;
@group(1) @binding(1) var<storage, read_write> gate: array<vec4u>;

var<private> given_side: u32;
var<private> given_tile: u32;
// The word of `gate` that is 0 if no one would see the light.
var<private> given_gate: u32;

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
    let across = given_side * PHOTONS;
    let landing = landings(vec2(index / 2u % across, index / 2u / across), given_tile, given_side) * stop;
    let place = fract(landing / f32(given_side)) * f32(given_side) + 0.5;
    return Photon(vec4(ndc_from_uv(place / f32(given_side + 1u)), 0.5, 1.0), place, stop);
}

@fragment
fn photon_fragment(photon: Photon) -> @location(0) vec4f {
    let shares = saturate(1.0 - abs(photon.clip.xy - photon.place));
    return vec4(photon.stop * (shares.x * shares.y / f32(PHOTONS * PHOTONS)), 0.0, 0.0);
}

@compute @workgroup_size(1)
fn wrap_photons(@builtin(global_invocation_id) id: vec3u) {
    if is_shut() {
        return;
    }
    let side = textureDimensions(output).x;
    var energy = vec4(0.0);
    for (var y = id.y; y <= side; y += side) {
        for (var x = id.x; x <= side; x += side) {
            energy += textureLoad(landed, vec2(x, y), 0);
        }
    }
    textureStore(output, id.xy, id.z, energy);
}
