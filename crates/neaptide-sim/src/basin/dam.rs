//! Ends a lake where a river leaves it, whose channel would otherwise drain it.

use glam::{DVec2, dvec2};

use crate::HeightField;
use crate::river::{Course, Station, mouth::JOINS};

/// Where no banks close on a river, a dam looks for them this many half widths to either side, and two cells more.
pub(super) const DAM_HALF_WIDTHS: f64 = 3.0;
/// A river that passes through a lake has left it once it is this far under the lake's level.
const LEFT_LAKE_M: f64 = 0.02;

/// Whether a river starts high enough to leave a lake at `level`.
pub(super) fn may_leave(river: &Course, level: f64) -> bool {
    river.stations.ends[0].level - level >= *JOINS.start()
}

/// The line from bank to bank across the first narrows that a river passes on its way out of a lake at `level`.
pub(super) fn dam(bed: &HeightField, river: &Course, level: f64) -> Option<[DVec2; 2]> {
    let above = river.stations.ends[0].level - level;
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
pub(super) fn parts([a, b]: [DVec2; 2], from: DVec2, to: DVec2) -> bool {
    let sides = dvec2((b - a).perp_dot(from - a), (b - a).perp_dot(to - a));
    (sides.x > 0.0) != (sides.y > 0.0) && (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) <= 0.0
}
