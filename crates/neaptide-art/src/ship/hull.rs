//! The hull, its decks and their fittings.
//!
//! A point on the hull is named by its station, from 0 at the stern to 1 at the stem, and by its level: the height
//! that its plank has amidships, before the sheer lifts the ends.

use std::f32::consts::TAU;

use glam::{Mat4, Vec3, vec2, vec3};

use super::super::mesh::{Mesh, Vertex, fractions};
use super::super::noise::{fractal, mix, ramp};
use super::{OAK, OCHRE, PLANK_LENGTH_M, PLANKING_WIDTH_M, Parts, TAR, block, spar};

const HALF_BEAM_M: f32 = 3.4;
const KEEL_M: f32 = -2.0;
const DECK_M: f32 = 1.7;
pub(super) const RAIL_M: f32 = 2.65;
const QUARTERDECK_M: f32 = 2.6;
pub(super) const QUARTER_RAIL_M: f32 = 3.35;
/// The station at which the quarterdeck ends.
const BREAK: f32 = 0.25;
const BULWARK_THICKNESS_M: f32 = 0.16;
const STATIONS: u32 = 44;

const BOTTOM: Vec3 = vec3(0.13, 0.055, 0.03);
const DECK: Vec3 = vec3(0.38, 0.29, 0.19);
const RED_LEAD: Vec3 = vec3(0.2, 0.04, 0.025);
const WINDOW: Vec3 = vec3(0.015, 0.025, 0.03);

/// The bands of planking: their lower and upper levels, rows of triangles and colour.
const STRAKES: [(f32, f32, u32, Vec3); 5] = [
    (KEEL_M, 0.2, 9, BOTTOM),
    (0.2, 1.15, 4, OAK),
    (1.15, 1.55, 1, TAR),
    (1.55, 2.25, 2, OCHRE),
    (2.25, RAIL_M, 1, TAR),
];
const GUNPORT_STATIONS: [f32; 6] = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8];

/// A point on the starboard (+Z) side.
pub(super) fn side(station: f32, level_m: f32) -> Vec3 {
    let rise = ((level_m - KEEL_M) / (RAIL_M - KEEL_M)).max(0.0);
    let fore = ((station - 0.55) / 0.45).clamp(0.0, 1.0);
    let aft = ((0.45 - station) / 0.45).clamp(0.0, 1.0);

    let stern_x = -10.5 - 0.9 * ramp(0.0, 1.4, level_m) - 0.24 * (level_m - 1.0).max(0.0);
    let stem_x = 8.9 + 1.9 * rise.sqrt() + 1.3 * rise;
    let sheer_m = 0.95 * ((station - 0.42) / 0.58).max(0.0).powi(2) + 0.6 * aft * aft;

    // Sections are full amidships and sharpen to a V at the ends; above the waterline they tumble home.
    let bilge = 1.0 - (1.0 - (level_m - KEEL_M) / 2.6).clamp(0.0, 1.0).powf(2.4);
    let section = bilge.powf(mix(0.5, 1.3, fore.max(aft).powi(2))) - 0.035 * (level_m - 0.6).max(0.0).powf(1.5);
    let bow = (1.0 - fore.powf(mix(1.8, 3.0, rise))).max(0.0).powf(0.7);
    let run = 1.0 - aft.powf(2.2) * (1.0 - 0.7 * ramp(-0.3, 1.4, level_m));
    vec3(mix(stern_x, stem_x, station), level_m + sheer_m * rise, (HALF_BEAM_M * section * bow * run).max(0.06))
}

/// The station at which the rail passes `x_m`.
pub(super) fn station_at(x_m: f32) -> f32 {
    let (stern, stem) = (side(0.0, RAIL_M).x, side(1.0, RAIL_M).x);
    (x_m - stern) / (stem - stern)
}

/// Stations that close up towards the bow, where the planks bend most.
fn spaced(t: f32) -> f32 {
    1.0 - (1.0 - t).max(0.0).powf(1.5)
}

fn inboard(point: Vec3, by_m: f32) -> Vec3 {
    vec3(point.x, point.y, (point.z - by_m).max(0.0))
}

/// The point on the centre line of whichever deck is uppermost at `x_m`.
fn on_deck(x_m: f32) -> Vec3 {
    let station = station_at(x_m);
    vec3(x_m, side(station, if station < BREAK { QUARTERDECK_M } else { DECK_M }).y, 0.0)
}

