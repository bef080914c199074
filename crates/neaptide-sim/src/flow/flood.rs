//! Wets the cells round the lines, and follows the water that runs out of them into bays and forks.

use super::draft::{Draft, Node};
use super::foam::ramp;
use super::grid::{Cell, NONE, OFF};
use super::pace::pause;
use super::profile::LEAST_DEPTH_M;
use super::trace::{End, Search};
use crate::space::{greatest, least, smoothstep};

/// The solve may wet so many cells beyond the draft's water.
pub(super) const FRINGE: u8 = 3;
/// Water forks over a pass that is under it by this share of its depth.
const FORK_DEPTH: f32 = 0.25;
/// A mouth reaches this many metres to each side for each √(m³/s), and fades over as many more.
pub(super) const MOUTH_WIDTH: f32 = 2.0;
/// Where the sea or a lake covers its bed, a river gives up so much of its share.
pub(super) const DROWNED_SHARE: f32 = 0.4;

impl Draft {
    /// From the nodes from `first` on. From the very first, it starts afresh.
    pub async fn flood(&mut self, first: usize) {
        for cell in if first == 0 { std::mem::take(&mut self.wet) } else { Vec::new() } {
            self.grid[cell] = Cell::dry(self.grid[cell].ground, self.grid[cell].pond);
        }
        // With each wet cell, how many cells it is from a pond.
        let mut front: Vec<(u32, f32)> = Vec::new();
        for index in first..self.nodes.len() {
            let node = self.nodes[index];
            if !node.is_link && self.grid[node.cell].node == NONE {
                self.wet_cell(node.cell, index as u32, node.level);
                front.push((node.cell, OFF));
            }
        }
        let (size, mut done) = (self.grid.cell as f32, 0);
        while let Some(&(from, run)) = front.get(done) {
            done += 1;
            if self.pace.is_due(250) {
                pause().await;
            }
            for cell in self.grid.around(from) {
                let Cell { ground, pond, node: taken, .. } = self.grid[cell];
                if taken != NONE || ground == OFF {
                    continue;
                }
                let number = self.nearest(cell, self.grid[from].node);
                let (node, run) =
                    (self.nodes[number as usize], if pond > ground + LEAST_DEPTH_M { 0.0 } else { run + 1.0 });
                let offset = (self.grid.place(cell) - self.grid.place(node.cell)).as_vec2();
                // On a slope, a cell is a little above or below its node. Where a line has left the ground on a slant, the
                // water beside it runs on to the edge.
                let (apart, ahead) = (offset.length(), if node.is_leaving { offset.dot(node.direction) } else { 0.0 });
                let (lower, step) = (node.floor - greatest(ground, pond), node.slope * size * greatest(ahead, 1.0));
                let is_level = node.sink.is_some() || lower <= 0.5 * (node.level - node.floor) + 1.5 * step;
                let level = node.level - if node.sink.is_some() { 0.0 } else { lower.clamp(0.0, step) };
                if is_level && ground < level && least(apart, run) <= node.reach + 0.5 {
                    self.wet_cell(cell, number, level);
                    // Beside a mouth, the shallows are the sea's.
                    if node.sea.is_some_and(|sea| ground < sea) {
                        let half_width = MOUTH_WIDTH * node.discharge.sqrt() / size + 1.0;
                        self.grid[cell].share *= smoothstep(f64::from(2.0 - apart / half_width)) as f32;
                    }
                    front.push((cell, run));
                }
            }
        }
        // Links are wet even where the water that they cross has since gone down.
        for index in first..self.nodes.len() {
            let node = self.nodes[index];
            if self.grid[node.cell].node == NONE {
                self.wet_cell(node.cell, index as u32, self.grid[node.cell].ground + LEAST_DEPTH_M);
            }
        }
    }

    fn wet_cell(&mut self, cell: u32, node: u32, level: f32) {
        let Node { sink, share, sea, is_leaving, .. } = self.nodes[node as usize];
        let drowned = |sea: f32| ramp(sea - self.grid[cell].ground, [0.1, 0.5]) * ramp(level - sea, [0.25, 0.05]);
        let share = share * (1.0 - DROWNED_SHARE * sea.map_or(0.0, drowned));
        let is_held = sink.is_some() || (is_leaving && self.grid.is_on_edge(cell));
        self.grid[cell] = Cell { node, level, is_held, share, ..self.grid[cell] };
        self.wet.push(cell);
    }

    /// The node of the same line as `node`, and near it, that is nearest to a cell. Height counts too, so that the two
    /// sides of a cliff keep apart.
    fn nearest(&self, cell: u32, mut node: u32) -> u32 {
        let (place, Cell { ground, pond, .. }) = (self.grid.place(cell), self.grid[cell]);
        let distance = |node: u32| {
            let it = self.nodes.get(node as usize).filter(|it| !it.is_link && it.level > pond);
            it.map_or(f32::MAX, |it| {
                let rise = greatest(it.floor - greatest(ground, pond), greatest(ground - it.level, 0.0))
                    / self.grid.cell as f32;
                (self.grid.place(it.cell) - place).as_vec2().length_squared() + 4.0 * rise * rise
            })
        };
        let mut least = distance(node);
        for is_onward in [true, false] {
            // A line is a stair, so the distance to it does not fall at every step.
            let (mut other, mut misses) = (node, 0);
            while let Some(it) = self.nodes.get(other as usize).filter(|_| misses < 3) {
                other = if is_onward { it.next } else { it.before };
                let found = distance(other);
                (node, least, misses) = if found < least { (other, found, 0) } else { (node, least, misses + 1) };
            }
        }
        node
    }

