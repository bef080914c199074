//! Finds one hull, by measuring its breadth on a grid seen from the side.
//!
//! Rays across the ship need no closed mesh. Sails have no breadth or are parted from the hull by a gap, and masts,
//! shrouds and oars are short along the ship, so that a median removes them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::grid::{CELLS, Grid, median, median_near};
use super::plan::{Plan, Plot};
use crate::buoyancy::loft::Rib;

/// Gaps of fewer rows than this, such as seams and scuppers, do not end the side.
const GAP_ROWS: usize = 3;
/// The side ends where it has less than this share of its breadth. Tumblehome leaves more.
const GUNWALE_BREADTH: f64 = 0.5;
/// What is left above that is a rounded top, and is kept, if the side is this many times as tall.
const ROUNDED_TOP: usize = 8;
/// The hull ends where it has less than this share of its beam. A bowsprit has less.
const END_BREADTH: f64 = 0.1;
/// Shares of the height from keel to gunwale, close together where the bilge turns.
pub(super) const LEVELS: [f64; 7] = [0.0, 0.06, 0.17, 0.34, 0.55, 0.78, 1.0];
/// Each point takes the greatest breadth within this many rows, so that the chords between them clear the planking.
const CLEARANCE_ROWS: usize = 2;

type Column = [f64; CELLS];

/// What is looked at. Its own x runs along the hull.
pub(super) struct View<'a> {
    pub triangles: &'a [[DVec3; 3]],
    pub bounds: (DVec3, DVec3),
    /// Swaps x and z.
    pub is_turned: bool,
    /// For one part of a model that has several.
    pub part: Option<(&'a Plan, Plot)>,
}

/// The half breadths of a model at the centres of the cells, and the z that each is measured from.
struct Scan {
    grid: Grid,
    columns: Vec<Column>,
    middles: Vec<Column>,
}

/// The hull's rows, as keel and gunwale, in each column from `first`.
struct Profile {
    first: usize,
    rows: Vec<[usize; 2]>,
    half_beam: f64,
}

impl View<'_> {
    /// From the model's axes to its own, and back.
    pub fn turn(&self, point: DVec3) -> DVec3 {
        if self.is_turned { point.zyx() } else { point }
    }

    /// The ribs of `count` sections, each from keel to gunwale.
    pub fn sections(&self, count: usize) -> Option<Vec<Rib>> {
        let (min, max) = self.limits();
        // The first scan spends most of its cells on the rig, and only finds where to put the second.
        let rough = self.scan(min.xy(), max.xy())?;
        let Profile { first, rows, .. } = rough.profile()?;
        let (keel, top) = rows.iter().fold((CELLS, 0_usize), |(keel, top), rows| (keel.min(rows[0]), top.max(rows[1])));
        let low = rough.grid.at(first as f64, keel as f64);
        let high = rough.grid.at((first + rows.len()) as f64, (top + 1) as f64);
        let margin = (high - low) / 10.0;
        let scan = self.scan((low - margin).max(min.xy()), (high + margin).min(max.xy()))?;
        Some(scan.sections(&scan.profile()?, count))
    }

    fn limits(&self) -> (DVec3, DVec3) {
        let place = |plan: DVec2, y: f64| DVec3::new(plan.x, y, plan.y);
        let (min, max) = self.bounds;
        let (min, max) = self.part.map_or((min, max), |(_, plot)| (place(plot.min, min.y), place(plot.max, max.y)));
        (self.turn(min), self.turn(max))
    }

    fn scan(&self, corner: DVec2, far: DVec2) -> Option<Scan> {
        let grid = Grid::new(corner, far)?;
        let spans = self.spans(&grid);
        let mut middles: Vec<_> = spans.iter().filter(|[a, b]| a < b).map(|[a, b]| (a + b) / 2.0).collect();
        let centre = (!middles.is_empty()).then(|| median(&mut middles))?;
        let smooth = |value: &dyn Fn([f64; 2]) -> f64| {
            let at = |column, row| median_near(column, CELLS, &|column| value(spans[column * CELLS + row]));
            (0..CELLS).map(|column| std::array::from_fn(|row| at(column, row))).collect()
        };
        Some(if self.part.is_some() {
            let middles = smooth(&|[a, b]| if a < b { (a + b) / 2.0 } else { centre });
            Scan { grid, columns: smooth(&|[a, b]| ((b - a) / 2.0).max(0.0)), middles }
        } else {
            // A lone hull is the same on both sides, which leaves out what hangs over one of them.
            let columns = smooth(&|[a, b]| (b - centre).min(centre - a).max(0.0));
            Scan { grid, columns, middles: vec![[centre; CELLS]; CELLS] }
        })
    }

    /// For each ray, the least and the greatest z within the hull.
    fn spans(&self, grid: &Grid) -> Vec<[f64; 2]> {
        const EMPTY: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
        let widened = |[a, b]: [f64; 2], z: f64| [a.min(z), b.max(z)];
        let ((min, max), mut whole) = (self.limits(), vec![EMPTY; CELLS * CELLS]);
        let (mut spans, spare) = (whole.clone(), 1e-9 * (max.z - min.z));
        for triangle in self.triangles {
            grid.rasterise(triangle.map(|point| self.turn(point)), &mut |cell, z| {
                whole[cell] = widened(whole[cell], z);
                if (min.z - spare..=max.z + spare).contains(&z) {
                    spans[cell] = widened(spans[cell], z);
                }
            });
        }
        let Some((plan, _)) = self.part else { return whole };
        for (cell, span) in spans.iter_mut().enumerate() {
            let at = grid.centre(cell / CELLS, cell % CELLS);
            // Water gets in wherever there is nothing underneath.
            let has_floor = |z: f64| plan.floor(self.turn(at.extend(z)).xz()) <= at.y + grid.cell.y / 2.0;
            for cut in [min.z, max.z] {
                if whole[cell][0] < cut && cut < whole[cell][1] && has_floor(cut) {
                    *span = widened(*span, cut);
                }
            }
            if !(span[0] < span[1] && has_floor(span[0].midpoint(span[1]))) {
                *span = EMPTY;
            }
        }
        spans
    }
}

