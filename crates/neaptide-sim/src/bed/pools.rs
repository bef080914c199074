//! The hollows under the sea's level that it cannot reach.
//!
//! Each height field is flooded alone, and its pools are then joined to those beside it. Water that runs off the known
//! ground is the sea's, and so is water that the tiles and the bed disagree about.

use std::sync::{Arc, PoisonError};

use glam::{DVec2, dvec2};

use super::ground::{Ground, cover};
use super::survey::{Area, Survey};
use crate::outline::Outline;

/// Levels are rounded up to one over this, in metres, so that a rising level seldom floods the ground anew.
const STEPS_PER_M: f64 = 16.0;
/// Along a stretch of water on a tile's edge, every so many samples look for what lies beyond.
const LINK_SAMPLES: usize = 16;
/// The number of the sea among all pools.
const SEA: usize = 0;

/// The water of one height field at one level.
#[derive(Debug)]
pub(super) struct Pools {
    level: f32,
    /// The wet stretches of each row in turn, and where each row's begin.
    runs: Vec<Run>,
    rows: Vec<usize>,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    first: usize,
    end: usize,
    pool: usize,
}

/// Disjoint sets, each named by its least member.
struct Sets(Vec<usize>);

impl Sets {
    fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Pools {
    /// Water passes between samples that touch at a corner.
    fn new(survey: &Survey, level: f32) -> Self {
        let (mut runs, mut rows, mut sets) = (Vec::<Run>::new(), vec![0], Sets(Vec::new()));
        for row in 0..survey.lattice.rows {
            let (mut above, own) = (rows[rows.len().saturating_sub(2)], runs.len());
            let mut end = 0;
            while let Some(first) = survey.find(row, end, level, true) {
                end = survey.find(row, first, level, false).unwrap_or(survey.lattice.columns);
                let pool = runs.len();
                sets.0.push(pool);
                above += runs[above..own].iter().take_while(|run| run.end < first).count();
                runs[above..own].iter().take_while(|run| run.first <= end).for_each(|run| sets.join(run.pool, pool));
                runs.push(Run { first, end, pool });
            }
            rows.push(runs.len());
        }
        let mut count = 0;
        for index in 0..runs.len() {
            let root = sets.find(index);
            runs[index].pool = if root == index { count } else { runs[root].pool };
            count += usize::from(root == index);
        }
        Self { level, runs, rows, count }
    }

    fn of(survey: &Survey, level: f32) -> Arc<Self> {
        let mut last = survey.pools.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last.take().filter(|pools| pools.level == level);
        last.insert(kept.unwrap_or_else(|| Arc::new(Self::new(survey, level)))).clone()
    }

    fn row(&self, row: usize) -> &[Run] {
        &self.runs[self.rows[row]..self.rows[row + 1]]
    }

    fn at(&self, column: usize, row: usize) -> Option<usize> {
        let runs = self.row(row);
        runs.get(runs.partition_point(|run| run.end <= column)).filter(|run| run.first <= column).map(|run| run.pool)
    }
}

impl Ground {
    /// The ground under `level` that a sea at that level cannot reach, as holes, if there is any.
    pub(crate) fn hollows(&self, level: f64) -> Option<Arc<Outline>> {
        let level = libm::ceil(level * STEPS_PER_M) / STEPS_PER_M;
        let (key, memo) = (self.key.with(level.to_bits()), &self.memos.results);
        let found = memo.get::<Option<Arc<Outline>>>(key).unwrap_or_else(|| {
            let areas = self.dry_areas(level as f32);
            memo.put(key, (!areas.is_empty()).then(|| Arc::new(Outline::of_areas(&areas))), 64 * areas.len())
        });
        (*found).clone()
    }

    fn dry_areas(&self, level: f32) -> Vec<Area> {
        let (mut fields, mut count) = (Vec::new(), SEA + 1);
        for survey in self.tiles.iter().chain(&self.bed) {
            let pools = Pools::of(survey, level);
            count += pools.count;
            fields.push((survey, count - pools.count, pools));
        }
        let mut sets = Sets((0..count).collect());
        let beyond = |point: DVec2| {
            let on_bed = || self.bed.as_ref().filter(|bed| bed.holds(point)).map(|_| self.tiles.len());
            let (survey, first, pools) = &fields[self.tile_at(point).or_else(on_bed)?];
            let columns = survey.lattice.columns;
            Some(first + survey.lattice.taps(point).iter().find_map(|tap| pools.at(tap.0 % columns, tap.0 / columns))?)
        };
        for (place, (survey, first, pools)) in fields.iter().enumerate() {
            let lattice = &survey.lattice;
            let last = [lattice.columns - 1, lattice.rows - 1];
            for (axis, is_far) in [(0, false), (0, true), (1, false), (1, true)] {
                let outward = DVec2::AXES[axis] * lattice.cell * if is_far { 0.75 } else { -0.75 };
                let mut wet = 0;
                for along in 0..=last[1 - axis] {
                    let mut at = [along; 2];
                    at[axis] = if is_far { last[axis] } else { 0 };
                    let sample = at[1] * lattice.columns + at[0];
                    wet = if survey.field.heights[sample] < level { wet + 1 } else { 0 };
                    if let Some(pool) = (wet % LINK_SAMPLES == 1).then(|| pools.at(at[0], at[1])).flatten() {
                        let other = (place < self.tiles.len()).then(|| beyond(lattice.position(sample) + outward));
                        sets.join(first + pool, other.flatten().unwrap_or(SEA));
                    }
                }
            }
        }

        let mut areas = Vec::new();
        for (place, (survey, first, pools)) in fields.iter().enumerate() {
            if (0..pools.count).all(|pool| sets.find(first + pool) == SEA) {
                continue;
            }
            let corner = |column: usize, row: usize| {
                survey.lattice.origin + dvec2(column as f64, row as f64) * survey.lattice.cell
            };
            for row in 0..survey.lattice.rows {
                for run in pools.row(row).iter().filter(|run| sets.find(first + run.pool) != SEA) {
                    // It ends on the dry samples round it, under the ground.
                    let area = [corner(run.first, row) - survey.lattice.cell, corner(run.end, row + 1)];
                    let from = areas.len();
                    areas.push(area);
                    for tile in self.tiles_in(area).filter(|tile| *tile < place) {
                        let over =
                            if place < self.tiles.len() { self.tiles[tile].area } else { cover(&self.tiles[tile]) };
                        let left: Vec<Area> = areas.drain(from..).flat_map(|area| around(area, over)).collect();
                        areas.extend(left);
                    }
                }
            }
        }
        areas
    }
}

/// What is left of an area without another.
fn around([min, max]: Area, cut: Area) -> impl Iterator<Item = Area> {
    let [near, far] = cut.map(|corner| corner.clamp(min, max));
    let parts = [
        [min, max.with_y(near.y)],
        [min.with_y(far.y), max],
        [min.with_y(near.y), near.with_y(far.y)],
        [far.with_y(near.y), max.with_y(far.y)],
    ];
    parts.into_iter().filter(|[min, max]| min.cmplt(*max).all())
}
