// Draws wakes from above: height, slope along x and z, and foam, all summed by blending.
//
// At distance r from an impulse of age t, deep water has the phase g t^2 / 4r (Cauchy and Poisson). Summed along a
// track, only the moments of stationary phase count: the waves that left at angle theta to the track are now
// (V t / 2) cos(theta) from where they began. A mesh over t and theta therefore carries each point's origin to it,
// and folds over itself along Kelvin's cusp, where the two branches are replaced by the peak of an Airy function.

import package::fields::ripples::levels::{WAKE_CELL_M, edge_fade, is_finely_drawn, wake_band};
import package::fields::wakes::hull::{hull_reach, hull_waves, underway};
import package::fields::wakes::mark::{KIND_BOW, KIND_SPLASH, KIND_TRACK, Mark, SLICK_FOAM, crest_foam};
import package::math::{GRAVITY, PI, square, times_i};

// Vertices come in pairs, one for each of a mark's moments: across the fan of wave directions, then two pairs for each
// cusp, and two for the foam trail.
const FAN_QUADS = 32u;
const WIDEST_ANGLE = 1.23;
// asin(1 / 3), and the direction of the waves there, asin(1 / sqrt 3).
const KELVIN_ANGLE = 0.33984;
const CUSP_WAVE_ANGLE = 0.61548;
// The first peak of Ai(z) as a Gaussian: height, middle and width.
const AIRY_PEAK = vec3(0.53, -0.9, 1.1);
// The strip along a cusp, in units of the Airy function's argument.
const CUSP_SPAN = vec2(-4.2, 2.4);
const MAX_STEEPNESS = 0.35;
// Foam is gone to 1/e after this many seconds for each root of a metre of beam.
const FOAM_LIFE = 6.0;
const WASH_LIFE = 2.5;

const SHAPE_WAVES = 3u;
const SHAPE_TRAIL = 4u;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From the waves' origin, in metres.
    @location(0) offset: vec2f,
    // Age, strength, phase shift, and the place across a strip.
    @location(1) state: vec4f,
    // A bow's heading; then length and beam.
    @location(2) @interpolate(flat, either) frame: vec4f,
    @location(3) @interpolate(flat, either) shape: u32,
    @location(4) @interpolate(flat, either) texel: f32,
    // The shares of its room that it has gone to port, to starboard, ahead and astern.
    @location(5) gone: vec4f,
    // A bow's draft and speed.
    @location(6) @interpolate(flat, either) keel: vec2f,
    // Its place in the cells of the ripples' level for wakes, and that level's share of its long waves.
    @location(7) stepped: vec3f,
}

struct Moment {
    heading: vec2f,
    speed: f32,
    age: f32,
    amplitude: f32,
    // 0 to 1: how much it churns the water.
    churn: f32,
    size: vec2f,
}

// Where a vertex is from its origin, and its state.
struct Placed {
    offset: vec2f,
    state: vec4f,
}

fn wave_offset(at: Moment, angle: f32) -> vec2f {
    return (at.heading * cos(angle) + times_i(at.heading) * sin(angle)) * (0.5 * at.speed * at.age * cos(angle));
}

// The waves' distance from the hull, the Airy function's unit of angle there (Ursell 1960), and their height.
fn spreading(at: Moment, angle: f32) -> vec3f {
    let distance = at.speed * at.age * sqrt(1.0 - 0.75 * square(cos(angle)));
    let k = GRAVITY / square(at.speed);
    let airy = min(0.47 * pow(k * distance + 1e-3, -2.0 / 3.0), 0.2);
    // A hull makes few waves much shorter than its beam or much longer than itself.
    let wave_k = k / square(cos(angle));
    let made = exp(-square(wave_k * at.size.y / 26.0)) * wave_k * at.size.x / (1.0 + wave_k * at.size.x);
    // Beside the bow, the hull's own waves stand for them.
    let free = smoothstep(0.1, 0.6, distance / at.size.x);
    return vec3(distance, airy, at.amplitude * made * free * pow(1.0 + distance / (0.6 * at.size.x), -1.0 / 3.0));
}

