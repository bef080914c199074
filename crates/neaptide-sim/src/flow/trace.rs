//! Finds a river's line: down the steepest way, and through each hollow to its lowest pass.

use glam::{IVec2, Vec2};

use super::draft::{Draft, Node};
use super::flood::MOUTH_WIDTH;
use super::grid::{NONE, OFF, STEPS};
use super::pace::pause;
use super::sources::Spring;
use crate::space::greatest;
use crate::space::lattice::Queue;

/// A spring wells up along so many cells.
const SPRING_CELLS: usize = 8;
/// A river keeps to the known ground for so many cells from its start, unless that falls toward its edge.
const START_CELLS: i32 = 12;
/// A node's direction and slope are means over so many nodes to each side.
const SMOOTHED: usize = 5;
/// A river's current carries on for so many cells into a lake or the sea, where there is room.
const TAIL_CELLS: usize = 20;
/// Open water is looked for among so many cells of a narrow inlet.
const ESTUARY_CELLS: usize = 4096;

/// Where a search stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// At another river's water.
    Joins,
    Sinks,
    Leaves,
    /// It found no way out under its ceiling.
    Closed,
}

/// The bounds of a search.
pub(super) struct Search {
    pub most_pages: usize,
    pub discharge: f32,
    /// It crosses no ground this high.
    pub ceiling: f32,
    /// It joins only water whose level and whose node's floor are under these, and goes round the rest.
    pub under: [f32; 2],
}

impl Draft {
    /// Adds the nodes of a spring's river, unless that needs too many pages.
    pub async fn rise(&mut self, start: u32, spring: &Spring, most_pages: usize) -> Option<()> {
        let (discharge, first) = (spring.discharge as f32, self.nodes.len());
        let (mut met, mut end) =
            self.search(start, &Search { most_pages, discharge, ceiling: OFF, under: [OFF; 2] }).await?;
        if end == End::Closed {
            // The ground is too small to get far on.
            let edge = met.iter().position(|cell| self.grid.is_on_edge(*cell));
            met.truncate(edge.map_or(1, |edge| edge + 1));
            end = End::Leaves;
        }
        self.add_line(Vec::new(), &met, end, spring.river);
        let wells = (self.nodes.len() - first).min(SPRING_CELLS);
        self.nodes[first..first + wells].iter_mut().for_each(|node| node.feed = discharge / wells as f32);
        Some(())
    }

