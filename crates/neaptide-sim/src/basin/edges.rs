//! The outline of a pool, for finding and drawing its water.

use glam::DVec2;

use super::flood::Pool;
use crate::HeightField;
use crate::space::lattice::Lattice;

/// They follow the grid, a cell or two under the banks.
pub(super) fn edges(bed: &HeightField, &Pool { level, ref wet, .. }: &Pool) -> Vec<[DVec2; 2]> {
    let (lattice, height) = (bed.lattice(), |sample: usize| f64::from(bed.heights[sample]));
    // A cell has the number of its least corner. No wet sample is on the grid's edge, so each has four cells.
    let mut covered = vec![false; lattice.count()];
    let mut cells = Vec::new();
    let mut cover = |cell: usize, cells: &mut Vec<usize>| {
        if !std::mem::replace(&mut covered[cell], true) {
            cells.push(cell);
        }
    };
    for sample in wet {
        for cell in lattice.corners(sample - lattice.columns - 1) {
            cover(cell, &mut cells);
        }
    }
    // One cell more hides the edge from waves and from a model finer than the bed, but must not overhang the far side.
    let is_bank = |cell: usize| {
        let [_, right, _, below] = lattice.neighbours(cell);
        right.and(below).is_some() && lattice.corners(cell).iter().all(|corner| height(*corner) >= level)
    };
    for cell in cells.clone() {
        for next in lattice.neighbours(cell).into_iter().flatten().filter(|next| is_bank(*next)) {
            cover(next, &mut cells);
        }
    }
    trace(&lattice, &cells, &covered)
}

/// The sides of covered cells that face uncovered ones, with each straight run as one edge. They wind once round the lake.
fn trace(lattice: &Lattice, cells: &[usize], covered: &[bool]) -> Vec<[DVec2; 2]> {
    let mut edges = Vec::new();
    for side in 0..4 {
        let is_bare = |cell: &usize| covered[*cell] && lattice.neighbours(*cell)[side].is_none_or(|it| !covered[it]);
        let (back, on, [first, last]) = [(2, 3, [0, 2]), (2, 3, [1, 3]), (0, 1, [0, 1]), (0, 1, [2, 3])][side];
        let step = |cell: usize, way: usize| lattice.neighbours(cell)[way].filter(is_bare);
        for &start in cells.iter().filter(|cell| is_bare(cell) && step(**cell, back).is_none()) {
            let mut end = start;
            while let Some(next) = step(end, on) {
                end = next;
            }
            let [a, b] = [lattice.corners(start)[first], lattice.corners(end)[last]].map(|it| lattice.position(it));
            edges.push(if side == 1 || side == 2 { [a, b] } else { [b, a] });
        }
    }
    edges
}
