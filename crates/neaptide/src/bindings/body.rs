//! The bind group of `body.wesl`.

use glam::{DMat4, DVec2, Mat4, Vec2, Vec3Swizzles, Vec4};
use neaptide_core::{Lighting, smoothstep};
use neaptide_sim::internal::{CASCADES, TILE_M};
use neaptide_sim::{BodyId, BodyKind};

use super::Ready;
use super::shape::{ShapeBinding, ShapeInputs};
use crate::fields::waves::solid_cascades;
use crate::fields::{BodyFields, LEAST_RELIEF_M, coast::BedTiles, relief, wakes::WakeField};
use crate::gpu::shaders::{self, BodyGroup, BodyUniform, CASCADE_TEXELS, PATTERN_REPEAT_M};
use crate::gpu::{Bound, Context, Pool, Uniform};
use crate::host::{Camera, Hook, MirrorImage};
use crate::plan::{Acuity, Body, Mesh, Method, Mirror, OWN_PART, Snapshot, Visible, WAKE_BOUND_M, shoaling_rate};
use crate::scene::contact_width;

/// Tiles of the two patterns of streaks in `PATTERN_REPEAT_M`, along the wind and across it.
const STREAK_TILES: [(f32, f32); 2] = [(24.0, 140.0), (3.5, 26.0)];
/// The long ones have this density, and begin and are in full at these winds, in m/s.
const WINDROWS: (f32, f32, f32) = (0.4, 14.0, 32.0);
/// Pixels read no long cascade with less than this share of the slope variance.
const FAINT_SLOPES: f32 = 1e-3;
/// A wind of so many m/s leaves no glassy patches on a lake.
const STEADY_WIND: f32 = 8.0;
/// A narrower body than this, in metres, shows no cloud's shadow.
const CLOUDED_M: f64 = 500.0;
/// A 16-bit float holds every whole number up to this.
const MOST_NUMBER: usize = 2048;

/// What one view keeps for each body that it has seen lately.
#[derive(Default)]
pub(crate) struct BodyBindings(Pool<BodyId, Kept>);

#[derive(Default)]
struct Kept {
    uniform: Uniform,
    /// For each of the whitecaps' two textures, with a mirror and without.
    groups: Bound<BodyGroup, 4>,
    /// One for each part of a river. Any other body uses the last.
    shapes: [ShapeBinding; 3],
}

/// What all of a view's bodies are bound with.
pub(crate) struct BodyInputs<'a> {
    pub world: &'a Snapshot,
    pub camera: &'a Camera,
    pub acuity: Acuity,
    /// Those of the view, with `BEYOND` if the near plane may be in any body.
    pub features: u32,
    pub wakes: Option<&'a WakeField>,
    pub mirrors: &'a [Mirror],
    /// The host's map is made before there are any.
    pub images: &'a [MirrorImage],
    pub bed_tiles: &'a BedTiles,
    pub hooks: &'a [(BodyId, Hook)],
    pub lighting: &'a Lighting,
}

impl BodyInputs<'_> {
    fn hook(&self, body: &Body) -> Option<&Hook> {
        self.hooks.iter().find(|(id, _)| *id == body.id()).map(|(_, hook)| hook)
    }
}

impl BodyBindings {
    pub fn age(&mut self, world: &Snapshot) {
        self.0.age(|id, _, _| world.place(*id).is_some());
    }

    /// Takes the bodies in view, their fields and their meshes.
    pub fn write<'a>(
        &mut self,
        context: &Context,
        inputs: &BodyInputs,
        bodies: Vec<(Body<'a>, &'a Visible)>,
        fields: &[BodyFields],
        meshes: Vec<Mesh>,
    ) -> Vec<Ready<'a>> {
        let find =
            |id: BodyId| bodies.iter().zip(fields).find(|((it, _), _)| it.id() == id).map(|((it, _), own)| (it, own));
        let bound = bodies.iter().zip(fields).zip(&meshes).map(|(((body, visible), fields), mesh)| {
            let kept = self.0.get(body.id(), Kept::default);
            let mirror = match visible.method {
                Method::Mirror { index, .. } => inputs.mirrors.get(index).zip(inputs.images.get(index)),
                _ => None,
            };
            let values = uniform(inputs, body, visible, fields, mesh, mirror);
            let buffer = kept.uniform.write(context, "water body", &values);
            let group = group(context, buffer, fields, mirror.map(|it| it.1), inputs.hook(body));
            let river = visible.ribbon.as_ref().map(|ribbon| (body, fields, ribbon, visible.focus));
            let (level, is_underground) = (river.is_none().then_some((body, fields)), visible.is_underground);
            let shape = ShapeInputs { view: inputs, level, is_underground, river, hulls: mesh.hulls };
            let own = kept.shapes[OWN_PART].write(context, &shape);
            let shapes = std::array::from_fn(|part| {
                let mouth = visible.ribbon.as_ref().and_then(|ribbon| *ribbon.mouths.get(part)?);
                let Some(level) = mouth.and_then(|(id, _)| find(id)) else { return own.clone() };
                kept.shapes[part].write(context, &ShapeInputs { level: Some(level), ..shape })
            });
            (values.features, kept.groups.get(context, group), shapes)
        });
        let bound: Vec<_> = bound.collect();
        let all = bodies.into_iter().zip(fields).zip(meshes).zip(bound);
        all.map(|((((body, visible), fields), mesh), (features, group, shapes))| Ready {
            hook: inputs.hook(&body).cloned(),
            body,
            visible,
            mesh,
            features,
            caustics: fields.caustics.clone(),
            group,
            shapes,
        })
        .collect()
    }
}