fn fan(at: Moment, angle: f32) -> Placed {
    let spread = spreading(at, angle);
    let tangent = abs(tan(angle));
    let inside = max(KELVIN_ANGLE - atan(tangent / (1.0 + 2.0 * tangent * tangent)), 1e-6) / spread.y;
    let branch = smoothstep(0.6, 2.6, inside) / (2.0 * sqrt(PI) * pow(inside, 0.25));
    let taper = 1.0 - smoothstep(0.85, 1.0, abs(angle) / WIDEST_ANGLE);
    let shift = select(0.25 * PI, -0.25 * PI, abs(angle) > CUSP_WAVE_ANGLE);
    return Placed(wave_offset(at, angle), vec4(at.age, spread.z * branch * taper, shift, 0.0));
}

fn cusp(at: Moment, side: f32, across: f32) -> Placed {
    let spread = spreading(at, CUSP_WAVE_ANGLE);
    let z = mix(CUSP_SPAN.x, CUSP_SPAN.y, across);
    let outward = at.heading * sin(KELVIN_ANGLE) + times_i(at.heading) * side * cos(KELVIN_ANGLE);
    let offset = wave_offset(at, side * CUSP_WAVE_ANGLE) + outward * z * spread.y * spread.x;
    return Placed(offset, vec4(at.age, spread.z * AIRY_PEAK.x, 0.0, (z - AIRY_PEAK.y) / AIRY_PEAK.z));
}

// The trail opens from the stem to the full beam, and then widens as the cube root of distance, as turbulence does.
fn trail(at: Moment, across: f32) -> Placed {
    let run = at.speed * at.age;
    let spread = pow(1.0 + run / at.size.x, 1.0 / 3.0);
    let half_width = at.size.y * 0.7 * spread * mix(0.15, 1.0, saturate(3.0 * run / at.size.x));
    let fading = exp(-at.age / (FOAM_LIFE * sqrt(at.size.y)));
    let wash = at.churn * smoothstep(0.8, 1.0, run / at.size.x) * exp(-max(at.age - at.size.x / at.speed, 0.0) / (WASH_LIFE * sqrt(at.size.y)));
    return Placed(times_i(at.heading) * half_width * across, vec4(saturate(3.0 * at.churn), 0.5 * at.churn * fading / spread, 0.8 * wash, across));
}

@vertex
fn wake_vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Varyings {
    let level = mark.level;
    let pair = index / 2u;
    let strip = (pair - FAN_QUADS - 1u) / 2u;
    let corner = vec2f(vec2(select((pair - FAN_QUADS - 1u) % 2u, pair, pair <= FAN_QUADS), index % 2u));
    let motion = mix(mark.old_motion, mark.new_motion, corner.y);
    let state = mix(mark.old_state, mark.new_state, corner.y);
    let speed = max(length(motion.zw), 1e-3);
    let life = 1.0 - smoothstep(0.5, 1.0, state.x / mark.size.z);
    let at = Moment(motion.zw / speed, speed, state.x, state.y * life, smoothstep(0.5, 4.0, speed) * state.z * life, mark.size.xy);

    var shape = mark.tag & 3u;
    var placed = Placed();
    if shape == KIND_TRACK {
        shape = SHAPE_WAVES;
        if pair <= FAN_QUADS {
            placed = fan(at, WIDEST_ANGLE * (2.0 * corner.x / f32(FAN_QUADS) - 1.0));
        } else if strip < 2u {
            placed = cusp(at, 2.0 * f32(strip) - 1.0, corner.x);
        } else {
            shape = SHAPE_TRAIL;
            placed = trail(at, 2.0 * corner.x - 1.0);
        }
    } else if pair <= FAN_QUADS {
        // The longest waves of a splash, some twenty times its radius, are the fastest.
        let reach = 3.0 * at.size.x + 1.6 * sqrt(GRAVITY * at.size.x) * at.age;
        let side = 2.0 * saturate(corner) - 1.0;
        placed = Placed(side * reach, vec4(at.age, at.amplitude, at.churn, reach));
        if shape == KIND_BOW {
            let room = hull_reach(underway(at.size, speed, mark.keel.x), level.w);
            placed.offset = at.heading * select(-room.y, room.x, side.x > 0.0) + times_i(at.heading) * (side.y * room.z);
        }
    }
    let uv = (motion.xy + placed.offset - level.xy) / level.z;
    let gone = (placed.offset * mat2x2(times_i(at.heading), at.heading)).xxyy * vec4(-1.0, 1.0, 1.0, -1.0) / (mark.room + 1e-3);
    let stepped = vec3((motion.xy + placed.offset - mark.stepped.xy) / WAKE_CELL_M, mix(mark.stepped.z, mark.stepped.w, corner.y) * is_finely_drawn(1.0 / level.w));
    return Varyings(vec4(2.0 * uv.x, -2.0 * uv.y, 0.0, 1.0), placed.offset, placed.state, vec4(at.heading, at.size), shape, level.w, gone, vec2(mark.keel.x, speed), stepped);
}