    /// The cells that water from `start` covers, in that order. Each one's `from` leads back to the first.
    pub async fn search(&mut self, start: u32, search: &Search) -> Option<(Vec<u32>, End)> {
        self.searches += 2;
        let (queued, covered) = (self.searches - 1, self.searches);
        let (mut met, mut waiting, mut queue) = (Vec::new(), Vec::new(), Queue::default());
        // A mouth is where the water is about as deep as the river.
        let (mouth_depth, mut next) = (0.4 * libm::cbrtf(search.discharge), Some(start));
        // How many cells it had met when it came to one.
        let mut mouth = None;
        while let Some(cell) = next.take().or_else(|| queue.pop().map(|place| waiting[place])) {
            if self.grid[cell].search == covered {
                continue;
            }
            if self.pace.is_due(1500) {
                pause().await;
            }
            (self.grid.pages.len() <= search.most_pages).then_some(())?;
            self.grid[cell].search = covered;
            met.push(cell);
            let (ground, place, mut falls) = (self.grid[cell].ground, self.grid.place(cell), [(0.0, 0); 2]);
            if self.grid[cell].node != NONE {
                if mouth.is_some() {
                    break;
                }
                return Some((met, End::Joins));
            }
            let around = self.grid.around(cell);
            for (side, other) in around.into_iter().enumerate() {
                let there = self.grid[other];
                let is_open =
                    there.node == NONE || (there.level < search.under[0] && self.node(other).floor < search.under[1]);
                if there.search == covered || there.ground >= search.ceiling || !is_open {
                    continue;
                }
                if there.search != queued {
                    (self.grid[other].search, self.grid[other].from) = (queued, cell);
                    queue.push(there.ground, waiting.len());
                    waiting.push(other);
                }
                if ground - there.ground > falls[side % 2].0 {
                    falls[side % 2] = (ground - there.ground, side);
                }
            }
            let [(across, x), (along, z)] = falls;
            if across + along > 0.0 {
                // Steps along x and z alternate in proportion to the fall each way. The choice depends on the place
                // alone, so that a line which an edit has moved falls back into its old one.
                let stair = STEPS[x] + STEPS[z];
                let turn = place.x.wrapping_mul(stair.x).wrapping_add(place.y.wrapping_mul(stair.y));
                let dither = ((turn as u32).wrapping_mul(0x9e37_79b9) >> 8) as f32 / 16_777_216.0;
                next = Some(around[if dither * (across + along) < across { x } else { z }]);
            }
            let sink = self.sink_at(cell);
            self.asked.push((cell, sink));
            if sink.is_some_and(|level| next.is_none() || level - ground >= mouth_depth) {
                mouth.get_or_insert(met.len());
            }
            // It runs on down an estuary, if that opens out.
            if let Some(gone) = mouth.map(|mouth| met.len() - mouth) {
                if sink.is_none() || gone > ESTUARY_CELLS {
                    break;
                }
                if gone % 8 == 0 && self.is_open_water(place, search) {
                    return Some((met, End::Sinks));
                }
                continue;
            }
            let is_far = (place - self.grid.place(start)).abs().max_element() > START_CELLS;
            // The ground is taken to go on past its edge as it came to it.
            let onward = (0..4)
                .find(|side| self.grid[around[*side]].ground == OFF)
                .map(|side| self.grid[around[side ^ 2]].ground - ground);
            // Water that only backs up against the edge, behind a spring, does not leak over it.
            let is_free = |fall: f32| is_far || (fall > 0.0 && search.ceiling == OFF);
            if onward.is_some_and(|fall| if next.is_none() { is_free(fall) } else { is_far && fall > across + along }) {
                return Some((met, End::Leaves));
            }
        }
        met.truncate(mouth.unwrap_or(met.len()));
        Some((met, if mouth.is_some() { End::Sinks } else { End::Closed }))
    }

    /// Whether a lake or the sea lies a mouth's width from a place in three directions of eight, as it does off a shore.
    fn is_open_water(&mut self, place: IVec2, search: &Search) -> bool {
        let width = (2.0 * MOUTH_WIDTH * search.discharge.sqrt() / self.grid.cell as f32) as i32 + 2;
        let ways = (0..9).filter(|way| *way != 4).map(|way| glam::ivec2(way % 3 - 1, way / 3 - 1));
        let mut open = 0;
        for way in ways {
            let cell = self.grid.reach(place + way * width);
            let sink = self.sink_at(cell);
            self.asked.push((cell, sink));
            open += u32::from(sink.is_some());
        }
        open >= 3
    }

    /// The lowest way through the water from a wet cell to a line, if there is one whose level stays over `least`.
    pub fn way_to_line(&mut self, start: u32, least: f32) -> Vec<u32> {
        self.searches += 1;
        let (mut waiting, mut queue, mut place) = (vec![(start, usize::MAX)], Queue::default(), 0);
        while self.node(waiting[place].0).cell != waiting[place].0 {
            self.grid[waiting[place].0].search = self.searches;
            for other in self.grid.around(waiting[place].0) {
                let there = &mut self.grid[other];
                if there.node != NONE
                    && there.level > least
                    && std::mem::replace(&mut there.search, self.searches) != self.searches
                {
                    queue.push(greatest(there.ground, there.pond), waiting.len());
                    waiting.push((other, place));
                }
            }
            let Some(next) = queue.pop() else { return Vec::new() };
            place = next;
        }
        let mut way = Vec::new();
        while let Some(&(cell, before)) = waiting.get(place) {
            way.push(cell);
            place = before;
        }
        way.reverse();
        way
    }

