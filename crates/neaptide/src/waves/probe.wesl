// Finds the displaced surface above given points, with the vertex shader's own function.

import package::waves::tiling::{RUNGS, Rung, TEXELS, rung_displacement};

const INVERSION_STEPS = 16;

struct ProbedPoint {
    displacement: vec3f,
    height: f32,
    normal: vec3f,
    rest: vec2f,
}

// Each point is the origin of its own rungs, so points may lie any distance apart.
@group(0) @binding(0) var<storage> rungs: array<array<Rung, RUNGS>>;
@group(0) @binding(1) var<storage, read_write> results: array<ProbedPoint>;
@group(0) @binding(2) var waves: texture_2d_array<f32>;
@group(0) @binding(3) var repeating: sampler;

fn displaced(point: u32, rest: vec2f) -> vec3f {
    var position = vec3(rest.x, 0.0, rest.y);
    for (var index = 0u; index < RUNGS; index++) {
        position += rung_displacement(waves, repeating, index, rungs[point][index], rest, 0.0);
    }
    return position;
}

@compute @workgroup_size(64)
fn probe(@builtin(global_invocation_id) id: vec3u) {
    let point = id.x;
    if point >= arrayLength(&results) {
        return;
    }
    var rest = vec2(0.0);
    for (var step = 0; step < INVERSION_STEPS; step++) {
        rest -= displaced(point, rest).xz;
    }
    var half_texel = 1.0;
    for (var index = 0u; index < RUNGS; index++) {
        if rungs[point][index].solid > 0.0 {
            half_texel = 0.5 / (rungs[point][index].tiles_per_m * TEXELS);
        }
    }
    let east = vec2(half_texel, 0.0);
    let along_x = displaced(point, rest + east) - displaced(point, rest - east);
    let along_z = displaced(point, rest + east.yx) - displaced(point, rest - east.yx);
    let normal = normalize(cross(along_z, along_x));
    results[point] = ProbedPoint(displaced(point, vec2(0.0)), displaced(point, rest).y, normal, rest);
}
