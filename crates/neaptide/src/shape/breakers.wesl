// White water in the surf. A wave's phase tells how long ago its front passed, so the foam needs no history.

import package::fields::coast::depth::{BREAKER_INDEX, WHITENS_FROM, felt_depth};
import package::fields::coast::pages::ground_depth;
import package::fields::coast::shore::{Shore, open_variance};
import package::fields::coast::tiles::fine_depth;
import package::fields::noise::smooth_noise;
import package::fields::pattern::patchiness;
import package::gpu::body::body;
import package::gpu::view::view;
import package::math::{TAU, times_i};
import package::shape::particle::{STILL_M2, crest_shape};
import package::shape::point::Site;
import package::shape::swell::Swell;

// As in neaptide-sim.
const WHITE_HEIGHT = 0.2;
// The amplitude over the depth at which a wave breaks: at the edge of the surf, and well inside it.
const BREAKING_AMPLITUDES = vec2(0.24, 0.1);
// In periods: how far the foam's toe runs ahead of the steepest point, how far that varies along the crest, how
// long the foam takes to thicken, how long it then stays solid, and how long it takes to thin by a factor of e.
const TOE_LEAD = 0.06;
const TOE_RAGGEDNESS = 0.045;
const TOE_WIDTH = 0.025;
const ROLLER_LENGTH = 0.1;
const TRAIL_LENGTH = 0.2;
// The density of the old foam that lies all through the surf.
const SURF_LACE = 0.2;
// The mean density, for waves too small to see.
const SURF_COVER = 0.3;
// Whitecaps stop and are in full at these shares of the open sea's long waves' energy.
const LEE_ENERGIES = vec2(0.3, 0.75);
// The bed is dark with wet down to the first of these depths, in metres, and not past the second, which keeps it off boats.
const WET_DEPTHS = vec2(0.6, 2.0);
// Waves spill under the first of these Iribarren numbers, and surge over the second (Battjes 1974).
const PLUNGING = vec2(0.5, 3.3);
// A wave of the usual height throws its lip at this `Shore.surplus`, and then goes so many depths before that lands.
const THROWING_SURPLUS = 1.08;
const THROW_DEPTHS = 2.6;
// The top of a crest passes this share of a period after its steepest point.
const TOP_AGE = 0.03;
// The bed's slope is taken over so many metres to seaward.
const SLOPE_RUN_M = 8.0;
// Lips and sprites are found within so many metres of a place that is a share of that ahead of the focus.
const SURF_REACH_M: f32 = 80.0;
const SURF_LEAD: f32 = 0.7;

fn surf_middle() -> vec2f {
    return body.focus + SURF_LEAD * SURF_REACH_M * view.forward.xz;
}

// It is 0 where no wave is near to breaking.
fn iribarren_at(rest: vec2f, shore: Shore) -> f32 {
    if shore.crest.y >= 0.0 {
        return 0.0;
    }
    return max(ground_depth(rest - shore.bed.zw * SLOPE_RUN_M) - shore.bed.x, 0.0) / SLOPE_RUN_M * body.iribarren_rate;
}

// How far waves plunge, and how far they surge. What is left of 1 spills.
fn breaker_kind(iribarren: f32) -> vec2f {
    let past = smoothstep(0.8 * PLUNGING, 1.2 * PLUNGING, vec2(iribarren));
    return vec2(past.x - past.y, past.y);
}

// As in `SurfacePoint`.
fn shelter(shore: Shore) -> f32 {
    let energy = (shore.variance + STILL_M2) / (open_variance() + STILL_M2);
    return max(1.0 - smoothstep(LEE_ENERGIES.x, LEE_ENERGIES.y, energy), saturate(shore.bed.y));
}

fn wet_shallows(depth: f32) -> f32 {
    return 1.0 - smoothstep(WET_DEPTHS.x, WET_DEPTHS.y, depth);
}

// Ground that only a fine tile knows breaks the waves that reach it.
fn with_fine_ground(coarse: Shore, rest: vec2f) -> Shore {
    var shore = coarse;
    shore.bed.x = fine_depth(rest, coarse.bed.x);
    if shore.bed.x < coarse.bed.x {
        let most = BREAKER_INDEX / 4.0 * felt_depth(shore.bed.x);
        shore.bed.y = max(shore.bed.y, smoothstep(WHITENS_FROM, 1.0, sqrt(shore.variance) / most));
    }
    return shore;
}

// The share of a period, from 0 to 1, since the wave was `lead` periods short of its steepest point.
fn bore_age(wave: vec2f, lead: f32, shore: Shore) -> f32 {
    let steepest = shore.crest.xy + vec2(1e-4, 0.0);
    return fract(atan2(dot(times_i(steepest), wave), dot(steepest, wave) + 1e-12) / TAU + lead);
}

