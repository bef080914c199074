//! A first picture of all the rivers, from the hydraulics of channels: which cells are wet, how deep, and what flows.
//!
//! Each river is a line of nodes down the lowest ground. The nodes carry the discharge and find their levels, and the
//! cells round them take those. It is drawn until the solve is done, and gives the solve its bounds.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::grid::{CORNERS, Grid, NONE, OFF};
use super::pace::Pace;
use super::sources::{Brimming, Sinks, Spring};
use crate::bed::ground::Ground;

/// With more pages than this, which hold 100 MB, the cells are made twice as large.
pub(super) const MOST_PAGES: usize = 2048;
const LEAST_CELL_M: f64 = 0.5;
/// Forks' shares of the discharge are corrected so many times.
const SHARINGS: usize = 4;

/// A cell on a river's line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub cell: u32,
    /// The id of its body.
    pub river: u32,
    /// The nodes before and after it on its own line. The last one's `next` is where it joins another.
    pub before: u32,
    pub next: u32,
    /// The first node of a fork that leaves it, and the share of the discharge that goes that way.
    pub fork: u32,
    pub forked: f32,
    /// Whether it only crosses another river's water, to or from that one's line.
    pub is_link: bool,
    /// The y of the lake or the sea that it lies in, and how much of the river is left there.
    pub sink: Option<f32>,
    pub share: f32,
    /// The y of the one that its line ends in, if its own floor is under that.
    pub sea: Option<f32>,
    /// Whether it is about to leave the known ground.
    pub is_leaving: bool,
    /// Downstream, the metres that it stands for, and the floor's fall in each metre.
    pub direction: Vec2,
    pub length: f32,
    pub slope: f32,
    /// The highest ground from here on.
    pub floor: f32,
    /// What wells up in it, and all that passes it, in m³/s.
    pub feed: f32,
    pub discharge: f32,
    pub level: f32,
    /// The level with the head of its speed, as the water below it asks for.
    pub head: f32,
    /// How many cells its water may spread to each side.
    pub reach: f32,
}

#[derive(Debug)]
pub(super) struct Draft {
    pub grid: Grid,
    pub nodes: Vec<Node>,
    /// The nodes, each before all those downstream of it.
    pub order: Vec<u32>,
    /// The wet cells, and at last those beside them too.
    pub wet: Vec<u32>,
    pub searches: u32,
    /// Each cell that was looked for in the lakes and the sea, and the level that was found.
    pub asked: Vec<(u32, Option<f32>)>,
    /// The lakes that the rivers run through, and the y that they raise each to.
    pub raised: Vec<(Brimming, f32)>,
    pub pace: Pace,
}

/// The origin and the size of the cells. A river is some 15 of them wide.
pub(super) fn lattice(ground: &Ground, springs: &[Spring]) -> (DVec2, f64) {
    let (origin, coarse) = ground.bed.as_ref().map_or((DVec2::ZERO, 0.0), |bed| (bed.lattice.origin, bed.lattice.cell));
    let greatest = springs.iter().find(|spring| ground.is_solid(spring.position));
    let (discharge, mut cell) = (greatest.map_or(0.0, |spring| spring.discharge), LEAST_CELL_M);
    while 40.0 * cell * cell <= discharge || 4.0 * cell < coarse {
        cell *= 2.0;
    }
    (origin, cell)
}

impl Draft {
    /// The greatest spring comes first.
    pub async fn new(ground: &Arc<Ground>, springs: &[Spring], sinks: &Sinks, lakes: &[Brimming]) -> Self {
        let (origin, mut cell) = lattice(ground, springs);
        // Many springs far apart need their pages at any size of cell.
        let most_pages = MOST_PAGES + 16 * springs.len();
        loop {
            let (nodes, order, wet, asked, raised, pace) = Default::default();
            let mut draft = Self {
                grid: Grid::new(ground.clone(), sinks.clone(), origin, cell),
                nodes,
                order,
                wet,
                searches: 0,
                asked,
                raised,
                pace,
            };
            if draft.run(springs, most_pages).await.is_some() {
                draft.drown(lakes, ground.bed_cell().unwrap_or(0.0)).await;
                draft.fringe().await;
                draft.spread().await;
                if draft.grid.pages.len() <= most_pages {
                    return draft;
                }
            }
            cell *= 2.0;
        }
    }

