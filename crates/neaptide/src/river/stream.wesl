// A river's own waves, which lie in coordinates that the current carries: x runs downstream and y toward the right
// bank. This is the twin of `river_sample` in neaptide-sim.

import package::math::times_i;
import package::surface::bindings::{body, repeating};
import package::waves::tiling::{CASCADES, Cascade, cascade_displacement};

// As in neaptide-sim.
const RAPIDS_WAVE_GAIN = 3.0;
const CARRIED_INVERSIONS = 3;
// Ripples are already about as steep as water gets, so slopes grow less in rapids than heights do.
const RAPIDS_SLOPE_GAIN = 1.2;

struct RiverUniform {
    // For carried coordinates, measured from the cross-section nearest the camera.
    cascades: array<Cascade, CASCADES>,
    // Of the body that this part of the river joins.
    joined_cascades: array<Cascade, CASCADES>,
    // Of that cross-section: its middle and direction, and its place in the pattern of foam.
    centre: vec2f,
    direction: vec2f,
    pattern_origin: vec2f,
    // As the clipmap's.
    focus: vec2f,
    least_distance: f32,
    // The mesh's spacing over the distance from the focus.
    coarseness: f32,
    // Of that cross-section too, as in `Stream`.
    stretch: f32,
    slope: f32,
    rapids: f32,
    is_flipped: u32,
}

// The river round one point, taken to be straight.
struct Stream {
    place: vec2f,
    carried: vec2f,
    direction: vec2f,
    // Carried metres for each metre downstream: under 1 where the current is fast.
    stretch: f32,
    // The level that it loses per metre.
    slope: f32,
    rapids: f32,
}

@group(2) @binding(3) var<uniform> river: RiverUniform;
@group(2) @binding(4) var river_waves: texture_2d_array<f32>;
@group(2) @binding(5) var joined_waves: texture_2d_array<f32>;

// An entry point sets this once, so the compiler leaves the river out of the others.
var<private> is_stream: bool;
var<private> stream: Stream;

// Where the body's cascades are read for this x, z.
fn wave_place(place: vec2f) -> vec2f {
    if !is_stream {
        return place;
    }
    let offset = place - stream.place;
    return stream.carried + vec2(dot(offset, stream.direction) * stream.stretch, dot(offset, times_i(stream.direction)));
}

// The surface's slope along x and z, from that of the body's cascades.
fn flowing_slope(tilt: vec2f) -> vec2f {
    let fall = -stream.direction * stream.slope;
    if !is_stream {
        return tilt + fall;
    }
    let ripple = stream.direction * (tilt.x * stream.stretch) + times_i(stream.direction) * tilt.y;
    return ripple * (1.0 + RAPIDS_SLOPE_GAIN * stream.rapids) + fall;
}

// The water that is now at `carried`: where it rests, as x and z, and its height.
fn carried_wave(carried: vec2f, rapids: f32, spacing: f32) -> vec3f {
    var rest = carried;
    var offset = vec3(0.0);
    for (var turn = 0; turn <= CARRIED_INVERSIONS; turn++) {
        rest = carried - offset.xz;
        offset = vec3(0.0);
        for (var index = 0u; index < CASCADES; index++) {
            if river.cascades[index].solid > 0.0 {
                offset += cascade_displacement(river_waves, repeating, index, river.cascades[index], rest, spacing);
            }
        }
    }
    return vec3(rest.x, offset.y * (1.0 + RAPIDS_WAVE_GAIN * rapids), rest.y);
}

// Makes what follows see the river as it is at the camera.
fn enter_stream_at_lens() {
    is_stream = true;
    stream = Stream(river.centre, vec2(0.0), river.direction, river.stretch, river.slope, river.rapids);
}

// How far a point is above the river.
fn height_over_stream(point: vec3f) -> f32 {
    let level = body.level - stream.slope * dot(point.xz - stream.place, stream.direction);
    return point.y - level - carried_wave(wave_place(point.xz), stream.rapids, 0.0).y;
}
