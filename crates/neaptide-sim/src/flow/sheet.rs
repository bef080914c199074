//! One page of the rivers' surface, as queries and pictures read it.

use glam::{DVec2, IVec2, Vec2, ivec2, vec2};

use super::G;
use super::draft::Draft;
use super::falls::{self, Lip};
use super::flood::{DROWNED_SHARE, FRINGE};
use super::foam::{of_slope, ramp};
use super::grid::{CORNERS, NONE, SIDE};
use super::window::Water;
use crate::memo::Key;
use crate::space::{greatest, least};
use crate::waves::cascades::hash;

/// A sheet has spots for the middles of its page's cells, and for so many more all round.
const BORDER: i32 = 3;
const SPAN: i32 = SIDE + 2 * BORDER;
/// Shallower water, in metres, is left out.
const WET_M: f32 = 0.01;
/// The surface ends this far under dry ground, in metres.
const TUCKED_M: f32 = 0.02;
/// At a bank, water drifts back into the stream at this share of its speed. The surface of a real stream converges too,
/// and without it every bend would strand what floats.
const CONVERGENCE: f32 = 0.5;
/// Standing waves keep in step over so many cells, and are from so many cells long to so many.
const WAVE_PATCH: f32 = 4.0;
const WAVE_CELLS: [f32; 2] = [2.0, 8.0];

/// The surface at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// Its mean y.
    pub level: f32,
    /// The gradient of that.
    pub slope: Vec2,
    /// Along x and z, in m/s.
    pub velocity: Vec2,
    /// The share of white water.
    pub foam: f32,
    /// The amplitude of its standing waves, in metres.
    pub waves: f32,
    /// How much of it is the river's, which falls to nothing past a mouth.
    pub share: f32,
    /// In metres, or 0 where it is dry.
    pub depth: f32,
    /// The id of its body.
    pub river: u32,
}

impl Spot {
    /// Whether it has a surface of its own, and does not only bring a current and foam to a lake or the sea.
    pub fn is_shown(&self) -> bool {
        self.share > 1.001 - DROWNED_SHARE
    }

    /// How much of its current is left, which is all of it until it is past a mouth.
    pub(crate) fn current_share(&self) -> f32 {
        least(self.share / (1.0 - DROWNED_SHARE), 1.0)
    }
}

/// The surface between the middles of a page's cells. Each four of them make a quad.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The same for the same sheet, however it came about.
    pub key: Key,
    /// The place of its first spot, in cells.
    pub first: IVec2,
    /// Its x, z, and the metres from one spot to the next.
    pub origin: DVec2,
    /// See `origin`.
    pub cell: f64,
    spots: Vec<Spot>,
    /// The ids of the bodies of its quads.
    pub rivers: Vec<u32>,
    /// Where water leaves it through the air.
    pub lips: Vec<Lip>,
}

fn index(place: IVec2) -> usize {
    ((place.y + BORDER) * SPAN + place.x + BORDER) as usize
}

/// The places within `border` of a page's cells.
pub fn places(border: i32) -> impl Iterator<Item = IVec2> {
    let span = SIDE + 2 * border;
    (0..span * span).map(move |index| ivec2(index % span, index / span) - border)
}

impl Sheet {
    pub(super) const BYTES: usize = (SPAN * SPAN) as usize * size_of::<Spot>();

    /// `water` takes a place in the page.
    pub(super) fn new(draft: &Draft, page: IVec2, key: Key, water: &dyn Fn(IVec2) -> Water) -> Self {
        let (first, size, mut raw) = (page * SIDE, draft.grid.cell as f32, Vec::new());
        for place in places(BORDER) {
            let cell = draft.grid.get(first + place);
            let mut spot = Spot { level: cell.ground, river: NONE, ..Spot::default() };
            if let Some(node) = draft.nodes.get(cell.node as usize) {
                let Water { depth, flux, churn: Vec2 { x: foam, y: waves } } = water(place);
                // Where no bank holds it, the water thins out across the fringe.
                let depth = depth * (1.0 - f32::from(cell.ring.saturating_sub(1)) / f32::from(FRINGE));
                if depth > WET_M {
                    let fastest = 1.0 + 6.0 * (G * depth).sqrt();
                    let velocity = flux / greatest(depth, flux.length() / fastest);
                    spot = Spot {
                        level: cell.ground + depth,
                        velocity,
                        foam,
                        waves,
                        share: cell.share,
                        depth,
                        river: node.river,
                        ..spot
                    };
                }
            }
            raw.push(spot);
        }
        let mut spots = raw.clone();
        for place in places(BORDER - 1) {
            let spot = &mut spots[index(place)];
            if spot.depth > 0.0 { shape(spot, &raw, place, size) } else { tuck(spot, &raw, place) }
        }
        let (origin, cell) = (draft.grid.position(first), draft.grid.cell);
        let mut sheet = Self { key, first, origin, cell, spots, ..Self::default() };
        for place in places(0) {
            let river = sheet.quad(place).map(|quad| quad.1).filter(|river| !sheet.rivers.contains(river));
            sheet.rivers.extend(river);
        }
        sheet.lips = falls::lips(&sheet, draft);
        sheet
    }

    /// The spot at a place, from -2 to 2 past the page's side.
    #[inline]
    pub fn spot(&self, place: IVec2) -> &Spot {
        &self.spots[index(place)]
    }

    /// The corners of the quad that starts at a place, row by row, and the id of its body, if any of them is wet.
    #[inline(never)]
    pub fn quad(&self, place: IVec2) -> Option<([&Spot; 4], u32)> {
        let corners = CORNERS.map(|corner| self.spot(place + corner));
        Some((corners, corners.iter().find(|spot| spot.depth > 0.0)?.river))
    }

