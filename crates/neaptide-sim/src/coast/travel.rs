//! The first arrival of a wave at each sample, by fast marching.

use glam::{DVec2, Vec2, Vec4};

use super::buckets::Buckets;
use crate::space::lattice::Lattice;
use crate::space::least;

/// Samples are numbered within a frame one sample wide, so that every one has four neighbours.
pub(super) struct Travel {
    /// From one row to the next.
    pub width: usize,
    /// How many times slower than in the open sea the wave is.
    pub slowness: Vec<f32>,
    /// The travel time times the speed in the open sea, in cells from `start`.
    pub path: Vec<f32>,
    /// In metres.
    pub start: f64,
    /// The samples in order of arrival, but for those that arrive almost together.
    pub order: Vec<u32>,
}

/// A sample on the lattice's edge.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// In the frame's numbering: itself, and its neighbours outside and inside.
    pub places: [usize; 3],
    /// From the lattice's origin, in metres.
    pub offset: DVec2,
    pub inward: DVec2,
}

/// Each side in turn, along +z and +x: the west, the east, the north and the south.
pub(super) fn edges(lattice: Lattice) -> impl Iterator<Item = Edge> {
    let (last, steps) = ([lattice.columns - 1, lattice.rows - 1], [1, lattice.columns + 2]);
    (0..4).flat_map(move |side| {
        let (axis, is_far) = (side / 2, side % 2 == 1);
        (0..=last[1 - axis]).map(move |along| {
            let mut at = [along; 2];
            at[axis] = if is_far { last[axis] } else { 0 };
            let own = (at[1] + 1) * steps[1] + at[0] + 1;
            let [before, after] = [own - steps[axis], own + steps[axis]];
            Edge {
                places: if is_far { [own, after, before] } else { [own, before, after] },
                offset: DVec2::new(at[0] as f64, at[1] as f64) * lattice.cell,
                inward: DVec2::AXES[axis] * if is_far { -1.0 } else { 1.0 },
            }
        })
    })
}

/// The paths in metres at which a plane wave from the open sea reaches the two edges that it comes in by.
///
/// Along an edge it follows Snell's law, as if the bed's contours ran straight on, so a beach may run off the
/// grid. An edge that faces the wave has no upwave end to start from, so there the correction fades out.
pub(super) fn from_open_sea(lattice: Lattice, slowness: &[f32], direction: DVec2) -> Vec<(usize, f64)> {
    let sides = [0, 1].map(|axis| {
        let inward = DVec2::AXES[axis] * if direction[axis] >= 0.0 { 1.0 } else { -1.0 };
        let mut side: Vec<Edge> = edges(lattice).filter(|edge| edge.inward == inward).collect();
        if direction[1 - axis] < 0.0 {
            side.reverse();
        }
        (side, direction[1 - axis])
    });
    let own = |edge: &Edge| f64::from(slowness[edge.places[0]]);
    let least = sides.iter().flat_map(|side| &side.0).map(own).fold(f64::MAX, f64::min);
    let mut seeds = Vec::new();
    for (side, along) in &sides {
        let (mut path, refracts) = (direction.dot(side[0].offset), (4.0 * along * along).min(1.0));
        for (index, edge) in side.iter().enumerate() {
            let square = least * least * along * along + (own(edge) * own(edge) - least * least) * refracts;
            path += if index > 0 { lattice.cell * square.sqrt() } else { 0.0 };
            seeds.push((edge.places[0], path));
        }
    }
    seeds
}

impl Travel {
    /// Solves |grad path| = slowness, from samples that the wave has reached by the paths given, in metres.
    #[inline(never)]
    pub fn new(lattice: Lattice, slowness: Vec<f32>, seeds: &[(usize, f64)]) -> Self {
        const REACHED: f32 = f32::NEG_INFINITY;
        let (width, start) = (lattice.columns + 2, seeds.iter().map(|seed| seed.1).fold(f64::MAX, f64::min));
        let (mut path, mut best) = (vec![f32::MAX; slowness.len()], vec![f32::MAX; slowness.len()]);
        let (mut queue, mut order) = (Buckets::new(lattice.count()), Vec::with_capacity(lattice.count()));
        edges(lattice).for_each(|edge| best[edge.places[1]] = REACHED);
        for &(sample, metres) in seeds {
            best[sample] = best[sample].min(((metres - start) / lattice.cell) as f32);
            queue.push(best[sample], sample);
        }
        while let Some(sample) = queue.pop() {
            if best[sample] == REACHED {
                continue;
            }
            path[sample] = std::mem::replace(&mut best[sample], REACHED);
            order.push(sample as u32);
            for next in [sample - 1, sample + 1, sample - width, sample + width] {
                if best[next] == REACHED {
                    continue;
                }
                let (a, b) = (least(path[next - 1], path[next + 1]), least(path[next - width], path[next + width]));
                let (first, lag, step) = (least(a, b), (a - b).abs(), slowness[next]);
                let arrival =
                    first + if lag < step { 0.5 * (lag + (2.0 * step * step - lag * lag).sqrt()) } else { step };
                if arrival < best[next] {
                    best[next] = arrival;
                    queue.push(arrival, next);
                }
            }
        }
        // At the edge, rays go straight on.
        edges(lattice).for_each(|Edge { places: [own, outer, inner], .. }| path[outer] = 2.0 * path[own] - path[inner]);
        Self { width, slowness, path, start, order }
    }

    /// Toward -x, +x, -z and +z.
    #[inline]
    pub fn neighbours(&self, sample: usize) -> [usize; 4] {
        [sample - 1, sample + 1, sample - self.width, sample + self.width]
    }

    /// The share of a ray that comes in through each side of a sample. What goes out is negative.
    #[inline]
    pub fn inflows(&self, sample: usize) -> Vec4 {
        let round = |values: &[f32]| Vec4::from(self.neighbours(sample).map(|other| values[other]));
        let leads = self.path[sample] - round(&self.path);
        leads / Vec4::select(leads.cmplt(Vec4::ZERO), round(&self.slowness), Vec4::splat(self.slowness[sample]))
    }
}

/// The unit direction of travel, or zero where two fronts meet head on.
pub(super) fn direction(inflows: Vec4) -> Vec2 {
    let flow = Vec2::new(inflows.x - inflows.y, inflows.z - inflows.w);
    flow / (flow.length_squared() + 1e-12).sqrt()
}
