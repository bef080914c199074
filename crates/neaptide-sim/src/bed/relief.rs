//! Thins the ground to the samples of a solve, and loses no wall on the way.
//!
//! A wall that parts two samples crosses the line between them, so each line keeps the highest ground along it.

use glam::DVec2;

use super::ground::{Ground, cover};
use super::survey::Survey;
use crate::memo::Key;
use crate::space::greatest;
use crate::space::lattice::Lattice;

/// Ground between two samples counts if it stands this many metres above them both.
const WALL_M: f32 = 0.5;
/// The crest of a line with no wall on it.
const NO_WALL: f32 = f32::MIN;

/// What to take the ground for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// The bed alone, with its edges carried straight on.
    Endless,
    Bed,
    BedAndTiles,
}

pub(crate) struct Relief {
    pub lattice: Lattice,
    /// At each sample: its height, and the crests of the lines from it along +x and along +z.
    pub samples: Vec<[f32; 3]>,
    /// Of the samples.
    pub key: Key,
}

impl Relief {
    pub fn new(ground: &Ground, lattice: Lattice, reading: Reading) -> Self {
        let area = [lattice.origin, lattice.position(lattice.count() - 1)];
        let tiles = if reading == Reading::BedAndTiles { ground.ranked(area) } else { Vec::new() };
        let height = |point: DVec2| match (&ground.bed, reading) {
            (Some(bed), Reading::Endless) => bed.heights(point)[0],
            _ if tiles.is_empty() => ground.bed_height(point),
            _ => ground.felt_height(point),
        };
        let mut samples: Vec<[f32; 3]> = lattice.points().map(|at| [height(at) as f32, NO_WALL, NO_WALL]).collect();
        for (sample, from) in lattice.points().enumerate() {
            for (axis, step) in [1, lattice.columns].into_iter().enumerate() {
                let line = [from, from + DVec2::AXES[axis] * lattice.cell];
                if line[1][axis] > area[1][axis] {
                    continue;
                }
                let (mut crest, mut is_covered) = (NO_WALL, false);
                for tile in tiles.iter().filter(|tile| meets(cover(tile), line)) {
                    crest = greatest(crest, tile.crest(line, axis));
                    is_covered = tile.holds(line[0]) && tile.holds(line[1]);
                    if is_covered {
                        break;
                    }
                }
                if let Some(bed) = ground.bed.as_ref().filter(|bed| !is_covered && meets(bed.area, line)) {
                    crest = greatest(crest, bed.crest(line, axis));
                }
                if crest > greatest(samples[sample][0], samples[sample + step][0]) + WALL_M {
                    samples[sample][1 + axis] = crest;
                }
            }
        }
        Self { lattice, key: lattice.key().with_floats(samples.as_flattened()), samples }
    }
}

fn meets(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

impl Survey {
    /// The highest ground on a line along an axis.
    fn crest(&self, line: [DVec2; 2], axis: usize) -> f32 {
        let Lattice { origin, cell, columns, rows } = self.lattice;
        let (last, strides) = ([columns - 1, rows - 1], [1, columns]);
        let [from, to] = line.map(|end| (end - origin) / cell);
        let beside = from[1 - axis].clamp(0.0, last[1 - axis] as f64);
        let read = |along: usize, row: usize| self.field.heights[along * strides[axis] + row * strides[1 - axis]];
        if to[axis] - from[axis] >= 0.5 {
            // The nearest samples make an unbroken path, which even a wall of single samples on a diagonal must cross.
            let [first, end] = [from, to].map(|end| ((end[axis] + 0.5) as usize).min(last[axis]));
            return (first..=end).map(|along| read(along, (beside + 0.5) as usize)).fold(NO_WALL, greatest);
        }
        let (along, row) = ((to[axis] as usize).min(last[axis]), (beside as usize).min(last[1 - axis] - 1));
        let between = read(along, row) + (read(along, row + 1) - read(along, row)) * (beside - row as f64) as f32;
        if along as f64 > from[axis] { between } else { NO_WALL }
    }
}
