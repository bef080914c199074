//! An immutable snapshot of a world's water.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use glam::{DVec2, DVec3};

use super::{Immersion, Query, Sample, Sound, sea::Sea, surf::Shaped};
use crate::World;
use crate::layout::Entry;
use crate::still::Still;
use crate::waves::grid::{Grid, Workspace};

/// In a world with more distinct sea states than this, those of lakes and rivers are evaluated only when asked about.
const MAX_EAGER_SEAS: usize = 8;

/// All the water of a world at one time. Share it by reference among any number of threads.
#[derive(Clone, Default)]
pub struct Surface {
    pub(crate) still: Still,
    /// The same for queries, if that one is hasty.
    exact: OnceLock<Still>,
    /// One for each of the layout's fields.
    seas: Vec<OnceLock<Sea>>,
    /// One for each of the layout's entries that the ground or a zone may shape.
    shaped: Vec<OnceLock<Option<Shaped>>>,
    spares: Spares,
}

/// Memory for evaluating seas: a workspace, and what the time before used. A clone starts with none.
#[derive(Default)]
struct Spares(Mutex<(Workspace, Vec<Sea>, Vec<Grid>)>);

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spares {
    fn lock(&self) -> MutexGuard<'_, (Workspace, Vec<Sea>, Vec<Grid>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Surface {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Surface").field("time", &self.time()).finish_non_exhaustive()
    }
}

impl Surface {
    /// Becomes the surface of `world` at `time`, earlier or later. The result does not depend on what it was before.
    /// At a time that is not finite there is no water.
    pub fn advance(&mut self, world: &World, time: f64) {
        self.still.advance(world, time);
        self.exact.take();
        let layout = &*self.still.layout;
        let (_, seas, grids) = self.spares.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        seas.clear();
        seas.extend(self.seas.drain(..).rev().filter_map(OnceLock::into_inner));
        grids.clear();
        grids.extend(self.shaped.drain(..).filter_map(OnceLock::into_inner).flatten().flat_map(|it| it.grids));
        self.seas.resize_with(layout.fields.len(), OnceLock::new);
        self.shaped.resize_with(layout.shaped.len(), OnceLock::new);
        let is_eager = self.seas.len() <= MAX_EAGER_SEAS;
        for field in (0..self.seas.len()).filter(|_| is_eager) {
            self.evaluated(field);
        }
        for entry in if is_eager { &layout.shaped } else { &layout.oceans } {
            self.sea(&layout.entries[*entry]);
            // That would wait for the rivers.
            if !(self.still.is_hasty() && layout.entries[*entry].body.is_brimming()) {
                self.shaped(&layout.entries[*entry]);
            }
        }
    }

    /// The time that it shows, in seconds.
    pub fn time(&self) -> f64 {
        self.still.time
    }

    /// Starts a query with options: batches, a shortest wavelength, a depth, a height to ask from, or a ray.
    pub fn query(&self) -> Query<'_> {
        Query::new(self, self.exact())
    }

    /// For what need not be the same on every machine. Once rivers have been drawn, it reads them as they are drawn,
    /// and so never waits for them.
    pub(crate) fn hasty_query(&self) -> Query<'_> {
        Query::new(self, &self.still)
    }

    #[inline]
    fn exact(&self) -> &Still {
        if self.still.is_hasty() { self.exact.get_or_init(|| self.still.clone().exact()) } else { &self.still }
    }

    /// The y of the surface at this x, z, or `None` where there is no water.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        self.query().height(point)
    }

    /// The body, height, normal, velocity and depth at this x, z, or `None` where there is no water.
    pub fn sample(&self, point: DVec2) -> Option<Sample> {
        self.query().sample(point)
    }

    /// The water that a point is in, or `None` if it is in the air or in the ground.
    pub fn immersion(&self, point: DVec3) -> Option<Immersion> {
        self.query().immersion(point)
    }

    /// The falls, rapids and surf within `radius` metres of an x, z, strongest first. See [`Query::sounds`].
    pub fn sounds(&self, point: DVec2, radius: f64) -> Vec<Sound> {
        self.hasty_query().sounds(point, radius)
    }

    pub(super) fn sea(&self, entry: &Entry) -> &Sea {
        self.evaluated(entry.field)
    }

    #[inline]
    pub(super) fn shaped(&self, entry: &Entry) -> Option<&Shaped> {
        self.shaped[entry.shaped?].get_or_init(|| self.shape(entry)).as_ref()
    }

    fn shape(&self, entry: &Entry) -> Option<Shaped> {
        let waves = &self.sea(entry).waves;
        // Both kinds of query share it, and a river may raise such a lake.
        let still = if entry.body.is_brimming() { self.exact() } else { &self.still };
        let entry = still.layout.entry(entry.body.id().index())?;
        let (shaping, mut guard) = (still.shaping(entry, waves)?, self.spares.lock());
        let (workspace, _, spares) = &mut *guard;
        let grids = shaping.parts.iter().filter(|part| !part.shares.is_empty()).map(|part| {
            let mut grid = spares.pop().unwrap_or_default();
            grid.evaluate(
                (entry.body.waves(), waves, self.time()),
                part.system.cascade.into(),
                &part.shares,
                workspace,
            );
            grid
        });
        Some(Shaped { grids: grids.collect(), shaping })
    }

    fn evaluated(&self, field: usize) -> &Sea {
        self.seas[field].get_or_init(|| {
            let (workspace, spares, _) = &mut *self.spares.lock();
            Sea::new(&self.still.layout.fields[field], self.time(), spares.pop(), workspace)
        })
    }
}
