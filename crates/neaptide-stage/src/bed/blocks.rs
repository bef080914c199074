//! Which fixed objects are wide enough to be ground, alone or with those that they touch.

use std::collections::HashMap;

use glam::{DVec3, Vec3Swizzles};

/// Ground is at least this many metres across. Anything smaller hardly bends a swell.
const LEAST_WIDTH_M: f64 = 30.0;
/// Blocks with no more than this between them, in metres, are parts of one wall.
const WIDEST_GAP_M: f64 = 1.0;
/// Neighbours are looked for in squares so many metres wide.
const SQUARE_M: f64 = 4.0;

/// For each box, given by its least and greatest corners.
pub(super) fn are_wide(boxes: &[[DVec3; 2]]) -> Vec<bool> {
    let is_wide = |[min, max]: &[DVec3; 2]| (*max - *min).xz().max_element() >= LEAST_WIDTH_M;
    let squares = |[min, max]: [DVec3; 2]| {
        let [first, last] =
            [min - WIDEST_GAP_M, max + WIDEST_GAP_M].map(|at| (at.xz() / SQUARE_M).floor().as_i64vec2());
        (first.x..=last.x).flat_map(move |x| (first.y..=last.y).map(move |z| (x, z)))
    };
    let (mut found, mut unmet): (Vec<bool>, HashMap<_, Vec<usize>>) =
        (boxes.iter().map(is_wide).collect(), HashMap::new());
    for block in (0..boxes.len()).filter(|block| !found[*block]) {
        squares(boxes[block]).for_each(|square| unmet.entry(square).or_default().push(block));
    }
    // What stands on wide ground is not wide for that, so only small blocks join each other.
    let mut is_met = found.clone();
    for first in 0..boxes.len() {
        if std::mem::replace(&mut is_met[first], true) {
            continue;
        }
        let (mut wall, mut around, mut done) = (vec![first], boxes[first], 0);
        while let Some(&[min, max]) = wall.get(done).map(|block| &boxes[*block]) {
            (around, done) = ([around[0].min(min), around[1].max(max)], done + 1);
            for square in squares([min, max]) {
                unmet.entry(square).or_default().retain(|&other| {
                    if !is_met[other]
                        && (boxes[other][0] - max).max(min - boxes[other][1]).max_element() <= WIDEST_GAP_M
                    {
                        is_met[other] = true;
                        wall.push(other);
                    }
                    !is_met[other]
                });
            }
        }
        wall.iter().for_each(|block| found[*block] = is_wide(&around));
    }
    found
}
