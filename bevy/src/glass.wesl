// A standard material that can be seen through, with the water between it and the camera.

import bevy_neaptide::map::neaptide_path;
import bevy_pbr::decal::clustered::apply_decals;
import bevy_pbr::render::forward_io::VertexOutput;
import bevy_pbr::render::mesh_view_bindings::view;
import bevy_pbr::render::pbr_fragment::pbr_input_from_standard_material;
import bevy_pbr::render::pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing};
import bevy_pbr::render::pbr_types;
@if(VISIBILITY_RANGE_DITHER)
import bevy_pbr::render::pbr_functions::visibility_range_dither;
@if(MATERIAL_OIT_ENABLED)
import bevy_core_pipeline::oit::draw::oit_draw;

@group(constants::MATERIAL_BIND_GROUP) @binding(100) var water: texture_2d<f32>;

// `own` is the part of the colour that does not dim with depth.
fn immersed(color: vec4f, own: vec3f, position: vec3f, mode: u32) -> vec4f {
    let path = neaptide_path(water, position);
    let dimmed = path[0] * (color.rgb - own) + path[1] * own;
    switch mode {
        case pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_ADD: { return vec4(dimmed, color.a); }
        case pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_PREMULTIPLIED: { return vec4(dimmed + path[2] * color.a, color.a); }
        // It alters a picture that is fogged already, so its effect fades instead.
        case pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_MULTIPLY: { return vec4(color.rgb, color.a * dot(path[1], vec3(1.0 / 3.0))); }
        default: { return vec4(dimmed + path[2], color.a); }
    }
}

@fragment
fn fragment(mesh: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    @if(VISIBILITY_RANGE_DITHER)
    visibility_range_dither(mesh.position, mesh.visibility_range_dither);
    var surface = pbr_input_from_standard_material(mesh, is_front);
    let flags = surface.material.flags;
    surface.material.base_color = alpha_discard(flags, surface.material.alpha_cutoff, surface.material.base_color);
    apply_decals(&surface);
    var color = surface.material.base_color;
    var own = color.rgb;
    if (flags & pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        color = apply_pbr_lighting(surface);
        let emitted = surface.material.emissive.rgb * color.a * mix(1.0, view.exposure, surface.material.emissive.a);
        // What it transmits has been dimmed for its own depth.
        own = mix(min(emitted, color.rgb), color.rgb, surface.material.specular_transmission);
    }
    let mode = flags & pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
    color = main_pass_post_lighting_processing(surface, immersed(color, own, mesh.world_position.xyz, mode));
    @if(MATERIAL_OIT_ENABLED)
    if mode >= pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND && mode <= pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_ADD {
        let is_straight = mode == pbr_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_BLEND;
        oit_draw(mesh.position, vec4(color.rgb * select(1.0, color.a, is_straight), color.a));
        discard;
    }
    return color;
}
