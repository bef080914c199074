//! Finds the hull in a model, by measuring its breadth on a grid seen from the side.
//!
//! Rays across the ship need no closed mesh. Sails have no breadth or are parted from the hull by a gap, and masts,
//! shrouds and oars are short along the ship, so that a median removes them.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::hull::{Hull, bounds_of};

/// Columns along the ship, and rows up it.
const CELLS: usize = 128;
/// Things that span no more columns than this, 4% of the length, are fittings.
const FITTING_COLUMNS: usize = 5;
/// Gaps of fewer rows than this, such as seams and scuppers, do not end the side.
const GAP_ROWS: usize = 3;
/// The side ends where it has less than this share of its breadth. Tumblehome leaves more.
const GUNWALE_BREADTH: f64 = 0.5;
/// What is left above that is a rounded top, and is kept, if the side is this many times as tall.
const ROUNDED_TOP: usize = 8;
/// The hull ends where it has less than this share of its beam. A bowsprit has less.
const END_BREADTH: f64 = 0.1;
const SECTIONS: usize = 19;
/// Shares of the height from keel to gunwale, close together where the bilge turns.
const LEVELS: [f64; 7] = [0.0, 0.06, 0.17, 0.34, 0.55, 0.78, 1.0];
/// Each point takes the greatest breadth within this many rows, so that the chords between them clear the planking.
const CLEARANCE_ROWS: usize = 2;
/// A crate, a barrel or a log is the same upside down to within this share of its size, and a boat is not.
const SYMMETRY: f64 = 0.1;

type Column = [f64; CELLS];

/// The half breadths of a model, at the centres of the cells.
struct Scan {
    columns: Vec<Column>,
    corner: DVec2,
    cell: DVec2,
    centre_z: f64,
}

/// The hull's rows, as keel and gunwale, in each column from `first`.
struct Profile {
    first: usize,
    rows: Vec<[usize; 2]>,
    half_beam: f64,
}

pub(super) fn fit(triangles: &mut [[DVec3; 3]]) -> Option<Hull> {
    let along_x = fit_along_x(triangles, |point| point);
    if along_x.as_ref().is_some_and(|hull| hull.long_axis() == DVec3::X) {
        return along_x;
    }
    triangles.as_flattened_mut().iter_mut().for_each(|point| *point = point.zyx());
    fit_along_x(triangles, |point| point.zyx()).or(along_x)
}

fn fit_along_x(triangles: &[[DVec3; 3]], turn: fn(DVec3) -> DVec3) -> Option<Hull> {
    let (min, max) = bounds_of(triangles.as_flattened());
    // The first scan spends most of its cells on the rig, and only finds where to put the second.
    let rough = Scan::new(triangles, min.xy(), max.xy())?;
    let Profile { first, rows, .. } = rough.profile()?;
    let (keel, top) = rows.iter().fold((CELLS, 0_usize), |(keel, top), rows| (keel.min(rows[0]), top.max(rows[1])));
    let (low, high) = (rough.at(first as f64, keel as f64), rough.at((first + rows.len()) as f64, (top + 1) as f64));
    let margin = (high - low) / 10.0;
    let scan = Scan::new(triangles, (low - margin).max(min.xy()), (high + margin).min(max.xy()))?;
    let side = scan.sections(&scan.profile()?);

    let mut hull = Hull::loft(&side, LEVELS.len(), &|point| turn(point + DVec3::Z * scan.centre_z));
    let (low, high) = bounds_of(&side);
    let height = high.y - low.y;
    let is_lopsided = side.chunks(LEVELS.len()).any(|section| {
        let (keel, gunwale) = (section[0], section[LEVELS.len() - 1]);
        (keel.y + gunwale.y - low.y - high.y).abs() > SYMMETRY * height
    });
    let is_flared = (hull.centroid.y - low.y) / height > 0.5 + SYMMETRY / 4.0;
    hull.is_vessel = is_lopsided || is_flared || max.y - high.y > SYMMETRY * height;
    (hull.volume() > 0.0).then_some(hull)
}

