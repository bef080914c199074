use std::mem::offset_of;

use wgpu::naga;

use crate::WaterMap;
use crate::coast::CoastUniform;
use crate::foam::Step;
use crate::gpu::wgsl;
use crate::map::Header;
use crate::refraction::Copying;
use crate::river::RiverUniform;
use crate::surface::lamps::Lamp;
use crate::surface::uniforms::{BodyUniform, ViewUniform};
use crate::waves::{Cascade, Evolution, Probe, ProbedPoint};

fn assert_layout(source: &str, name: &str, size: usize, offsets: &[(&str, usize)]) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let (_, found) = module.types.iter().find(|(_, it)| it.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    let members = members.iter().map(|it| (it.name.as_deref().unwrap(), it.offset as usize));
    assert_eq!(members.filter(|(name, _)| *name != "padding").collect::<Vec<_>>(), offsets, "{name}");
    assert_eq!((*span as usize).next_multiple_of(16), size, "{name}");
}

macro_rules! assert_layout {
    ($shader:literal, $name:ident: $($field:ident)*) => {
        assert_layout(wgsl!($shader), stringify!($name), size_of::<$name>(), &[$((stringify!($field), offset_of!($name, $field))),*])
    };
}

#[test]
fn rust_structs_are_laid_out_as_the_shaders_expect() {
    assert_layout!("surface_main", ViewUniform: clip_from_world clip_from_view world_from_view shadow_clip_from_world
        forward far sun_direction cascades sun_irradiance layer environment_scale ssr_stride fog_color fog_kind
        fog_parameters size slope_taps masks pattern_origin gust_origins wake_levels time near shaft_steps
        lamp_count lamps steady_clip_from_world previous_clip_from_world motion_scale corner elapsed body_mask shading_block);
    assert_layout!("surface_main", Lamp: position inverse_range intensity radius cone_axis cone_offset);
    assert_layout!("surface_main", BodyUniform: mirror_clip_from_world world_from_mirror_clip cascades extinction level
        downwelling reach deep_color method anchor focus cell tile_cells least_distance has_mirror_depth outline_min
        bands_per_m bands first_cascade end_of_solid capillary_variance height whitecap_levels streaks wind
        streak_share breaking_threshold whitecap_cover whitecap_lag contact_foam_width rain dims_objects has_caustics
        is_endless mirror_share mirror_window cuts peak_wavelength reference_speed first_pixel number sway);
    assert_layout!("surface_main", CoastUniform: directions bands corner last fades cell weight tiles);
    assert_layout!("surface_main", RiverUniform: cascades joined_cascades centre direction pattern_origin focus
        least_distance coarseness stretch slope rapids is_flipped);
    assert_layout!("refraction_copy", Copying: depth_row height_row divisor_row corner size heights far has_color);
    assert_layout!("waves_probe", Probe: cascades corner along across weight is_part);
    assert_layout!("foam_step", Step: cascades levels old_levels threshold kept seconds clock stride);
    assert_layout!("surface_main", Cascade: tile fraction tiles_per_m salt solid lift slope_variance gain breaking focal_depth);
    assert_layout!("waves_fft", Evolution: tile_m clock stride first_cascade choppiness depth max_orbit_ratio);
    assert_layout!("waves_probe", ProbedPoint: displacement height normal rest current);
}

#[test]
fn the_maps_header_is_laid_out_as_its_shaders_expect() {
    let module = naga::front::wgsl::parse_str(wgsl!("map_paint")).unwrap();
    let (_, header) = module.global_variables.iter().find(|(_, it)| it.name.as_deref() == Some("header")).unwrap();
    assert_eq!(module.types[header.ty].inner.size(module.to_ctx()) as usize, size_of::<Header>());
    let offsets = [
        offset_of!(Header, eye),
        offset_of!(Header, forward),
        offset_of!(Header, pixel),
        offset_of!(Header, beyond),
        offset_of!(Header, wave_place),
        offset_of!(Header, cascades),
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
