//! Masts, yards, sails and cordage, trimmed for a wind on the starboard quarter.

use std::f32::consts::PI;

use glam::{Mat4, Vec3, vec2, vec3};

use super::super::mesh::{Mesh, Vertex, fractions, heading};
use super::super::noise::{fractal, mix, ramp};
use super::super::surfaces::CLOTHS_PER_TILE;
use super::hull::{self, QUARTER_RAIL_M, RAIL_M};
use super::{OAK, PLANK_LENGTH_M, Parts, TAR, block, spar};

/// How far the yards are turned from square.
const BRACE_DEGREES: f32 = 25.0;
/// Metres aft for each metre up.
const MAST_RAKE: f32 = 0.04;
/// A square sail's depth of belly over its height.
const BELLY: f32 = 0.24;
const CLOTH_TILE_M: f32 = 0.62 * CLOTHS_PER_TILE;
/// Ropes are stouter than real ones, so that they do not break up into dots at a distance.
const STAY_RADIUS_M: f32 = 0.04;
const LINE_RADIUS_M: f32 = 0.022;
const RATLINE_SPACING_M: f32 = 0.48;

const CANVAS: Vec3 = vec3(0.74, 0.68, 0.55);
const PINE: Vec3 = vec3(0.3, 0.165, 0.06);
const HEMP: Vec3 = vec3(0.14, 0.1, 0.06);
const BUNTING: Vec3 = vec3(0.5, 0.03, 0.025);

/// Heights on the mainmast, in metres above the water.
const TOP_M: f32 = 11.4;
const CROSSTREES_M: f32 = 18.2;
const TRUCK_M: f32 = 24.0;
/// The height and half length of each yard on the mainmast, from the lowest up.
const YARDS: [(f32, f32); 3] = [(10.5, 6.6), (17.2, 5.1), (22.0, 3.5)];
const COURSE_FOOT_M: f32 = 4.9;

const BOWSPRIT_END: Vec3 = vec3(16.2, 5.3, 0.0);
const JIB_BOOM_END: Vec3 = vec3(20.0, 6.9, 0.0);

struct Mast {
    x_m: f32,
    /// Relative to the mainmast.
    scale: f32,
}

const FORE: Mast = Mast { x_m: 5.6, scale: 0.93 };
const MAIN: Mast = Mast { x_m: -3.2, scale: 1.0 };

impl Mast {
    /// The point that matches a height on the mainmast.
    fn at(&self, height_m: f32) -> Vec3 {
        vec3(self.x_m, 0.0, 0.0) + vec3(-MAST_RAKE, 1.0, 0.0) * height_m * self.scale
    }
}

pub(super) fn build(parts: &mut Parts) {
    for mast in [&FORE, &MAIN] {
        timbers(parts, mast);
        square_sails(parts, mast);
        let mut starboard = Mesh::default();
        shrouds(&mut starboard, mast);
        parts.plain.append(&starboard, Mat4::IDENTITY);
        parts.plain.append(&starboard, Mat4::from_scale(vec3(1.0, 1.0, -1.0)));
    }
    head_rig(parts);
    spanker(parts);
    pennant(&mut parts.cloth);
}

/// The way the square sails face.
fn downwind() -> Vec3 {
    heading(-BRACE_DEGREES.to_radians())
}

fn taut(mesh: &mut Mesh, from: Vec3, to: Vec3, radius_m: f32) {
    mesh.tube(&[(from, radius_m), (to, radius_m)], 4, PLANK_LENGTH_M, TAR);
}

fn slack(mesh: &mut Mesh, from: Vec3, to: Vec3) {
    let sag = Vec3::Y * from.distance(to) * 0.14;
    let rings: Vec<(Vec3, f32)> =
        fractions(6).map(|t| (from.lerp(to, t) - sag * t * (1.0 - t), LINE_RADIUS_M)).collect();
    mesh.tube(&rings, 3, PLANK_LENGTH_M, HEMP);
}

