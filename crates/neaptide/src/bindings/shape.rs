//! The bind group of `shape.wesl`.

use bytemuck::Zeroable;
use glam::{DVec2, UVec2, Vec3Swizzles};
use neaptide_sim::internal::SHEET_SIDE;

use super::BodyInputs;
use crate::fields::{BodyFields, cascades_at, coast};
use crate::gpu::shaders::{FILTER_SHARE, PATTERN_REPEAT_M, RiverUniform, ShapeGroup, ShapeUniform};
use crate::gpu::{Bound, Context, Uniform};
use crate::plan::{Body, Focus, Ribbon};

const LABEL: &str = "water shape";

#[derive(Default)]
pub(super) struct ShapeBinding {
    uniform: Uniform,
    group: Bound<ShapeGroup>,
}

/// A lake or an ocean, a river, or a river and the body that it joins.
pub(super) struct ShapeInputs<'a> {
    pub view: &'a BodyInputs<'a>,
    pub level: Option<(&'a Body<'a>, &'a BodyFields)>,
    /// Whether the camera may see under the land.
    pub is_underground: bool,
    pub river: Option<(&'a Body<'a>, &'a BodyFields, &'a Ribbon, Focus)>,
    /// The range of those over a river's sheets.
    pub hulls: UVec2,
}

impl ShapeGroup {
    /// No coast and no river.
    pub fn absent(Context { stand_ins, .. }: &Context) -> Self {
        let [shape, tile_heights] = [(); 2].map(|()| wgpu::Buffer::clone(&stand_ins.zeros));
        let [river_waves, joined_waves] = [(); 2].map(|()| stand_ins.black_layers.clone());
        Self { shape, coast_pages: stand_ins.word.clone(), tile_heights, river_waves, joined_waves }
    }
}

impl ShapeBinding {
    pub fn write(
        &mut self,
        context: &Context,
        &ShapeInputs { view, level, is_underground, river, hulls }: &ShapeInputs,
    ) -> wgpu::BindGroup {
        let (mut group, mut uniform, eye) =
            (ShapeGroup::absent(context), ShapeUniform::zeroed(), view.camera.eye().xz());
        if let Some(heights) = &view.bed_tiles.heights {
            group.tile_heights = wgpu::Buffer::clone(heights);
        }
        if let Some((body, fields)) = level {
            uniform.coast = coast::uniform((body, view.world.time), &fields.waves, fields.coast.as_ref(), eye);
            if let Some(shown) = &fields.coast {
                (uniform.coast.tiles, uniform.coast.tile_count) = view.bed_tiles.near(eye, body.level());
                (uniform.coast.is_underground, group.coast_pages) = (is_underground.into(), shown.view.clone());
            }
        }
        if let Some((body, fields, ribbon, focus)) = river {
            let (joined, joined_fields) = level.unwrap_or((body, fields));
            let (origin, nearest) = (ribbon.carried_origin(view.world.time), &ribbon.nearest);
            uniform.river = RiverUniform {
                cascades: fields.waves.layers.given_to(cascades_at(body, origin)),
                joined_cascades: joined_fields.waves.layers.given_to(cascades_at(joined, eye)),
                centre: (nearest.centre - eye).as_vec2(),
                direction: nearest.direction.as_vec2(),
                pattern_origin: origin.rem_euclid(DVec2::splat(PATTERN_REPEAT_M.into())).as_vec2(),
                focus: focus.offset.as_vec2(),
                focus_height: focus.height as f32,
                coarseness: view.acuity.coarseness() as f32 * FILTER_SHARE,
                stretch: (ribbon.reference_speed / nearest.speed) as f32,
                slope: nearest.slope as f32,
                rapids: nearest.rapids as f32,
                is_flipped: view.camera.is_flipped().into(),
                ..RiverUniform::zeroed()
            };
            if let Some(flow) = view.world.still.flow().filter(|_| !ribbon.sheets.is_empty()) {
                let (river, side) = (&mut uniform.river, f64::from(SHEET_SIDE));
                let first = ((eye - flow.origin()) / (flow.cell() * side)).floor() * side;
                (river.first_cell, river.hulls) = (first.as_ivec2().as_uvec2(), hulls);
                river.cell_offset = (flow.origin() + first * flow.cell() - eye).as_vec2();
                (river.cell, river.eye_y) = (flow.cell() as f32, view.camera.eye().y as f32);
            }
            (group.river_waves, group.joined_waves) = (fields.waves.view.clone(), joined_fields.waves.view.clone());
        }
        if river.is_some() || level.is_some_and(|(body, _)| body.shaping.is_some()) {
            group.shape = self.uniform.write(context, LABEL, &uniform);
        }
        self.group.get(context, group)
    }
}
