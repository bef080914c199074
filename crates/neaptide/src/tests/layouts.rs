use std::mem::offset_of;

use wgpu::naga;

use crate::WaterMap;
use crate::gpu::shaders::{BodyUniform, MAP_PAINT, SURFACE_SEGMENTS, SURFACE_TILES_COAST, ShapeUniform, ViewUniform};
use crate::map::Header;

#[test]
fn the_surface_leaves_texture_slots_free() {
    for shader in [&SURFACE_TILES_COAST, &SURFACE_SEGMENTS] {
        let entries = shader.groups.iter().flatten().flat_map(|group| group.entries);
        let textures = entries.filter(|it| matches!(it.ty, wgpu::BindingType::Texture { .. }));
        let used = textures.filter(|it| it.visibility.contains(wgpu::ShaderStages::FRAGMENT)).count() as u32;
        let limit = wgpu::Limits::default().max_sampled_textures_per_shader_stage;
        println!("{}: {used} of {limit} textures", shader.label);
        // A hook's texture is one of the two that the water's own must leave.
        let own = used - u32::from(shader.source().contains("var water_texture"));
        assert!(own + 2 <= limit);
    }
}

#[test]
fn the_uniforms_fit_webgl2_and_compatibility_mode() {
    let limit = wgpu::Limits::downlevel_webgl2_defaults().max_uniform_buffer_binding_size as usize;
    for size in [size_of::<ViewUniform>(), size_of::<BodyUniform>(), size_of::<ShapeUniform>()] {
        assert!(size <= limit, "{size} bytes");
    }
}

#[test]
fn the_maps_header_is_laid_out_as_its_shaders_expect() {
    let module = naga::front::wgsl::parse_str(&MAP_PAINT.source()).unwrap();
    let (_, header) = module.global_variables.iter().find(|(_, it)| it.name.as_deref() == Some("header")).unwrap();
    assert_eq!(module.types[header.ty].inner.size(module.to_ctx()) as usize, size_of::<Header>());
    let offsets = [
        offset_of!(Header, eye),
        offset_of!(Header, forward),
        offset_of!(Header, pixel),
        offset_of!(Header, beyond),
        offset_of!(Header, wave_place),
        offset_of!(Header, levels),
        offset_of!(Header, media),
    ];
    assert_eq!(offsets.map(|bytes| bytes / 16), [0, 1, 2, 3, 4, 6, 12], "the texels that `water_map.wgsl` reads");
}

#[test]
fn the_exported_wgsl_is_valid_and_holds_only_functions_with_the_prefix() {
    let module = naga::front::wgsl::parse_str(WaterMap::WGSL).unwrap();
    let (flags, capabilities) = (naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    naga::valid::Validator::new(flags, capabilities).validate(&module).unwrap();
    assert!(module.global_variables.is_empty() && module.constants.is_empty() && module.entry_points.is_empty());
    for (_, function) in module.functions.iter() {
        assert!(function.name.as_ref().is_some_and(|name| name.starts_with("neaptide_")), "{:?}", function.name);
    }
}