impl Scan {
    fn new(triangles: &[[DVec3; 3]], corner: DVec2, far: DVec2) -> Option<Self> {
        let cell = (far - corner) / CELLS as f64;
        if cell.min_element() <= 0.0 {
            return None;
        }
        let mut spans = vec![[f64::INFINITY, f64::NEG_INFINITY]; CELLS * CELLS];
        for triangle in triangles {
            rasterise(triangle.map(|point| ((point.xy() - corner) / cell - 0.5).extend(point.z)), &mut spans);
        }
        let mut middles: Vec<_> = spans.iter().filter(|[a, b]| a < b).map(|[a, b]| (a + b) / 2.0).collect();
        if middles.is_empty() {
            return None;
        }
        let centre_z = median(&mut middles);
        let half_breadth = |[a, b]: [f64; 2]| (b - centre_z).min(centre_z - a).max(0.0);
        let smooth =
            |column: usize, row: usize| median_near(column, CELLS, &|column| half_breadth(spans[column * CELLS + row]));
        let columns = (0..CELLS).map(|column| std::array::from_fn(|row| smooth(column, row))).collect();
        Some(Self { columns, corner, cell, centre_z })
    }

    fn at(&self, column: f64, row: f64) -> DVec2 {
        self.corner + self.cell * dvec2(column, row)
    }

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

    fn sections(&self, profile: &Profile) -> Vec<DVec3> {
        // Keeps the two sides apart where a level falls in a gap.
        let least = profile.half_beam / 100.0;
        let mut side = Vec::new();
        for section in 0..SECTIONS {
            let even = section as f64 / (SECTIONS - 1) as f64;
            // Sections close up towards the ends, where the planks bend most.
            let along = (even + even * even * (3.0 - 2.0 * even)) / 2.0;
            let index = (along * (profile.rows.len() - 1) as f64 + 0.5) as usize;
            let (column, [keel, top]) = (profile.first + index, profile.rows[index]);
            for level in LEVELS {
                let row = keel + (level * (top - keel) as f64 + 0.5) as usize;
                let near = row.saturating_sub(CLEARANCE_ROWS).max(keel)..=(row + CLEARANCE_ROWS).min(top);
                let half_breadth = self.columns[column][near].iter().copied().fold(least, f64::max);
                let point = self.at(column as f64 + along, keel as f64 + level * (top + 1 - keel) as f64);
                side.push(point.extend(half_breadth));
            }
        }
        side
    }
}

/// Widens the span of z in each cell that a triangle covers. Its x and y count cells.
fn rasterise([a, b, c]: [DVec3; 3], spans: &mut [[f64; 2]]) {
    /// Rounding must not let a ray slip between two triangles.
    const OVERLAP: f64 = 1e-9;
    let (ab, ac) = (b - a, c - a);
    let area = ab.xy().perp_dot(ac.xy());
    if area.abs() < OVERLAP {
        return;
    }
    let (min, max) = (a.min(b).min(c).ceil(), a.max(b).max(c) + 1.0);
    for column in min.x as usize..(max.x as usize).min(CELLS) {
        for row in min.y as usize..(max.y as usize).min(CELLS) {
            let offset = dvec2(column as f64, row as f64) - a.xy();
            let (u, v) = (offset.perp_dot(ac.xy()) / area, ab.xy().perp_dot(offset) / area);
            if u.min(v).min(1.0 - u - v) >= -OVERLAP {
                let (z, span) = (a.z + u * ab.z + v * ac.z, &mut spans[column * CELLS + row]);
                *span = [span[0].min(z), span[1].max(z)];
            }
        }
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

/// The window shrinks at the ends to stay centred, which leaves a steady rise or fall as it is.
fn median_near(index: usize, count: usize, value: &dyn Fn(usize) -> f64) -> f64 {
    let reach = FITTING_COLUMNS.min(index).min(count - 1 - index);
    let mut window = [0.0; 2 * FITTING_COLUMNS + 1];
    for (slot, index) in window.iter_mut().zip(index - reach..=index + reach) {
        *slot = value(index);
    }
    median(&mut window[..=2 * reach])
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[values.len() / 2]
}