fn group(
    Context { stand_ins, .. }: &Context,
    body: wgpu::Buffer,
    fields: &BodyFields,
    mirror: Option<&MirrorImage>,
    hook: Option<&Hook>,
) -> BodyGroup {
    let layers = |view: Option<&wgpu::TextureView>| view.unwrap_or(&stand_ins.black_layers).clone();
    BodyGroup {
        body,
        outline: fields.outline.buffer.clone(),
        waves: fields.waves.view.clone(),
        past_waves: layers(fields.waves.past.as_ref()),
        mirror_color: mirror.map_or(&stand_ins.black, |image| &image.color).clone(),
        mirror_depth: mirror.and_then(|image| image.depth.as_ref()).unwrap_or(&stand_ins.black).clone(),
        whitecaps: layers(fields.whitecaps.as_ref().map(|foam| &foam.view)),
        caustic_tiles: layers(fields.caustics.as_ref()),
        water_texture: hook.and_then(|hook| hook.texture.as_ref()).unwrap_or(&stand_ins.black).clone(),
        water_sampler: stand_ins.repeating.clone(),
    }
}

fn features(body: &Body, visible: &Visible, fields: &BodyFields, has_rain: bool) -> u32 {
    let share = visible.method.mirror_share();
    let needs = [
        (shaders::COAST, body.shaping.is_some()),
        (shaders::RIVER, visible.ribbon.is_some()),
        (shaders::MIRROR, share > 0.0),
        (shaders::ENVIRONMENT, share < 1.0),
        (shaders::SSR, share < 1.0 && visible.method != Method::Sky),
        (shaders::WHITECAPS, fields.shading.breaking.cover > 0.0),
        (shaders::CONTACT_FOAM, contact_width(body) > 0.0),
        (shaders::RAIN, has_rain),
        (shaders::CAUSTICS, fields.caustics.is_some()),
        (shaders::IMMERSED, visible.is_immersed),
    ];
    needs.iter().map(|(feature, is_needed)| feature * u32::from(*is_needed)).sum()
}

fn look_features(inputs: &BodyInputs, body: &Body) -> u32 {
    let (room, kind) = (body.room(0.0), body.entry.body.settings().kind);
    let is_wide = kind != BodyKind::River && (room.max - room.min).max_element() > CLOUDED_M;
    let needs = [
        (shaders::STYLED, inputs.hook(body).is_some() || body.finish.is_patterned()),
        (shaders::GRADED, body.finish.numbers[1..3] != [0.0, 1.0]),
        (shaders::RELIEF, body.significant_height() > LEAST_RELIEF_M),
        (shaders::CLOUDS, is_wide && inputs.lighting.cloud_shade > 0.0),
    ];
    needs.iter().map(|(feature, is_needed)| feature * u32::from(*is_needed)).sum()
}

