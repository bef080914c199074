//! Floating bodies: the forces on them, and their motion where no physics engine gives it.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use neaptide_sim::buoyancy::{FloatingBody, Forces, Motion};

use crate::WaterQuery;

/// Floats an entity that has no parent. The hull is in metres, whatever the entity's scale.
///
/// The plugin moves it in fixed steps, without collisions, and interpolates its `Transform` to the time that is drawn.
/// Setting the `Transform` teleports it. Add [`ExternalPhysics`] to move it with a physics engine.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Transform, WaterMotion, WaterForces, Poses)]
pub struct Floating(pub FloatingBody);

/// Leaves a [`Floating`] entity to a physics engine, which fills in the velocities of its [`WaterMotion`] and applies
/// its [`WaterForces`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ExternalPhysics;

/// The pose and velocities of a [`Floating`] entity at the latest fixed step.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct WaterMotion(pub Motion);

/// What the water does to a [`Floating`] entity in the latest fixed step.
#[derive(Component, Clone, Copy, Debug, Default, Deref)]
pub struct WaterForces(pub Forces);

/// What interpolation needs.
#[derive(Component, Default)]
pub(crate) struct Poses {
    /// At the start of the latest step.
    before: Option<Motion>,
    /// What the `Transform` holds, unless the app has set it.
    shown: Option<(Vec3, Quat)>,
}

impl Poses {
    fn follow_teleport(&mut self, transform: &Transform, motion: &mut Motion) {
        let shown = Some((transform.translation, transform.rotation));
        if self.shown != shown {
            take_pose(transform, motion);
            *self = Self { before: None, shown };
        }
    }

    fn show(&mut self, transform: &mut Transform, position: DVec3, rotation: DQuat) {
        transform.translation = position.as_vec3();
        transform.rotation = rotation.as_quat();
        self.shown = Some((transform.translation, transform.rotation));
    }
}

fn take_pose(transform: &Transform, motion: &mut Motion) {
    motion.position = transform.translation.as_dvec3();
    motion.rotation = transform.rotation.as_dquat().normalize();
}

type SelfMoving = (With<Floating>, Without<ExternalPhysics>);

/// Undoes the interpolation, so that fixed systems see the pose that belongs to their time.
pub(crate) fn restore(mut bodies: Query<(&mut Transform, &mut WaterMotion, &mut Poses), SelfMoving>) {
    for (mut transform, mut motion, mut poses) in &mut bodies {
        poses.follow_teleport(&transform, &mut motion.0);
        poses.show(&mut transform, motion.position, motion.rotation);
    }
}

/// Takes each body from this step's time to the next's.
pub(crate) fn step(
    water: WaterQuery,
    time: Res<Time>,
    mut bodies: Query<(
        &mut Floating,
        &mut Transform,
        &mut WaterMotion,
        &mut WaterForces,
        &mut Poses,
        Has<ExternalPhysics>,
    )>,
) {
    let dt = time.delta_secs_f64();
    for (mut floating, mut transform, mut motion, mut forces, mut poses, is_external) in &mut bodies {
        if is_external {
            take_pose(&transform, &mut motion.0);
            forces.0 = floating.0.forces(&water, &motion.0, dt);
        } else {
            poses.follow_teleport(&transform, &mut motion.0);
            poses.before = Some(motion.0);
            forces.0 = floating.0.step(&water, &mut motion.0, dt);
            poses.show(&mut transform, motion.position, motion.rotation);
        }
    }
}

pub(crate) fn interpolate(
    time: Res<Time<Fixed>>,
    mut bodies: Query<(&mut Transform, &mut WaterMotion, &mut Poses), SelfMoving>,
) {
    let share = time.overstep_fraction_f64();
    for (mut transform, mut motion, mut poses) in &mut bodies {
        poses.follow_teleport(&transform, &mut motion.0);
        if let Some(before) = poses.before {
            let position = before.position.lerp(motion.position, share);
            poses.show(&mut transform, position, before.rotation.slerp(motion.rotation, share));
        }
    }
}
