// Finds the crests that are plunging, as the contour of the waves' phase through a lattice ahead of the camera.

import package::fields::coast::shore::{Shore, shore_at};
import package::gpu::body::waves;
import package::gpu::view::view;
import package::shape::breakers::{SURF_REACH_M, TOP_AGE, bore_age, breaker_kind, breaking_progress, iribarren_at, surf_middle};
import package::shape::lip::{LIP_GONE, Lip};
import package::shape::sheet::displaced;
import package::shape::swell::{Swell, add_swell};

// The width of the lattice's cells.
const CREST_CELL_M: f32 = 2.0;
// A lip lands so many amplitudes ahead of its crest.
const THROW_AMPLITUDES = 4.2;
// Waves of these amplitudes, in metres, begin to throw one and do so in full.
const LIP_AMPLITUDES = vec2(0.12, 0.3);

// The arguments of an indirect draw.
struct LipDraw {
    vertices: u32,
    instances: atomic<u32>,
    firsts: vec2u,
}

@group(3) @binding(0) var<storage, read_write> lip_draw: LipDraw;
@group(3) @binding(1) var<storage, read_write> lips: array<Lip>;

fn wave_at(rest: vec2f, shore: Shore) -> vec2f {
    return add_swell(Swell(), vec4(1.0), rest, 0.0, shore).value;
}

// In periods since the top of the nearest crest passed.
fn crest_age(rest: vec2f, shore: Shore) -> f32 {
    return bore_age(wave_at(rest, shore), 0.5 - TOP_AGE, shore) - 0.5;
}

// One end of a `Lip`.
fn lip_end(rest: vec2f) -> mat2x4f {
    var end = mat2x4f();
    var place = rest;
    // The crest and then the foot, in a loop so that the kernel holds one copy of the coast's code.
    for (var index = 0; index < 2; index++) {
        let shore = shore_at(place);
        var found = vec4(displaced(waves, place, 0.0, shore), end[0].w);
        if index == 0 {
            let wave = wave_at(rest, shore);
            let in_range = saturate(5.0 * (1.0 - distance(rest, surf_middle()) / SURF_REACH_M));
            let iribarren = iribarren_at(rest, shore);
            found.w = breaking_progress(wave, shore, iribarren, 0.0);
            end[1].w = in_range * breaker_kind(iribarren).x * smoothstep(LIP_AMPLITUDES.x, LIP_AMPLITUDES.y, length(wave));
            end[0] = found;
            place += shore.bed.zw * (THROW_AMPLITUDES * length(wave) + 0.1);
        } else {
            // It may land on sand, but not in a wall.
            end[1] = vec4(found.xyz, end[1].w * saturate(2.0 * shore.bed.x + 1.5));
        }
    }
    return end;
}

// It has no strength if no crest crosses the cell.
fn lip_in(place: vec2u) -> Lip {
    let cell = floor((view.pattern_origin + surf_middle() - SURF_REACH_M) / CREST_CELL_M) + vec2f(place);
    var corners = array<vec3f, 4>();
    for (var index = 0u; index < 4u; index++) {
        let rest = (cell + vec2f(vec2((index + 1u) / 2u % 2u, index / 2u))) * CREST_CELL_M - view.pattern_origin;
        let shore = shore_at(rest);
        if shore.bed.x <= 0.0 || shore.crest.y > -0.02 {
            return Lip();
        }
        corners[index] = vec3(rest, crest_age(rest, shore));
        if abs(corners[index].z) > 0.22 {
            return Lip();
        }
    }
    var ends = array<mat2x4f, 2>();
    var count = 0u;
    for (var index = 0u; index < 4u && count < 2u; index++) {
        let a = corners[index];
        let b = corners[(index + 1u) % 4u];
        if (a.z < 0.0) != (b.z < 0.0) {
            // The cell next door takes this edge the other way round, and must get the same bits.
            let low = select(b, a, a.z < 0.0);
            let high = select(a, b, a.z < 0.0);
            ends[count] = lip_end(mix(low.xy, high.xy, low.z / (low.z - high.z)));
            count++;
        }
    }
    if count < 2u {
        return Lip();
    }
    return Lip(ends[0][0], ends[0][1], ends[1][0], ends[1][1]);
}

fn is_thrown(lip: Lip) -> bool {
    let progress = vec2(lip.first_crest.w, lip.second_crest.w);
    return max(lip.first_foot.w, lip.second_foot.w) > 0.0 && any(progress > vec2(-0.5)) && any(progress < vec2(LIP_GONE));
}

@compute @workgroup_size(8, 8)
fn find_lips(@builtin(global_invocation_id) id: vec3u) {
    let lip = lip_in(id.xy);
    if is_thrown(lip) {
        lips[atomicAdd(&lip_draw.instances, 1u)] = lip;
    }
}
