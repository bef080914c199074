//! The ground at one time: the bed, and the tiles over it.

use std::sync::Arc;

use glam::DVec2;

use super::is_hole;
use super::survey::{Area, Survey};
use crate::check::LEVEL;
use crate::memo::{Key, Memo};
use crate::space::boxes::{Bounds, BoxTree};
use crate::space::lattice::Lattice;

/// The height where there is no ground: too deep for any wave to feel.
pub const NO_GROUND_M: f64 = -1e6;
/// Past the bed's edge, waves feel ground that has fallen by the square of the distance over this, in metres. At the
/// second distance it is deep for them all.
const SKIRT_M: f64 = 6.0;
const SKIRT_REACH_M: f64 = 200.0;

/// What has been worked out from a world's ground, and from its ground before each edit.
#[derive(Debug)]
pub(crate) struct Memos {
    /// What queries and pictures read.
    pub results: Memo,
    /// What is needed only while those are made, which must not crowd them out.
    pub steps: Memo,
}

impl Default for Memos {
    fn default() -> Self {
        Self { results: Memo::new(48 << 20), steps: Memo::new(16 << 20) }
    }
}

/// All that is known of the ground's height.
#[derive(Debug, Default)]
pub struct Ground {
    /// The same for the same ground, however it came about.
    pub key: Key,
    pub(crate) bed: Option<Arc<Survey>>,
    /// Where they overlap, the first counts.
    pub(crate) tiles: Vec<Arc<Survey>>,
    boxes: BoxTree,
    pub(crate) memos: Arc<Memos>,
}

/// Tiles reach half a cell past their samples, so those that do not share an edge leave no gap.
pub(super) fn cover(tile: &Survey) -> Area {
    [tile.area[0] - tile.lattice.cell / 2.0, tile.area[1] + tile.lattice.cell / 2.0]
}

impl Ground {
    pub(super) fn new(bed: Option<Arc<Survey>>, tiles: Vec<Arc<Survey>>, memos: Arc<Memos>) -> Self {
        let key = tiles.iter().fold(bed.as_ref().map_or(Key::default(), |bed| bed.key), |key, tile| key.and(tile.key));
        let boxes = tiles.iter().map(|tile| cover(tile)).map(|[min, max]| Bounds::around(min, max, 0.0, 0.0));
        Self { key, bed, boxes: BoxTree::new(boxes.enumerate().collect()), tiles, memos }
    }

    /// Whether nothing is known.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bed.is_none() && self.tiles.is_empty()
    }

    /// From one of the bed's samples to the next, in metres.
    #[inline]
    pub fn bed_cell(&self) -> Option<f64> {
        self.bed.as_ref().map(|bed| bed.lattice.cell)
    }

    /// The places of the tiles that meet an area, in no order.
    pub(crate) fn tiles_in(&self, [min, max]: Area) -> impl Iterator<Item = usize> {
        self.boxes.search(move |bounds| bounds.meets(min, max)).map(|found| found.0)
    }

    pub(super) fn tile_at(&self, point: DVec2) -> Option<usize> {
        self.tiles_in([point; 2]).min_by_key(|tile| (!self.tiles[*tile].holds(point), *tile))
    }

    /// The y of the ground at this x, z, and that of the lowest corner of its cell.
    #[inline]
    pub(crate) fn heights(&self, point: DVec2) -> Option<[f64; 2]> {
        Some(self.survey_at(point)?.heights(point))
    }

    #[inline]
    pub(crate) fn survey_at(&self, point: DVec2) -> Option<&Arc<Survey>> {
        self.tile_at(point).map(|tile| &self.tiles[tile]).or(self.bed.as_ref().filter(|bed| bed.holds(point)))
    }

    /// Where no ground is known, it is that of the bed's nearest edge, or higher than any.
    pub(crate) fn nearest_height(&self, point: DVec2) -> f64 {
        self.survey_at(point).or(self.bed.as_ref()).map_or(*LEVEL.end(), |survey| survey.heights(point)[0])
    }

    /// Whether the cell here, or at the bed's nearest edge, has a corner that its model does not cover.
    pub(crate) fn has_hole(&self, point: DVec2) -> bool {
        self.survey_at(point).or(self.bed.as_ref()).is_some_and(|survey| is_hole(survey.heights(point)[1]))
    }

    /// Whether a river could stand on the ground here.
    pub(crate) fn is_solid(&self, point: DVec2) -> bool {
        self.heights(point).is_some_and(|[_, lowest]| !is_hole(lowest))
    }

    /// The y of the ground at this x, z, where it is known.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        self.heights(point).map(|heights| heights[0])
    }

    /// The y of the ground that waves feel, which falls away past the bed's edge.
    #[inline]
    pub(crate) fn felt_height(&self, point: DVec2) -> f64 {
        match self.tile_at(point) {
            Some(tile) => self.tiles[tile].heights(point)[0],
            None => self.bed_height(point),
        }
    }

    /// The same at each sample of a lattice.
    pub fn felt_heights(&self, lattice: Lattice) -> Vec<f32> {
        lattice.points().map(|point| self.felt_height(point) as f32).collect()
    }

    /// At one point, with no tiles.
    #[inline]
    pub(super) fn bed_height(&self, point: DVec2) -> f64 {
        let felt = |bed: &Arc<Survey>| (bed.heights(point)[0] - fall(gap(bed.area, [point; 2]))).max(NO_GROUND_M);
        self.bed.as_ref().map_or(NO_GROUND_M, felt)
    }

    /// Whether any ground is within `margin` metres of an area, or the bed's skirt is.
    pub fn is_near(&self, area: Area, margin: f64) -> bool {
        self.bed.as_ref().is_some_and(|bed| gap(bed.area, area) < margin + SKIRT_REACH_M)
            || self.tiles_in([area[0] - margin, area[1] + margin]).next().is_some()
    }

    /// Bounds on the felt heights in an area, and on those of the bed under its tiles.
    pub fn range(&self, area: Area, has_tiles: bool) -> [f64; 2] {
        let of_bed = self.bed.as_ref().map_or([NO_GROUND_M; 2], |bed| {
            let [low, high] = bed.range(area).map(f64::from);
            [if bed.holds(area[0]) && bed.holds(area[1]) { low } else { NO_GROUND_M }, high - fall(gap(bed.area, area))]
        });
        let of_tiles = self.tiles_in(area).filter(|_| has_tiles).map(|tile| self.tiles[tile].range(area));
        of_tiles.fold(of_bed, |[low, high], [least, most]| [low.min(least.into()), high.max(most.into())])
    }

    /// The tiles that meet an area, in order.
    pub(super) fn ranked(&self, area: Area) -> Vec<&Survey> {
        let mut places = Vec::new();
        for tile in self.tiles_in(area) {
            places.insert(places.partition_point(|other| *other < tile), tile);
        }
        places.into_iter().map(|tile| &*self.tiles[tile]).collect()
    }

    /// It changes with any height in the area, and with few outside it.
    pub fn stamp(&self, area: Area, has_tiles: bool) -> Key {
        let of_bed = self.bed.as_ref().map_or(Key::default(), |bed| bed.stamp(area));
        self.ranked(area).iter().filter(|_| has_tiles).fold(of_bed, |key, tile| key.and(tile.stamp(area)))
    }
}

/// The distance between two areas, in metres.
pub(crate) fn gap(a: Area, b: Area) -> f64 {
    (a[0] - b[1]).max(b[0] - a[1]).max(DVec2::ZERO).length()
}

fn fall(outside: f64) -> f64 {
    outside * outside / (SKIRT_M * SKIRT_M)
}
