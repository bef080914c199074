//! The scene's objects on the GPU: where each is in this frame, and drawing them.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3, Mat4, Vec2, Vec3};
use neaptide::World;

use super::Context;
use super::meshes::GpuModel;
use crate::model::{Alpha, Material};
use crate::stage::Placeable;
use crate::{Error, Stage};

/// The colour of a shape that gives none.
const SHAPE_GREY: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Opaque,
    /// The opaque parts that glow, with only their own light.
    Emission,
    /// The transparent parts above a mirror's plane.
    Mirrored,
    /// The transparent parts that the water's depth hides, and no opaque object does.
    BeyondWater,
    /// The transparent parts that nothing hides.
    BeforeWater,
}

/// Laid out as in `mesh.wesl`, and as long as the alignment of a dynamic offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ObjectUniform {
    world_from_model: Mat4,
    tint: Vec3,
    unlit: u32,
    padding: [[f32; 4]; 11],
}

/// An object that casts a shadow, with all that its shadow depends on.
pub(super) struct Caster {
    /// Its place in the scene, and its model's in `Objects::models`.
    places: (usize, usize),
    model: Weak<Placeable>,
    world_from_model: Mat4,
}

impl PartialEq for Caster {
    fn eq(&self, other: &Self) -> bool {
        self.model.ptr_eq(&other.model) && self.world_from_model == other.world_from_model
    }
}

#[derive(Default)]
pub(super) struct Objects {
    models: Vec<(Arc<Placeable>, GpuModel)>,
    /// For each object, farthest first: its place in the scene, and its model's in `models`.
    order: Vec<(usize, usize)>,
    /// By the place in the scene, and measured from the camera.
    placed: Vec<Mat4>,
    /// By the place in the scene.
    unlit: Vec<bool>,
    uniforms: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    bounds: Option<(DVec3, DVec3)>,
    /// The place after the scene's last object. The floor has it, and casts no shadow.
    floor_index: usize,
}

impl Objects {
    pub fn update(&mut self, context: &Context, stage: &Stage, transforms: &[DMat4], eye: DVec3) -> Result<(), Error> {
        let floor = stage.floor(eye);
        let drawn = || stage.objects().chain(floor.iter().map(|(object, placeable)| (object, *placeable)));
        self.floor_index = stage.scene().object.len();
        self.models.retain(|(kept, _)| drawn().any(|(_, model)| Arc::ptr_eq(model, kept)));
        self.order.clear();
        self.bounds = None;
        let mut uniforms = Vec::new();
        for (index, (object, placeable)) in drawn().enumerate() {
            let place =
                self.models.iter().position(|(kept, _)| Arc::ptr_eq(placeable, kept)).unwrap_or(self.models.len());
            if place == self.models.len() {
                self.models.push((placeable.clone(), GpuModel::new(context, &placeable.model)?));
            }
            self.order.push((index, place));
            let transform = transforms.get(index).copied().unwrap_or_else(|| object.transform());
            if index != self.floor_index {
                self.include(transform, placeable.bounds);
            }

            let plain = if object.model.is_some() { 1.0 } else { SHAPE_GREY };
            uniforms.push(ObjectUniform {
                world_from_model: (DMat4::from_translation(-eye) * transform).as_mat4(),
                tint: object.color.map_or(DVec3::splat(plain), DVec3::from).as_vec3(),
                unlit: object.unlit.into(),
                padding: Default::default(),
            });
        }
        let distance = |index: usize| uniforms[index].world_from_model.w_axis.length_squared();
        // The floor stays last, where the ground has already hidden what it can of it.
        self.order[..self.floor_index].sort_by(|a, b| distance(b.0).total_cmp(&distance(a.0)));
        self.placed = uniforms.iter().map(|it| it.world_from_model).collect();
        self.unlit = uniforms.iter().map(|it| it.unlit != 0).collect();
        self.write(context, &uniforms);
        Ok(())
    }

    fn include(&mut self, transform: DMat4, bounds: (Vec3, Vec3)) {
        for corner in corners(bounds) {
            let point = transform.transform_point3(corner.as_dvec3());
            self.bounds = Some(self.bounds.map_or((point, point), |(min, max)| (min.min(point), max.max(point))));
        }
    }