pub(super) fn build(parts: &mut Parts) {
    let mut half = Parts::default();
    planking(&mut half.planked);
    decks(&mut half.planked);
    mouldings(&mut half.plain);
    guns(&mut half.plain);
    for mirror in [Mat4::IDENTITY, Mat4::from_scale(vec3(1.0, 1.0, -1.0))] {
        parts.planked.append(&half.planked, mirror);
        parts.plain.append(&half.plain, mirror);
    }
    stern(parts);
    stem(&mut parts.plain);
    fittings(parts);
}

fn plank_vertex(position: Vec3, along_m: f32, across_m: f32, color: Vec3) -> Vertex {
    Vertex::new(position, vec2(along_m / PLANK_LENGTH_M, across_m / PLANKING_WIDTH_M), color)
}

fn planking(mesh: &mut Mesh) {
    let outside = |station: f32, level_m: f32, color: Vec3| {
        let position = side(station, level_m);
        let streaks = 1.0 + 0.2 * fractal(vec2(position.x * 1.1, level_m * 0.3), 2, 400);
        let wetness = mix(0.6, 1.0, ramp(0.1, 0.7, position.y));
        plank_vertex(position, position.x, level_m, color * streaks * wetness)
    };
    let inside = |station: f32, level_m: f32, light: f32| {
        let position = inboard(side(station, level_m), BULWARK_THICKNESS_M);
        plank_vertex(position, position.x, level_m, RED_LEAD * mix(0.55, 1.0, light))
    };
    for (low, high, rows, color) in STRAKES {
        mesh.sheet(STATIONS, rows, |u, v| outside(spaced(u), mix(low, high, v), color));
    }
    mesh.sheet(STATIONS, 2, |u, v| inside(spaced(1.0 - u), mix(DECK_M, RAIL_M, v), v));
    mesh.sheet(8, 1, |u, v| outside(u * BREAK, mix(RAIL_M, QUARTER_RAIL_M, v), OAK));
    mesh.sheet(8, 1, |u, v| inside((1.0 - u) * BREAK, mix(RAIL_M, QUARTER_RAIL_M, v), v));

    // Walls across the ship face aft when they run outwards from the centre line, and forward when they run inwards.
    let across = |station: f32, level_m: f32, out: f32, color: Vec3| {
        let position = side(station, level_m) * vec3(1.0, 1.0, out);
        plank_vertex(position, position.z, level_m, color)
    };
    for (low, high, rows, color) in STRAKES {
        mesh.sheet(1, rows, |u, v| across(0.0, mix(low, high, v), u, if low > 1.0 { TAR } else { color }));
    }
    mesh.sheet(1, 1, |u, v| across(0.0, mix(RAIL_M, QUARTER_RAIL_M, v), u, OAK));
    mesh.sheet(1, 1, |u, v| across(0.006, mix(QUARTERDECK_M, QUARTER_RAIL_M, v), 1.0 - u, RED_LEAD));
    mesh.sheet(1, 1, |u, v| across(BREAK, mix(DECK_M, QUARTERDECK_M, v), 0.98 - 0.98 * u, OAK));
}

fn decks(mesh: &mut Mesh) {
    const CAMBER_M: f32 = 0.08;
    for (level_m, end, columns) in [(DECK_M, 1.0_f32, STATIONS), (QUARTERDECK_M, BREAK, 8)] {
        mesh.sheet(columns, 3, |u, v| {
            let out = 1.0 - v;
            let edge = inboard(side(spaced(u) * end, level_m), 0.04);
            let position = vec3(edge.x, edge.y + CAMBER_M * (1.0 - out * out), edge.z * out);
            plank_vertex(position, position.x, position.z, DECK * mix(1.0, 0.6, out.powi(4)))
        });
    }
}

