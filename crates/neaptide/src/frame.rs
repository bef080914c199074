//! The order of a view's work: fields, the mesh, the scene's copy, and then one pass into the host's targets.

use glam::UVec2;
use neaptide_core::Lighting;
use neaptide_sim::{BodyId, internal::Bounds};
use wgpu::{CommandEncoder, LoadOp};

use crate::bindings::{BodyInputs, Ready, ViewInputs, view_features};
use crate::fields::wakes::marks;
use crate::fields::{BodyFields, Fields, Viewer};
use crate::gpu::shaders::{BEYOND, FROTH, Tile, WAKES};
use crate::gpu::{self, Context};
use crate::host::{Camera, Frame, Hook, Layer, RenderSettings, TargetFormat};
use crate::map::WaterMap;
use crate::overlays::{self, Submerged};
use crate::plan::{Acuity, Body, Hulls, Mesh, Snapshot, Visible, WAKE_BOUND_M, near_box};
use crate::scene::{Interest, Scene};
use crate::view::View;

/// So many of the nearest bodies have caustics.
const CAUSTIC_BODIES: usize = 3;

/// What all views share, and the camera of one.
pub(crate) struct Stage<'a> {
    pub context: &'a Context,
    pub format: &'a TargetFormat,
    pub world: &'a Snapshot,
    pub fields: &'a mut Fields,
    pub hooks: &'a [(BodyId, Hook)],
    pub camera: Camera,
}

type Seen<'a> = Vec<(Body<'a>, &'a Visible)>;

