//! Lakes that fill the hollows of the bed.

mod dam;
mod edges;
mod flood;
mod shoreline;

use glam::DVec2;

use crate::bed::survey::Area;
use crate::check::SettingsError;
use crate::outline::MAX_CORNERS;
use crate::river::Course;
use crate::space::{named, rounded};
use crate::timeline::Levels;
use crate::{BodySettings, HeightField};
use flood::Pool;

/// The water that a hollow holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basin {
    /// The y of its surface, at its highest.
    pub level: f64,
    /// Where that meets the ground, as closed rings of x, z. The outer shore's comes first, and then each island's.
    pub shoreline: Vec<Vec<DVec2>>,
    /// Of the surface, in m².
    pub area: f64,
    /// The x, z where it spills over its rim, or else where a river leaves it.
    pub outlet: Option<DVec2>,
}

impl Basin {
    /// The one at `seed` or just downhill of it, filled no higher than `highest`.
    pub(crate) fn find(bed: &HeightField, seed: DVec2, highest: f64, rivers: &[&Course]) -> Option<Self> {
        bed.height(seed)?;
        Self::of(bed, &flood::flood(bed, seed, highest, rivers).0?)
    }

    fn of(bed: &HeightField, pool: &Pool) -> Option<Self> {
        let mut shoreline = shoreline::shoreline(bed, pool);
        let outer = shoreline.iter().position(|ring| shoreline::area(ring) > 0.0)?;
        shoreline.swap(0, outer);
        let area = shoreline.iter().map(|ring| shoreline::area(ring)).sum();
        Some(Self { level: pool.level, shoreline, area, outlet: pool.pass.or(pool.river) })
    }

    /// That of a lake with an `outline`.
    pub(crate) fn within(level: f64, settings: &BodySettings) -> Self {
        let ring = |corners: &Vec<[f64; 2]>| corners.iter().map(|corner| DVec2::from(*corner)).collect();
        let shoreline: Vec<Vec<DVec2>> = std::iter::once(&settings.outline).chain(&settings.holes).map(ring).collect();
        let holes: f64 = shoreline[1..].iter().map(|ring| shoreline::area(ring).abs()).sum();
        Self { level, area: (shoreline::area(&shoreline[0]).abs() - holes).max(0.0), shoreline, outlet: None }
    }
}

/// What the ground makes of a lake's `fill`.
#[derive(Debug)]
pub(crate) struct Filling {
    /// The y that it cannot rise above.
    pub ceiling: f64,
    pub is_dry: bool,
    /// If it is full to its rim, the x, z where it is deepest.
    pub brimming: Option<DVec2>,
    /// Its water, if a river has raised it over its rim.
    pub raised: Option<Basin>,
    /// How it differs from what its settings ask for.
    pub notice: Option<SettingsError>,
    /// No height outside this matters to it.
    pub read: Area,
}

impl Filling {
    /// With the edges of its outline.
    pub fn new(
        given: &BodySettings,
        seed: DVec2,
        bed: Option<&HeightField>,
        rivers: &[&Course],
    ) -> (Self, Vec<[DVec2; 2]>) {
        let (highest, ground) = (Levels::highest(given), bed.and_then(|bed| bed.height(seed)));
        let notice = |problem: String| Some(SettingsError::new("fill", problem));
        let dry = |read: Area, problem: String| {
            (
                Self {
                    ceiling: ground.unwrap_or(0.0),
                    is_dry: true,
                    brimming: None,
                    raised: None,
                    notice: notice(problem),
                    read,
                },
                Vec::new(),
            )
        };
        let Some(bed) = bed else { return dry([seed; 2], "needs the world to have a `bed`".into()) };
        let Some(ground) = ground else { return dry([seed; 2], format!("at {} is outside the bed", named(seed))) };
        let (pool, read) = flood::flood(bed, seed, highest, rivers);
        let is_dry =
            |rest: &str| format!("at {} is dry: the bed there is at {} m, {rest}", named(seed), rounded(ground));
        let Some(pool) = pool.filter(|pool| given.bottom.is_none_or(|bottom| bottom < pool.level)) else {
            return dry(read, is_dry("and no hollow near it holds water"));
        };
        let edges = edges::edges(bed, &pool);
        if edges.len() + given.holes.iter().map(Vec::len).sum::<usize>() > MAX_CORNERS {
            return dry(read, format!("would give the body more than {MAX_CORNERS} corners"));
        }
        let notice = match pool.pass.filter(|_| highest.is_finite()) {
            Some(pass) => notice(format!(
                "leaks at {}, so the lake stands at {} m: raise the rim, or add the river that leaves there",
                named(pass),
                rounded(pool.level)
            )),
            None if ground >= pool.level => notice(is_dry("so the lake lies beside it")),
            None => None,
        };
        let lower = |best: usize, it: usize| if bed.heights[it] < bed.heights[best] { it } else { best };
        let brimming = pool.pass.and(pool.wet.iter().copied().reduce(lower)).map(|it| bed.lattice().position(it));
        (Self { ceiling: pool.level, is_dry: false, brimming, raised: None, notice, read }, edges)
    }

    /// The same, for a lake that a river has raised over its rim to `level`. It spreads over the x, z that are `is_lake`.
    pub fn raised(
        &self,
        bed: &HeightField,
        level: f64,
        is_lake: &dyn Fn(DVec2) -> bool,
    ) -> Option<(Self, Vec<[DVec2; 2]>)> {
        let (lattice, deepest) = (bed.lattice(), self.brimming.filter(|it| level > self.ceiling && is_lake(*it))?);
        let start = lattice.taps(deepest).into_iter().reduce(|best, it| if it.1 > best.1 { it } else { best })?.0;
        let is_dammed = |_, next: usize| lattice.is_on_edge(next) || !is_lake(lattice.position(next));
        let pool = Pool::round(bed, start, level, &is_dammed);
        let filling = Self { ceiling: level, raised: Basin::of(bed, &pool), notice: self.notice.clone(), ..*self };
        Some((filling, edges::edges(bed, &pool))).filter(|it| it.1.len() <= MAX_CORNERS)
    }
}
