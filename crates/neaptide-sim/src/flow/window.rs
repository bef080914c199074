//! The solve of the four pages round one corner, within bounds that the draft gives.
//!
//! A window depends on nothing but those pages of the draft, so windows can be solved in any order, and an edit leaves
//! most of them as they were. They overlap by half, and are blended well inside their edges.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::G;
use super::draft::Draft;
use super::foam;
use super::grid::{Cell, NONE, SIDE};
use super::shallow::{COUNT, Field, Gate, MARGIN, STRIDES, Shallow, WIDTH};
use crate::memo::Effort;
use crate::space::{greatest, least};

/// The water crosses a window about twice in so many rounds of so many steps. The last rounds are averaged.
const ROUNDS: usize = 96;
const STEPS: usize = 8;
const AVERAGED: usize = 32;
/// A pond counts as no more than so many cells deep, since its depth would shorten every step.
const DEEPEST_CELLS: f32 = 4.0;

/// The steady water in one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Water {
    pub depth: f32,
    /// In m²/s.
    pub flux: Vec2,
    /// How white it is, and how much it has been disturbed, each from 0 to 1.
    pub churn: Vec2,
}

impl Water {
    #[must_use]
    pub fn plus(self, other: Self, weight: f32) -> Self {
        let (depth, flux) = (self.depth + other.depth * weight, self.flux + other.flux * weight);
        Self { depth, flux, churn: self.churn + other.churn * weight }
    }
}

/// Each cell's water, row by row, with the stream function of its flux less the draft's, in m²/s × cells.
pub(super) struct Window(Vec<Water>, Vec<f32>);

impl Window {
    pub const BYTES: usize = WIDTH * WIDTH * (size_of::<Water>() + size_of::<f32>());

    /// Adds its share of the water so many cells from its middle. That is all of it within a quarter of a page, and none
    /// beyond three quarters. It is the stream function that is faded, so no water is lost where windows disagree.
    pub fn blend(&self, sum: Water, from: IVec2) -> Water {
        let t = (1.5 - from.abs().as_vec2() * (2.0 / SIDE as f32)).clamp(Vec2::ZERO, Vec2::ONE);
        let (weight, change) =
            (t * t * (3.0 - 2.0 * t), t * (t - 1.0) * from.signum().as_vec2() * (12.0 / SIDE as f32));
        if weight.x * weight.y == 0.0 {
            return sum;
        }
        let at = (from.y + SIDE) as usize * WIDTH + (from.x + SIDE) as usize;
        let sum = sum.plus(self.0[at], weight.x * weight.y);
        Water { flux: sum.flux + self.1[at] * vec2(weight.x * change.y, -weight.y * change.x), ..sum }
    }
}

/// A window on its way.
pub(super) struct Solve {
    shallow: Shallow,
    /// The depth of each pond that the solve leaves out.
    hidden: Field,
    /// The draft's flux in each cell, unless water leaves the window for a lake or the sea.
    drafted: Vec<Vec2>,
    sums: Vec<Water>,
    rounds: usize,
}

impl Draft {
    /// The draft's own water.
    pub fn water(&self, place: IVec2) -> Water {
        let (cell, size) = (self.grid.get(place), self.grid.cell as f32);
        let before = vec2(self.grid.get(place - IVec2::X).flux[0], self.grid.get(place - IVec2::Y).flux[1]);
        Water {
            depth: cell.level - cell.ground,
            flux: (before + Vec2::from(cell.flux)) / (2.0 * size),
            churn: Vec2::ZERO,
        }
    }
}