    /// Adds the nodes of the way that a search found, after those of `line`, which starts on another.
    pub fn add_line(&mut self, mut line: Vec<u32>, met: &[u32], end: End, river: u32) {
        let (links, last, mut spill) = (line.len(), met[met.len() - 1], -OFF);
        let dry = &met[..met.len() - usize::from(end == End::Joins)];
        for cell in dry.iter().rev() {
            spill = greatest(spill, self.grid[*cell].ground);
            self.grid[*cell].pond = spill;
        }
        let mut back = dry.last().map(|cell| if end == End::Joins { self.grid[last].from } else { *cell });
        while let Some(cell) = back {
            line.push(cell);
            back = (cell != met[0]).then(|| self.grid[cell].from);
        }
        line[links..].reverse();
        let (own, mut next) = (line.len(), NONE);
        if end == End::Joins {
            line.extend(self.way_to_line(last, -OFF));
            next = line[own..].last().map_or(self.grid[last].node, |cell| self.grid[*cell].node);
        } else if end == End::Sinks {
            self.add_tail(&mut line);
        }

        let (first, count) = (self.nodes.len(), line.len());
        let mut floor = self.nodes.get(next as usize).map_or(-OFF, |joined| joined.floor);
        let sea = self.sink_at(last).filter(|_| end == End::Sinks);
        self.nodes.resize(first + count, Node::default());
        for (index, cell) in line.iter().copied().enumerate().rev() {
            let is_mouth = end == End::Sinks && index + 1 >= own;
            floor = greatest(if is_mouth { -OFF } else { floor }, self.grid[cell].ground);
            let is_leaving = end == End::Leaves && index + 4 * SMOOTHED > count;
            let [from, to] = [
                index.saturating_sub(if is_leaving { 3 * SMOOTHED } else { SMOOTHED }),
                (index + SMOOTHED).min(count - 1),
            ];
            let way = (self.grid.place(line[to]) - self.grid.place(line[from])).as_vec2();
            let distance = greatest(way.length(), 1.0) * self.grid.cell as f32;
            let height = |index: usize| greatest(self.grid[line[index]].ground, self.grid[line[index]].pond);
            self.nodes[first + index] = Node {
                cell,
                river,
                before: if index == 0 { NONE } else { (first + index - 1) as u32 },
                next: std::mem::replace(&mut next, (first + index) as u32),
                fork: NONE,
                is_link: (index == 0 && links > 0) || (end == End::Joins && index >= own),
                sink: if is_mouth { self.sink_at(cell) } else { None },
                share: if is_mouth { (count - index) as f32 / (count - own + 1) as f32 } else { 1.0 },
                sea: sea.filter(|level| floor < *level),
                is_leaving,
                direction: way.normalize_or(Vec2::X),
                length: distance / (to - from).max(1) as f32,
                slope: greatest(height(from) - height(to), 0.0) / distance,
                floor,
                ..Node::default()
            };
        }
    }

    /// Carries a line straight on into the water that it has come to.
    fn add_tail(&mut self, line: &mut Vec<u32>) {
        let mouth = self.grid.place(line[line.len() - 1]);
        let (way, mut gone) = (mouth - self.grid.place(line[line.len().saturating_sub(3 * SMOOTHED)]), IVec2::ZERO);
        for _ in 0..if way == IVec2::ZERO { 0 } else { TAIL_CELLS } {
            let is_x_due = (2 * gone.x.abs() + 1) * way.y.abs() < (2 * gone.y.abs() + 1) * way.x.abs();
            gone += way.signum() * if is_x_due { IVec2::X } else { IVec2::Y };
            let cell = self.grid.reach(mouth + gone);
            let sink = self.sink_at(cell);
            self.asked.push((cell, sink));
            if sink.is_none() {
                return;
            }
            line.push(cell);
        }
    }
}