pub(crate) fn draw(mut stage: Stage, encoder: &mut CommandEncoder, view: &mut View, frame: &Frame) {
    let (context, world, camera, mut settings) = (stage.context, stage.world, &stage.camera.clone(), view.settings);
    if frame.is_prepass {
        (settings.caustics, settings.layer) = (false, Layer::Final);
    }
    let (viewer, settings) =
        (Viewer { owner: &view.owner, camera, quality: settings.quality, is_running: world.is_running() }, &settings);
    let (acuity, is_final) =
        (Acuity::new(camera, settings.quality), settings.layer == Layer::Final && !frame.is_prepass);

    // The hulls, which the plan did not know.
    let (mut hulls, near) = (Hulls::new(camera, frame.masks), near_box(camera, stage.format.convention));
    let (near_hulls, keel) = (hulls.over(near), hulls.lowest_over(near));
    if let Some(keel) = keel {
        view.plan.enter_hull(world, camera, keel);
    }

    // Fields.
    let (seen, fields) = stage.record_fields(encoder, viewer, settings, frame.lighting, &view.plan.visible);
    let wakes = frame.wakes.zip(seen.first()).and_then(|(wakes, (_, nearest))| {
        stage.fields.wakes.get((context, encoder), viewer, nearest.focus, wakes, &world.still)
    });

    let features_of = |body: &Body| wakes.as_ref().map_or(0, |it| it.features(body));

    // The mesh, which the wakes and the hulls shape too.
    let mut tiles = Vec::<Tile>::new();
    let meshes = seen.iter().map(|(body, visible)| match &visible.ribbon {
        None => {
            let stirred = wakes.as_ref().filter(|_| features_of(body) & FROTH != 0).map(|it| it.ripples.stirred);
            let marked = (features_of(body) & WAKES != 0, stirred.unwrap_or_default().0);
            Mesh::new((camera, acuity), (body, visible), marked, &mut hulls, &mut tiles)
        }
        Some(ribbon) => {
            ribbon.place_hulls(body.bound() + WAKE_BOUND_M, &mut hulls, &mut view.plan.segments);
            let sheets = ribbon.sheets.iter().map(|it| it.bounds).reduce(Bounds::union);
            let hulls = sheets.map(|it| hulls.over([it.min - camera.eye(), it.max - camera.eye()]));
            Mesh { hulls: hulls.unwrap_or_default(), ..Mesh::default() }
        }
    });
    let meshes = meshes.collect();

    // The bodies' bind groups.
    let around = view.plan.visible.iter().find(|it| it.is_immersed);
    let features = view_features(settings, frame.lighting) | around.map_or(0, |_| BEYOND);
    let (mirrors, images, bed_tiles) = (&view.plan.mirrors, frame.mirrors, &stage.fields.bed_tiles);
    let (hooks, lighting) = (stage.hooks, frame.lighting);
    let inputs = BodyInputs {
        world,
        camera,
        acuity,
        features,
        wakes: wakes.as_ref(),
        mirrors,
        images,
        bed_tiles,
        hooks,
        lighting,
    };
    let bodies = view.bodies.write(context, &inputs, seen, &fields, meshes);

    // The solid part of waterfalls, which joins the host's scene, and then that scene's copy.
    if view.falls.write(context, &bodies, camera.eye()) && settings.layer == Layer::Final {
        let (scene, hulls, motion) = (Scene::absent(context), Hulls::default(), frame.motion.as_ref());
        let inputs = ViewInputs { motion, ..stage.view_inputs(settings, frame.lighting, &scene, &hulls) };
        let group = view.falls.bindings.write(context, encoder, &inputs);
        let mut pass = begin(context, encoder, frame, camera);
        pass.set_bind_group(0, &group, &[]);
        view.falls.draw_solid(context, &mut pass, &bodies);
    }
    let has_underside = bodies.iter().any(|body| body.visible.sides.underside);
    let interest = Interest::new(
        bodies.iter().map(|it| &it.body),
        camera.eye().y,
        world.time,
        wakes.as_ref().is_some_and(|it| it.heights.is_some()),
        has_underside,
    );
    let scene = view.scene.record((context, encoder), stage.format, camera, frame, &interest);
    view.scene_depth = Some(scene.depth.clone());

    // The view's bind group.
    let immersed = bodies.iter().find(|body| body.visible.is_immersed);
    let inputs = ViewInputs {
        corner: frame.viewport.unwrap_or_default(),
        motion: frame.motion.as_ref(),
        wakes: wakes.as_ref(),
        near_hulls,
        around,
        has_emission: frame.emission.is_some(),
        has_shafts: immersed.is_some() && settings.light_shafts && is_final,
        ..stage.view_inputs(settings, frame.lighting, &scene, &hulls)
    };
    let group = view.bindings.write(context, encoder, &inputs);

    // What only the GPU knows to be in sight: caustics on a bed, and all that is seen from under water.
    for caustics in bodies.iter().flat_map(|body| &body.caustics) {
        stage.fields.caustics.record(context, encoder, caustics, Some(scene.bed_gate()));
    }
    let mut shafts = None;
    if let Some(body) = immersed {
        let gate = view.submerged.find_waterline(context, encoder, &group, body);
        view.bindings.set_near_plane(encoder, gate.0);
        body.caustics.iter().for_each(|it| stage.fields.caustics.record(context, encoder, it, Some(gate)));
        shafts = inputs.has_shafts.then(|| {
            view.submerged.draw_shafts(context, encoder, &group, body, settings.quality.shaft_size(camera.size))
        });
    }
    view.surface.lips.find(context, encoder, &group, camera, &bodies);
    if settings.spray && is_final {
        view.spray.throw(context, encoder, &group, camera, &bodies);
    }

    // The host's targets.
    let mut pass = begin(context, encoder, frame, camera);
    pass.set_bind_group(0, &group, &[]);
    pass.set_bind_group(3, &view.submerged.group(context, shafts), &[]);
    if is_final {
        overlays::draw_wet_sand(context, &mut pass, &bodies);
        view.falls.draw_wet_rock(context, &mut pass, &bodies);
        immersed
            .iter()
            .for_each(|body| Submerged::draw_fog(context, &mut pass, body, keel.is_some(), stage.format.sample_count));
    } else if !frame.is_prepass {
        overlays::draw_blank(context, &mut pass);
    }
    view.surface.draw_sheets(context, &mut pass, &bodies, false);
    view.surface.lips.draw(context, &mut pass, &bodies);
    view.surface.draw_tiles(context, &mut pass, &bodies, &tiles, camera.is_flipped());
    view.surface.draw_rivers(context, &mut pass, &bodies, &view.plan.segments);
    view.surface.draw_sheets(context, &mut pass, &bodies, true);
    if is_final {
        view.falls.draw_sheer(context, &mut pass, &bodies, settings.spray);
    }
    if let Some(body) = immersed.filter(|_| is_final) {
        Submerged::draw_meniscus(context, &mut pass, body, keel.is_some());
    }
    if settings.spray && is_final {
        let marks = frame.wakes.map_or(Vec::new(), |wakes| marks::spraying(wakes, world.time, camera.eye()));
        view.spray.draw(context, &mut pass, camera, &bodies, &marks);
    }
}