fn mouldings(mesh: &mut Mesh) {
    let runs: [(f32, f32, f32, f32, Vec3); 5] = [
        (1.15, 1.0, 0.0, 0.1, TAR),
        (1.52, 1.0, 0.0, 0.07, TAR),
        (2.28, 1.0, 0.0, 0.045, OCHRE),
        (RAIL_M, 1.0, BULWARK_THICKNESS_M / 2.0, 0.13, OAK),
        (QUARTER_RAIL_M, BREAK, BULWARK_THICKNESS_M / 2.0, 0.13, OAK),
    ];
    for (level_m, end, inset_m, radius_m, color) in runs {
        let ring = |t: f32| (inboard(side(spaced(t) * end, level_m), inset_m), radius_m);
        let rings: Vec<(Vec3, f32)> = fractions(STATIONS).map(ring).collect();
        mesh.tube(&rings, 6, PLANK_LENGTH_M, color);
    }

    // An open rail runs across the break of the quarterdeck.
    let top = inboard(side(BREAK, QUARTER_RAIL_M), BULWARK_THICKNESS_M / 2.0);
    let foot = inboard(side(BREAK, QUARTERDECK_M), BULWARK_THICKNESS_M / 2.0);
    spar(mesh, top * vec3(1.0, 1.0, 0.0), top, [0.07; 2], OAK);
    spar(mesh, foot, top + Vec3::Y * 0.2, [0.14; 2], OAK);
    for out in fractions(6) {
        let squeeze = vec3(1.0, 1.0, mix(0.07, 0.88, out));
        spar(mesh, foot * squeeze, top * squeeze, [0.05, 0.035], OCHRE);
    }

    let cathead = side(0.92, RAIL_M) + vec3(0.4, 0.25, 0.75);
    spar(mesh, inboard(side(0.9, RAIL_M), 0.5), cathead, [0.13; 2], TAR);
    let crown = cathead - Vec3::Y * 1.9;
    spar(mesh, cathead, crown, [0.05, 0.07], TAR);
    let arm = |t: f32| (crown + vec3(0.65 * t, 0.5 * t * t, 0.0), 0.09 - 0.06 * t.abs());
    mesh.tube(&[-1.0, -0.5, 0.0, 0.5, 1.0].map(arm), 5, PLANK_LENGTH_M, TAR);
}

fn guns(mesh: &mut Mesh) {
    const HALF_PORT: f32 = 0.013;
    for station in GUNPORT_STATIONS {
        mesh.sheet(1, 1, |u, v| {
            let position = side(station + HALF_PORT * (2.0 * u - 1.0), mix(1.72, 2.2, v)) + Vec3::Z * 0.03;
            Vertex::new(position, vec2(u, v), TAR * 0.5)
        });
        let port = side(station, 2.0);
        spar(mesh, port - Vec3::Z * 1.3, port + Vec3::Z * 0.35, [0.15, 0.09], TAR);
        block(mesh, port - vec3(0.0, 0.18, 0.85), vec3(0.5, 0.32, 0.85), RED_LEAD);
    }
}

fn stern(parts: &mut Parts) {
    const WINDOW_LEVELS_M: [f32; 2] = [1.7, 2.45];
    let transom = |out: f32, level_m: f32| side(0.0, level_m) * vec3(1.0, 1.0, out) - Vec3::X * 0.03;
    let [sill, head] = WINDOW_LEVELS_M;
    for place in fractions(4) {
        let centre = mix(-0.7, 0.7, place);
        let pane = |u: f32, v: f32| transom(centre + 0.26 * (u - 0.5), mix(sill, head, v));
        parts.glass.sheet(1, 1, |u, v| Vertex::new(pane(u, v), vec2(u, v), WINDOW));
        for (t, radius_m) in [(0.0_f32, 0.04_f32), (0.5, 0.018), (1.0, 0.04)] {
            spar(&mut parts.plain, pane(t, 0.0), pane(t, 1.0), [radius_m; 2], OCHRE);
            spar(&mut parts.plain, pane(0.0, t), pane(1.0, t), [radius_m; 2], OCHRE);
        }
    }
    for (level_m, radius_m, color) in [(1.5, 0.07, OCHRE), (RAIL_M, 0.07, OCHRE), (QUARTER_RAIL_M, 0.15, OAK)] {
        spar(&mut parts.plain, transom(-1.0, level_m), transom(1.0, level_m), [radius_m; 2], color);
    }

    let lantern = transom(0.0, QUARTER_RAIL_M) + vec3(-0.3, 0.45, 0.0);
    spar(&mut parts.plain, transom(0.0, RAIL_M), lantern, [0.04; 2], TAR);
    spar(&mut parts.glass, lantern, lantern + Vec3::Y * 0.45, [0.14, 0.21], OCHRE);
    spar(&mut parts.plain, lantern + Vec3::Y * 0.45, lantern + Vec3::Y * 0.68, [0.24, 0.02], TAR);
    block(&mut parts.planked, vec3(-10.95, -0.45, 0.0), vec3(0.95, 3.1, 0.2), BOTTOM * 0.7);
}

