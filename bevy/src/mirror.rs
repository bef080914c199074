//! Bevy cameras for planar mirrors.
//!
//! The water plans its mirrors in the render world, after Bevy has culled for each camera. So a camera is placed here,
//! from this frame's pose, under each level that the plan is likely to want. The plan then gives its exact matrices to
//! those that it does want, and the others are not drawn.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraProjection, Exposure, RenderTarget, SubCameraView};
use bevy::ecs::entity::EntityHashMap;
use bevy::light::Skybox;
use bevy::prelude::*;
use neaptide::RenderSettings;

use crate::WaterCamera;
use crate::offscreen::{Offscreen, Offscreens, follow};
use crate::prospects::Prospects;
use crate::query::WaterState;

const FLIP_X: Mat4 = Mat4::from_cols(Vec4::NEG_X, Vec4::Y, Vec4::Z, Vec4::W);

/// The levels that each camera's latest plan asked for. Both worlds hold it.
#[derive(Resource, Clone, Default)]
pub(crate) struct PlannedLevels(Arc<Mutex<EntityHashMap<Vec<f64>>>>);

impl PlannedLevels {
    pub fn lock(&self) -> MutexGuard<'_, EntityHashMap<Vec<f64>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What draws the mirror of one level.
#[derive(Clone)]
pub(crate) struct Slot {
    pub drawn_by: Offscreen,
    pub level: f64,
}

/// The slots of each water camera.
#[derive(Resource, Default)]
pub(crate) struct Mirrors(pub EntityHashMap<Vec<Slot>>);

/// What a mirror takes from its camera.
type Look = (
    Option<&'static Exposure>,
    Option<&'static RenderLayers>,
    Option<&'static Skybox>,
    Option<&'static EnvironmentMapLight>,
    Option<&'static AmbientLight>,
    Option<&'static DistanceFog>,
);

pub(crate) fn place(
    mut offscreens: Offscreens,
    state: Res<WaterState>,
    planned: Res<PlannedLevels>,
    mut mirrors: ResMut<Mirrors>,
    cameras: Query<(Entity, &WaterCamera, &Camera, &Projection, &GlobalTransform, Look)>,
    mut prospects: Local<Prospects>,
) {
    prospects.refresh(&state);
    let mut unused = mem::take(&mut mirrors.0);
    for (entity, water, camera, projection, transform, look) in &cameras {
        let Some(size) = camera.physical_viewport_size().filter(|size| camera.is_active && size.min_element() > 0)
        else {
            continue;
        };
        let settings = if water.0.check().is_ok() { water.0 } else { RenderSettings::default() };
        let size = settings.mirror_size(size);
        let mut levels = planned.lock().get(&entity).cloned().unwrap_or_default();
        prospects.add_levels(&mut levels, projection, transform, settings.auto_mirrors as usize);

        let spares = unused.entry(entity).or_default();
        for level in levels {
            let spare = (!spares.is_empty()).then(|| spares.remove(0).drawn_by);
            let slot = Slot { drawn_by: offscreens.get(spare, entity, size), level };
            let mut mirror = offscreens.commands.entity(slot.drawn_by.camera);
            mirror.try_insert(pose(&slot, camera, projection, transform));
            follow(&mut mirror, look.0);
            follow(&mut mirror, look.1);
            follow(&mut mirror, look.2);
            follow(&mut mirror, look.3);
            follow(&mut mirror, look.4);
            follow(&mut mirror, look.5);
            mirrors.0.entry(entity).or_default().push(slot);
        }
    }
    unused.values().flatten().for_each(|slot| offscreens.free(&slot.drawn_by));
}

/// Bevy has already propagated transforms in this frame, so the result is filled in too.
fn pose(
    slot: &Slot,
    source: &Camera,
    projection: &Projection,
    transform: &GlobalTransform,
) -> (Camera, RenderTarget, Projection, Transform, GlobalTransform) {
    let flip_y = Mat4::from_translation(Vec3::Y * 2.0 * slot.level as f32) * Mat4::from_scale(vec3(1.0, -1.0, 1.0));
    let pose = Transform::from_matrix(flip_y * transform.to_matrix() * FLIP_X);
    let clip_from_view = FLIP_X * source.clip_from_view() * FLIP_X;
    let (camera, target) = slot.drawn_by.lens(source, clip_from_view);
    let projection = Projection::custom(Flipped { clip_from_view, source: projection.clone() });
    (camera, target, projection, pose, pose.into())
}

/// A projection flipped left to right. It serves culling, light clusters and shadow cascades.
#[derive(Clone, Debug)]
struct Flipped {
    clip_from_view: Mat4,
    source: Projection,
}

impl CameraProjection for Flipped {
    fn get_clip_from_view(&self) -> Mat4 {
        self.clip_from_view
    }

    fn get_clip_from_view_for_sub(&self, sub_view: &SubCameraView) -> Mat4 {
        FLIP_X * self.source.get_clip_from_view_for_sub(sub_view) * FLIP_X
    }

    // Its shape is its source's, whatever the size of its own target.
    fn update(&mut self, _width: f32, _height: f32) {}

    fn far(&self) -> f32 {
        self.source.far()
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        self.source.get_frustum_corners(z_near, z_far).map(|corner| corner.with_x(-corner.x))
    }
}
