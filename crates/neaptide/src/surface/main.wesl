import package::foam::foam::foam;
import package::mask::mask::is_masked;
import package::math::MAX_RADIANCE;
import package::reflection::reflection::{fresnel_schlick, reflection};
import package::refraction::refraction::refraction;
import package::surface::bindings::view;
import package::surface::layers::{LAYER_FINAL, LAYER_MASK, show_layer};
import package::surface::light::{incoming_light, sun_glitter};
import package::surface::mesh::{Varyings, clipmap_vertex};
import package::surface::outline::is_inside_outline;
import package::surface::point::surface_point;
import package::surface::screen::fogged;

// The reflection fades in over this much water, in metres, so that the waterline is not a hard edge.
const WATERLINE_FADE = 0.02;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Varyings {
    return clipmap_vertex(index, tile);
}

@fragment
fn fragment(varyings: Varyings) -> @location(0) vec4f {
    let surface = surface_point(varyings);
    let masked = is_masked(surface);
    if !is_inside_outline(surface.position.xz) || (masked && view.layer != LAYER_MASK) {
        discard;
    }
    let light = incoming_light(surface);
    let reflected = reflection(surface);
    let refracted = refraction(surface, light);
    let cover = saturate(refracted.thickness / WATERLINE_FADE);
    let fresnel = fresnel_schlick(dot(surface.normal, surface.to_eye));
    let froth = foam(surface, light, surface.churn);
    if view.layer != LAYER_FINAL {
        return vec4(show_layer(varyings, surface, reflected, refracted, vec3(fresnel, froth.cover, f32(masked))), 1.0);
    }
    let water = mix(refracted.radiance, reflected.radiance, fresnel * cover) + sun_glitter(surface, light) * cover;
    return vec4(clamp(fogged(surface, mix(water, froth.radiance, froth.cover * cover)), vec3(0.0), vec3(MAX_RADIANCE)), 1.0);
}