fn wavenumber(age: f32, distance: f32) -> f32 {
    return GRAVITY * square(0.5 * age / distance);
}

// Waves shorter than about three texels are left out, and so are those that the ripples have.
fn impulse_wave(input: Varyings, amplitude: f32, shift: f32) -> vec4f {
    let distance = max(length(input.offset), 1e-3);
    let k = max(wavenumber(input.state.x, distance), 1e-6);
    let left = 1.0 - input.stepped.z * edge_fade(input.stepped.xy) * wake_band(k);
    let height = left * min(amplitude, MAX_STEEPNESS / k) * (1.0 - smoothstep(1.4, 2.4, k * input.texel));
    let phase = k * distance + shift;
    return vec4(height * cos(phase), height * k * sin(phase) * input.offset / distance, crest_foam(height * k * cos(phase + 0.4), height));
}

fn bow(input: Varyings) -> vec4f {
    let hull = underway(input.frame.zw, input.keel.y, input.keel.x);
    let axes = mat2x2(-input.frame.xy, times_i(input.frame.xy));
    let step = vec2(0.5 * input.texel, 0.0);
    let here = hull_waves(hull, input.offset * axes, input.texel);
    let east = hull_waves(hull, (input.offset + step) * axes, input.texel).x;
    let south = hull_waves(hull, (input.offset + step.yx) * axes, input.texel).x;
    // It sinks away once its source has stopped reporting.
    let present = 1.0 - smoothstep(0.25, 1.0, input.state.x);
    return present * vec4(input.state.y * vec3(here.x, (vec2(east, south) - here.x) / step.x), input.state.z * here.y);
}

// Foam lies thickest along its edges, where the bow left it, and behind the screw. Under the least foam, it is smooth.
fn lane(input: Varyings) -> f32 {
    let across = abs(input.state.w);
    let edges = (0.45 + 0.55 * smoothstep(0.25, 0.65, across)) * square(1.0 - smoothstep(0.6, 1.0, across));
    return input.state.y * edges + input.state.z * exp(-square(across / 0.38)) + 1.5 * SLICK_FOAM * input.state.x * saturate(1.0 - across * across);
}

fn splash(input: Varyings) -> vec4f {
    let radius = input.frame.z;
    let age = input.state.x;
    let distance = max(length(input.offset), 1e-3);
    let size = min(wavenumber(age, distance) * radius, 20.0);
    let amplitude = input.state.y * size * exp(-0.08 * size * size) * radius / (distance + radius);
    let rings = impulse_wave(input, amplitude * (1.0 - smoothstep(0.7, 1.0, distance / input.state.w)), PI);
    let foam = input.state.z * exp(-square(distance / (radius * (1.0 + 0.5 * sqrt(age)))) - age / (0.4 * FOAM_LIFE * sqrt(radius)));
    return vec4(rings.xyz, foam);
}

fn marked(input: Varyings) -> vec4f {
    let across = input.state.w;
    switch input.shape {
        case KIND_BOW: { return bow(input); }
        case KIND_SPLASH: { return splash(input); }
        case SHAPE_TRAIL: { return vec4(0.0, 0.0, 0.0, lane(input)); }
        default: { return impulse_wave(input, input.state.y * saturate(exp(-0.5 * across * across) - 0.01), input.state.z); }
    }
}

@fragment
fn wake_fragment(input: Varyings) -> @location(0) vec4f {
    let gone = max(max(input.gone.x, input.gone.y), max(input.gone.z, input.gone.w));
    return marked(input) * saturate(8.0 * (1.0 - gone));
}
