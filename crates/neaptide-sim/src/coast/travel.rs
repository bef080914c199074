//! The first arrival of a plane wave over the bed, by fast marching, and what its rays carry with them.

use glam::{DVec2, dvec2};

use crate::space::lattice::{Lattice, Queue};

pub(super) struct Travel {
    lattice: Lattice,
    /// How many times slower than in the open sea the wave is, at each sample.
    pub slowness: Vec<f32>,
    /// The travel time to each sample times the speed in the open sea, in metres.
    pub path: Vec<f64>,
    /// The samples in order of arrival.
    order: Vec<usize>,
}

impl Travel {
    /// Solves |grad path| = slowness for a wave that comes in along `direction`.
    pub fn new(lattice: Lattice, slowness: Vec<f32>, direction: DVec2) -> Self {
        let count = lattice.count();
        let mut travel = Self { lattice, slowness, path: vec![f64::INFINITY; count], order: Vec::with_capacity(count) };
        let (mut queue, mut reached) = (travel.enter(direction), vec![false; count]);
        while let Some(sample) = queue.pop() {
            if std::mem::replace(&mut reached[sample], true) {
                continue;
            }
            travel.order.push(sample);
            for next in lattice.neighbours(sample).into_iter().flatten().filter(|next| !reached[*next]) {
                let known =
                    |other: Option<usize>| other.filter(|it| reached[*it]).map_or(f64::MAX, |it| travel.path[it]);
                let [left, right, above, below] = lattice.neighbours(next).map(known);
                let (a, b, step) = (left.min(right), above.min(below), lattice.cell * f64::from(travel.slowness[next]));
                let path = if (a - b).abs() < step {
                    0.5 * (a + b + (2.0 * step * step - (a - b) * (a - b)).sqrt())
                } else {
                    a.min(b) + step
                };
                if path < travel.path[next] {
                    travel.path[next] = path;
                    queue.push(path, next);
                }
            }
        }
        travel
    }

    /// Starts the wave on the two edges that it comes in by.
    ///
    /// Along an edge it follows Snell's law, as if the bed's contours ran straight on, so a beach may run off the
    /// grid. An edge that faces the wave has no upwave end to start from, so there the correction fades out.
    fn enter(&mut self, direction: DVec2) -> Queue {
        let lattice = self.lattice;
        let (eastward, southward) = (direction.x >= 0.0, direction.y >= 0.0);
        let corner = if eastward { 0 } else { lattice.columns - 1 }
            + if southward { 0 } else { lattice.count() - lattice.columns };
        let edges = [(usize::from(eastward), direction.x), (2 + usize::from(southward), direction.y)];
        let walk = |way: usize| std::iter::successors(Some(corner), move |at| lattice.neighbours(*at)[way]);
        let samples = walk(edges[0].0).chain(walk(edges[1].0));
        let least = f64::from(samples.fold(f32::MAX, |least, sample| least.min(self.slowness[sample])));

        let mut queue = Queue::default();
        for (way, along) in edges {
            let (mut path, refracts) = (direction.dot(lattice.offset(corner)), (4.0 * along * along).min(1.0));
            for sample in walk(way) {
                if sample != corner {
                    let own = f64::from(self.slowness[sample]);
                    let square = least * least * along * along + (own * own - least * least) * refracts;
                    path += lattice.cell * square.sqrt();
                }
                self.path[sample] = path;
                queue.push(path, sample);
            }
        }
        queue
    }

    /// The unit direction of travel, or zero where two fronts meet head on.
    pub fn direction(&self, sample: usize) -> DVec2 {
        let [left, right, above, below] = self.inflows(sample);
        dvec2(f64::from(left - right), f64::from(above - below)).normalize_or_zero()
    }

    /// The share of a ray that comes in through each side of a sample. What goes out is negative.
    fn inflows(&self, sample: usize) -> [f32; 4] {
        let neighbours = self.lattice.neighbours(sample);
        let through = |other: usize| {
            let later = if self.path[other] > self.path[sample] { other } else { sample };
            ((self.path[sample] - self.path[other]) / self.lattice.cell) as f32 / self.slowness[later]
        };
        // At the grid's edge, rays go straight on.
        std::array::from_fn(|side| match neighbours[side] {
            Some(other) => through(other),
            None => -neighbours[side ^ 1].map_or(0.0, through),
        })
    }

    /// Carries a value along the rays, from 1 outside the grid. `step` is given a sample, the mean of the value that
    /// reaches it, and the ratio by which the rays crowd together there.
    pub fn carry(&self, step: &dyn Fn(usize, f32, f32) -> f32) -> Vec<f32> {
        /// Stands in for the flow where there is none, as at the last sample that a wave reaches.
        const TRICKLE: f32 = 1e-9;
        let mut values = vec![1.0; self.order.len()];
        for &sample in &self.order {
            let (mut sum, mut inflow, mut outflow) = (0.0, TRICKLE, TRICKLE);
            for (other, flow) in self.lattice.neighbours(sample).into_iter().zip(self.inflows(sample)) {
                if flow > 0.0 {
                    sum += flow * other.map_or(1.0, |other| values[other]);
                    inflow += flow;
                } else {
                    outflow -= flow;
                }
            }
            values[sample] = step(sample, sum / inflow, inflow / outflow);
        }
        values
    }

    /// Passes over the grid and back. `step` is given a sample, its value and a neighbour's, and renews the value.
    pub fn sweep(&self, values: &mut [f32], step: &dyn Fn(usize, f32, f32) -> f32) {
        let count = values.len();
        for sample in (0..count).chain((0..count).rev()) {
            for other in self.lattice.neighbours(sample).into_iter().flatten() {
                values[sample] = step(sample, values[sample], values[other]);
            }
        }
    }
}
