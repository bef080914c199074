//! A square grid of samples in the x, z plane, and a queue for flooding it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, dvec2};

use crate::memo::Key;

/// Samples are numbered row by row along +z. There are at least two each way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The x, z of the first sample.
    pub origin: DVec2,
    /// From one sample to the next, in metres.
    pub cell: f64,
    /// Samples along x.
    pub columns: usize,
    /// Samples along z.
    pub rows: usize,
}

impl Lattice {
    pub(crate) fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// From the first sample to this one.
    pub(crate) fn offset(&self, sample: usize) -> DVec2 {
        dvec2((sample % self.columns) as f64, (sample / self.columns) as f64) * self.cell
    }

    #[inline(never)]
    pub(crate) fn position(&self, sample: usize) -> DVec2 {
        self.origin + self.offset(sample)
    }

    /// The position of each sample in turn.
    pub(crate) fn points(self) -> impl Iterator<Item = DVec2> {
        self.places().map(move |[column, row]| self.origin + dvec2(column.into(), row.into()) * self.cell)
    }

    /// The column and the row of each sample in turn.
    pub(crate) fn places(self) -> impl Iterator<Item = [u32; 2]> {
        let mut next = [0, 0];
        (0..self.count()).map(move |_| {
            let after = if next[0] as usize + 1 < self.columns { [next[0] + 1, next[1]] } else { [0, next[1] + 1] };
            std::mem::replace(&mut next, after)
        })
    }

    pub(crate) fn key(&self) -> Key {
        let [x, z, cell] = [self.origin.x, self.origin.y, self.cell].map(f64::to_bits);
        Key::of(&[x, z, cell, self.columns as u64, self.rows as u64])
    }

    /// Toward -x, +x, -z and +z.
    #[inline(never)]
    pub(crate) fn neighbours(&self, sample: usize) -> [Option<usize>; 4] {
        let (column, row) = (sample % self.columns, sample / self.columns);
        [
            (column > 0).then(|| sample - 1),
            (column + 1 < self.columns).then_some(sample + 1),
            (row > 0).then(|| sample - self.columns),
            (row + 1 < self.rows).then_some(sample + self.columns),
        ]
    }

    #[inline(never)]
    pub(crate) fn is_on_edge(&self, sample: usize) -> bool {
        self.neighbours(sample).contains(&None)
    }

    /// The samples of the cell whose least corner is `first`.
    pub(crate) fn corners(&self, first: usize) -> [usize; 4] {
        [first, first + 1, first + self.columns, first + self.columns + 1]
    }

    /// How far the point lies outside the grid, in metres.
    pub fn distance(&self, point: DVec2) -> f64 {
        let last = self.origin + dvec2((self.columns - 1) as f64, (self.rows - 1) as f64) * self.cell;
        (self.origin - point).max(point - last).max(DVec2::ZERO).length()
    }

    /// The least corner of the cell that holds the grid's nearest point, and that point's place in it from 0 to 1.
    #[inline]
    pub(crate) fn cell_at(&self, point: DVec2) -> (usize, DVec2) {
        let split = |metres: f64, count: usize| {
            let cells = (metres / self.cell).clamp(0.0, (count - 1) as f64);
            let whole = (cells as u32 as usize).min(count - 2);
            (whole, cells - whole as f64)
        };
        let (column, u) = split(point.x - self.origin.x, self.columns);
        let (row, v) = split(point.y - self.origin.y, self.rows);
        (row * self.columns + column, dvec2(u, v))
    }

    /// The samples and bilinear weights for the grid's nearest point.
    #[inline]
    pub(crate) fn taps(&self, point: DVec2) -> [(usize, f64); 4] {
        let (first, DVec2 { x: u, y: v }) = self.cell_at(point);
        let [a, b, c, d] = self.corners(first);
        [(a, (1.0 - u) * (1.0 - v)), (b, u * (1.0 - v)), (c, (1.0 - u) * v), (d, u * v)]
    }
}

/// Gives samples back lowest value first, and at equal values lowest number first.
#[derive(Default)]
pub struct Queue(BinaryHeap<Reverse<i64>>);

impl Queue {
    #[inline]
    pub fn push(&mut self, value: f32, sample: usize) {
        // Floats order as their bits do, once the magnitudes of the negative ones are flipped.
        let bits = value.to_bits() as i32;
        self.0.push(Reverse(i64::from(if bits < 0 { bits ^ i32::MAX } else { bits }) << 32 | sample as i64));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|Reverse(entry)| entry as u32 as usize)
    }
}
