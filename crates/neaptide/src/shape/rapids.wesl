// The surface points of a river: as the body that it joins, and as itself, with its white water.

import package::fields::coast::shore::OPEN_SEA;
import package::fields::noise::smooth_noise;
import package::fields::pattern::patchiness;
import package::gpu::shape::shape;
import package::gpu::view::view;
import package::math::times_i;
import package::shape::level::{Coarse, level_point};
import package::shape::point::{Site, SurfacePoint, surface_point};
import package::shape::ribbon::Ribbon;
import package::shape::sheet::shore_under;
import package::shape::slopes::{Slopes, pixel_slopes, resolved_slope};
import package::shape::stream::carried_frame;
import package::shape::swell::Swell;

// The density of the foam in full rapids: between the standing waves, and on them.
const RAPIDS_FOAM = vec2(0.2, 0.95);
// That of the foam which floats on from the foot of rapids, and of the flecks that show any current.
const DRIFTING_FOAM = 0.4;
const FLECKS = 0.07;
// Ripples are already about as steep as water gets, so slopes grow less in rapids than heights do.
const RAPIDS_SLOPE_GAIN = 1.2;
// A ribbon's vertices give no slopes, as if they were this many metres apart.
const NO_MESH = vec4(1e9);

fn fall(ribbon: Ribbon) -> vec2f {
    return -normalize(ribbon.flow.xy) * ribbon.state.x;
}

fn mouth_point(site: Site, ribbon: Ribbon) -> SurfacePoint {
    var surface = level_point(site, Coarse(NO_MESH, Slopes(), Swell(), shore_under(site.rest), 0.0), fall(ribbon));
    surface.level = ribbon.flow.w;
    return surface;
}

// Foam travels with the current, through standing waves that stay where the bed makes them.
fn rapids_density(surface: SurfacePoint, ribbon: Ribbon) -> f32 {
    let carried = patchiness(surface.rest, surface.footprint);
    let ground = surface.position.xz + view.noise_origin;
    let standing = 0.6 * smooth_noise(ground / 2.0).x + 0.4 * smooth_noise(ground).y;
    let seen = mix(standing, 0.5, smoothstep(0.5, 2.0, surface.footprint));
    let white = smoothstep(0.3, 0.7, 0.65 * seen + 0.2 * carried.x + 0.15 * saturate(0.5 + 8.0 * (surface.position.y - ribbon.flow.w)));
    let rapids = ribbon.state.y * mix(RAPIDS_FOAM.x, RAPIDS_FOAM.y, white);
    let drifting = DRIFTING_FOAM * ribbon.state.w * carried.y + FLECKS * smoothstep(0.7, 1.0, carried.x);
    return max(rapids, drifting);
}

fn stream_point(site: Site, ribbon: Ribbon) -> SurfacePoint {
    let direction = normalize(ribbon.flow.xy);
    let slopes = pixel_slopes(Slopes(), site.rest, NO_MESH, site.footprint, OPEN_SEA, 1.0);
    let carried = resolved_slope(slopes) * (1.0 + RAPIDS_SLOPE_GAIN * ribbon.state.y);
    let tilt = direction * (carried.x * ribbon.flow.z) + times_i(direction) * carried.y + fall(ribbon);
    var surface = surface_point(site, site.position.xz, slopes, tilt);
    surface.level = ribbon.flow.w;
    surface.wave_frame = carried_frame(site.position.xz, site.rest, direction, ribbon.flow.z);
    surface.rest += shape.river.pattern_origin - view.pattern_origin;
    surface.churn += rapids_density(surface, ribbon);
    return surface;
}
