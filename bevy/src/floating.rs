//! Floating bodies: the forces on them, and their motion where no physics engine gives it.

use bevy::prelude::*;
use neaptide_sim::Surface;
use neaptide_sim::buoyancy::{FloatingBody, Forces, Motion, Pose, Track};

use crate::WaterQuery;
use crate::query::WaterState;

/// Floats an entity that has no parent. The hull is in metres, whatever the entity's scale.
///
/// The plugin moves it in fixed steps, runs it aground, bumps it against others, and interpolates its `Transform` to the time that is drawn.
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

#[derive(Component, Default)]
pub(crate) struct Poses(Track);

/// When the bodies stand, on the app's clock, and how far the water's clock was ahead of that.
#[derive(Resource, Default)]
pub(crate) struct BodiesTime {
    elapsed: f64,
    offset: f64,
}

fn pose_of(transform: &Transform) -> Pose {
    (transform.translation.as_dvec3(), transform.rotation.as_dquat().normalize())
}

impl Poses {
    fn show(&mut self, transform: &mut Transform, motion: &Motion, share: f64) {
        let (position, rotation) = self.0.pose(motion, share);
        (transform.translation, transform.rotation) = (position.as_vec3(), rotation.as_quat());
        self.0.shown(pose_of(transform));
    }
}

type Parts<'a> = (&'a mut Floating, &'a mut Transform, &'a mut WaterMotion, &'a mut Poses);

/// Shows each body this share of the way through its last step, after any teleport and any jump of the water's clock.
fn show(state: &WaterState, time: &mut BodiesTime, bodies: &mut Query<Parts, Without<ExternalPhysics>>, share: f64) {
    let offsets = [std::mem::replace(&mut time.offset, state.time_offset), state.time_offset];
    let jump = (offsets[0] != offsets[1] && !bodies.is_empty())
        .then(|| offsets.map(|offset| state.now.world().surface_at(time.elapsed + offset)));
    for (mut floating, mut transform, mut motion, mut poses) in bodies {
        poses.0.follow(&mut floating.0, &mut motion.0, pose_of(&transform));
        if let Some([from, to]) = &jump {
            poses.0.carry(&mut floating.0, &mut motion.0, from, to);
        }
        poses.show(&mut transform, &motion, share);
    }
}

/// Undoes the interpolation, so that fixed systems see the pose that belongs to their time.
pub(crate) fn restore(
    state: Res<WaterState>,
    mut time: ResMut<BodiesTime>,
    mut bodies: Query<Parts, Without<ExternalPhysics>>,
) {
    show(&state, &mut time, &mut bodies, 1.0);
}

pub(crate) fn interpolate(
    state: Res<WaterState>,
    fixed: Res<Time<Fixed>>,
    mut time: ResMut<BodiesTime>,
    mut bodies: Query<Parts, Without<ExternalPhysics>>,
) {
    show(&state, &mut time, &mut bodies, fixed.overstep_fraction_f64());
}

pub(crate) fn has_jumped(state: Res<WaterState>, time: Res<BodiesTime>) -> bool {
    state.time_offset != time.offset
}

/// Takes each body from this step's time to the next's.
pub(crate) fn step(
    water: WaterQuery,
    time: Res<Time>,
    mut bodies_time: ResMut<BodiesTime>,
    mut bodies: Query<(Parts, &mut WaterForces, Has<ExternalPhysics>)>,
) {
    let dt = time.delta_secs_f64();
    bodies_time.elapsed = time.elapsed_secs_f64() + dt;
    let water: &Surface = &water;
    bodies.par_iter_mut().for_each(
        |((mut floating, mut transform, mut motion, mut poses), mut forces, is_external)| {
            if is_external {
                (motion.position, motion.rotation) = pose_of(&transform);
                forces.0 = floating.0.forces(water, &motion.0, dt);
            } else {
                poses.0.follow(&mut floating.0, &mut motion.0, pose_of(&transform));
                forces.0 = poses.0.step(&mut floating.0, &mut motion.0, water, dt);
                poses.show(&mut transform, &motion, 1.0);
            }
        },
    );
}

/// Parts the bodies that overlap after a step.
pub(crate) fn collide(mut bodies: Query<Parts, Without<ExternalPhysics>>) {
    let reach = |(floating, ..): &(Mut<Floating>, _, _, _)| {
        let (min, max) = floating.hull().bounds();
        min.abs().max(max.abs()).length()
    };
    let mut all: Vec<_> = bodies
        .iter_mut()
        .map(|it| (reach(&it), it))
        .map(|(reach, it)| ([-reach, reach].map(|end| it.2.position.x + end), it))
        .collect();
    all.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let mut rest = &mut all[..];
    while let [([_, east], (body, transform, motion, poses)), others @ ..] = rest {
        for (_, (other, other_transform, other_motion, other_poses)) in
            others.iter_mut().take_while(|it| it.0[0] < *east)
        {
            if body.collide(&mut motion.0, other, &mut other_motion.0) {
                poses.show(transform, motion, 1.0);
                other_poses.show(other_transform, other_motion, 1.0);
            }
        }
        rest = others;
    }
}