/// The keel, which curves up into the stem and the cutwater.
fn stem(mesh: &mut Mesh) {
    const RADIUS_M: f32 = 0.17;
    let centred = |point: Vec3| vec3(point.x, point.y.max(KEEL_M + RADIUS_M), 0.0);
    let mut rings = vec![(centred(side(0.0, KEEL_M)), RADIUS_M)];
    rings.extend(fractions(12).map(|t| (centred(side(1.0, mix(KEEL_M, RAIL_M, t * t))), RADIUS_M)));
    mesh.tube(&rings, 6, PLANK_LENGTH_M, TAR);

    let beak = centred(side(1.0, 2.2)) + vec3(1.9, 0.35, 0.0);
    for facing in [-1.0_f32, 1.0] {
        mesh.sheet(1, 6, |u, v| {
            let root = centred(side(1.0, mix(-0.2, 2.2, v)));
            let reach = if facing > 0.0 { u } else { 1.0 - u };
            let edge = root + vec3(0.25 + 1.65 * v.powi(3), 0.35 * v, 0.0);
            Vertex::new(root.lerp(edge, reach) + Vec3::Z * facing * 0.14 * (1.0 - reach), vec2(u, v), TAR * 1.5)
        });
        for level_m in [1.55, 2.3] {
            let cheek = side(0.95, level_m) * vec3(1.0, 1.0, facing);
            let rail = |t: f32| (cheek.lerp(beak, t) - Vec3::Y * 1.3 * t * (1.0 - t), 0.055);
            let rings: Vec<(Vec3, f32)> = fractions(6).map(rail).collect();
            mesh.tube(&rings, 5, PLANK_LENGTH_M, OCHRE);
        }
    }
    spar(mesh, beak - vec3(0.2, 0.3, 0.0), beak + vec3(0.15, 0.25, 0.0), [0.12, 0.2], OCHRE);
}

fn fittings(parts: &mut Parts) {
    for (x_m, length_m) in [(1.4_f32, 3.0_f32), (7.7, 1.3)] {
        let centre = on_deck(x_m) + Vec3::Y * 0.15;
        block(&mut parts.planked, centre, vec3(length_m, 0.5, 1.9), OAK);
        block(&mut parts.plain, centre + Vec3::Y * 0.25, vec3(length_m - 0.25, 0.02, 1.65), TAR);
        for t in fractions(8) {
            let (bar, offset) = (centre + Vec3::Y * 0.27, t - 0.5);
            block(&mut parts.plain, bar + Vec3::X * offset * (length_m - 0.25), vec3(0.08, 0.04, 1.65), DECK);
            block(&mut parts.plain, bar + Vec3::Z * offset * 1.65, vec3(length_m - 0.25, 0.03, 0.08), DECK);
        }
    }

    let capstan = on_deck(-1.3);
    spar(&mut parts.plain, capstan, capstan + Vec3::Y * 0.85, [0.42, 0.27], RED_LEAD);
    spar(&mut parts.plain, capstan + Vec3::Y * 0.85, capstan + Vec3::Y * 1.05, [0.45; 2], OAK);
    let skylight = on_deck(-7.3) + Vec3::Y * 0.25;
    block(&mut parts.planked, skylight, vec3(1.4, 0.6, 1.2), OAK);
    block(&mut parts.glass, skylight + Vec3::Y * 0.3, vec3(1.1, 0.04, 0.9), WINDOW);

    let hub = on_deck(-9.2) + Vec3::Y * 1.0;
    block(&mut parts.planked, hub + vec3(-0.3, -0.45, 0.0), vec3(0.4, 1.1, 0.3), OAK);
    let spoke = |turn: f32| vec3(0.0, (turn * TAU).cos(), (turn * TAU).sin());
    let rim: Vec<(Vec3, f32)> = fractions(16).map(|turn| (hub + spoke(turn) * 0.55, 0.045)).collect();
    parts.plain.tube(&rim, 5, PLANK_LENGTH_M, OAK);
    for turn in fractions(8).skip(1) {
        spar(&mut parts.plain, hub, hub + spoke(turn) * 0.74, [0.025; 2], OAK);
    }
}
