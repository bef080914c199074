//! The fixed objects. Each becomes a collider only when something floats near it, since a landscape is slow to build.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};
use neaptide::sim::{SettingsError, check::Within};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};

use super::{geometry, pose};
use crate::stage::Placeable;
use crate::{ObjectSettings, Stage};

pub(super) struct Ground {
    waiting: Vec<Fixed>,
    /// The y of the floor, until it has its collider.
    floor_y: Option<f64>,
}

struct Fixed {
    object: ObjectSettings,
    placeable: Arc<Placeable>,
    /// The centre and the half size of the box around it, in the world's axes.
    centre: DVec3,
    half: DVec3,
}

impl Ground {
    pub fn new(stage: &Stage) -> Result<Self, SettingsError> {
        if stage.objects().any(|(object, _)| object.float.is_some()) {
            for (index, (_, placeable)) in stage.objects().enumerate() {
                geometry::check_size(geometry::solid_meshes(&placeable.model))
                    .within(format_args!("object.{index}"))?;
            }
        }
        let fixed = stage.objects().filter(|(object, _)| object.float.is_none()).map(|(object, placeable)| {
            let (min, max) = (placeable.bounds.0.as_dvec3(), placeable.bounds.1.as_dvec3());
            let transform = object.transform();
            let (centre, half) = (transform.transform_point3((min + max) / 2.0), placeable.half_size(transform));
            Fixed { object: object.clone(), placeable: Arc::clone(placeable), centre, half }
        });
        Ok(Self { waiting: fixed.collect(), floor_y: stage.scene().floor_y() })
    }

    /// Adds the colliders of everything within `reach` of `point`.
    pub fn build_near(&mut self, point: DVec3, reach: f64, origin: DVec3, physics: &mut PhysicsWorld) {
        if let Some(y) = self.floor_y.take_if(|y| point.y - reach < *y) {
            let place = pose(DVec3::Y * (y - origin.y), DQuat::IDENTITY);
            physics.insert_collider(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).position(place), None);
        }
        let is_near = |fixed: &mut Fixed| ((point - fixed.centre).abs() - fixed.half).max_element() < reach;
        for Fixed { object, placeable, .. } in self.waiting.extract_if(.., is_near) {
            if let Some(collider) = geometry::fixed(&object, &placeable.model) {
                let place = pose(DVec3::from(object.position) - origin, object.rotation());
                physics.insert_collider(collider.position(place), None);
            }
        }
    }
}
