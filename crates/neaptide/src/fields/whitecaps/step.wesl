// One step of the whitecaps, or eight. A texel stands for water at rest, so foam rides the waves where it was made.
// It holds the foam's density, its freshness, and the compression at the last two steps.

import package::fields::waves::tiling::{read_taps, taps};
import package::fields::whitecaps::breaking::{FRESH_S, breaking};
import package::gpu::cascade::{CASCADES, Cascade};

struct Step {
    cascades: array<Cascade, CASCADES>,
    // As in `nest.wesl`: now, and at the step before.
    levels: mat4x4f,
    old_levels: mat4x4f,
    old_count: u32,
    // Of the cascades that break: the range of those with an exact part, and that of those with ripples.
    first_breaking: u32,
    end_of_exact: u32,
    first_ripple: u32,
    end_of_breaking: u32,
    threshold: f32,
    // The share of the foam that outlasts the step.
    kept: f32,
    seconds: f32,
    // Whether the waves hold the compression at eight times, in place of their own fields.
    is_batch: u32,
}

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var waves: texture_2d_array<f32>;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var old: texture_2d_array<f32>;
@group(0) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;

// Water that a level has just reached takes its past from a wider one.
fn past(rest: vec2f, first: u32) -> vec4f {
    for (var index = first; index < step.old_count; index++) {
        let level = step.old_levels[index];
        if all(abs(rest - level.xy) < vec2(0.5 / level.z - 0.25 / level.w)) {
            return textureSampleLevel(old, repeating, (rest - level.xy) * level.z + 0.5, index, 0.0);
        }
    }
    return vec4(0.0);
}

fn stepped(before: vec4f, now: f32) -> vec4f {
    // A crest that passed between steps is the top of the parabola through three of them, so long steps miss none.
    var peak = now;
    if before.z > max(now, before.w) && step.seconds > 0.0 {
        peak = before.z + (now - before.w) * (now - before.w) / (8.0 * (2.0 * before.z - now - before.w));
    }
    let density = max(before.x * step.kept, breaking(peak, step.threshold));
    let freshness = select(max(before.y - step.seconds / FRESH_S, 0.0), 1.0, now > step.threshold);
    return vec4(density, freshness, now, before.z);
}

@compute @workgroup_size(8, 8)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let level = step.levels[id.z];
    let rest = level.xy + (vec2f(id.xy) + 0.5) / level.w - 0.5 / level.z;
    var state = past(rest, id.z);
    for (var half = 1u - step.is_batch; half < 2u; half++) {
        var sum = vec4(0.0);
        for (var index = step.first_breaking; index < step.end_of_exact; index++) {
            let cascade = step.cascades[index];
            sum += cascade.exact.breaking * read_taps(waves, repeating, cascade.layers[half], taps(cascade, rest), 0.0);
        }
        for (var index = step.first_ripple; index < step.end_of_breaking; index++) {
            let cascade = step.cascades[index];
            sum += cascade.ripple.breaking * textureSampleLevel(waves, repeating, cascade.fraction + rest * cascade.tiles_per_m, cascade.layers[half], 0.0);
        }
        if step.is_batch == 0u {
            state = stepped(state, -sum.z - sum.w);
        } else {
            state = stepped(stepped(stepped(stepped(state, sum.x), sum.y), sum.z), sum.w);
        }
    }
    textureStore(output, id.xy, id.z, state);
}
