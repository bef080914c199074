//! Spreads each line's discharge across its water.
//!
//! The discharge is laid along the line, and then only circulation is added round the corners of cells, so none is ever
//! lost. Relaxing each corner leaves the flux that costs least, with Manning's depth^(5/3) for each face's conductance.

use super::draft::Draft;
use super::grid::{Cell, NONE, STEPS};
use super::pace::pause;
use crate::space::{greatest, least};

/// Sweeps, their over-relaxation, and the share of its node's depth that a dry cell counts as. The flux first passes
/// over rocks as if they were wet, and so finds both ways round them.
const ROUNDS: [(usize, f32, f32); 2] = [(24, 1.75, 0.5), (12, 1.3, 0.0)];
/// Corners that are relaxed without a pause.
const BATCH: usize = 1024;

impl Draft {
    pub async fn spread(&mut self) {
        for node in &self.nodes {
            self.grid[node.cell].feed += node.feed;
            let Some(next) = self.nodes.get(node.next as usize) else { continue };
            let step = self.grid.place(next.cell) - self.grid.place(node.cell);
            let Some(side) = STEPS.iter().position(|it| *it == step) else { continue };
            let (cell, sign) = if side < 2 { (node.cell, 1.0) } else { (next.cell, -1.0) };
            self.grid[cell].flux[side % 2] += sign * node.discharge * (1.0 - node.forked) * next.share;
        }
        // The corners of one colour share no face, so their order does not matter.
        let mut colours = [Vec::new(), Vec::new()];
        for index in 0..self.wet.len() {
            if self.pace.is_due(50) {
                pause().await;
            }
            let (cell, place) = (self.wet[index], self.grid.place(self.wet[index]));
            let [east, south, ..] = self.grid.around(cell);
            let corner = [cell, east, self.grid.around(east)[1], south];
            if corner.iter().all(|cell| self.grid[*cell].node != NONE) {
                colours[((place.x ^ place.y) & 1) as usize].push((corner, [0.0; 4]));
            }
        }
        for (sweeps, gain, dry_share) in ROUNDS {
            for (corner, weights) in colours.iter_mut().flatten() {
                if self.pace.is_due(80) {
                    pause().await;
                }
                let mut sum = 0.0;
                for (side, weight) in weights.iter_mut().enumerate() {
                    *weight = self.resistance([corner[side], corner[(side + 1) % 4]], dry_share);
                    sum += *weight;
                }
                weights.iter_mut().for_each(|weight| *weight *= gain / sum);
            }
            for _ in 0..sweeps {
                for batch in colours.iter().flat_map(|it| it.chunks(BATCH)) {
                    if self.pace.is_due(4 * BATCH) {
                        pause().await;
                    }
                    for &([a, b, _, d], weights) in batch {
                        let grid = &mut self.grid;
                        let turning = weights[0] * grid[a].flux[0] + weights[1] * grid[b].flux[1]
                            - weights[2] * grid[d].flux[0]
                            - weights[3] * grid[a].flux[1];
                        grid[a].flux[0] -= turning;
                        grid[b].flux[1] -= turning;
                        grid[d].flux[0] += turning;
                        grid[a].flux[1] += turning;
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn resistance(&self, cells: [u32; 2], dry_share: f32) -> f32 {
        let mut depth = f32::MAX;
        for cell in cells {
            let (Cell { level, ground, .. }, node) = (self.grid[cell], self.node(cell));
            let own = greatest(node.level - node.floor, 0.05);
            let is_mouth = node.sink.is_some();
            depth = least(
                depth,
                (level - ground).clamp(greatest(if is_mouth { 0.0 } else { dry_share } * own, 0.002), 2.0 * own),
            );
        }
        // Along the world's edge, water may leave anywhere.
        let is_outlet = cells.iter().all(|cell| self.grid[*cell].is_held && self.node(*cell).is_leaving);
        let root = libm::cbrtf(depth);
        (if is_outlet { 0.01 } else { 1.0 }) / (depth * root * root)
    }
}
