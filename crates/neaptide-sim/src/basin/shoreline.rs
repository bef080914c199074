//! Where a pool's level meets the ground.

use glam::DVec2;

use super::flood::Pool;
use crate::HeightField;

/// Rings with a corner on each line from a wet sample to a dry one. The shore's has a positive area, and an island's a
/// negative one.
pub(super) fn shoreline(bed: &HeightField, pool: &Pool) -> Vec<Vec<DVec2>> {
    let (lattice, height) = (bed.lattice(), |sample: usize| f64::from(bed.heights[sample]));
    // Toward +x, +z, -x and -z.
    let steps = [1, lattice.columns as isize, -1, -(lattice.columns as isize)];
    let beside = |sample: usize, way: usize| sample.wrapping_add_signed(steps[way % 4]);
    let (mut crossed, mut rings) = (vec![0u8; lattice.count()], Vec::new());
    for line in 0..4 * pool.wet.len() {
        let (mut sample, mut way, mut ring) = (pool.wet[line / 4], line % 4, Vec::new());
        while !pool.is_wet[beside(sample, way)] && crossed[sample] >> way & 1 == 0 {
            crossed[sample] |= 1 << way;
            let (dry, ahead) = (beside(sample, way), beside(sample, way + 1));
            // Past a river's dam the ground may be low too.
            let rise = height(dry) - height(sample);
            let share = if height(dry) >= pool.level { (pool.level - height(sample)) / rise } else { 0.5 };
            ring.push(lattice.position(sample) + (lattice.position(dry) - lattice.position(sample)) * share);
            (sample, way) = match [ahead, beside(ahead, way)] {
                _ if !pool.is_wet[ahead] => (sample, (way + 1) % 4),
                [_, round] if pool.is_wet[round] => (round, (way + 3) % 4),
                _ => (ahead, way),
            };
        }
        if !ring.is_empty() {
            rings.push(ring);
        }
    }
    rings
}

/// In m², and positive if the ring turns from +x toward +z.
pub(super) fn area(ring: &[DVec2]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum::<f64>() / 2.0
}