/// It comes before the host has drawn anything, so caustics are made whether they will be seen or not.
pub(crate) fn record_map(
    mut stage: Stage,
    encoder: &mut CommandEncoder,
    view: &mut View,
    map: &mut WaterMap,
    lighting: &Lighting,
) {
    let (context, world, camera, settings) = (stage.context, stage.world, &stage.camera.clone(), &view.settings);
    let viewer = Viewer { owner: &view.owner, camera, quality: settings.quality, is_running: world.is_running() };
    let (seen, fields) = stage.record_fields(encoder, viewer, settings, lighting, &view.plan.visible);
    let (acuity, features) = (Acuity::new(camera, settings.quality), view_features(settings, lighting));
    let inputs = BodyInputs {
        world,
        camera,
        acuity,
        features,
        wakes: None,
        mirrors: &[],
        images: &[],
        bed_tiles: &stage.fields.bed_tiles,
        hooks: stage.hooks,
        lighting,
    };
    let meshes = seen.iter().map(|_| Mesh::default()).collect();
    let bodies: Vec<Ready> = view.bodies.write(context, &inputs, seen, &fields, meshes);
    if let Some(caustics) = bodies.first().and_then(|nearest| nearest.caustics.as_ref()) {
        stage.fields.caustics.record(context, encoder, caustics, None);
    }
    let (scene, hulls) = (Scene::absent(context), Hulls::default());
    let segments = view.surface.write_segments(context, &view.plan.segments).cloned();
    let inputs = stage.view_inputs(settings, lighting, &scene, &hulls);
    map.record((context, encoder), &inputs, &bodies, segments, &mut view.surface.sheets);
}

impl<'a> Stage<'a> {
    /// A body that has left the world since the plan is left out.
    fn record_fields<'v>(
        &mut self,
        encoder: &mut CommandEncoder,
        viewer: Viewer,
        settings: &RenderSettings,
        lighting: &Lighting,
        visible: &'v [Visible],
    ) -> (Seen<'v>, Vec<BodyFields>)
    where
        'a: 'v,
    {
        let seen: Seen = visible.iter().filter_map(|it| Some((self.world.find(it.id)?, it))).collect();
        let has_caustics = settings.caustics && lighting.sun.is_some_and(|sun| sun.irradiance.max_element() > 0.0);
        let fields = seen.iter().enumerate().map(|(place, (body, visible))| {
            let has_caustics = has_caustics && place < CAUSTIC_BODIES;
            self.fields.for_body((self.context, encoder), self.world, viewer, (body, visible), has_caustics)
        });
        let fields = fields.collect();
        (seen, fields)
    }

    /// For a whole target, with no motion, wakes, shafts or emission.
    fn view_inputs<'v>(
        &'v self,
        settings: &'v RenderSettings,
        lighting: &'v Lighting,
        scene: &'v Scene,
        hulls: &'v Hulls,
    ) -> ViewInputs<'v> {
        ViewInputs {
            world: self.world,
            camera: &self.camera,
            format: self.format,
            settings,
            lighting,
            pattern: &self.fields.pattern,
            scene,
            corner: UVec2::ZERO,
            motion: None,
            wakes: None,
            hulls,
            near_hulls: UVec2::ZERO,
            around: None,
            has_shafts: false,
            has_emission: false,
        }
    }
}

/// A pass that keeps what the host has drawn, within its viewport and its scissor.
fn begin<'a>(
    context: &Context,
    encoder: &'a mut CommandEncoder,
    frame: &Frame,
    camera: &Camera,
) -> wgpu::RenderPass<'a> {
    let targets = [(!frame.is_prepass).then_some(frame.color), frame.motion.map(|motion| motion.target), frame.normals];
    let count = targets.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let targets = targets.map(|target| gpu::attachment(target?, LoadOp::Load));
    let mut pass = context.render_pass(encoder, "water surface", &targets[..count], Some(frame.depth));
    let corner = frame.viewport.unwrap_or_default();
    gpu::confine(&mut pass, corner, camera.size);
    if let Some([x, y, width, height]) = frame.scissor {
        let within = |at: UVec2| at.clamp(corner, corner + camera.size);
        let [start, end] = [UVec2::new(x, y), UVec2::new(x, y).saturating_add(UVec2::new(width, height))].map(within);
        pass.set_scissor_rect(start.x, start.y, end.x - start.x, end.y - start.y);
    }
    pass
}