/// A point on the rail, to starboard if `side` is positive and to port if it is negative.
fn on_rail(x_m: f32, side: f32) -> Vec3 {
    hull::side(hull::station_at(x_m), RAIL_M) * vec3(1.0, 1.0, side.signum())
}

fn timbers(parts: &mut Parts, mast: &Mast) {
    let mesh = &mut parts.plain;
    spar(mesh, mast.at(1.5), mast.at(TOP_M), [0.3, 0.24], PINE);
    spar(mesh, mast.at(TOP_M - 0.6), mast.at(TOP_M + 1.6), [0.29, 0.26], TAR);
    spar(mesh, mast.at(TOP_M), mast.at(CROSSTREES_M), [0.19, 0.14], PINE);
    spar(mesh, mast.at(CROSSTREES_M - 0.3), mast.at(CROSSTREES_M + 0.9), [0.18, 0.16], TAR);
    spar(mesh, mast.at(CROSSTREES_M), mast.at(TRUCK_M), [0.11, 0.05], PINE);
    for t in fractions(4) {
        let hoop_m = mix(3.6, 9.2, t);
        spar(mesh, mast.at(hoop_m), mast.at(hoop_m + 0.2), [mix(0.31, 0.28, t); 2], TAR);
    }
    block(mesh, mast.at(CROSSTREES_M), vec3(0.5, 0.09, 1.5), TAR);
    block(&mut parts.planked, mast.at(TOP_M) - Vec3::X * 0.35, vec3(1.7, 0.14, 2.4), OAK);
}

/// Shrouds from feet spread between two points up to one head, with ratlines across them.
fn ladder(mesh: &mut Mesh, [first, last]: [Vec3; 2], head: Vec3, count: u32) {
    for t in fractions(count - 1) {
        taut(mesh, first.lerp(last, t), head, STAY_RADIUS_M * 0.8);
    }
    for t in fractions(((head.y - first.y) / RATLINE_SPACING_M) as u32 + 1) {
        let rise = mix(0.1, 0.9, t);
        taut(mesh, first.lerp(head, rise), last.lerp(head, rise), LINE_RADIUS_M * 0.7);
    }
}

fn shrouds(mesh: &mut Mesh, mast: &Mast) {
    const LOWER_SHROUDS: u32 = 5;
    let channel = |aft_m: f32| on_rail(mast.x_m - aft_m, 1.0) + vec3(0.0, -0.25, 0.45);
    let feet = [channel(0.5), channel(2.6)];
    block(mesh, channel(1.75) - Vec3::Z * 0.2, vec3(3.1, 0.09, 0.62), TAR);
    ladder(mesh, feet, mast.at(TOP_M) + vec3(-0.1, 0.0, 0.25), LOWER_SHROUDS);
    for t in fractions(LOWER_SHROUDS - 1) {
        let foot = feet[0].lerp(feet[1], t);
        let deadeye = foot.lerp(mast.at(TOP_M), 0.04);
        spar(mesh, deadeye - Vec3::Z * 0.05, deadeye + Vec3::Z * 0.05, [0.12; 2], OAK);
        taut(mesh, foot, hull::side(hull::station_at(foot.x), 1.3), LINE_RADIUS_M);
    }

    let rim = [vec3(0.0, 0.0, 1.15), vec3(-1.1, 0.0, 1.15)].map(|offset| mast.at(TOP_M) + offset);
    ladder(mesh, rim, mast.at(CROSSTREES_M) + Vec3::Z * 0.15, 3);
    for corner in rim {
        taut(mesh, corner, mast.at(TOP_M - 1.6), LINE_RADIUS_M);
    }
    taut(mesh, mast.at(CROSSTREES_M) + Vec3::Z * 0.7, mast.at(TRUCK_M - 1.0), LINE_RADIUS_M);
    taut(mesh, channel(2.95), mast.at(CROSSTREES_M), LINE_RADIUS_M);
    taut(mesh, channel(3.2), mast.at(TRUCK_M - 1.0), LINE_RADIUS_M);
}

