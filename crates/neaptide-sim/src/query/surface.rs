//! An immutable snapshot of a world's water.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::DVec2;

use super::{Query, Sample, sea::Sea};
use crate::coast::CoastState;
use crate::layout::{Entry, Layout};
use crate::waves::grid::Workspace;
use crate::{Body, BodyId, World};

/// In a world with more distinct sea states than this, those of lakes and rivers are evaluated only when asked about.
const MAX_EAGER_SEAS: usize = 8;

/// All the water of a world at one time. Share it by reference among any number of threads.
#[derive(Clone, Default)]
pub struct Surface {
    time: f64,
    pub(super) layout: Arc<Layout>,
    /// One for each of the layout's fields.
    seas: Vec<OnceLock<Sea>>,
    coasts: Vec<(BodyId, CoastState)>,
    spares: Spares,
}

/// Memory for evaluating seas: a workspace, and the seas of the time before. A clone starts with none.
#[derive(Default)]
struct Spares(Mutex<(Workspace, Vec<Sea>)>);

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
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
        self.layout = if time.is_finite() { world.layout().clone() } else { Arc::default() };
        let (_, spares) = self.spares.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        spares.clear();
        spares.extend(self.seas.drain(..).rev().filter_map(OnceLock::into_inner));
        self.seas.resize_with(self.layout.fields.len(), OnceLock::new);
        if self.seas.len() <= MAX_EAGER_SEAS {
            for field in 0..self.seas.len() {
                self.evaluated(field);
            }
        }
        self.coasts.clear();
        for ocean in &self.layout.oceans {
            let entry = &self.layout.entries[*ocean];
            self.evaluated(entry.field);
            if let Some(coast) = entry.body.coast() {
                self.coasts.push((entry.body.id(), coast.state(time)));
            }
        }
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

    /// The body of water that answers for this x, z, and its mean level there.
    pub(crate) fn water_at(&self, point: DVec2) -> Option<(&Body, f64)> {
        self.layout.find(point).map(|(entry, level)| (&*entry.body, level))
    }

    pub(super) fn sea(&self, entry: &Entry) -> &Sea {
        self.evaluated(entry.field)
    }

    pub(super) fn coast(&self, entry: &Entry) -> Option<&CoastState> {
        self.coasts.iter().find(|coast| coast.0 == entry.body.id()).map(|coast| &coast.1)
    }

    fn evaluated(&self, field: usize) -> &Sea {
        self.seas[field].get_or_init(|| {
            let mut guard = self.spares.0.lock().unwrap_or_else(PoisonError::into_inner);
            let (workspace, spares) = &mut *guard;
            let field = &self.layout.fields[field];
            let mut sea = spares.pop().unwrap_or_else(|| Sea::new(field));
            sea.advance(field, self.time, workspace);
            sea
        })
    }
}
