//! Guesses which levels a camera will need mirrors for, so that a lake has its reflection in the first frame it is seen.

use std::sync::Arc;

use bevy::camera::primitives::Aabb;
use bevy::math::{Affine3A, DVec2};
use bevy::prelude::*;
use neaptide_sim::{Body, BodyKind, Reflection};

use crate::query::WaterState;

/// How far past its outline a lake counts as seen, in metres.
const MARGIN_M: f32 = 10.0;

/// A tide or the weather moves a level by less than this between frames, in metres.
const MOVED_M: f64 = 0.05;

/// The bodies that may get a mirror.
#[derive(Default)]
pub(crate) struct Prospects {
    revision: u64,
    bodies: Vec<Prospect>,
}

struct Prospect {
    body: Arc<Body>,
    level: f64,
    is_planar: bool,
    priority: f64,
    /// Round its outline, or else at the point that it is filled from.
    bounds: Aabb,
    /// Whether it lies within those bounds.
    is_bounded: bool,
}

impl Prospect {
    fn new(body: &Arc<Body>) -> Option<Self> {
        let settings = body.settings();
        let is_planar = match (settings.kind, settings.reflection) {
            (BodyKind::Ocean | BodyKind::Lake, Reflection::Planar) => true,
            (BodyKind::Lake, Reflection::Auto) => false,
            _ => return None,
        };
        let place = |point: [f64; 2]| DVec2::from(point).extend(body.level(0.0)).xzy().as_vec3();
        let first = place(settings.outline.first().copied().or(settings.fill).unwrap_or_default());
        let corners = settings.outline.iter().copied().map(place);
        let (min, max) = corners.fold((first, first), |(min, max), it| (min.min(it), max.max(it)));
        Some(Self {
            body: body.clone(),
            level: body.level(0.0),
            is_planar,
            priority: settings.mirror_priority.unwrap_or(0.0),
            bounds: Aabb::from_min_max(min - MARGIN_M, max + MARGIN_M),
            is_bounded: !settings.outline.is_empty(),
        })
    }

    fn distance(&self, eye: Vec3A) -> f32 {
        eye.distance(eye.clamp(self.bounds.min(), self.bounds.max()))
    }
}

impl Prospects {
    pub fn refresh(&mut self, state: &WaterState) {
        if self.revision != state.revision {
            self.revision = state.revision;
            self.bodies = state.now.world().bodies().filter_map(Prospect::new).collect();
        }
        self.bodies.iter_mut().for_each(|it| it.level = it.body.level(state.now.time()));
    }

    /// Adds the levels of the planar bodies in view, and of the `budget` nearest lakes.
    pub fn add_levels(&self, levels: &mut Vec<f64>, projection: &Projection, pose: &GlobalTransform, budget: usize) {
        let (frustum, eye) = (projection.compute_frustum(pose), pose.translation_vec3a());
        let is_seen = |it: &&Prospect| {
            f64::from(eye.y) > it.level
                && (!it.is_bounded || frustum.intersects_obb(&it.bounds, &Affine3A::IDENTITY, false, false))
        };
        let (planar, mut lakes): (Vec<&Prospect>, Vec<&Prospect>) =
            self.bodies.iter().filter(is_seen).partition(|it| it.is_planar);
        lakes.sort_by(|a, b| b.priority.total_cmp(&a.priority).then(a.distance(eye).total_cmp(&b.distance(eye))));
        for body in planar.iter().chain(lakes.iter().take(budget)) {
            if levels.iter().all(|level| (level - body.level).abs() > MOVED_M) {
                levels.push(body.level);
            }
        }
    }
}