/// Canvas weathers unevenly, and is darker along its doubled edges.
fn canvas(position: Vec3, u: f32, v: f32) -> Vec3 {
    let stains = fractal(vec2(position.x + position.z, position.y * 0.4) * 0.5, 2, 410);
    let hem = ramp(0.42, 0.5, (u - 0.5).abs().max((v - 0.5).abs()));
    CANVAS * (Vec3::ONE + vec3(0.06, 0.075, 0.1) * stains) * (1.0 - 0.12 * hem)
}

fn square_sails(parts: &mut Parts, mast: &Mast) {
    let forward = downwind();
    let across = forward.cross(Vec3::Y);
    let slung = |height_m: f32| mast.at(height_m) + forward * 0.45;
    // Each sail is sheeted to the yard below it, and the lowest to the rail.
    let (mut foot, mut foot_half_m) = (slung(COURSE_FOOT_M) + forward * 0.5, 5.6 * mast.scale);
    for side in [-1.0_f32, 1.0] {
        slack(&mut parts.plain, foot + across * side * foot_half_m, on_rail(mast.x_m - 4.5, side));
    }
    for (height_m, half_length_m) in YARDS {
        let (head, arm) = (slung(height_m), across * half_length_m * mast.scale);
        let thickness_m = 0.04 + half_length_m * 0.02;
        let profile: [(f32, f32); 6] = [(-1.01, 0.0), (-1.0, 0.45), (-0.4, 1.0), (0.4, 1.0), (1.0, 0.45), (1.01, 0.0)];
        parts.plain.tube(
            &profile.map(|(t, girth)| (head + arm * t, thickness_m * girth)),
            8,
            PLANK_LENGTH_M,
            TAR * 2.0,
        );
        for side in [-1.0_f32, 1.0] {
            let yardarm = head + arm * side * 0.96;
            taut(&mut parts.plain, yardarm, mast.at(height_m + 1.8), LINE_RADIUS_M * 0.8);
            let belay = if mast.x_m > MAIN.x_m { MAIN.at(height_m * 0.75) } else { on_rail(-10.8, side) };
            slack(&mut parts.plain, yardarm, belay);
        }

        let (head_half_m, drop_m) = (arm.length() * 0.9, head.y - foot.y);
        parts.cloth.sheet(16, 12, |u, v| {
            let out = 2.0 * u - 1.0;
            let middle = 1.0 - out * out;
            let offset_m = out * mix(head_half_m, foot_half_m, v) * (1.0 - 0.04 * (v * PI).sin());
            // The head is laced to the yard, but the foot is held only at its corners: it arches and blows forward.
            let fullness = (v * PI).sin() * mix(0.45, 0.85, middle) + 0.6 * v * middle;
            let creases = 0.05 * (out * 15.0 + v * 4.0 * out).sin() * (v * PI).sin() * (1.0 - v);
            let arch = Vec3::Y * 0.12 * drop_m * middle * v * v;
            let position =
                head.lerp(foot, v) + across * offset_m + forward * (BELLY * drop_m * fullness + creases) + arch;
            Vertex::new(position, vec2(offset_m, v * drop_m) / CLOTH_TILE_M, canvas(position, u, v))
        });
        (foot, foot_half_m) = (head + Vec3::Y * 0.2, arm.length() * 0.93);
    }
}

/// A sail set along the ship, between the lower and upper ends of its forward and after edges.
fn fore_and_aft_sail(mesh: &mut Mesh, [tack, throat]: [Vec3; 2], [clew, peak]: [Vec3; 2], belly_m: f32) {
    let along_seams = (peak - clew).normalize_or(Vec3::Y);
    let across_seams = along_seams.cross(Vec3::Z);
    mesh.sheet(10, 12, |u, v| {
        let flat = tack.lerp(throat, v).lerp(clew.lerp(peak, v), u);
        let fullness = (u.powf(0.8) * PI * 0.92).sin() * (mix(0.15, 1.0, v) * PI).sin();
        let position = flat - Vec3::Z * belly_m * fullness;
        Vertex::new(
            position,
            vec2(flat.dot(across_seams), flat.dot(along_seams)) / CLOTH_TILE_M,
            canvas(position, u, v),
        )
    });
}

