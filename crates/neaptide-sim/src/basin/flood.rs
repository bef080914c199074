//! Finds the hollow that water poured at a point would fill, and how high.

use glam::DVec2;

use super::dam::{DAM_HALF_WIDTHS, dam, may_leave, parts};
use crate::HeightField;
use crate::bed::survey::Area;
use crate::river::Course;
use crate::space::lattice::Queue;

/// Water that is poured on dry ground runs on through hollows that are no deeper than this, in metres.
const PUDDLE_M: f64 = 0.2;
/// It fills no hollow that is further off than this many times that hollow's width.
const REACH_WIDTHS: f64 = 2.0;

pub(super) struct Pool {
    pub level: f64,
    /// The samples under it. None is on the bed's edge.
    pub wet: Vec<usize>,
    pub is_wet: Vec<bool>,
    /// The x, z of the pass that holds it down, and that where a river leaves it.
    pub pass: Option<DVec2>,
    pub river: Option<DVec2>,
}

impl Pool {
    /// The samples under `level` that water reaches from `start`, crossing no dam between two of them.
    #[inline(never)]
    pub fn round(bed: &HeightField, start: usize, level: f64, is_dammed: &dyn Fn(usize, usize) -> bool) -> Self {
        let (lattice, height) = (bed.lattice(), |sample: usize| f64::from(bed.heights[sample]));
        let mut pool = Self { level, wet: vec![start], is_wet: vec![false; lattice.count()], pass: None, river: None };
        pool.is_wet[start] = true;
        let (mut done, mut sill) = (0, level);
        while let Some(&sample) = pool.wet.get(done) {
            done += 1;
            for next in lattice.neighbours(sample).into_iter().flatten().filter(|next| height(*next) < level) {
                if is_dammed(sample, next) {
                    if height(next) < sill {
                        (sill, pool.river) = (height(next), Some(lattice.position(next)));
                    }
                } else if !std::mem::replace(&mut pool.is_wet[next], true) {
                    pool.wet.push(next);
                }
            }
        }
        pool
    }
}

/// The pool at `seed` or just downhill of it, which is no higher than `highest`, and the area of the bed that decided it.
pub(super) fn flood(bed: &HeightField, seed: DVec2, highest: f64, rivers: &[&Course]) -> (Option<Pool>, Area) {
    let (lattice, height) = (bed.lattice(), |sample: usize| f64::from(bed.heights[sample]));
    let widened = |[min, max]: Area, at: DVec2| [min.min(at), max.max(at)];
    let (mut read, mut dams) = ([seed; 2], Vec::new());
    for river in rivers.iter().filter(|river| may_leave(river, highest)) {
        for station in river.stations.iter() {
            let banks = DAM_HALF_WIDTHS * station.half_width;
            read = widened(widened(read, station.centre - banks), station.centre + banks);
        }
        dams.extend(dam(bed, river, highest));
    }
    let is_dammed = |a: usize, b: usize| dams.iter().any(|dam| parts(*dam, lattice.position(a), lattice.position(b)));

    // Water takes the lowest way out first, so the highest sample after any other is the pass that holds that one's pool.
    let taps = lattice.taps(seed).map(|tap| tap.0);
    let first = taps.into_iter().fold(taps[0], |lowest, tap| if height(tap) < height(lowest) { tap } else { lowest });
    let (mut is_met, mut order, mut queue, mut is_under) =
        (vec![false; lattice.count()], vec![], Queue::default(), false);
    is_met[first] = true;
    queue.push(bed.heights[first], first);
    while let Some(sample) = queue.pop() {
        order.push(sample);
        read = widened(read, lattice.position(sample));
        if lattice.is_on_edge(sample) || is_under && height(sample) >= highest {
            break;
        }
        is_under |= height(sample) < highest;
        for next in lattice.neighbours(sample).into_iter().flatten() {
            if !is_met[next] && !is_dammed(sample, next) {
                is_met[next] = true;
                queue.push(bed.heights[next], next);
            }
        }
    }
    let read = [read[0] - 3.0 * lattice.cell, read[1] + 3.0 * lattice.cell];
    let (mut pass, mut found) = (order[order.len() - 1], None);
    for &sample in order.iter().rev() {
        pass = if height(sample) >= height(pass) { sample } else { pass };
        if height(pass).min(highest) - height(sample) > if sample == first { 0.0 } else { PUDDLE_M } {
            found = Some((sample, pass));
        }
    }
    let Some((start, pass)) = found else { return (None, read) };

    let (level, pass) = (height(pass).min(highest), (height(pass) < highest).then(|| lattice.position(pass)));
    let pool = Pool { pass, ..Pool::round(bed, start, level, &is_dammed) };
    let area = pool.wet.iter().fold([lattice.position(start); 2], |area, it| widened(area, lattice.position(*it)));
    let width = (area[1] - area[0]).max_element() + lattice.cell;
    ((seed.clamp(area[0], area[1]).distance(seed) <= REACH_WIDTHS * width).then_some(pool), read)
}