    /// Where water stands against nothing but air, in a gap in a bank and not on an open slope: the wet cell and the dry one
    /// at the deepest place of each gap.
    async fn gaps(&mut self) -> Vec<(u32, u32)> {
        self.searches += 1;
        let (seen, mut gaps) = (self.searches, Vec::new());
        for index in 0..self.wet.len() {
            if self.pace.is_due(50) {
                pause().await;
            }
            let mut gap = vec![];
            self.gather(self.wet[index], seen, &mut gap);
            let (mut done, mut deepest) = (0, (0.0, NONE, NONE));
            while let Some(&(cell, dry)) = gap.get(done) {
                done += 1;
                let (head, place) = (self.grid[cell].level - self.grid[dry].ground, self.grid.place(cell));
                deepest = if head > deepest.0 { (head, cell, dry) } else { deepest };
                for step in 0..9 {
                    let other = self.grid.reach(place + glam::ivec2(step % 3 - 1, step / 3 - 1));
                    self.gather(other, seen, &mut gap);
                }
            }
            if deepest.1 != NONE && gap.len() as f32 <= 3.0 * self.node(deepest.1).reach + 8.0 {
                gaps.push((deepest.1, deepest.2));
            }
        }
        gaps
    }

    /// Follows the water that runs out through the gaps.
    pub async fn leak(&mut self, most_pages: usize, may_fork: bool) {
        let unforked = self.nodes.len() as u32;
        for (wet, dry) in self.gaps().await {
            let (level, number) = (self.grid[wet].level, self.grid[wet].node);
            let depth = greatest(level - self.node(wet).floor, LEAST_DEPTH_M);
            let mut way = self.way_to_line(wet, level - FORK_DEPTH * depth);
            let Some(parent) = way.last().map(|cell| self.grid[*cell].node) else { continue };
            let (Node { floor, discharge, river, fork, next, is_link, sink, .. }, reach) =
                (self.nodes[parent as usize], self.node(wet).reach);
            let (ceiling, under) = (level - FORK_DEPTH * depth, [level - FORK_DEPTH * depth, floor]);
            if self.grid[dry].node != NONE || self.grid[dry].ground >= ceiling {
                continue;
            }
            let Some((met, end)) = self.search(dry, &Search { most_pages, discharge, ceiling, under }).await else {
                return;
            };
            if end == End::Closed || (end == End::Joins && met.len() as f32 <= reach) {
                let level = if end == End::Closed { level } else { self.grid[met[met.len() - 1]].level };
                for cell in met {
                    let Cell { node, ground, .. } = self.grid[cell];
                    if node == NONE {
                        self.wet_cell(cell, number, greatest(level, ground + LEAST_DEPTH_M));
                    }
                }
            } else if may_fork && parent < unforked && fork == NONE && next != NONE && !is_link && sink.is_none() {
                // An arm that came back upstream of where it left would feed itself.
                let rejoined = if end == End::Joins { self.way_to_line(met[met.len() - 1], -OFF).pop() } else { None };
                if rejoined.is_some_and(|cell| self.node(cell).floor >= floor) {
                    continue;
                }
                let first = self.nodes.len();
                way.reverse();
                self.add_line(way, &met, end, river);
                let head = greatest(level - self.nodes[first].floor, 0.0) / depth;
                let odds = least(head * head, 1.0);
                (self.nodes[parent as usize].fork, self.nodes[parent as usize].forked) =
                    (first as u32, odds / (1.0 + odds));
                self.wet_from(first).await;
            }
        }
    }

    /// Adds a wet cell to a gap, with its lowest dry neighbour, if that is under its level.
    fn gather(&mut self, cell: u32, seen: u32, gap: &mut Vec<(u32, u32)>) {
        let Cell { node, search, level, is_held, .. } = self.grid[cell];
        if node == NONE || is_held || search == seen {
            return;
        }
        self.grid[cell].search = seen;
        let (mut lowest, mut found) = (level - LEAST_DEPTH_M, None);
        for other in self.grid.around(cell) {
            if self.grid[other].node == NONE && self.grid[other].ground < lowest {
                (lowest, found) = (self.grid[other].ground, Some((cell, other)));
            }
        }
        gap.extend(found);
    }

    /// Gives the dry cells near the water their rings.
    pub async fn fringe(&mut self) {
        let mut done = 0;
        while let Some(&from) = self.wet.get(done) {
            done += 1;
            if self.pace.is_due(40) {
                pause().await;
            }
            let Cell { node, ring, share, .. } = self.grid[from];
            let sea = self.nodes[node as usize].sea.unwrap_or(-OFF);
            for cell in self.grid.around(from) {
                let there = &mut self.grid[cell];
                // Past a mouth, low ground is under the lake or the sea.
                if ring < FRINGE && there.node == NONE && (sea..OFF).contains(&there.ground) {
                    (there.node, there.ring, there.share) = (node, ring + 1, share);
                    self.wet.push(cell);
                }
            }
        }
    }
}
