// Finds the displaced surface above given points, with the vertex shader's own functions.

import package::fields::coast::shore::shore_at;
import package::fields::waves::tiling::TEXELS;
import package::gpu::cascade::{CASCADES, Cascade};
import package::shape::particle::{Particle, add_cascade, particle_offset};

const PROBE_INVERSIONS = 16;

// Each point is the origin of its own cascades, so points may lie any distance apart.
struct Probe {
    cascades: array<Cascade, CASCADES>,
    // From the origin of the coast.
    place: vec2f,
    // The slope along x and z that a unit slope along each of the cascades' axes gives.
    along: vec2f,
    across: vec2f,
    // Scales the height and the slope.
    weight: f32,
    // Whether these waves are one part of a river's surface, to be added to what the result holds.
    is_part: u32,
    // The number of its result.
    result: u32,
}

struct Probed {
    displacement: vec3f,
    height: f32,
    normal: vec3f,
    rest: vec2f,
    current: vec2f,
}

@group(0) @binding(0) var<storage> probes: array<Probe>;
@group(0) @binding(1) var<storage, read_write> results: array<Probed>;
@group(0) @binding(2) var waves: texture_2d_array<f32>;
@group(0) @binding(3) var repeating: sampler;

fn displaced(point: u32, rest: vec2f) -> vec3f {
    let shore = shore_at(probes[point].place + rest);
    var sum = Particle();
    for (var index = 0u; index < CASCADES; index++) {
        sum = add_cascade(sum, waves, repeating, index, probes[point].cascades[index], rest, 0.0, shore);
    }
    return vec3(rest.x, 0.0, rest.y) + particle_offset(sum, 0.0, shore);
}

fn slope_under(normal: vec3f) -> vec2f {
    return -normal.xz / max(normal.y, 0.05);
}

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    let point = id.x;
    if point >= arrayLength(&probes) {
        return;
    }
    var rest = vec2(0.0);
    for (var step = 0; step < PROBE_INVERSIONS; step++) {
        rest -= displaced(point, rest).xz;
    }
    var half_texel = 1.0;
    for (var index = 0u; index < CASCADES; index++) {
        if probes[point].cascades[index].solid > 0.0 {
            half_texel = 0.5 / (probes[point].cascades[index].tiles_per_m * TEXELS);
        }
    }
    let east = vec2(half_texel, 0.0);
    let along_x = displaced(point, rest + east) - displaced(point, rest - east);
    let along_z = displaced(point, rest + east.yx) - displaced(point, rest - east.yx);
    let normal = normalize(cross(along_z, along_x));
    let height = displaced(point, rest).y;
    let result = probes[point].result;
    if probes[point].is_part == 0u {
        results[result] = Probed(displaced(point, vec2(0.0)), height, normal, rest, vec2(0.0));
        return;
    }
    let tilt = slope_under(normal) * probes[point].weight;
    let slope = slope_under(results[result].normal) + probes[point].along * tilt.x + probes[point].across * tilt.y;
    results[result].normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    results[result].height += height * probes[point].weight;
    results[result].displacement += vec3(0.0, height * probes[point].weight, 0.0);
}