// Smooth values from 0 to 1, fixed to the world, that change over about 16 m and 4 m.
fn shore_noise(place: vec2f) -> vec2f {
    let at = place + view.noise_origin;
    return vec2(smooth_noise(at / 16.0).z, smooth_noise(at / 4.0).w);
}

// A plunging wave throws its lip at 0, and that lands at 1. This is for its crest, which lies `behind` metres to seaward.
// The higher waves of a group go first, which makes each peel along its crest.
fn breaking_progress(wave: vec2f, shore: Shore, iribarren: f32, behind: f32) -> f32 {
    let slope = max(iribarren / body.iribarren_rate, 1e-3);
    let stature = pow(dot(wave, wave) / (2.0 * shore.variance + STILL_M2) + 1e-6, 0.2);
    let past = (shore.surplus * stature / THROWING_SURPLUS - 1.0) / slope - behind / felt_depth(shore.bed.x);
    return past / min(THROW_DEPTHS, 0.4 / slope);
}

// Only the higher waves break, each along a part of its crest: a spilling one as it grows, a plunging one once its lip has
// landed, and a surging one hardly. `luck` is from 0 to 1.
fn broken_share(wave: vec2f, luck: f32, shore: Shore, iribarren: f32, behind: f32) -> f32 {
    let share = saturate(shore.bed.y);
    let kind = breaker_kind(iribarren);
    let limit = mix(BREAKING_AMPLITUDES.x, BREAKING_AMPLITUDES.y, share) * (0.75 + 0.5 * luck);
    let spilt = smoothstep(0.7, 1.1, length(wave) / (felt_depth(shore.bed.x) * limit)) * saturate(4.0 * share);
    return spilt * mix(1.0, smoothstep(0.9, 1.2, breaking_progress(wave, shore, iribarren, behind)), kind.x) * (1.0 - 0.75 * kind.y);
}

// From 0 at the foot of a wave that is about to break to 1 at its top.
fn standing_share(wave: vec2f, shore: Shore) -> f32 {
    return smoothstep(-0.2, 0.35, crest_shape(wave, shore.crest.xy) / felt_depth(shore.bed.x)) * smoothstep(0.15, 0.6, length(shore.crest.xy));
}

// The density of the foam, and how far a lip is over the place.
fn surf_density(site: Site, swell: Swell, shore: Shore, iribarren: f32) -> vec2f {
    let share = saturate(shore.bed.y);
    if share == 0.0 {
        return vec2(0.0);
    }
    let wave = swell.value;
    let depth = felt_depth(shore.bed.x);
    let broad = shore_noise(site.rest);
    let fine = patchiness(site.rest, site.footprint.side);

    let kind = breaker_kind(iribarren);
    let age = bore_age(wave, TOE_LEAD + TOE_RAGGEDNESS * (broad.y + fine.x - 1.0), shore);
    let turning = vec2(dot(times_i(wave), swell.along_x), dot(times_i(wave), swell.along_z));
    let periods_per_pixel = abs(dot(turning, site.footprint.axis)) / (TAU * (dot(wave, wave) + STILL_M2));
    let wavelength = TAU * dot(wave, wave) / (length(turning) + 1e-6);
    let ahead = min(wavelength, 40.0 * depth) * max(TOE_LEAD + TOP_AGE - age, 0.0);
    let broken = broken_share(wave, broad.x, shore, iribarren, ahead);
    let thrown = breaking_progress(wave, shore, iribarren, ahead);
    let roofed = kind.x * smoothstep(0.1, 0.7, thrown) * saturate(4.0 - 2.5 * thrown) * saturate(2.0 * ahead) * saturate(age / TOE_WIDTH);
    let toe = smoothstep(0.0, 1.0, age / (TOE_WIDTH + periods_per_pixel));
    let trail = exp(-max(age - ROLLER_LENGTH, 0.0) / (TRAIL_LENGTH * (0.4 + 0.7 * broad.y + 0.5 * fine.y)));
    let bore = broken * toe * trail * saturate(5.0 * (1.0 - age));

    // Wherever a query calls spilling water white, there is foam.
    let white = share * (1.0 - kind.x - kind.y) * smoothstep(0.0, 1.0, crest_shape(wave, shore.crest.xy) / (WHITE_HEIGHT * depth));
    let lace = SURF_LACE * share * share * (1.0 - 0.75 * kind.y) * (1.0 - kind.x * (1.0 - smoothstep(1.0, 1.6, shore.surplus))) * smoothstep(0.3, 0.8, 0.5 * broad.x + 0.25 * (broad.y + fine.y));
    let density = mix(max(bore, 0.5 * white), 1.0, lace);
    return vec2(mix(density, SURF_COVER * share, smoothstep(4.0, 16.0, site.footprint.side)), roofed);
}