fn head_rig(parts: &mut Parts) {
    let mesh = &mut parts.plain;
    spar(mesh, vec3(9.6, 2.6, 0.0), BOWSPRIT_END, [0.28, 0.19], PINE);
    spar(mesh, vec3(14.0, 4.65, 0.0), JIB_BOOM_END, [0.14, 0.07], PINE);
    let striker = BOWSPRIT_END + vec3(0.2, -1.8, 0.0);
    spar(mesh, BOWSPRIT_END, striker, [0.07, 0.04], TAR);
    let cutwater = hull::side(1.0, 0.4) * vec3(1.0, 1.0, 0.0);
    let stays = [
        (cutwater, BOWSPRIT_END),
        (striker, JIB_BOOM_END),
        (striker, on_rail(10.8, 1.0)),
        (striker, on_rail(10.8, -1.0)),
        (FORE.at(TOP_M), vec3(13.0, 4.1, 0.0)),
        (FORE.at(TRUCK_M - 1.0), JIB_BOOM_END),
        (MAIN.at(TOP_M), FORE.at(3.2)),
        (MAIN.at(CROSSTREES_M), FORE.at(TOP_M + 0.8)),
        (MAIN.at(TRUCK_M - 1.0), FORE.at(CROSSTREES_M + 0.5)),
    ];
    for (from, to) in stays {
        taut(mesh, from, to, STAY_RADIUS_M);
    }

    let masthead = FORE.at(CROSSTREES_M + 0.6);
    for (anchor, clew) in
        [(BOWSPRIT_END, vec3(10.4, 5.4, -1.2)), (JIB_BOOM_END - vec3(0.7, 0.25, 0.0), vec3(13.6, 6.9, -1.5))]
    {
        taut(mesh, anchor, masthead, STAY_RADIUS_M * 0.8);
        slack(mesh, clew, on_rail(8.5, -1.0));
        let (tack, head) = (anchor.lerp(masthead, 0.04), anchor.lerp(masthead, 0.76));
        fore_and_aft_sail(&mut parts.cloth, [tack, head], [clew, head - Vec3::Y * 0.1], 0.75);
    }
}

fn spanker(parts: &mut Parts) {
    let (tack, throat) = (MAIN.at(5.1) - Vec3::X * 0.35, MAIN.at(10.2) - Vec3::X * 0.35);
    let (clew, peak) = (tack + vec3(-9.2, 0.6, -2.4), throat + vec3(-6.2, 3.4, -2.3));
    let mesh = &mut parts.plain;
    spar(mesh, tack, tack.lerp(clew, 1.05), [0.14, 0.1], PINE);
    spar(mesh, throat, throat.lerp(peak, 1.07), [0.12, 0.07], PINE);
    taut(mesh, peak, MAIN.at(CROSSTREES_M - 2.5), LINE_RADIUS_M);
    taut(mesh, throat.lerp(peak, 0.5), MAIN.at(TOP_M + 1.5), LINE_RADIUS_M);
    taut(mesh, clew, hull::side(0.0, QUARTER_RAIL_M) * vec3(1.0, 1.0, -0.3), LINE_RADIUS_M);
    fore_and_aft_sail(&mut parts.cloth, [tack, throat], [clew, peak], 0.9);
}

fn pennant(mesh: &mut Mesh) {
    const LENGTH_M: f32 = 5.0;
    let (hoist, fly) = (MAIN.at(TRUCK_M - 0.35), downwind());
    mesh.sheet(20, 1, |u, v| {
        let flutter = fly.cross(Vec3::Y) * 0.35 * u * (u * 13.0).sin();
        let height_m = (v - 0.5) * mix(0.6, 0.06, u) - 0.6 * u * u + 0.1 * u * (u * 9.0).sin();
        Vertex::new(hoist + fly * u * LENGTH_M + flutter + Vec3::Y * height_m, vec2(u, v) * 0.1, BUNTING)
    });
}
