//! What a piece of ground does to a wave of one period and one heading, of any height.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec4};

use super::depth::{Dispersion, felt, most_deviation};
use super::table::{OPEN_SEA, Texel};
use super::travel::{self, Edge, Travel, edges};
use crate::bed::relief::Relief;
use crate::space::lattice::Lattice;
use crate::space::{greatest, least};

/// Rays alone would focus without bound. Real waves diffract first, so the flux may at most double, and grows by at
/// most a factor of e in the share of a wavelength given.
const MAX_FOCUS: f32 = 2.0;
const FOCUS_WAVELENGTHS: f32 = 0.25;
/// Energy that spreads into a shadow falls by a factor of e in this share of a wavelength. Chosen, not measured.
const SPREAD_WAVELENGTHS: f32 = 0.25;
/// The least share of the flux that rays keep as they fan out: a real sea comes from many directions.
const MIN_FLUX: f32 = 0.02;
/// A shadow fills in over so many wavelengths, as a wind sea does over its fetch, toward a sea whose deviation is this
/// share of one.
const FILLING_WAVELENGTHS: f32 = 1000.0;
const FILLING_STEEPNESS: f32 = 0.008;
/// The root-mean-square strain that the bed may give a wave. At 1 a crest folds over.
pub const MAX_STRAIN: f32 = 0.1;
/// Less than this is nothing. It keeps subnormal numbers, which are slow, out of the sweeps.
const NOTHING: f32 = 1e-8;

/// The wave, and the water that it travels on.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    pub heading: DVec2,
    /// In rad/s.
    pub frequency: f32,
    /// The depth of the open sea, and the y of its level.
    pub open_depth: f32,
    pub level: f32,
}

/// What a coarser solve says of each sample on the edge where the wave comes in, in the order of [`edges`].
pub(super) type Rim = [Option<Texel>];

/// The depth and the dispersion at each sample, in the frame's numbering.
struct Water {
    is_wet: Vec<bool>,
    /// The group speed over that in the open sea.
    speed: Vec<f32>,
    /// The square root of the most energy flux that the sample holds.
    limit: Vec<f32>,
    /// The same for the lines from it along +x and +z, and whether each is under water.
    lines: Vec<[(f32, bool); 2]>,
}

/// The texels of the relief's lattice. With no `rim`, the wave comes from the open sea.
pub(super) fn solve(relief: &Relief, wave: Wave, rim: Option<&Rim>) -> Vec<Texel> {
    let (lattice, open) = (relief.lattice, Dispersion::new(wave.frequency, wave.open_depth));
    let (water, slowness) = Water::new(relief, wave, open);
    let seeds = match rim {
        Some(rim) => {
            let path =
                |edge: Edge, texel: Texel| (edge.places[0], f64::from(texel.shift()) + wave.heading.dot(edge.offset));
            edges(lattice).zip(rim).filter_map(|(edge, texel)| Some(path(edge, (*texel)?))).collect()
        }
        None => travel::from_open_sea(lattice, &slowness, wave.heading),
    };
    let mut travel = Travel::new(lattice, slowness, &seeds);

    // The flux of a low wave over that in the open sea, and the square root of that of the highest wave that gets here.
    let mut flux = vec![Vec2::ZERO; travel.path.len()];
    for (index, Edge { places: [own, outer, _], .. }) in edges(lattice).enumerate() {
        match rim.map_or(Some(OPEN_SEA), |rim| rim[index]) {
            Some(texel) => flux[outer] = Vec2::new(texel.flux(), texel.ceiling() * water.speed[own].sqrt()),
            None => travel.path[outer] = travel.path[outer].max(travel.path[own]),
        }
    }
    let wavelengths_per_cell = lattice.cell as f32 * open.wavenumber / TAU;
    let headings = water.carry(&travel, &mut flux, wavelengths_per_cell, TAU / open.wavenumber);
    let spread = libm::expf(-wavelengths_per_cell / SPREAD_WAVELENGTHS);
    let spread = Vec2::new(spread, spread.sqrt());
    sweep(lattice, |sample, other, line| {
        let reached = water.passing(flux[other], other, sample, line) * spread;
        if reached.x > NOTHING {
            flux[sample] = flux[sample].max(reached.with_y(least(reached.y, water.limit[sample])));
        }
    });

    // Water cannot sway through a wall, and sway that ends abruptly would fold the surface.
    let ceiling = |sample: usize| least(flux[sample].y / water.speed[sample].sqrt(), OPEN_SEA.ceiling());
    let mut room = vec![0.0; flux.len()];
    places(lattice).for_each(|sample| room[sample] = ceiling(sample) * travel.slowness[sample]);
    let step = MAX_STRAIN * lattice.cell as f32;
    sweep(lattice, |sample, other, _| room[sample] = least(room[sample], room[other] + step));

    let shift = |sample: usize, at: DVec2| {
        travel.start + f64::from(travel.path[sample]) * lattice.cell - wave.heading.dot(at - lattice.origin)
    };
    // A wave that comes from over the land would be kilometres late, and only differences of delay can be seen.
    let at_sea = places(lattice).zip(lattice.points()).filter(|(sample, _)| rim.is_none() && water.is_wet[*sample]);
    let earliest = at_sea.map(|(sample, at)| shift(sample, at)).reduce(f64::min).unwrap_or(0.0);
    let heading = wave.heading.as_vec2();
    let texel = |(sample, at): (usize, DVec2)| {
        let turn =
            Vec2::new(heading.dot(headings[sample]), heading.perp_dot(headings[sample])) * travel.slowness[sample];
        let wetness = u8::from(water.is_wet[sample]).into();
        Texel([
            Vec4::new((shift(sample, at) - earliest) as f32, flux[sample].x, room[sample], wetness),
            Vec4::new((flux[sample].x / water.speed[sample]).sqrt(), ceiling(sample), turn.x, turn.y),
        ])
    };
    places(lattice).zip(lattice.points()).map(texel).collect()
}

