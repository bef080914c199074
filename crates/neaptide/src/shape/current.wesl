// The surface points of a river with a spring. Its ripples and foam are carried for a moment at a time, in two copies
// that fade in and out by turns (Vlachos 2010), through standing waves that stay where the bed makes them.

import package::fields::coast::shore::OPEN_SEA;
import package::fields::noise::smooth_noise;
import package::gpu::shape::shape;
import package::gpu::view::view;
import package::shape::point::{Site, SurfacePoint, surface_point};
import package::shape::quads::{Current, standing_waves};
import package::shape::rapids::NO_MESH;
import package::shape::slopes::{Slopes, pixel_slopes, resolved_slope};

// A copy lasts so many seconds. It divides the repeat of `view.time`.
const CARRY_S = 0.8;
// The ripples' slopes in still water, and what each m/s of current and white water add.
const RIPPLE_GAINS = vec3(0.35, 0.25, 0.8);
// The slope of the boils that turbulence raises, for each m/s of current and in white water.
const BOIL_SLOPES = vec2(0.05, 0.5);
// The density of the flecks that show any current.
const DRIFT_FLECKS = 0.06;

// One copy.
struct Carried {
    // Where its water was when it began.
    rest: vec2f,
    slopes: Slopes,
    slope: vec2f,
    density: f32,
}

// The point, with the place and the foam of the first copy, and the other copy with its share.
struct Flowing {
    surface: SurfacePoint,
    other: Carried,
    share: f32,
}

fn carry(site: Site, current: Current, turns: f32, white: f32) -> Carried {
    let velocity = current.motion.xy;
    let speed = length(velocity);
    // Each turn reads another part of the patterns, so that none is seen to come back.
    let rest = site.rest - velocity * (CARRY_S * (fract(turns) - 0.5)) + 19.0 * fract(floor(turns) * vec2(0.375, 0.5625));
    let slopes = pixel_slopes(Slopes(), rest, NO_MESH, site.footprint, OPEN_SEA, 1.0);

    // Two sizes of boil, and the streaks that the current draws their foam into.
    let world = rest + view.noise_origin;
    let large = smooth_noise(world / 2.0) - 0.5;
    let small = smooth_noise(world * 2.0 + large.zw) - 0.5;
    let trail = velocity * (0.25 / (1.0 + 0.2 * speed));
    let streaks = smooth_noise((world + trail) * 2.0).z + smooth_noise((world - trail) * 2.0).z - 1.0 + small.z;
    let seen = 1.0 - smoothstep(vec2(0.1, 0.5), vec2(0.5, 2.0), vec2(site.footprint.side));
    let boils = (small.xy * seen.x + large.xy * seen.y) * dot(BOIL_SLOPES, vec2(min(speed, 3.0), white));
    let torn = 0.7 * streaks * seen.x + 0.9 * large.z * seen.y;
    let density = saturate(white * (0.75 + 0.2 * white + torn * (1.25 - white)));
    let flecks = DRIFT_FLECKS * saturate(2.0 * speed) * smoothstep(0.15, 0.45, large.w);
    let gain = dot(RIPPLE_GAINS, vec3(1.0, min(speed, 3.0), white));
    return Carried(rest, Slopes(slopes.derivatives, 0.0, slopes.variance * gain * gain), resolved_slope(slopes) * gain + boils, max(density, flecks));
}

fn flowing_point(site: Site, current: Current) -> Flowing {
    var tilt = current.motion.zw;
    var white = current.state.x;
    if current.state.y > 0.0 {
        let resolved = 1.0 - smoothstep(0.5, 1.5, site.footprint.major / shape.river.cell);
        let waves = standing_waves(site.position.xz, current.motion.xy) * resolved;
        tilt += current.state.y * waves.yz;
        // Their crests break.
        white = saturate(white * (1.0 + 0.35 * waves.x) + smoothstep(0.25, 0.6, current.state.y * waves.x / (0.25 * shape.river.cell)) * 0.4);
    }
    // Behind a fall, only a film clings to the rock.
    let cliff = smoothstep(1.0, 2.5, length(current.plane.yz));
    tilt = mix(tilt, current.plane.yz, cliff);
    white *= 1.0 - 0.9 * cliff;

    let turns = view.time / CARRY_S + smooth_noise((site.rest + view.noise_origin) / 16.0).w;
    let first = carry(site, current, turns, white);
    let second = carry(site, current, turns + 0.5, white);
    let share = abs(2.0 * fract(turns) - 1.0);
    // Two that do not match would be flatter together than either is.
    let slope = mix(first.slope, second.slope, share) * inverseSqrt(1.0 - 2.0 * share * (1.0 - share));
    var surface = surface_point(site, site.position.xz, first.slopes, tilt + slope);
    surface.level = current.plane.x;
    surface.wet_bed = saturate(1.0 - current.state.w) * current.state.z;
    surface.boiling = saturate(0.25 + 0.15 * length(current.motion.xy) + 2.5 * white);
    surface.rest = first.rest;
    let wakes = surface.churn;
    surface.churn += mix(first.density, second.density, share);
    return Flowing(surface, Carried(second.rest, second.slopes, second.slope, second.density + wakes), share);
}
