//! Fills a basin of the bed to a level, and traces its shore.

use glam::{DVec2, dvec2};

use super::HeightField;
use crate::check::SettingsError;
use crate::river::{Course, Station, mouth::JOINS};
use crate::space::lattice::{Lattice, Queue};
use crate::space::{named, rounded};

/// Where no banks close on a river, a dam looks for them this many half widths to either side, and two cells more.
const DAM_HALF_WIDTHS: f64 = 3.0;
/// A river that passes through a lake has left it once it is this far under the lake's level.
const LEFT_LAKE_M: f64 = 0.02;

/// The edges of the lake that stands at `level` round `seed`. They follow the grid, a cell or two under the banks.
pub(crate) fn shore(
    bed: &HeightField,
    seed: DVec2,
    level: f64,
    rivers: &[&Course],
) -> Result<Vec<[DVec2; 2]>, SettingsError> {
    let refusal = |problem: String| Err(SettingsError::new("fill", problem));
    let lattice = bed.lattice();
    let height = |sample: usize| f64::from(bed.heights[sample]);
    let Some(ground) = bed.height(seed) else { return refusal(format!("at {} is outside the bed", named(seed))) };
    let lower = |a: usize, b: usize| if height(b) < height(a) { b } else { a };
    let mut bottom = lattice.taps(seed).iter().fold(lattice.taps(seed)[0].0, |lowest, tap| lower(lowest, tap.0));
    if ground.max(height(bottom)) >= level {
        return refusal(format!("at {} is dry: the bed there is at {} m", named(seed), rounded(ground)));
    }

    let dams: Vec<_> = rivers.iter().filter_map(|river| dam(bed, river, level)).collect();
    let reachable = |from: usize| {
        let dams = &dams;
        let is_open =
            move |to: &usize| !dams.iter().any(|dam| parts(*dam, lattice.position(from), lattice.position(*to)));
        lattice.neighbours(from).into_iter().flatten().filter(is_open)
    };
    // Water that rises from the bottom wets the lowest samples first, so the highest so far is the pass that it
    // spills over.
    loop {
        let lowest = reachable(bottom).fold(bottom, lower);
        if lowest == bottom {
            break;
        }
        bottom = lowest;
    }
    let (mut is_wet, mut wet, mut queue, mut pass) = (vec![false; lattice.count()], vec![], Queue::default(), bottom);
    is_wet[bottom] = true;
    queue.push(bed.heights[bottom], bottom);
    while let Some(sample) = queue.pop() {
        pass = if height(sample) > height(pass) { sample } else { pass };
        if lattice.is_on_edge(sample) {
            return refusal(format!(
                "leaks at {}, where the bed is at {} m: lower `level`, or first add the river that leaves there",
                named(lattice.position(pass)),
                rounded(height(pass))
            ));
        }
        wet.push(sample);
        for next in reachable(sample) {
            if !is_wet[next] && height(next) < level {
                is_wet[next] = true;
                queue.push(bed.heights[next], next);
            }
        }
    }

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
    Ok(trace(&lattice, &cells, &covered))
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

/// The line from bank to bank across the first narrows that a river passes on its way out of a lake at `level`.
fn dam(bed: &HeightField, river: &Course, level: f64) -> Option<[DVec2; 2]> {
    let above = river.stations.ends[0].level - level;
    if above < *JOINS.start() {
        return None;
    }
    let bank = |station: &Station, side: f64, half_widths: f64| {
        let steps = (half_widths * station.half_width / bed.cell) as u32 + 2;
        let out = |step: u32| station.centre + station.direction.perp() * (side * bed.cell * f64::from(step));
        // Every sample round the dam's end must be dry, or water would slip past it.
        let is_dry = |at: &DVec2| bed.lattice().taps(*at).iter().all(|tap| f64::from(bed.heights[tap.0]) >= level);
        (1..=steps).map(out).find(is_dry)
    };
    // The first stations stay inside the lake, so that the river's end joins it.
    let leaving = river.stations.iter().skip(2).filter(|it| JOINS.contains(&above) || it.level < level - LEFT_LAKE_M);
    let across = |it: &Station, half_widths: f64| Some([bank(it, -1.0, half_widths)?, bank(it, 1.0, half_widths)?]);
    // A dam wider than the river would leave dry hollows beside it.
    let close = leaving.clone().take_while(|it| level - it.level <= *JOINS.end()).find_map(|it| across(&it, 1.0));
    close.or_else(|| leaving.clone().find_map(|it| across(&it, DAM_HALF_WIDTHS)))
}

/// Whether the dam lies between two neighbouring samples.
fn parts([a, b]: [DVec2; 2], from: DVec2, to: DVec2) -> bool {
    let sides = dvec2((b - a).perp_dot(from - a), (b - a).perp_dot(to - a));
    (sides.x > 0.0) != (sides.y > 0.0) && (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) <= 0.0
}