fn uniform(
    inputs: &BodyInputs,
    body: &Body,
    visible: &Visible,
    fields: &BodyFields,
    mesh: &Mesh,
    mirror: Option<(&Mirror, &MirrorImage)>,
) -> BodyUniform {
    let &BodyInputs { world, camera, .. } = inputs;
    let (medium, eye, wind) = (body.entry.body.medium(world.time), camera.eye().xz(), body.waves.wind());
    let (BodyFields { shading, outline, whitecaps, .. }, solid) = (fields, solid_cascades(&body.waves));
    let kind = body.entry.body.settings().kind;
    let to_mirror = mirror.map_or(DMat4::IDENTITY, |(mirror, _)| mirror.camera.clip_from_around(camera.position()));
    let downwind = wind.streaks.normalize_or(Vec2::X);
    let [streaks, windrows] = STREAK_TILES
        .map(|(along, across)| Vec4::from((downwind * along, downwind.perp() * across)).round() / PATTERN_REPEAT_M);
    let texels_per_m = TILE_M.map(|tile| f64::from(CASCADE_TEXELS) / tile);
    let [end_of_exact, first_ripple] = shading.split();
    let vertex_rate = |index: u32| match index {
        _ if index < solid.start => 0.0,
        _ if index >= first_ripple => f32::MAX.sqrt(),
        _ => texels_per_m[index as usize] as f32,
    };
    let octaves = DVec2::new(texels_per_m[0], texels_per_m[CASCADES - 1] / texels_per_m[0]).log2();
    let is_faint =
        |variance: f32| variance == 0.0 || body.ground().is_none() && variance < FAINT_SLOPES * body.slope_variance();
    let (mut cascades, hook) = (shading.cascades, inputs.hook(body));
    let optics = (medium.downwelling.as_vec3(), (medium.extinction.y - medium.downwelling.y).max(0.0) as f32);
    let masses = relief(body, inputs.lighting, optics, &mut cascades);
    let [_, relief, gloss, _, toon, crust, weed] = body.finish.numbers.map(|it| it as f32);
    BodyUniform {
        mirror_clip_from_world: to_mirror.as_mat4(),
        world_from_mirror_clip: to_mirror.inverse().as_mat4(),
        mirror_window: mirror.map_or(Vec4::ZERO, |(mirror, _)| mirror.window()),
        mirror_share: visible.method.mirror_share(),
        has_mirror_depth: mirror.is_some_and(|(_, image)| image.depth.is_some()).into(),
        features: inputs.features & !(shaders::BEYOND * u32::from(visible.is_immersed))
            | inputs.wakes.map_or(0, |it| it.features(body))
            | look_features(inputs, body)
            | features(body, visible, fields, medium.rain > 0.0),
        number: (world.place(body.id()).unwrap_or(0) % MOST_NUMBER + 1) as f32,
        level: visible.level as f32,
        bound: body.waves.reach(),
        height: body.significant_height(),

        cascades,
        masses,
        iribarren_rate: body.iribarren_rate(),
        first_cascade: solid.start,
        end_of_solid: solid.end,
        first_sloping: body.waves.cascades.iter().take_while(|it| is_faint(it.slope_variance)).count() as u32,
        end_of_exact,
        first_ripple,
        vertex_rates: Vec4::from([0, 1, 2, 3].map(vertex_rate)),
        shoaling_rates: [0, 1, 2].map(|index| shoaling_rate(index) as f32).into(),
        texel_octaves: Vec2::new(octaves.x as f32, octaves.y as f32 / (CASCADES - 1) as f32),
        reference_speed: visible.ribbon.as_ref().map_or(0.0, |ribbon| ribbon.reference_speed as f32),

        extinction: medium.extinction.as_vec3(),
        downwelling: medium.downwelling.as_vec3(),
        deep_color: medium.deep_color.as_vec3(),
        rain: medium.rain as f32,
        dims_objects: medium.dims_objects as f32,

        hook_uniforms: hook.map(|hook| hook.uniforms).unwrap_or_default(),
        emission: body.finish.emission.as_vec3(),
        foam_color: body.finish.foam_color.as_vec3(),
        relief,
        gloss,
        toon,
        crust,
        weed,

        anchor: mesh.anchor.as_vec2(),
        sway: DVec2::new(body.horizontal_bound(), body.bound() + WAKE_BOUND_M).as_vec2(),
        cell: mesh.cell as f32,
        focus: visible.focus.offset.as_vec2(),
        focus_height: mesh.focus_height as f32,
        coarseness: inputs.acuity.coarseness() as f32,

        outline_min: (outline.origin - eye).as_vec2(),
        bands_per_m: outline.bands_per_m,
        bands: outline.bands,
        cuts: outline.cuts,
        is_endless: (kind == BodyKind::Ocean).into(),

        whitecap_levels: whitecaps.as_ref().map_or(Mat4::ZERO, |foam| foam.nest.matrix(eye)),
        whitecap_count: whitecaps.as_ref().map_or(0, |foam| foam.count),
        whitecap_lag: whitecaps.as_ref().map_or(0.0, |foam| (world.time - foam.time) as f32),
        whitecap_cover: shading.breaking.cover,
        breaking_threshold: shading.breaking.threshold,
        peak_wavelength: shading.breaking.peak_wavelength,
        streaks,
        windrows,
        streak_share: wind.streaks.length(),
        windrow_density: WINDROWS.0 * wind.streaks.length() * smoothstep(WINDROWS.1, WINDROWS.2, wind.speed),
        wind: wind.toward * wind.speed,
        // Light airs are the patchiest.
        gust_share: 0.85 - 0.45 * (wind.speed / 12.0).min(1.0),
        contact_foam_width: contact_width(body),
        damp_width: body.damp_width as f32,
        breath_share: if kind == BodyKind::Lake { wind.given * (1.0 - wind.speed / STEADY_WIND).max(0.0) } else { 0.0 },
        ..bytemuck::Zeroable::zeroed()
    }
}
