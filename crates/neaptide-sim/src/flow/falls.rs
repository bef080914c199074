//! Where water leaves the ground, and the arc that it falls in.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, vec3};

use super::G;
use super::draft::Draft;
use super::grid::{CORNERS, OFF};
use super::sheet::{Sheet, Spot, places};
use crate::space::{greatest, least};

/// Water at a brink is this many times as fast as critical flow (Rouse 1936).
const BRINK_GAIN: f32 = 1.0 / 0.715;
/// A lower fall, in metres, is only a steep rapid.
const LEAST_DROP_M: f32 = 0.75;
/// Less water than this, in m²/s, clings to the rock.
const LEAST_FLUX: f32 = 0.03;
/// An arc is followed in steps of this many seconds, for so many cells at most.
const STEP_S: f32 = 0.02;
const FURTHEST_CELLS: f32 = 28.0;

/// The water that leaves one point of a lip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jet {
    /// Its x and z from the sheet's origin, and its y.
    pub start: Vec3,
    /// Along x and z, in m/s.
    pub velocity: Vec2,
    /// For each metre of its width, in m²/s.
    pub flux: f32,
    /// How long it is in the air.
    pub seconds: f32,
    /// How white it is already.
    pub foam: f32,
    /// Whether it is beside a bank.
    pub is_at_edge: bool,
}

impl Jet {
    /// Where it lands, as `start` is given.
    pub fn end(&self) -> Vec3 {
        let way = self.velocity * self.seconds;
        self.start + vec3(way.x, -0.5 * G * self.seconds * self.seconds, way.y)
    }
}

/// One cell's length of a waterfall's brink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lip {
    /// The id of its body.
    pub river: u32,
    /// From its two ends.
    pub jets: [Jet; 2],
    /// In m³/s.
    pub discharge: f32,
}

/// The edges where a quad that is steeper than 1 in 1 lies below one that is not.
pub(super) fn lips(sheet: &Sheet, draft: &Draft) -> Vec<Lip> {
    let (size, mut lips) = (sheet.cell as f32, Vec::new());
    for place in places(0) {
        for along in IVec2::AXES {
            let (ends, across) = ([place, place + along], IVec2::ONE - along);
            let [a, b] = ends.map(|end| sheet.spot(end));
            let flux = (a.velocity * a.depth + b.velocity * b.depth).dot(across.as_vec2()) / 2.0;
            if a.depth == 0.0 || b.depth == 0.0 || (a.level - b.level).abs() > size || flux.abs() < LEAST_FLUX {
                continue;
            }
            let (onward, mut is_steep, mut was_steep) = (if flux > 0.0 { across } else { -across }, false, false);
            for end in ends {
                let (level, [before, after]) =
                    (sheet.spot(end).level, [end - onward, end + onward].map(|it| sheet.spot(it)));
                is_steep |= after.depth > 0.0 && level - after.level > size;
                was_steep |= before.depth > 0.0 && before.level - level > size;
            }
            if is_steep && !was_steep {
                let jets = [jet(sheet, draft, ends[0], a), jet(sheet, draft, ends[1], b)];
                if jets.iter().any(|jet| jet.start.y - jet.end().y > LEAST_DROP_M) {
                    lips.push(Lip { river: a.river, jets, discharge: flux.abs() * size });
                }
            }
        }
    }
    lips
}

#[inline(never)]
fn jet(sheet: &Sheet, draft: &Draft, place: IVec2, spot: &Spot) -> Jet {
    let (size, speed) = (sheet.cell as f32, greatest(spot.velocity.length(), 1e-3));
    let flux = speed * spot.depth;
    // The solve draws the brink down too far, so the speed is the critical one's, or that of the water just before it.
    let before = sheet.spot(place - (spot.velocity * (1.5 / speed)).as_ivec2()).velocity.length();
    let velocity = spot.velocity * (greatest(BRINK_GAIN * libm::cbrtf(G * flux), least(before, speed)) / speed);
    let start = vec3(place.x as f32 * size, spot.level, place.y as f32 * size);
    let aside = (spot.velocity.perp() * (1.5 / speed)).as_ivec2();
    let is_at_edge = [aside, -aside].iter().any(|step| sheet.spot(place + *step).depth == 0.0);
    let mut jet = Jet { start, velocity, flux, seconds: 0.0, foam: spot.foam, is_at_edge };
    // The solve carries water down the rock, so it is held back from landing on ground that the solve leaves dry.
    for _ in 0..4 {
        if fly(&mut jet, sheet, draft) {
            return jet;
        }
        jet.velocity *= 0.75;
    }
    fly(&mut jet, sheet, draft);
    jet
}

/// Finds how long a jet is in the air, and says whether it lands in the river.
#[inline(never)]
fn fly(jet: &mut Jet, sheet: &Sheet, draft: &Draft) -> bool {
    jet.seconds = 0.0;
    loop {
        jet.seconds += STEP_S;
        // It lands on the lowest of the cells round it.
        let (end, size) = (jet.end(), sheet.cell as f32);
        let cells = CORNERS.map(|corner| draft.grid.get(sheet.first + (end.xz() / size).floor().as_ivec2() + corner));
        let (under, gone) = (
            cells.iter().fold(OFF, |under, cell| least(under, cell.level)),
            jet.seconds * jet.velocity.length() / size,
        );
        if (end.y <= under && gone > 0.25) || gone > FURTHEST_CELLS || jet.seconds > 20.0 {
            return cells.iter().any(|cell| cell.is_wet());
        }
    }
}
