//! Moves the waves on, and plans each view before any camera draws.

use std::mem;

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::{MOTION_VECTOR_PREPASS_FORMAT, MotionVectorPrepass};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::camera::{SortedCameras, TemporalJitter};
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{PendingCommandBuffers, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::view::ExtractedView;
use neaptide::wgpu::{self, TextureViewDimension};
use neaptide::{DepthConvention, Error, Lighting, Mirror, TargetFormat, View, Water, WaterMap};

use super::cube::CubeCopier;
use super::environment::{BakedSky, Environment};
use super::extract::{Inputs, Sight};
use crate::complaints::Complaints;
use crate::mirror::{PlannedLevels, Slot};

/// A camera that was culled for a level this close, in metres, can draw a mirror. A river's level changes as it is seen.
const SAME_LEVEL_M: f64 = 0.5;
/// A camera that is nearer the surface than this may have part of its picture under water.
const LENS_RADIUS_M: f64 = 0.5;

#[derive(Resource, Default)]
pub(crate) struct Renderer {
    /// From the first water camera on.
    pub water: Option<Water>,
    pub views: EntityHashMap<ViewState>,
}

#[derive(Default)]
pub(crate) struct ViewState {
    pub view: View,
    pub planned: Option<Planned>,
    environment: Option<Environment>,
    map: Option<WaterMap>,
    /// This frame's map, if see-through materials need it.
    pub glass_map: Option<wgpu::Texture>,
}

pub(crate) struct Planned {
    pub camera: neaptide::Camera,
    pub previous: neaptide::Camera,
    /// The view's top left pixel in its target.
    pub corner: UVec2,
    pub lighting: Lighting,
    /// What draws each of the plan's mirrors.
    pub mirrors: Vec<Option<Slot>>,
}

type Target = (
    &'static Msaa,
    Has<MotionVectorPrepass>,
    Option<&'static TemporalJitter>,
    Option<&'static MainPassResolutionOverride>,
);

pub(crate) fn plan(
    inputs: Res<Inputs>,
    queue: Res<RenderQueue>,
    images: Res<RenderAssets<GpuImage>>,
    copier: Res<CubeCopier>,
    sky: Res<BakedSky>,
    levels: Res<PlannedLevels>,
    renderer: ResMut<Renderer>,
    mut pending: ResMut<PendingCommandBuffers>,
    mut extracted: Query<&mut ExtractedView>,
    targets: Query<Target>,
    mut complaints: Local<Complaints>,
) {
    let Renderer { water, views } = renderer.into_inner();
    let mut before = mem::take(views);
    let mut encoder = copier.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("water") });
    let (mut is_updated, mut wanted) = (false, EntityHashMap::<Vec<f64>>::default());
    for sight in &inputs.sights {
        let (Ok(view), Ok((msaa, has_motion, jitter, size))) = (extracted.get(sight.entity), targets.get(sight.entity))
        else {
            continue;
        };
        let mut format = TargetFormat::new(view.target_format, CORE_3D_DEPTH_FORMAT, DepthConvention::Reversed);
        format.sample_count = msaa.samples();
        format.motion = has_motion.then_some(MOTION_VECTOR_PREPASS_FORMAT);
        let camera = camera(view, size.map_or(view.viewport.zw(), |size| size.0), jitter);
        let corner = view.viewport.xy();
        let entity = Some(sight.main_entity);

        if water.is_none() {
            *water = complaints.check("The water's target", entity, Water::new(&copier.device, &queue, format));
        }
        let Some(water) = water else { continue };
        if !mem::replace(&mut is_updated, true) {
            complaints.check("The waves", None, water.update(&mut encoder, inputs.now.world(), inputs.now.time()));
        }
        let state = views.entry(sight.entity).or_insert(before.remove(&sight.entity).unwrap_or_default());
        let previous = state.planned.take().map_or(camera, |planned| planned.camera);
        if complaints.check("WaterCamera", entity, sight.settings.check()).is_some() {
            state.view.settings = sight.settings;
        }

        let asked = wanted.entry(sight.main_entity).or_default();
        let planned = plan_view(water, &mut state.view, &camera, &sight.mirrors, asked);
        let Some(mirrors) = complaints.check("The water's view", entity, planned) else { continue };
        for (mirror, slot) in &mirrors {
            if let Some(mut view) = slot.as_ref().and_then(|slot| extracted.get_mut(slot.drawn_by.camera).ok()) {
                view.world_from_view = GlobalTransform::from(mirror.camera.world_from_view.as_mat4());
                view.clip_from_view = mirror.camera.clip_from_view.as_mat4();
            }
        }
        let lighting = state.lighting(sight, &mut encoder, &images, &copier, &sky);
        let map = sight.map.and_then(|map| images.get(map));
        let eye = camera.position();
        let is_near_water =
            || inputs.now.surface().height(eye.xz()).is_some_and(|height| eye.y < height + LENS_RADIUS_M);
        let fogs_glass = inputs.glass_map.is_some() && is_near_water();
        complaints.check("WaterMapImage", entity, state.record_map(water, &mut encoder, &lighting, map, fogs_glass));
        let mirrors = mirrors.into_iter().map(|(_, slot)| slot).collect();
        state.planned = Some(Planned { camera, previous, corner, lighting, mirrors });
    }
    *levels.lock() = wanted;
    pending.push_encoder(encoder, "water");
}

