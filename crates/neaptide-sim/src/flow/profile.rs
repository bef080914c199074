//! The level along each line, by the standard step method (Chow, Open-Channel Hydraulics, chapter 10).

use glam::Vec2;

use super::draft::{Draft, Node};
use super::grid::OFF;
use super::pace::pause;
use super::{G, ROUGHNESS};
use crate::space::{greatest, least};

/// Water spreads at least and at most so many cells to each side of its line, for each √(m³/s) and metre of cell.
const REACH: [f32; 2] = [1.2, 6.0];
const MOST_REACH: f32 = 48.0;
/// With no banks, the square of its half width grows by this × depth / slope in each metre.
const FANNING: f32 = 0.4;
const LEAST_SLOPE: f32 = 2e-4;
pub(super) const LEAST_DEPTH_M: f32 = 0.02;

/// The ground across a node, from its line out to each side.
#[derive(Default)]
struct Section {
    sides: [Vec<f32>; 2],
    cell: f32,
    discharge: f32,
}

/// A section's flow at one level.
#[derive(Clone, Copy, Default)]
struct State {
    level: f32,
    speed: f32,
    /// The head that friction takes in each metre.
    friction: f32,
    is_fast: bool,
    /// The flux of momentum with the pressure, over the water's weight.
    force: f32,
    /// The most cells that are wet to one side.
    extent: usize,
}

impl State {
    fn head(&self) -> f32 {
        self.level + self.speed * self.speed / (2.0 * G)
    }
}

impl Section {
    #[inline(never)]
    fn at(&self, level: f32) -> State {
        let (mut count, mut sum, mut squares, mut extent) = (0, 1e-4, 1e-8, 0);
        for side in &self.sides {
            let wet = side.iter().take_while(|ground| **ground < level);
            let cells = wet.map(|ground| level - ground).fold(0, |cells, depth| {
                (sum, squares) = (sum + depth, squares + depth * depth);
                cells + 1
            });
            (count, extent) = (count + cells, extent.max(cells));
        }
        let (speed, depth) = (self.discharge / (sum * self.cell), squares / sum);
        State {
            level,
            speed,
            friction: ROUGHNESS * ROUGHNESS * speed * speed / (depth * libm::cbrtf(depth)),
            is_fast: count == 0 || speed * speed * count as f32 > G * sum,
            force: self.discharge * speed / G + squares * self.cell / 2.0,
            extent,
        }
    }

    /// The lowest state between two levels that is not too low.
    #[inline(never)]
    fn find(&self, [mut low, mut high]: [f32; 2], is_low: &dyn Fn(&State) -> bool) -> State {
        for _ in 0..13 {
            let middle = 0.5 * (low + high);
            *if is_low(&self.at(middle)) { &mut low } else { &mut high } = middle;
        }
        self.at(high)
    }
}

/// A node's section, its critical state, and its state so far.
#[derive(Default)]
struct Step {
    section: Section,
    critical: State,
    state: State,
}

