// Draws a river with a spring. Past its mouth it fades out over the lake or the sea.

import package::gpu::features::{CLIPPED, PREPASS, STYLED, has, is_built_with};
import package::gpu::shape::shape;
import package::gpu::view::view;
import package::material::foam::lace::{Foam, foam};
import package::material::radiance::{Terms, from_above, from_below, terms_above, terms_below};
import package::shape::current::{Flowing, flowing_point};
import package::shape::point::Site;
import package::shape::quads::{Current, Quad, quad_corner};
import package::shape::slopes::footprint_of;
import package::surface::outputs::{Extras, Outputs, is_kept_out, outputs};

// There it is tested as if it were this many metres higher, or the two would fight for the depth.
const OVERLAY_M = 0.08;

struct SheetVaryings {
    @builtin(position) clip: vec4f,
    // As in `Current`.
    @location(0) position: vec3f,
    @location(1) motion: vec4f,
    @location(2) state: vec4f,
    @location(3) plane: vec3f,
}

@vertex
fn sheet_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> SheetVaryings {
    let at = quad_corner(index, quad);
    var clip = view.clip_from_world * vec4(at.position, 1.0);
    if at.state.z < 1.0 {
        let pull = min(OVERLAY_M / max(abs(at.position.y), 1e-3), 0.2);
        let nearer = view.clip_from_world * vec4(at.position - view.forward * (dot(at.position, view.forward) * pull), 1.0);
        clip.z = select(clip.z, nearer.z * clip.w / nearer.w, nearer.w > 0.0 && clip.w > 0.0);
    }
    return SheetVaryings(clip, at.position, at.motion, at.state, at.plane);
}

fn flowing_at(varyings: SheetVaryings, side: f32) -> Flowing {
    let site = Site(varyings.clip.xy, varyings.position, varyings.position.xz, footprint_of(varyings.position.xz), side);
    let is_gone = max(varyings.state.z - 0.6, varyings.state.x * varyings.state.z - 0.01) <= 0.0;
    if is_built_with(CLIPPED) && (is_gone || is_kept_out(vec3(shape.river.hulls, 0u), site.pixel, site.position)) {
        discard;
    }
    return flowing_point(site, Current(varyings.position, varyings.motion, varyings.state, varyings.plane));
}

// With the foam of both copies.
fn both(flowing: Flowing, terms: Terms) -> Terms {
    if max(flowing.other.density, terms.foam.density) == 0.0 || flowing.share < 0.1 {
        return terms;
    }
    var other = flowing.surface;
    other.rest = flowing.other.rest;
    let second = foam(other, terms.light, 0.0, max(flowing.other.density, terms.foam.density));
    let share = smoothstep(0.1, 0.9, flowing.share);
    let covers = vec2(terms.foam.cover * (1.0 - share), second.cover * share);
    var mixed = terms;
    mixed.foam.opacity = 1.0;
    mixed.foam.cover = covers.x + covers.y;
    mixed.foam.radiance = (terms.foam.radiance * covers.x + second.radiance * covers.y) / (mixed.foam.cover + 1e-6);
    return mixed;
}

fn sheet_extras(varyings: SheetVaryings, foam: Foam) -> Extras {
    let velocity = vec3(varyings.motion.x, dot(varyings.motion.xy, varyings.motion.zw), varyings.motion.y);
    // What climbs a rock or clings to a cliff is only a film.
    let film = 1.0 - 0.85 * smoothstep(0.5, 1.2, length(varyings.plane.yz));
    let opacity = max(smoothstep(0.6, 1.0, varyings.state.z) * film, foam.cover * saturate(3.0 * varyings.state.z));
    return Extras(varyings.position - velocity * view.elapsed, vec3(shape.river.hulls, 0u), opacity);
}

@fragment
fn sheet_top_fragment(varyings: SheetVaryings) -> Outputs {
    let flowing = flowing_at(varyings, 1.0);
    if is_built_with(PREPASS) {
        return outputs(flowing.surface, Terms(), vec3(0.0), sheet_extras(varyings, Foam()), 1.0);
    }
    let terms = both(flowing, terms_above(flowing.surface));
    var radiance = from_above(flowing.surface, terms);
    // A look's own patterns are carried in two copies too.
    if has(STYLED) {
        var other = flowing.surface;
        other.rest = flowing.other.rest;
        radiance = mix(radiance, from_above(other, terms), smoothstep(0.1, 0.9, flowing.share));
    }
    return outputs(flowing.surface, terms, radiance, sheet_extras(varyings, terms.foam), 1.0);
}

@fragment
fn sheet_underside_fragment(varyings: SheetVaryings) -> Outputs {
    let flowing = flowing_at(varyings, -1.0);
    if is_built_with(PREPASS) {
        return outputs(flowing.surface, Terms(), vec3(0.0), sheet_extras(varyings, Foam()), -1.0);
    }
    let terms = both(flowing, terms_below(flowing.surface));
    return outputs(flowing.surface, terms, from_below(flowing.surface, terms), sheet_extras(varyings, terms.foam), -1.0);
}