fn camera(view: &ExtractedView, size: UVec2, jitter: Option<&TemporalJitter>) -> neaptide::Camera {
    let mut projection = view.clip_from_view;
    if let Some(jitter) = jitter {
        jitter.jitter_projection(&mut projection, size.as_vec2());
    }
    let mut camera = neaptide::Camera::new(view.world_from_view.to_matrix().as_dmat4(), projection.as_dmat4(), size);
    // Bevy adds its jitter to the column of z. That shifts a perspective picture, where w is -z, and no other.
    camera.jitter = ((projection.z_axis - view.clip_from_view.z_axis).xy() * projection.z_axis.w).as_dvec2();
    camera
}

/// Plans a view, adds the levels that it asks for to `asked`, and finds a camera for each mirror.
fn plan_view(
    water: &Water,
    view: &mut View,
    camera: &neaptide::Camera,
    slots: &[Slot],
    asked: &mut Vec<f64>,
) -> Result<Vec<(Mirror, Option<Slot>)>, Error> {
    let mirrors = pair(water.plan(view, camera)?, slots);
    asked.extend(mirrors.iter().map(|(mirror, _)| mirror.level));
    if mirrors.iter().all(|(_, slot)| slot.is_some()) {
        return Ok(mirrors);
    }
    // Until the main world has placed the missing camera, lakes reflect from the screen.
    let budget = mem::take(&mut view.settings.auto_mirrors);
    let mirrors = water.plan(view, camera).map(|mirrors| pair(mirrors, slots));
    view.settings.auto_mirrors = budget;
    mirrors
}

fn pair(mirrors: &[Mirror], slots: &[Slot]) -> Vec<(Mirror, Option<Slot>)> {
    let (mut free, mut pairs) = (slots.to_vec(), Vec::new());
    for mirror in mirrors {
        let gap = |slot: &Slot| (slot.level - mirror.level).abs();
        free.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        pairs.push((*mirror, free.pop_if(|slot| gap(slot) < SAME_LEVEL_M)));
    }
    pairs
}

impl ViewState {
    fn lighting(
        &mut self,
        sight: &Sight,
        encoder: &mut wgpu::CommandEncoder,
        images: &RenderAssets<GpuImage>,
        copier: &CubeCopier,
        sky: &BakedSky,
    ) -> Lighting {
        let (mut lighting, kept) = (sight.lighting.clone(), self.environment.take());
        let Some(backdrop) = &sight.backdrop else { return lighting };
        let is_cube = |image: &&GpuImage| {
            image.texture_view_descriptor.as_ref().and_then(|view| view.dimension) == Some(TextureViewDimension::Cube)
        };
        let Some(image) = images.get(backdrop.cube).filter(is_cube) else { return lighting };
        lighting.environment_scale = Vec3::splat(backdrop.scale);
        lighting.environment = sky.original_of(backdrop.cube).or_else(|| {
            let kept = kept.filter(|copy| copy.source == image.texture_view.id());
            let copy = self.environment.insert(kept.unwrap_or_else(|| Environment::new(copier, image)));
            Some(copy.record(copier, encoder, backdrop.rotation))
        });
        lighting
    }

    fn record_map(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        lighting: &Lighting,
        image: Option<&GpuImage>,
        fogs_glass: bool,
    ) -> Result<(), Error> {
        self.glass_map = None;
        if image.is_none() && !fogs_glass {
            return Ok(());
        }
        let map = self.map.get_or_insert_with(|| WaterMap::new(water));
        water.record_map(encoder, &mut self.view, map, lighting)?;
        let texture = map.texture();
        if let Some(image) = image {
            encoder.copy_texture_to_texture(texture.as_image_copy(), image.texture.as_image_copy(), texture.size());
        }
        self.glass_map = fogs_glass.then(|| texture.clone());
        Ok(())
    }
}

pub(crate) fn skip_unused_mirrors(inputs: Res<Inputs>, renderer: Res<Renderer>, mut cameras: ResMut<SortedCameras>) {
    let plans = renderer.views.values().filter_map(|state| state.planned.as_ref());
    let used: Vec<Entity> = plans.flat_map(|plan| &plan.mirrors).flatten().map(|slot| slot.drawn_by.camera).collect();
    for slot in
        inputs.sights.iter().flat_map(|sight| &sight.mirrors).filter(|slot| !used.contains(&slot.drawn_by.camera))
    {
        cameras.0.retain(|camera| camera.entity != slot.drawn_by.camera);
    }
}