/// The lattice's samples in the frame's numbering.
fn places(lattice: Lattice) -> impl Iterator<Item = usize> {
    lattice.places().map(move |[column, row]| (row as usize + 1) * (lattice.columns + 2) + column as usize + 1)
}

/// Passes over the lattice and back. `step` is given a sample, a neighbour that has been passed, and the axis between them.
#[inline(always)]
fn sweep(lattice: Lattice, mut step: impl FnMut(usize, usize, usize)) {
    let (width, count) = (lattice.columns + 2, (lattice.columns + 2) * (lattice.rows + 2));
    for is_back in [false, true] {
        let turned = |place: usize| if is_back { count - 1 - place } else { place };
        for row in 1..=lattice.rows {
            for column in 1..=lattice.columns {
                let place = row * width + column;
                for (axis, (stride, index)) in [(1, column), (width, row)].into_iter().enumerate() {
                    if index > 1 {
                        step(turned(place), turned(place - stride), axis);
                    }
                }
            }
        }
    }
}

impl Water {
    /// With the slowness at each sample.
    #[inline(never)]
    fn new(relief: &Relief, wave: Wave, open: Dispersion) -> (Self, Vec<f32>) {
        let count = (relief.lattice.columns + 2) * (relief.lattice.rows + 2);
        let at = |depth: f32| Dispersion::new(wave.frequency, least(felt(depth), wave.open_depth));
        let (mut depths, mut lines) = (vec![1.0; count], vec![[(f32::MAX, true); 2]; count]);
        for (sample, [height, crests @ ..]) in places(relief.lattice).zip(&relief.samples) {
            depths[sample] = wave.level - height;
            for (line, crest) in lines[sample].iter_mut().zip(crests).filter(|(_, crest)| *crest > height) {
                let wall = wave.level - crest;
                *line = (most_deviation(wall) * (at(wall).speed / open.speed).sqrt(), wall > 0.0);
            }
        }
        // With no branch in it, this loop takes four samples at a time.
        let [mut slowness, mut speed, mut limit] = [(); 3].map(|()| vec![0.0; count]);
        for (((depth, slowness), speed), limit) in depths.iter().zip(&mut slowness).zip(&mut speed).zip(&mut limit) {
            let own = at(*depth);
            (*slowness, *speed) = (own.wavenumber / open.wavenumber, own.speed / open.speed);
            *limit = most_deviation(*depth) * speed.sqrt();
        }
        let mut water = Self { is_wet: depths.iter().map(|depth| *depth > 0.0).collect(), speed, limit, lines };
        for Edge { places: [own, outer, _], .. } in edges(relief.lattice) {
            (slowness[outer], water.is_wet[outer]) = (slowness[own], water.is_wet[own]);
        }
        (water, slowness)
    }

    /// What is left of a flux that goes from one sample to the next. Waves run up a beach, but never down its far side.
    #[inline]
    fn passing(&self, flux: Vec2, from: usize, to: usize, axis: usize) -> Vec2 {
        let (limit, is_open) = self.lines[from.min(to)][axis];
        if self.is_wet[to] && !(self.is_wet[from] && is_open) {
            return Vec2::ZERO;
        }
        flux.with_y(least(flux.y, limit))
    }

    /// Carries the flux along the rays, and returns their directions. What a wave loses on a bar stays lost behind it.
    #[inline(never)]
    fn carry(&self, travel: &Travel, flux: &mut [Vec2], wavelengths_per_cell: f32, wavelength: f32) -> Vec<Vec2> {
        /// Stands in for the flow where there is none, as at the last sample that a wave reaches.
        const TRICKLE: f32 = 1e-9;
        let filling = least(wavelengths_per_cell / FILLING_WAVELENGTHS, 1.0);
        let filled = FILLING_STEEPNESS * wavelength;
        let mut headings = vec![Vec2::ZERO; flux.len()];
        travel.order.iter().for_each(|sample| flux[*sample as usize].x = -1.0);
        for sample in travel.order.iter().map(|sample| *sample as usize) {
            let (flows, mut sum, mut carried) = (travel.inflows(sample), Vec2::ZERO, TRICKLE);
            for (side, (other, flow)) in travel.neighbours(sample).into_iter().zip(flows.to_array()).enumerate() {
                // One that the wave reaches a moment sooner may not have had its turn.
                if flow > 0.0 && flux[other].x >= 0.0 {
                    sum += self.passing(flux[other], other, sample, side / 2) * flow;
                    carried += flow;
                }
            }
            let [inflow, outflow] =
                [flows, -flows].map(|flows| flows.max(Vec4::ZERO)).map(|it| it.x + it.y + it.z + it.w + TRICKLE);
            let (mean, most) =
                (sum / carried, 1.0 + wavelengths_per_cell * travel.slowness[sample] / FOCUS_WAVELENGTHS);
            let crowded = least(mean.x * least(inflow / outflow, most), MAX_FOCUS);
            let low = if crowded < MIN_FLUX { greatest(least(mean.x, MIN_FLUX), crowded) } else { crowded };
            let filling = if self.is_wet[sample] { filling } else { 0.0 };
            let high = mean.y * mean.y * (low + NOTHING) / (mean.x + NOTHING) + filling * filled * filled;
            let own = Vec2::new(low + (1.0 - least(low, 1.0)) * filling, least(high.sqrt(), self.limit[sample]));
            flux[sample] = Vec2::select(own.cmpgt(Vec2::splat(NOTHING)), own, Vec2::ZERO);
            headings[sample] = travel::direction(flows);
        }
        headings
    }
}
