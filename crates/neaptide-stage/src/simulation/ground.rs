//! What is fixed. An object becomes a collider only when something floats near it, since a landscape is slow to build.

use std::sync::Arc;

use glam::DVec3;
use neaptide::sim::{SettingsError, check::Within};
use rapier3d_f64::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d_f64::prelude::{Aabb, ColliderBuilder, PhysicsWorld, Pose, SharedShape};

use super::geometry;
use crate::stage::Placeable;
use crate::{ObjectSettings, Stage};

#[derive(Default)]
pub(super) struct Ground {
    /// Each until it has its collider.
    waiting: Vec<Option<(ObjectSettings, Arc<Placeable>)>>,
    boxes: Bvh,
    floor_y: Option<f64>,
}

impl Ground {
    pub fn new(stage: &Stage, physics: &mut PhysicsWorld) -> Result<Self, SettingsError> {
        if stage.objects().all(|(object, _)| object.float.is_none()) {
            return Ok(Self::default());
        }
        let (mut waiting, mut boxes) = (Vec::new(), Vec::new());
        for (index, (object, placeable)) in stage.objects().enumerate() {
            geometry::check_size(geometry::solid_meshes(&placeable.model)).within(format_args!("object.{index}"))?;
            if object.float.is_none() {
                let (transform, middle) = (object.transform(), placeable.bounds.0.midpoint(placeable.bounds.1));
                boxes.push(Aabb::from_half_extents(
                    transform.transform_point3(middle.into()),
                    placeable.half_size(transform),
                ));
                waiting.push(Some((object.clone(), Arc::clone(placeable))));
            }
        }
        // A bed that comes from the objects is solid through them.
        if let Some(bed) = stage.bed().filter(|_| stage.scene().bed.as_ref().is_some_and(|bed| bed.file.is_some())) {
            physics.insert_collider(geometry::ground(bed), None);
        }
        Ok(Self {
            waiting,
            boxes: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            floor_y: stage.scene().floor_y(),
        })
    }

    /// Adds the colliders of everything within `reach` of `point`.
    pub fn build_near(&mut self, point: DVec3, reach: f64, physics: &mut PhysicsWorld) {
        if let Some(y) = self.floor_y.take_if(|y| point.y - reach < *y) {
            let floor = ColliderBuilder::new(SharedShape::halfspace(DVec3::Y));
            physics.insert_collider(floor.translation(DVec3::Y * y), None);
        }
        for index in self.boxes.intersect_aabb(&Aabb::from_half_extents(point, DVec3::splat(reach))) {
            if let Some((object, placeable)) = self.waiting[index as usize].take()
                && let Some(collider) = geometry::fixed(&object, &placeable.model)
            {
                physics.insert_collider(
                    collider.position(Pose::from_parts(object.position.into(), object.rotation())),
                    None,
                );
            }
        }
    }
}
