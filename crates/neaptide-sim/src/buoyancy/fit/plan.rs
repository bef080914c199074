//! Finds the separate hulls of a model, from the height of its underside.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::grid::{CELLS, Grid, median_near};

/// A tunnel's roof is level to within this share of the least height of a tunnel.
const ROOF_FLATNESS: f64 = 0.25;

/// The y of the lowest surface over each x, z. It is infinite beside the model.
pub(super) struct Plan {
    pub grid: Grid,
    floors: Vec<f64>,
}

/// A rectangle in x, z that holds a hull, or the deck that bridges two.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub min: DVec2,
    pub max: DVec2,
    pub is_bridge: bool,
}

impl Plan {
    pub fn new(triangles: &[[DVec3; 3]], (min, max): (DVec3, DVec3)) -> Option<Self> {
        let (grid, mut floors) = (Grid::new(min.xz(), max.xz())?, vec![f64::INFINITY; CELLS * CELLS]);
        for triangle in triangles {
            grid.rasterise(triangle.map(DVec3::xzy), &mut |cell, y| floors[cell] = floors[cell].min(y));
        }
        Some(Self { grid, floors })
    }

    pub fn floor(&self, point: DVec2) -> f64 {
        let [column, row] = self.grid.cell_of(point);
        self.floors[column * CELLS + row]
    }

    /// Cuts a plot across `axis`, at each tunnel that runs right through it and is `least_height` above the keels on
    /// both sides. Nothing above `deck` counts.
    pub fn split(&self, plot: Plot, axis: usize, least_height: f64, deck: f64) -> Vec<Plot> {
        let (first, last) = (self.grid.cell_of(plot.min), self.grid.cell_of(plot.max));
        let keel = |line: usize| {
            let (start, count) = (first[1 - axis], last[1 - axis] + 1 - first[1 - axis]);
            let floor =
                |at| self.floors[if axis == 0 { line * CELLS + start + at } else { (start + at) * CELLS + line }];
            (0..count).map(|at| median_near(at, count, &floor)).fold(deck, f64::min)
        };
        let keels: Vec<f64> = (first[axis]..=last[axis]).map(keel).collect();

        let (mut plots, mut rest, mut bottom, mut top) = (Vec::new(), plot, 0, 0);
        for (line, &keel) in keels.iter().enumerate() {
            let is_tunnel = keels[top] - keels[bottom] >= least_height;
            if is_tunnel && keels[top] - keel >= least_height {
                let is_roof = |keel: &&f64| **keel >= keels[top] - ROOF_FLATNESS * least_height;
                let before = keels[..top].iter().rev().take_while(is_roof).count();
                let [from, to] = [top - before, top + keels[top + 1..].iter().take_while(is_roof).count()]
                    .map(|line| self.grid.centre(first[axis] + line, first[axis] + line)[axis]);
                let (mut hull, mut bridge) = (rest, Plot { is_bridge: true, ..rest });
                (hull.max[axis], bridge.min[axis], bridge.max[axis], rest.min[axis]) = (from, from, to, to);
                plots.push(hull);
                plots.extend((keels[top] < deck).then_some(bridge));
                (bottom, top) = (line, line);
            } else if keel < keels[bottom] {
                (bottom, top) = (line, line);
            } else if keel > keels[top] {
                top = line;
            }
        }
        plots.push(rest);
        plots
    }
}
