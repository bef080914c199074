//! The shallow water equations over one window, run until they are steady.
//!
//! The scheme is Stelling and Duinmeijer's (2003): depths in the cells, speeds on their faces, and upwind advection that
//! conserves momentum, which gives jumps their height. The cell's own share of the advection is implicit, like friction,
//! so that films and shores need no smaller step.

use glam::Vec4;

use super::{G, ROUGHNESS, STEEPEST};

/// A window has this many cells each way, of which the outermost keep the draft's values.
pub(super) const WIDTH: usize = 64;
/// Before the first cell and after the last, so that every cell's neighbours can be read.
pub(super) const MARGIN: usize = WIDTH + 4;
pub(super) const COUNT: usize = WIDTH * WIDTH + 2 * MARGIN;
/// From a cell to the next along x and along z.
pub(super) const STRIDES: [usize; 2] = [1, WIDTH];
const COURANT: f32 = 0.5;
/// Less water than this, in metres, does not flow.
const FILM_M: f32 = 0.002;

pub(super) type Field = [f32; COUNT];

/// A face between the window and the cells round it.
pub(super) struct Gate {
    pub axis: usize,
    pub face: usize,
    /// The cell inside it, and 1 if the axis points out of the window there, or else -1.
    pub cell: usize,
    pub outward: f32,
    /// The draft's flux and depth, and the flux that each metre more of depth lets out.
    pub flux: f32,
    pub depth: f32,
    pub release: f32,
}

/// A face has the number of the cell before it. Fluxes are in m²/s.
pub(super) struct Shallow {
    pub cell: f32,
    pub ground: Field,
    pub depth: Field,
    /// How fast springs raise each cell, and 1 where its depth may change.
    pub feed: Field,
    pub is_live: Field,
    pub speed: [Field; 2],
    pub flux: [Field; 2],
    /// 1 where a face's speed may change.
    pub is_open: [Field; 2],
    pub gates: Vec<Gate>,
    /// Cells at the edge of the ground, each with the depth over which it spills.
    pub spills: Vec<(usize, f32)>,
    /// The first of each four cells in a row of which any may be wet.
    pub groups: Vec<usize>,
}

#[inline(always)]
fn read(field: &Field, at: usize) -> Vec4 {
    Vec4::from_slice(&field[at..at + 4])
}

#[inline(always)]
fn write(field: &mut Field, at: usize, value: Vec4) {
    value.write_to_slice(&mut field[at..at + 4]);
}

/// Unlike `max`, it treats the two zeros alike on every processor.
#[inline(always)]
fn most(a: Vec4, b: Vec4) -> Vec4 {
    Vec4::select(a.cmpgt(b), a, b)
}

impl Shallow {
    /// The longest step that is stable, in seconds.
    pub fn longest_step(&self) -> f32 {
        let mut fastest = Vec4::splat(1.0);
        for &at in &self.groups {
            let speed = most(read(&self.speed[0], at).abs(), read(&self.speed[1], at).abs());
            fastest = most(fastest, speed + (G * read(&self.depth, at)).sqrt());
        }
        COURANT * self.cell / fastest.max_element()
    }

    pub fn step(&mut self, seconds: f32) {
        let rate = seconds / self.cell;
        for (axis, stride) in STRIDES.into_iter().enumerate() {
            for &at in &self.groups {
                let (here, there, speed) =
                    (read(&self.ground, at), read(&self.ground, at + stride), read(&self.speed[axis], at));
                let levels = [here + read(&self.depth, at), there + read(&self.depth, at + stride)];
                let upwind = Vec4::select(speed.cmpgt(Vec4::ZERO), levels[0], levels[1]);
                write(&mut self.flux[axis], at, speed * most(upwind - most(here, there), Vec4::ZERO));
            }
        }
        for gate in &self.gates {
            let depth = self.depth[gate.cell];
            let out = gate.flux * gate.outward + gate.release * (depth - gate.depth);
            self.flux[gate.axis][gate.face] = gate.outward * crate::space::least(out, 0.5 * depth / rate);
        }
        for &at in &self.groups {
            let [x, z] = &self.flux;
            let gain = read(x, at - 1) - read(x, at) + read(z, at - WIDTH) - read(z, at);
            let rise = (gain * rate + read(&self.feed, at) * seconds) * read(&self.is_live, at);
            let depth = most(read(&self.depth, at) + rise, Vec4::ZERO);
            write(&mut self.depth, at, depth);
        }
        for &(at, depth) in &self.spills {
            self.depth[at] = crate::space::least(self.depth[at], depth);
        }
        self.accelerate(0, seconds);
        self.accelerate(1, seconds);
    }

    #[inline(never)]
    fn accelerate(&mut self, axis: usize, seconds: f32) {
        let ([along, across], rate) = (if axis == 0 { [1, WIDTH] } else { [WIDTH, 1] }, seconds / self.cell);
        let (before, crossing, flux, cross_flux) =
            (self.speed[axis], &self.speed[1 - axis], &self.flux[axis], &self.flux[1 - axis]);
        let mut after = before;
        for &at in &self.groups {
            let (grounds, depths) =
                ([at, at + along].map(|at| read(&self.ground, at)), [at, at + along].map(|at| read(&self.depth, at)));
            let levels = [grounds[0] + depths[0], grounds[1] + depths[1]];
            let over = most(levels[0], levels[1]) - most(grounds[0], grounds[1]);
            let (speed, depth) = (read(&before, at), most(over, Vec4::splat(FILM_M)));

            // Each neighbouring face that sends water here sends its speed too.
            let (mut sent, mut carried) = (Vec4::ZERO, Vec4::ZERO);
            let mut send = |flux: Vec4, from: usize| {
                let flux = most(flux, Vec4::ZERO);
                (sent, carried) = (sent + flux, carried + flux * read(&before, from));
            };
            send(read(flux, at - along) + read(flux, at), at - along);
            send(-read(flux, at + along) - read(flux, at), at + along);
            send(read(cross_flux, at - across) + read(cross_flux, at - across + along), at - across);
            send(-read(cross_flux, at) - read(cross_flux, at + along), at + across);
            let mixing = rate / most(depths[0] + depths[1], Vec4::splat(FILM_M));

            // Over a drop, water gains no more speed across the ground than on the steepest slope that it clings to.
            let steepest = depth + STEEPEST * self.cell;
            let fall = -most(-most(levels[0] - levels[1], -steepest), -steepest);

            let sideways = 0.5 * (read(crossing, at) + read(crossing, at - across + along));
            let guess = depth.sqrt().sqrt();
            let cube_root = (2.0 * guess + depth / (guess * guess)) / 3.0;
            let friction = (G * ROUGHNESS * ROUGHNESS * seconds) * (speed * speed + sideways * sideways).sqrt()
                / (depth * cube_root);

            let new = (speed + (G * rate) * fall + mixing * carried) / (1.0 + mixing * sent + friction);
            let new = Vec4::select(over.cmpgt(Vec4::splat(FILM_M)), new, Vec4::ZERO);
            write(&mut after, at, Vec4::select(read(&self.is_open[axis], at).cmpgt(Vec4::ZERO), new, speed));
        }
        self.speed[axis] = after;
    }
}
