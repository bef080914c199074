// A river's own waves, which lie in coordinates that the current carries: x runs downstream and y toward the right
// bank. This is the twin of `river_sample` in neaptide-sim.

import package::fields::coast::shore::OPEN_SEA;
import package::gpu::body::body;
import package::gpu::cascade::CASCADES;
import package::gpu::features::{RIVER, has};
import package::gpu::shape::{river_waves, shape};
import package::gpu::view::repeating;
import package::math::times_i;
import package::shape::particle::{Particle, add_cascade};
import package::shape::point::STILL_FRAME;

// As in neaptide-sim.
const RAPIDS_WAVE_GAIN = 3.0;
const CARRIED_INVERSIONS = 3;

// From x, z and 1 to carried coordinates, round a place where the river is taken to be straight. `stretch` is the
// carried metres for each metre downstream: under 1 where the current is fast.
fn carried_frame(place: vec2f, carried: vec2f, direction: vec2f, stretch: f32) -> mat3x2f {
    let turn = transpose(mat2x2(direction * stretch, times_i(direction)));
    return mat3x2(turn[0], turn[1], carried - turn * place);
}

// As `SurfacePoint.wave_frame`, at the camera.
fn near_wave_frame() -> mat3x2f {
    if has(RIVER) {
        return carried_frame(shape.river.centre, vec2(0.0), shape.river.direction, shape.river.stretch);
    }
    return STILL_FRAME;
}

// The water that is now at `carried`: where it rests, as x and z, and its height.
fn carried_wave(carried: vec2f, rapids: f32, spacing: f32) -> vec3f {
    var rest = carried;
    var sum = Particle();
    for (var turn = 0; turn <= CARRIED_INVERSIONS; turn++) {
        rest = carried - sum.offset.xz;
        sum = Particle();
        for (var index = 0u; index < CASCADES; index++) {
            sum = add_cascade(sum, river_waves, repeating, index, shape.river.cascades[index], rest, spacing, OPEN_SEA);
        }
    }
    return vec3(rest.x, sum.offset.y * (1.0 + RAPIDS_WAVE_GAIN * rapids), rest.y);
}

// The y of the river's surface at an x, z near the camera.
fn stream_height(place: vec2f) -> f32 {
    let level = body.level - shape.river.slope * dot(place - shape.river.centre, shape.river.direction);
    return level + carried_wave(near_wave_frame() * vec3(place, 1.0), shape.river.rapids, 0.0).y;
}
