//! What the app moves through the water.

use bevy::camera::primitives::Aabb;
use bevy::math::DVec3;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use neaptide::{Ball, Contact};

use crate::complaints::Complaints;
use crate::{WaterQuery, WaterWakes};

/// As many as the water takes for one object.
const MOST_BALLS: usize = 256;
/// A bone is as thick as this share of its length, and bones under this share of the longest are left out.
const BONE_RADIUS: f64 = 0.2;
const LEAST_BONE: f64 = 0.15;

/// Makes ripples, foam and splashes from the meshes of an entity and of its descendants, and keeps its [`WaterContact`].
/// A skinned mesh counts by its bones.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform, WaterContact)]
#[non_exhaustive]
pub struct Disturber {}

/// How a [`Disturber`] lay in the water at the end of the last frame.
#[derive(Component, Clone, Copy, Debug, Default, Deref)]
pub struct WaterContact(pub Contact);

/// A [`Disturber`] has touched the water, or has come 5 cm clear of it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaterCrossed {
    /// Which.
    pub entity: Entity,
    /// Whether it went in.
    pub has_entered: bool,
}

type Part<'a> = (&'a GlobalTransform, Option<&'a Aabb>, Option<&'a SkinnedMesh>, Option<&'a ChildOf>);

pub(crate) fn disturb(
    water: WaterQuery,
    mut wakes: ResMut<WaterWakes>,
    mut disturbers: Query<(Entity, &mut WaterContact), With<Disturber>>,
    (parts, children): (Query<Part>, Query<&Children>),
    mut crossed: MessageWriter<WaterCrossed>,
    mut complaints: Local<Complaints>,
) {
    for (entity, mut contact) in &mut disturbers {
        let (mut balls, mut joints) = (Vec::new(), Vec::new());
        for (transform, bounds, skin, _) in
            parts.iter_many([entity].into_iter().chain(children.iter_descendants(entity))).flatten()
        {
            match (skin, bounds) {
                (Some(skin), _) => joints.extend(&skin.joints),
                (None, Some(bounds)) => balls.extend(of_mesh(transform, bounds)),
                (None, None) => {}
            }
        }
        joints.sort_unstable();
        joints.dedup();
        balls.extend(of_bones(&joints, &parts));
        // A part with no size has no rotation either.
        balls.retain(|ball| ball.centre.is_finite() && ball.radius.is_finite());
        balls.truncate(MOST_BALLS);
        let found = wakes.disturb(entity.to_bits(), &water, &balls);
        let Some(found) = complaints.check("Disturber", Some(entity), found) else { continue };
        if found.is_in_water != contact.is_in_water {
            crossed.write(WaterCrossed { entity, has_entered: found.is_in_water });
        }
        contact.0 = found;
    }
}

fn of_mesh(transform: &GlobalTransform, bounds: &Aabb) -> impl Iterator<Item = Ball> {
    let (scale, rotation, translation) = transform.to_scale_rotation_translation();
    let [a, b] = [bounds.min(), bounds.max()].map(|corner| (Vec3::from(corner) * scale).as_dvec3());
    let placed = move |ball: Ball| Ball::new(translation.as_dvec3() + rotation.as_dquat() * ball.centre, ball.radius);
    Ball::filling(a.min(b), a.max(b)).map(placed)
}

/// A rod from each joint to the one above it.
fn of_bones(joints: &[Entity], parts: &Query<Part>) -> Vec<Ball> {
    let ends = |joint: &Entity| -> Option<[DVec3; 2]> {
        let (own, .., parent) = parts.get(*joint).ok()?;
        let (above, ..) = parts.get(parent.map(ChildOf::parent).filter(|it| joints.contains(it))?).ok()?;
        Some([above, own].map(|it| it.translation().as_dvec3()))
    };
    let bones: Vec<_> = joints.iter().filter_map(ends).collect();
    let longest = bones.iter().map(|[a, b]| a.distance(*b)).fold(0.01, f64::max);
    let bones = bones.into_iter().filter(|[a, b]| a.distance(*b) > LEAST_BONE * longest);
    bones.flat_map(|[a, b]| Ball::rod(a, b, (BONE_RADIUS * a.distance(b)).max(0.001))).collect()
}