impl Draft {
    /// Gives the nodes from `first` on their reach and their level.
    pub async fn profile(&mut self, first: usize) {
        let order: Vec<usize> = self.order.iter().map(|node| *node as usize).filter(|node| *node >= first).collect();
        let (cell, mut steps) = (self.grid.cell as f32, Vec::<Step>::new());
        steps.resize_with(self.nodes.len() - first, Step::default);
        let step_of = |node: u32| (node as usize).wrapping_sub(first);
        let range = |node: &Node, ground: f32| [ground, node.floor + 2.0 + 2.0 * libm::cbrtf(node.discharge)];

        // Downstream, uniform flow says how wide the water has spread.
        for &index in &order {
            if self.pace.is_due(2500) {
                pause().await;
            }
            let node = self.nodes[index];
            let [narrow, wide] = REACH.map(|share| (share * node.discharge.sqrt() / cell).clamp(1.5, MOST_REACH));
            let slope = greatest(node.slope, LEAST_SLOPE);
            let fanned = steps.get(step_of(node.before)).map_or(0.0, |Step { state, section, .. }| {
                let width = least(state.extent as f32 + 1.0, self.nodes[node.before as usize].reach);
                width * width + FANNING * (state.level - section.sides[0][0]) * node.length / (slope * cell * cell)
            });
            let reach = if node.sink.is_some() { wide } else { fanned.sqrt().clamp(narrow, wide) };
            let section = self.section(&node, reach);
            let range = range(&node, section.sides[0][0]);
            let (critical, state) =
                (section.find(range, &|it| it.is_fast), section.find(range, &|it| it.friction > slope));
            (self.nodes[index].reach, steps[index - first]) = (reach, Step { section, critical, state });
        }

        // Upstream, slow water backs up behind what is below it.
        for &index in order.iter().rev() {
            if self.pace.is_due(1200) {
                pause().await;
            }
            let (node, Step { section, critical, state: uniform, .. }) = (self.nodes[index], &steps[index - first]);
            let lowest = greatest(critical.level, node.floor + LEAST_DEPTH_M);
            // At the edge of the ground it runs on as it is, or spills if it is a pond.
            let last =
                node.sink.unwrap_or(if node.slope > LEAST_SLOPE { greatest(uniform.level, lowest) } else { lowest });
            let (mut state, mut head) = (section.at(last), -OFF);
            if let Some(next) = self.nodes.get(node.next as usize).filter(|_| node.sink.is_none()) {
                let still = State { level: next.level, ..State::default() };
                let (below, head_below) =
                    steps.get(step_of(node.next)).map_or((still, next.level), |it| (it.state, next.head));
                // Water that slows loses the head of the change in its speed (Borda and Carnot).
                let needed = |it: &State| {
                    let slowing = greatest(it.speed - below.speed, 0.0);
                    head_below + it.friction * node.length + slowing * slowing / (2.0 * G)
                };
                if node.is_link {
                    (state, head) = (below, head_below);
                } else {
                    let highest = greatest(range(&node, 0.0)[1], head_below + 0.5);
                    state = section.find([lowest, highest], &|it| it.head() < needed(it));
                    // Its own head would carry the bisection's error, which is more than a gentle river's fall.
                    head = if section.at(lowest).head() < needed(&section.at(lowest)) { needed(&state) } else { -OFF };
                }
            }
            let head = if head > -OFF { least(head, state.head() + 0.01) } else { state.head() };
            (self.nodes[index].level, self.nodes[index].head, steps[index - first].state) = (state.level, head, state);
        }

        // Downstream again, fast water runs on until slow water is strong enough to stop it in a jump.
        for &index in &order {
            if self.pace.is_due(500) {
                pause().await;
            }
            let (node, Step { section, critical, state, .. }) = (self.nodes[index], &steps[index - first]);
            let Some(above) = steps.get(step_of(node.before)).filter(|_| node.sink.is_none() && !node.is_link) else {
                continue;
            };
            let (ground, ground_above) = (section.sides[0][0], above.section.sides[0][0]);
            if above.state.level <= above.critical.level + 0.01 && node.floor <= ground + LEAST_DEPTH_M {
                let lost = greatest(ground_above - ground - super::STEEPEST * cell, 0.0);
                let head = above.state.head() - lost;
                let fast = section.find([ground, critical.level], &|it| it.head() + it.friction * node.length > head);
                if fast.force > state.force {
                    self.nodes[index].level = greatest(fast.level, node.floor + LEAST_DEPTH_M);
                    steps[index - first].state = fast;
                }
            }
        }
    }

    /// Ground that is lower than the line's counts as level with it: water there belongs to a node further down.
    fn section(&mut self, node: &Node, reach: f32) -> Section {
        let lowest = self.grid[node.cell].ground;
        let (mut sides, top) = ([vec![lowest], Vec::new()], node.floor + 2.0 + 2.0 * libm::cbrtf(node.discharge));
        for (side, across) in sides.iter_mut().zip([node.direction.perp(), -node.direction.perp()]) {
            for out in 1..=reach as i32 {
                let ground = self.ground_beside(node, across * out as f32);
                side.push(greatest(ground, lowest));
                if ground > top {
                    break;
                }
            }
        }
        Section { sides, cell: self.grid.cell as f32, discharge: node.discharge }
    }

    /// So many cells from a node. Where a river leaves the ground on a slant, its channel is taken to go on as it came, or
    /// else the edge would dam half of it.
    fn ground_beside(&mut self, node: &Node, offset: Vec2) -> f32 {
        let place = self.grid.place(node.cell);
        for back in 0..if node.is_leaving { MOST_REACH as i32 } else { 1 } {
            let cell = self.grid.reach(place + (offset - node.direction * back as f32 + 0.5).floor().as_ivec2());
            if self.grid[cell].ground < OFF {
                return self.grid[cell].ground - node.slope * back as f32 * self.grid.cell as f32;
            }
        }
        OFF
    }
}