impl Scan {
    /// Starts from the fullest low section, and follows the hull from it to both ends.
    fn profile(&self) -> Option<Profile> {
        let lowest = self.columns.iter().enumerate().filter_map(|(index, column)| Some((index, lowest_body(column)?)));
        let (start, (_, row)) = lowest.max_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b))?;
        let half_beam = self.columns[start][row];
        let mut found = vec![side_through(&self.columns[start], row)];
        let mut first = start;
        for step in [-1, 1] {
            let mut index = start;
            while let Some(next) = index.checked_add_signed(step).filter(|next| *next < CELLS) {
                let (column, [keel, top]) = (&self.columns[next], *found.last()?);
                let widest = (keel..=top).fold(keel, |best, row| if column[row] > column[best] { row } else { best });
                if column[widest] < END_BREADTH * half_beam {
                    break;
                }
                found.push(side_through(column, widest));
                index = next;
            }
            if step < 0 {
                found.reverse();
                first = index;
            }
        }
        let smooth = |index, end: usize| median_near(index, found.len(), &|index| found[index][end] as f64) as usize;
        let rows = (0..found.len()).map(|index| [smooth(index, 0), smooth(index, 1)]).collect();
        Some(Profile { first, rows, half_beam })
    }

    fn sections(&self, profile: &Profile, count: usize) -> Vec<Rib> {
        // Keeps the two sides apart where a level falls in a gap.
        let least = profile.half_beam / 100.0;
        let mut ribs = Vec::new();
        for section in 0..count {
            let even = section as f64 / (count - 1) as f64;
            // Sections close up towards the ends, where the planks bend most.
            let along = (even + even * even * (3.0 - 2.0 * even)) / 2.0;
            let index = (along * (profile.rows.len() - 1) as f64 + 0.5) as usize;
            let (column, [keel, top]) = (profile.first + index, profile.rows[index]);
            let breadths = &self.columns[column];
            for level in LEVELS {
                let row = keel + (level * (top - keel) as f64 + 0.5) as usize;
                let near = row.saturating_sub(CLEARANCE_ROWS).max(keel)..=(row + CLEARANCE_ROWS).min(top);
                let widest = near.fold(row, |best, row| if breadths[row] > breadths[best] { row } else { best });
                let point = self.grid.at(column as f64 + along, keel as f64 + level * (top + 1 - keel) as f64);
                ribs.push(Rib {
                    middle: point.extend(self.middles[column][widest]),
                    half: breadths[widest].max(least),
                });
            }
        }
        ribs
    }
}

/// How much the lowest thing in a column looks like a hull, and the row in which it is widest.
fn lowest_body(column: &Column) -> Option<(f64, usize)> {
    let keel = column.iter().position(|breadth| *breadth > 0.0)?;
    let (mut area, mut widest) = (0.0, keel);
    for (row, &breadth) in column.iter().enumerate().skip(keel) {
        if breadth < GUNWALE_BREADTH * column[widest] {
            break;
        }
        area += breadth;
        if breadth > column[widest] {
            widest = row;
        }
    }
    // A sail beyond the bow may have more area than the hull, but it starts high up.
    let lowness = 1.0 - keel as f64 / CELLS as f64;
    Some((area * (lowness * lowness) * (lowness * lowness), widest))
}

/// The keel and the gunwale of the side that is widest in this row.
fn side_through(column: &Column, widest: usize) -> [usize; 2] {
    let keel = widest - column[..widest].iter().rev().take_while(|breadth| **breadth > 0.0).count();
    let mut top = widest;
    while column[top + 1..].iter().take(GAP_ROWS).any(|breadth| *breadth >= GUNWALE_BREADTH * column[widest]) {
        top += 1;
    }
    let above = column[top + 1..].iter().take_while(|breadth| **breadth > 0.0).count();
    [keel, if above * ROUNDED_TOP <= top - keel { top + above } else { top }]
}
