// Fits the one material to a river: its level and its coordinates at each pixel, and its white water.

import package::coast::breakers::enter_coast;
import package::foam::foam::patchiness;
import package::math::repeating_noise;
import package::river::ribbon::Ribbon;
import package::river::stream::{Stream, is_stream, river, stream};
import package::surface::bindings::{body, level_shift, view};
import package::surface::mesh::Varyings;
import package::surface::point::SurfacePoint;

// The density of the foam in full rapids: between the standing waves, and on them.
const RAPIDS_FOAM = vec2(0.2, 0.95);
// That of the foam which floats on from the foot of rapids, and of the flecks that show any current.
const DRIFTING_FOAM = 0.4;
const FLECKS = 0.07;

fn follow_ribbon(ribbon: Ribbon) {
    level_shift = ribbon.flow.w - body.level;
    stream = Stream(ribbon.position.xz, ribbon.rests.zw, normalize(ribbon.flow.xy), ribbon.flow.z, ribbon.state.x, ribbon.state.y);
}

// Makes what follows shade the river as the body that it joins.
fn enter_mouth(ribbon: Ribbon) -> Varyings {
    follow_ribbon(ribbon);
    enter_coast(ribbon.rests.xy);
    return Varyings(ribbon.clip, ribbon.position, ribbon.rests.xy, 0u, 1.0, 0u);
}

// Makes what follows shade the river as itself.
fn enter_stream(ribbon: Ribbon) -> Varyings {
    follow_ribbon(ribbon);
    is_stream = true;
    return Varyings(ribbon.clip, ribbon.position, ribbon.rests.zw, 0u, 1.0, 0u);
}

// Foam travels with the current, through standing waves that stay where the bed makes them.
fn with_rapids(ribbon: Ribbon, plain: SurfacePoint) -> SurfacePoint {
    var surface = plain;
    surface.rest += river.pattern_origin - view.pattern_origin;
    let carried = patchiness(surface);
    let ground = surface.position.xz + view.pattern_origin;
    let standing = 0.6 * repeating_noise(ground / 2.0, 512u, 13u) + 0.4 * repeating_noise(ground, 1024u, 14u);
    let seen = mix(standing, 0.5, smoothstep(0.5, 2.0, surface.footprint));
    let white = smoothstep(0.3, 0.7, 0.65 * seen + 0.2 * carried.x + 0.15 * saturate(0.5 + 8.0 * (surface.position.y - ribbon.flow.w)));
    let rapids = ribbon.state.y * mix(RAPIDS_FOAM.x, RAPIDS_FOAM.y, white);
    let drifting = DRIFTING_FOAM * ribbon.state.w * carried.y + FLECKS * smoothstep(0.7, 1.0, carried.x);
    surface.churn += max(rapids, drifting);
    return surface;
}