    /// The surface so many cells from its first spot.
    pub(super) fn at(&self, cells: Vec2) -> Option<Spot> {
        let place = cells.as_ivec2().min(IVec2::splat(SIDE - 1));
        let ((corners, river), Vec2 { x, y }) = (self.quad(place)?, cells - place.as_vec2());
        let mut sum = Spot { level: corners[0].level, river, ..Spot::default() };
        for (spot, weight) in corners.iter().zip([(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y]) {
            sum.level += (spot.level - corners[0].level) * weight;
            sum.slope += spot.slope * weight;
            sum.velocity += spot.velocity * weight;
            sum.foam += spot.foam * weight;
            sum.waves += spot.waves * weight;
            sum.share += spot.share * weight;
            sum.depth += spot.depth * weight;
        }
        if sum.waves > 0.0 {
            let (rise, slope) = standing(cells, self.first, sum.velocity, self.cell as f32);
            // The same water passes faster in the troughs.
            sum.velocity *= sum.depth / (sum.depth + sum.waves * rise);
            (sum.level, sum.slope) = (sum.level + sum.waves * rise, sum.slope + sum.waves * slope);
        }
        Some(sum)
    }
}

/// Gives a wet spot its slope, and waves in place of how much it has been disturbed.
fn shape(spot: &mut Spot, raw: &[Spot], place: IVec2, size: f32) {
    let mut falls = [0.0; 2];
    for (axis, step) in IVec2::AXES.into_iter().enumerate() {
        let [before, after] = [-step, step]
            .map(|step| &raw[index(place + step)])
            .map(|it| (it.depth > 0.0).then(|| (it.level - spot.level) / size));
        // Beside a drop, it is the slope of its own side that counts.
        spot.slope[axis] = match (before, after) {
            (Some(before), Some(after)) if (before + after).abs() < 1.0 => (after - before) / 2.0,
            (Some(before), Some(after)) => {
                if before.abs() < after.abs() {
                    -before
                } else {
                    after
                }
            }
            _ => after.or(before.map(|it| -it)).filter(|it| it.abs() < 1.0).unwrap_or(0.0),
        };
        // An eddy under a fall does not climb it.
        let ahead = if spot.velocity[axis] > 0.0 { after } else { before };
        spot.velocity[axis] *= f32::from(ahead.is_none_or(|rise| rise < 1.0));
        falls[axis] = if spot.velocity[axis] > 0.0 { before } else { after }.unwrap_or(0.0);
    }
    let speed = spot.velocity.length();
    let fall = Vec2::from(falls).dot(spot.velocity.abs()) / greatest(speed, 0.01);
    spot.foam = greatest(spot.foam, of_slope(fall, speed));
    // Waves stand behind what disturbs water near the critical speed, and in the churn below it. None is steeper than 1 in 12.
    let (froude, wavelength) = (speed / (G * spot.depth).sqrt(), std::f32::consts::TAU * speed * speed / G);
    let strength = greatest(spot.waves * ramp(froude, [0.45, 0.8]) * ramp(froude, [2.4, 1.5]), 0.7 * spot.foam)
        * ramp(fall, [0.5, 0.2]);
    spot.waves = strength * least(0.22 * spot.depth, least(wavelength, WAVE_CELLS[1] * size) / 24.0) * spot.share;
}

/// Carries the water beside a dry spot on into its ground.
fn tuck(spot: &mut Spot, raw: &[Spot], place: IVec2) {
    let (mut sum, mut count) = (Spot::default(), 0.0);
    for step in (0..9).map(|step| ivec2(step % 3 - 1, step / 3 - 1)) {
        let other = &raw[index(place + step)];
        if other.depth > 0.0 {
            // Beside a drop, the water that is nearest to its own height counts most.
            let apart = 0.5 + (other.level - spot.level).abs();
            let weight = 1.0 / (apart * apart * apart * apart);
            sum.level += other.level * weight;
            sum.velocity += (other.velocity * 0.5 + step.as_vec2() * (CONVERGENCE * other.velocity.length())) * weight;
            sum.foam += other.foam * weight;
            sum.share += other.share * weight;
            count += weight;
        }
    }
    if count > 0.0 {
        let level = least(sum.level / count, spot.level - TUCKED_M);
        *spot =
            Spot { level, velocity: sum.velocity / count, foam: sum.foam / count, share: sum.share / count, ..*spot };
    }
}

/// The height and the gradient of standing waves of amplitude 1, so many cells from the spot `first`. They are as long
/// as those that travel at the water's own speed. Each corner of a coarse lattice gives them a phase.
fn standing(cells: Vec2, first: IVec2, velocity: Vec2, size: f32) -> (f32, Vec2) {
    use std::f32::consts::TAU;
    let squared = greatest(velocity.length_squared(), 1e-6);
    let length = (TAU * squared / (G * size)).clamp(WAVE_CELLS[0], WAVE_CELLS[1]);
    let (wave, patch) = (velocity * (TAU / (length * squared.sqrt())), (cells / WAVE_PATCH).floor());
    let (inside, mut rise, mut slope) = (cells / WAVE_PATCH - patch, 0.0, 0.0);
    let ease = inside * inside * (3.0 - 2.0 * inside);
    for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let place = (first / WAVE_PATCH as i32 + (patch + corner).as_ivec2()).as_uvec2();
        let turn = (hash(place.x, place.y, 0) >> 8) as f32 / 16_777_216.0;
        let phase = f64::from(wave.dot(inside - corner) * WAVE_PATCH + TAU * turn);
        let weights = vec2(1.0, 1.0) - (corner - ease).abs();
        rise += weights.x * weights.y * libm::cos(phase) as f32;
        slope -= weights.x * weights.y * libm::sin(phase) as f32;
    }
    (rise, wave * (slope / size))
}