    fn write(&mut self, context: &Context, uniforms: &[ObjectUniform]) {
        match &self.uniforms {
            Some((buffer, _)) if buffer.size() >= size_of_val(uniforms) as u64 => {
                context.queue.write_buffer(buffer, 0, bytemuck::cast_slice(uniforms));
            }
            _ if uniforms.is_empty() => {}
            _ => {
                let buffer = context.buffer("objects", uniforms, wgpu::BufferUsages::UNIFORM);
                let one = wgpu::BufferBinding {
                    buffer: &buffer,
                    offset: 0,
                    size: wgpu::BufferSize::new(size_of::<ObjectUniform>() as u64),
                };
                let group =
                    context.bind("objects", &context.pipelines.object_layout, [wgpu::BindingResource::Buffer(one)]);
                self.uniforms = Some((buffer, group));
            }
        }
    }

    /// Round all the objects but the floor, in the world.
    pub fn bounds(&self) -> Option<(DVec3, DVec3)> {
        self.bounds
    }

    pub fn has_transparency(&self) -> bool {
        self.models.iter().flat_map(|(it, _)| &it.model.materials).any(|material| material.alpha == Alpha::Blend)
    }

    /// Whether any opaque part that glows may be under water.
    pub fn glows_under(&self, world: &World, eye: DVec3) -> bool {
        self.order.iter().any(|&(index, place)| {
            let placeable = &self.models[place].0;
            let points = corners(placeable.bounds).map(|corner| self.placed[index].transform_point3(corner));
            placeable.model.materials.iter().any(|material| self.glows(index, material)) && {
                let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
                world.may_submerge(eye + min.as_dvec3(), eye + max.as_dvec3())
            }
        })
    }

    fn glows(&self, index: usize, material: &Material) -> bool {
        material.alpha != Alpha::Blend && (self.unlit[index] || material.unlit || material.emissive != Vec3::ZERO)
    }

    /// The objects that reach into an orthographic cascade. Its matrix is for positions measured from the camera.
    pub fn casters(&self, clip_from_world: Mat4) -> Vec<Caster> {
        let casters = self.order[..self.floor_index].iter().filter_map(|&(index, place)| {
            let (placeable, world_from_model) = (&self.models[place].0, self.placed[index]);
            let to_clip = clip_from_world * world_from_model;
            let seen = corners(placeable.bounds).map(|corner| to_clip.transform_point3(corner).truncate());
            let (min, max) = seen.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            let is_inside = min.max_element() <= 1.0 && max.min_element() >= -1.0;
            is_inside.then(|| Caster { places: (index, place), model: Arc::downgrade(placeable), world_from_model })
        });
        casters.collect()
    }

    /// `casters` are this frame's.
    pub fn draw_shadows(&self, context: &Context, pass: &mut wgpu::RenderPass, casters: &[Caster]) {
        let Some((_, group)) = &self.uniforms else { return };
        for (index, place) in casters.iter().map(|caster| caster.places) {
            let (placeable, model) = &self.models[place];
            pass.set_bind_group(2, group, &[(index * size_of::<ObjectUniform>()) as u32]);
            for mesh in &model.meshes {
                pass.set_pipeline(context.pipelines.shadow(&placeable.model.materials[mesh.material]));
                pass.set_bind_group(1, &model.materials[mesh.material], &[]);
                mesh.draw(pass);
            }
        }
    }

    pub fn draw(&self, context: &Context, pass: &mut wgpu::RenderPass, phase: Phase) {
        let Some((_, group)) = &self.uniforms else { return };
        for &(index, place) in &self.order {
            let (placeable, model) = &self.models[place];
            pass.set_bind_group(2, group, &[(index * size_of::<ObjectUniform>()) as u32]);
            for mesh in &model.meshes {
                let material = &placeable.model.materials[mesh.material];
                let pipeline = match (phase, material.alpha == Alpha::Blend) {
                    (Phase::Opaque, false) | (Phase::Mirrored, true) => context.pipelines.lit(material, false),
                    (Phase::Emission, _) if self.glows(index, material) => context.pipelines.lit(material, true),
                    (Phase::BeyondWater | Phase::BeforeWater, true) => {
                        context.pipelines.glass(material, phase == Phase::BeyondWater)
                    }
                    _ => continue,
                };
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, &model.materials[mesh.material], &[]);
                mesh.draw(pass);
            }
        }
    }
}

fn corners((min, max): (Vec3, Vec3)) -> impl Iterator<Item = Vec3> {
    (0..8).map(move |corner| Vec3::select(glam::BVec3::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0), max, min))
}
