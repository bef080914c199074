//! A model seen along one axis, on a square grid of rays.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use crate::sort::sort_by;

/// Along each side.
pub(super) const CELLS: usize = 128;
/// Things that span no more cells than this, 4% of the model, are fittings.
const FITTING_CELLS: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    corner: DVec2,
    pub cell: DVec2,
}

impl Grid {
    /// `None` if it has no area.
    pub fn new(corner: DVec2, far: DVec2) -> Option<Self> {
        let cell = (far - corner) / CELLS as f64;
        (cell.min_element() > 0.0).then_some(Self { corner, cell })
    }

    pub fn at(&self, column: f64, row: f64) -> DVec2 {
        self.corner + self.cell * dvec2(column, row)
    }

    pub fn centre(&self, column: usize, row: usize) -> DVec2 {
        self.at(column as f64 + 0.5, row as f64 + 0.5)
    }

    /// The column and row of the nearest cell.
    pub fn cell_of(&self, point: DVec2) -> [usize; 2] {
        ((point - self.corner) / self.cell).to_array().map(|it| (it as usize).min(CELLS - 1))
    }

    /// Gives `hit` the number of each cell whose ray meets the triangle, column by column, and the z there.
    pub fn rasterise(&self, triangle: [DVec3; 3], hit: &mut dyn FnMut(usize, f64)) {
        /// Rounding must not let a ray slip between two triangles.
        const OVERLAP: f64 = 1e-9;
        let [a, b, c] = triangle.map(|point| ((point.xy() - self.corner) / self.cell - 0.5).extend(point.z));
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
                    hit(column * CELLS + row, a.z + u * ab.z + v * ac.z);
                }
            }
        }
    }
}

/// The window shrinks at the ends to stay centred, which leaves a steady rise or fall as it is.
pub(super) fn median_near(index: usize, count: usize, value: &dyn Fn(usize) -> f64) -> f64 {
    let reach = FITTING_CELLS.min(index).min(count - 1 - index);
    let mut window = [0.0; 2 * FITTING_CELLS + 1];
    for (slot, index) in window.iter_mut().zip(index - reach..=index + reach) {
        *slot = value(index);
    }
    median(&mut window[..=2 * reach])
}

pub(super) fn median(values: &mut [f64]) -> f64 {
    sort_by(values, f64::total_cmp);
    values[values.len() / 2]
}
