//! An immutable snapshot of a world's water.

use std::sync::Arc;

use glam::DVec2;

use super::{Query, Sample, sea::Sea};
use crate::waves::grid::Workspace;
use crate::{Body, World};

/// All the water of a world at one time. Share it by reference among any number of threads.
#[derive(Clone, Default)]
pub struct Surface {
    time: f64,
    /// Highest level first, each with its place in `seas`.
    bodies: Vec<(Arc<Body>, usize)>,
    seas: Vec<Sea>,
    workspace: Workspace,
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Surface").field("time", &self.time).finish_non_exhaustive()
    }
}

impl Surface {
    /// Becomes the surface of `world` at `time`, earlier or later. The result does not depend on what it was before.
    /// At a time that is not finite there is no water.
    pub fn advance(&mut self, world: &World, time: f64) {
        self.time = time;
        self.bodies.clear();
        let mut used = 0;
        for body in world.bodies().filter(|_| time.is_finite()) {
            let place = self.seas[..used].iter().position(|sea| sea.is_of(body.waves())).unwrap_or(used);
            if place == used {
                if used == self.seas.len() {
                    self.seas.push(Sea::new(body.waves()));
                }
                self.seas[place].advance(body.waves(), time, &mut self.workspace);
                used += 1;
            }
            // At equal levels a lake inside the ocean answers first, and then the oldest.
            let rank = |body: &Body| (body.settings().level, body.outline().is_some());
            self.bodies
                .insert(self.bodies.partition_point(|(other, _)| rank(other) >= rank(body)), (body.clone(), place));
        }
        self.seas.truncate(used);
    }

    /// The time that it shows, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Starts a query with options: batches, a shortest wavelength, a depth, or a ray.
    pub fn query(&self) -> Query<'_> {
        Query::new(self)
    }

    /// The y of the surface at this x, z, or `None` where there is no water.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        self.query().height(point)
    }

    /// The body, height, normal and velocity at this x, z, or `None` where there is no water.
    pub fn sample(&self, point: DVec2) -> Option<Sample> {
        self.query().sample(point)
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = (&Body, &Sea)> {
        self.bodies.iter().map(|(body, sea)| (&**body, &self.seas[*sea]))
    }

    /// The body of water that answers for this x, z.
    pub(crate) fn water_at(&self, point: DVec2) -> Option<&Body> {
        self.body_at(point).map(|(body, _)| body)
    }

    pub(super) fn body_at(&self, point: DVec2) -> Option<(&Body, &Sea)> {
        self.bodies().find(|(body, _)| body.contains(point))
    }
}
