//! A checked height field, with a summary of each part, by which a change is found without reading the heights.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use glam::DVec2;

use super::HeightField;
use super::pools::Pools;
use crate::memo::Key;
use crate::space::lattice::Lattice;
use crate::space::{greatest, least};

/// Samples along each side of a chunk.
const CHUNK: usize = 16;
/// An area of at most so many samples is read itself, since a chunk of a coarse field is kilometres wide.
const FEW_SAMPLES: usize = 1024;

/// The least and the greatest corner of a rectangle in the x, z plane.
pub type Area = [DVec2; 2];

#[derive(Debug)]
pub(crate) struct Survey {
    pub field: HeightField,
    pub lattice: Lattice,
    pub area: Area,
    /// Of all of it.
    pub key: Key,
    /// Row by row: a hash of the heights, and the least and the greatest.
    chunks: Vec<(Key, [f32; 2])>,
    /// Those at the level that was asked about last.
    pub(super) pools: Mutex<Option<Arc<Pools>>>,
}

const NO_RANGE: [f32; 2] = [f32::MAX, f32::MIN];

fn widened([low, high]: [f32; 2], other: [f32; 2]) -> [f32; 2] {
    [least(low, other[0]), greatest(high, other[1])]
}

/// Bit for bit, as far as both go. It has no branch, and so takes several at a time.
fn are_same(a: &[f32], b: &[f32]) -> bool {
    a.iter().zip(b).fold(0, |changed, (a, b)| changed | (a.to_bits() ^ b.to_bits())) == 0
}

impl Survey {
    /// Rows of chunks that are as they were in the field `before` take their summaries from it.
    pub fn new(field: HeightField, before: Option<&Self>) -> Arc<Self> {
        let lattice = field.lattice();
        let (across, band) = (lattice.columns.div_ceil(CHUNK), CHUNK * lattice.columns);
        let mut chunks = vec![(Key::default(), NO_RANGE); across * lattice.rows.div_ceil(CHUNK)];
        for (index, (heights, own)) in field.heights.chunks(band).zip(chunks.chunks_mut(across)).enumerate() {
            let is_same = |old: &&Self| old.lattice == lattice && are_same(heights, &old.field.heights[index * band..]);
            if let Some(old) = before.filter(is_same) {
                own.copy_from_slice(&old.chunks[index * across..][..across]);
                continue;
            }
            for row in heights.chunks(lattice.columns) {
                for ((key, range), part) in own.iter_mut().zip(row.chunks(CHUNK)) {
                    *key = key.with_floats(part);
                    *range = part.iter().fold(*range, |range, height| widened(range, [*height; 2]));
                }
            }
        }
        let key = chunks.iter().fold(lattice.key(), |key, chunk| key.and(chunk.0));
        let area = [lattice.origin, lattice.position(lattice.count() - 1)];
        Arc::new(Self { field, lattice, area, key, chunks, pools: Mutex::default() })
    }

    pub fn holds(&self, point: DVec2) -> bool {
        point.cmpge(self.area[0]).all() && point.cmple(self.area[1]).all()
    }

    /// The height at its nearest point, and that of the lowest corner of the cell there.
    #[inline]
    pub fn heights(&self, point: DVec2) -> [f64; 2] {
        self.lattice.taps(point).iter().fold([0.0, f64::MAX], |[sum, lowest], &(sample, weight)| {
            let height = f64::from(self.field.heights[sample]);
            [sum + height * weight, if height < lowest { height } else { lowest }]
        })
    }

    /// The columns and the rows that decide the heights in an area, or at the nearest edge.
    pub fn span(&self, area: Area) -> [RangeInclusive<usize>; 2] {
        let [min, max] = area.map(|corner| (corner - self.lattice.origin) / self.lattice.cell);
        let along = |from: f64, to: f64, count: usize| {
            (from as usize).min(count - 2)..=(to.max(0.0) + 1.0).min((count - 1) as f64) as usize
        };
        [along(min.x, max.x, self.lattice.columns), along(min.y, max.y, self.lattice.rows)]
    }

    fn chunks(&self, area: Area) -> impl Iterator<Item = &(Key, [f32; 2])> {
        let [columns, rows] = self.span(area).map(|span| span.start() / CHUNK..=span.end() / CHUNK);
        let across = self.lattice.columns.div_ceil(CHUNK);
        rows.flat_map(move |row| &self.chunks[row * across..][columns.clone()])
    }

    /// The first column of a row, from `from` on, that is under `level` if `is_wet`, or else is not.
    pub fn find(&self, row: usize, mut from: usize, level: f32, is_wet: bool) -> Option<usize> {
        let columns = self.lattice.columns;
        let (heights, chunks) =
            (&self.field.heights[row * columns..], &self.chunks[row / CHUNK * columns.div_ceil(CHUNK)..]);
        while from < columns {
            let (end, extreme) =
                (((from / CHUNK + 1) * CHUNK).min(columns), chunks[from / CHUNK].1[usize::from(!is_wet)]);
            let is_it = |height: f32| (height < level) == is_wet;
            if let Some(column) = is_it(extreme).then(|| (from..end).find(|column| is_it(heights[*column]))).flatten() {
                return Some(column);
            }
            from = end;
        }
        None
    }

    /// It changes with any height in the area, and with few outside it.
    pub fn stamp(&self, area: Area) -> Key {
        self.chunks(area).fold(self.lattice.key(), |key, chunk| key.and(chunk.0))
    }

    /// Bounds on the heights in the area. Those of a part of an area are within those of the whole.
    pub fn range(&self, area: Area) -> [f32; 2] {
        let [columns, rows] = self.span(area);
        if columns.clone().count() * rows.clone().count() > FEW_SAMPLES {
            return self.chunks(area).fold(NO_RANGE, |range, chunk| widened(range, chunk.1));
        }
        let heights = rows.flat_map(|row| &self.field.heights[row * self.lattice.columns..][columns.clone()]);
        heights.fold(NO_RANGE, |range, height| widened(range, [*height; 2]))
    }

    /// The same field with the heights of `patch` at each sample that it covers, or `None` if it covers none.
    pub fn patched(&self, patch: &Self) -> Option<Arc<Self>> {
        let (mut field, slack) = (None, 1e-6 * self.lattice.cell);
        let [columns, rows] = self.span(patch.area);
        for sample in rows.flat_map(|row| columns.clone().map(move |column| row * self.lattice.columns + column)) {
            let point = self.lattice.position(sample);
            if patch.lattice.distance(point) <= slack {
                field.get_or_insert_with(|| self.field.clone()).heights[sample] = patch.heights(point)[0] as f32;
            }
        }
        field.map(|field| Self::new(field, Some(self)))
    }
}