    async fn run(&mut self, springs: &[Spring], most_pages: usize) -> Option<()> {
        for spring in springs {
            if let Some(start) = self.well(spring.position) {
                let first = self.nodes.len();
                self.rise(start, spring, most_pages).await?;
                self.wet_from(first).await;
            }
        }
        if springs.len() > 1 {
            self.wet_from(0).await;
        }
        let unforked = self.nodes.len();
        self.leak(most_pages, true).await;
        if self.nodes.len() > unforked {
            for _ in 0..SHARINGS {
                self.route();
                self.profile(0).await;
                self.share_forks();
            }
            self.wet_from(0).await;
            self.leak(most_pages, false).await;
        }
        (self.grid.pages.len() <= most_pages).then_some(())
    }

    /// The cell with ground that is nearest to a spring, of the four round it.
    fn well(&mut self, spring: DVec2) -> Option<u32> {
        let cells = ((spring - self.grid.origin) / self.grid.cell).clamp(DVec2::splat(-2.1e9), DVec2::splat(2.1e9));
        let nearest = (cells + 0.5).floor();
        let toward = (cells - nearest).signum().as_ivec2();
        CORNERS
            .map(|corner| self.grid.reach(nearest.as_ivec2() + corner * toward))
            .into_iter()
            .find(|it| self.grid[*it].ground < OFF)
    }

    /// Finds the levels and the water of the nodes from `first` on.
    pub async fn wet_from(&mut self, first: usize) {
        self.route();
        self.profile(first).await;
        self.flood(first).await;
    }

    /// Puts the nodes in order, and passes the discharge down them.
    fn route(&mut self) {
        let mut waiting = vec![0_u32; self.nodes.len()];
        for node in &mut self.nodes {
            node.discharge = node.feed;
            [node.next, node.fork].iter().filter(|it| **it != NONE).for_each(|it| waiting[*it as usize] += 1);
        }
        self.order.clear();
        self.order.extend((0..self.nodes.len() as u32).filter(|node| waiting[*node as usize] == 0));
        let mut done = 0;
        while let Some(&number) = self.order.get(done) {
            let node = self.nodes[number as usize];
            for (to, share) in [(node.next, 1.0 - node.forked), (node.fork, node.forked)] {
                if let Some(left) = waiting.get_mut(to as usize) {
                    self.nodes[to as usize].discharge += node.discharge * share;
                    *left -= 1;
                    self.order.extend((*left == 0).then_some(to));
                }
            }
            done += 1;
        }
        debug_assert_eq!(done, self.nodes.len(), "rivers form no loop");
    }

    /// Moves each fork's share toward that at which both arms start at one head.
    fn share_forks(&mut self) {
        for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            let Some(arm) = self.nodes.get(node.fork as usize) else { continue };
            let heads = ((self.nodes[node.next as usize].head - arm.floor).max(0.0) / (arm.head - arm.floor).max(0.01))
                .clamp(0.3, 2.0);
            let odds = node.forked / (1.0 - node.forked) * heads * heads.sqrt();
            self.nodes[index].forked = (odds / (1.0 + odds)).clamp(0.005, 0.9);
        }
    }

    /// Whether the same springs would give the same draft over `ground`, with `sinks`.
    pub fn holds(&self, ground: &Ground, sinks: &Sinks) -> bool {
        self.grid.lies_on(ground, sinks) && self.asked.iter().all(|(cell, level)| self.sink_of(sinks, *cell) == *level)
    }

    pub fn sink_at(&self, cell: u32) -> Option<f32> {
        self.sink_of(&self.grid.sinks, cell)
    }

    fn sink_of(&self, sinks: &Sinks, cell: u32) -> Option<f32> {
        sinks.level(self.grid.position(self.grid.place(cell)), self.grid[cell].ground)
    }

    /// The node of a cell that has one.
    pub fn node(&self, cell: u32) -> &Node {
        &self.nodes[self.grid[cell].node as usize]
    }
}