impl Solve {
    /// Round the least corner of the page at `corner`.
    pub fn new(draft: &Draft, corner: IVec2) -> Box<Self> {
        let zeros = [0.0; COUNT];
        let (size, pair, (gates, spills, groups)) = (draft.grid.cell as f32, [zeros; 2], Default::default());
        let (ground, depth, feed, is_live, speed, flux, is_open) = (zeros, zeros, zeros, zeros, pair, pair, pair);
        let shallow = Shallow { cell: size, ground, depth, feed, is_live, speed, flux, is_open, gates, spills, groups };
        let mut solve = Box::new(Self {
            shallow,
            hidden: zeros,
            drafted: Vec::new(),
            sums: vec![Water::default(); WIDTH * WIDTH],
            rounds: 0,
        });
        let place = |index: usize| ivec2((index % WIDTH) as i32, (index / WIDTH) as i32);
        let cells: Vec<&Cell> =
            (0..WIDTH * WIDTH).map(|index| draft.grid.get((corner - 1) * SIDE + place(index))).collect();
        let is_inside = |index: usize| place(index).min_element() > 0 && place(index).max_element() < WIDTH as i32 - 1;
        // Heights are measured from nearby, for precision.
        let datum = cells.iter().find(|cell| cell.node != NONE).map_or(0.0, |cell| cell.ground);

        let shallow = &mut solve.shallow;
        for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.node != NONE) {
            let (at, ground) = (MARGIN + index, cell.solved_ground(DEEPEST_CELLS * size));
            (shallow.ground[at], shallow.depth[at]) = (ground - datum, cell.level - ground);
            (shallow.feed[at], solve.hidden[at]) = (cell.feed / (size * size), ground - cell.ground);
            let spills = cell.is_held && draft.nodes[cell.node as usize].sink.is_none();
            shallow.is_live[at] = f32::from(is_inside(index) && (spills || !cell.is_held));
            shallow.spills.extend(spills.then_some((at, cell.level - ground)));
            if shallow.groups.last() != Some(&(at - at % 4)) {
                shallow.groups.push(at - at % 4);
            }
        }
        for (axis, stride) in STRIDES.into_iter().enumerate() {
            for (index, cell) in cells.iter().enumerate().filter(|(index, _)| place(*index)[axis] < WIDTH as i32 - 1) {
                let (at, flux) = (MARGIN + index, cell.flux[axis] / size);
                if cell.node == NONE || cells[index + stride].node == NONE {
                    continue;
                }
                let depth = shallow.depth[if flux > 0.0 { at } else { at + stride }];
                let fastest = 4.0 * (G * depth).sqrt();
                shallow.speed[axis][at] = (flux / greatest(depth, 0.01)).clamp(-fastest, fastest);
                let sides = [is_inside(index), is_inside(index + stride)];
                shallow.is_open[axis][at] = f32::from(sides[0] && sides[1]);
                if sides[0] != sides[1] {
                    let (inner, outward) = if sides[0] { (index, 1.0) } else { (index + stride, -1.0) };
                    let (depth, aside) = (shallow.depth[MARGIN + inner], cells[inner].flux[1 - axis] / size);
                    let release = release(flux * outward, aside, depth);
                    shallow.gates.push(Gate { axis, face: at, cell: MARGIN + inner, outward, flux, depth, release });
                }
            }
        }
        if !cells.iter().any(|cell| cell.is_held && draft.nodes[cell.node as usize].sink.is_some()) {
            let before = |index: usize, axis: usize| cells[index.saturating_sub(STRIDES[axis])].flux[axis];
            let flux = |index: usize| {
                (vec2(before(index, 0), before(index, 1)) + Vec2::from(cells[index].flux)) / (2.0 * size)
            };
            solve.drafted = (0..WIDTH * WIDTH).map(flux).collect();
        }
        if cells.iter().all(|cell| cell.is_held || cell.flux == [0.0; 2]) {
            solve.add(1.0);
            solve.rounds = ROUNDS;
        }
        solve
    }

    /// Goes on as far as `effort` allows.
    pub fn advance(&mut self, effort: &mut Effort) -> Option<Window> {
        while self.rounds < ROUNDS {
            effort.spend(20 + self.shallow.groups.len() * STEPS / 20)?;
            let seconds = self.shallow.longest_step();
            for _ in 0..STEPS {
                self.shallow.step(seconds);
            }
            self.rounds += 1;
            if self.rounds + AVERAGED > ROUNDS {
                self.add(1.0 / AVERAGED as f32);
            }
        }
        effort.spend(300)?;
        let mut waters = std::mem::take(&mut self.sums);
        for (water, hidden) in waters.iter_mut().zip(&self.hidden[MARGIN..]) {
            water.depth += hidden;
        }
        foam::whiten(&mut waters, &self.shallow, &self.hidden);
        let mut stream = vec![0.0; WIDTH * WIDTH];
        for at in WIDTH + 2..self.drafted.len() {
            let mean =
                |other: usize| (waters[at].flux - self.drafted[at] + waters[other].flux - self.drafted[other]) / 2.0;
            stream[at] =
                if at < 2 * WIDTH { stream[at - 1] - mean(at - 1).y } else { stream[at - WIDTH] + mean(at - WIDTH).x };
        }
        Some(Window(waters, stream))
    }

    fn add(&mut self, weight: f32) {
        let Shallow { depth, flux: [x, z], groups, .. } = &self.shallow;
        for at in groups.iter().flat_map(|first| *first..first + 4) {
            let sum = &mut self.sums[at - MARGIN];
            let flux = vec2(x[at - 1] + x[at], z[at - WIDTH] + z[at]) / 2.0;
            *sum = sum.plus(Water { depth: depth[at], flux, churn: Vec2::ZERO }, weight);
        }
    }
}

impl Cell {
    /// Its ground, raised to `deepest` metres under its water if it is in a pond or past a mouth.
    fn solved_ground(&self, deepest: f32) -> f32 {
        greatest(self.ground, least(self.level - deepest, if self.is_held { self.level } else { self.pond }))
    }
}

/// The flux that each metre of depth over the draft's lets out of a window, given the draft's flux out of it and along
/// its edge. Waves leave at their own speed (Flather 1976), but what flows in is the draft's, and so is what runs along
/// or hardly moves: in a pond, the least error in the draft's level would drive a current through the window.
fn release(out: f32, aside: f32, depth: f32) -> f32 {
    let (speed, wave) = (out / greatest(depth, 0.01), (G * depth).sqrt());
    let calm = 0.1 * wave * depth;
    let leaving = greatest(out, 0.0) * out;
    if speed > wave {
        speed
    } else {
        (wave + greatest(speed, 0.0)) * leaving / (out * out + aside * aside + calm * calm + 1e-12)
    }
}
