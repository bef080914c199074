//! A tropical island with a crescent beach and a sandy shelf on its south side.
//!
//! Its skirt ends in plain sand, so a scene's floor 22 to 30 m down meets it with no edge.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::glb::{Finish, Glb, Material};
use super::noise::{Random, fractal, mix, ramp, ridged, soft_min};
use super::terrain::{self, PolarGrid, SEA_SAND, at_height, on_map, scatter};
use super::{palm, rocks, surfaces};

const RADIUS_M: f32 = 75.0;
/// The circle that the bay bites out of the island.
const BAY: Vec2 = vec2(2.0, 118.0);
const BAY_RADIUS_M: f32 = 72.0;
/// The ends of the beach.
const HORNS: [Vec2; 2] = [vec2(-44.0, 55.0), vec2(47.0, 53.0)];
const SUMMIT: Vec2 = vec2(-12.0, -14.0);
const HILL_M: f32 = 22.0;
const ANCHORAGE: Vec2 = vec2(-20.0, 115.0);
const ANCHORAGE_DEPTH_M: f32 = 4.6;
/// The sea bed falls away between these distances from the origin.
const DROP_OFF_M: [f32; 2] = [102.0, 260.0];
const SKIRT_DEPTH_M: f32 = 32.0;
/// Growth on the sea bed thins out between these heights, to leave the sand of the floor.
const BARE_BELOW_M: [f32; 2] = [-10.0, -22.0];

const GRID: PolarGrid = PolarGrid { centre: Vec2::ZERO, focus: Vec2::Y, crowding: 0.45, columns: 300 };
const ROWS: u32 = 180;
const TILE_M: f32 = 7.0;
/// Ripples cover the sand below this height.
const RIPPLES_BELOW_M: f32 = -0.5;

const DRY_SAND: Vec3 = vec3(0.62, 0.54, 0.4);
const WET_SAND: Vec3 = vec3(0.38, 0.31, 0.21);
const REEF: Vec3 = vec3(0.1, 0.085, 0.05);
const SEAGRASS: Vec3 = vec3(0.05, 0.075, 0.03);
const GRASS: Vec3 = vec3(0.075, 0.125, 0.03);
const UNDERGROWTH: Vec3 = vec3(0.03, 0.055, 0.016);
const ROCK: Vec3 = vec3(0.23, 0.205, 0.175);

const BEACH_PALMS: usize = 40;
const INLAND_PALMS: usize = 28;
const BUSHES: usize = 520;
const REEF_ROCKS: usize = 130;

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let ripples = glb.material(&surfaces::sand(0.007), 0.9, Finish::Solid)?;
    let sand = glb.material(&surfaces::sand(0.0), 0.9, Finish::Solid)?;
    let turf = glb.material(&surfaces::ground(), 1.0, Finish::Solid)?;
    let granite = glb.material(&surfaces::granite(), 0.85, Finish::Solid)?;

    let shades = plant(glb)?;
    // The rings are evenly spaced over the island and its shelf, and spread out in deep water.
    let ring_m = |row: f32| 150.0 * row + (DROP_OFF_M[1] - 150.0) * row.powi(14);
    let ground = GRID.mesh(ROWS, ring_m, height_m, |position, normal, _| {
        (on_map(position) / TILE_M, ground_color(position, normal) * daylight(position, &shades))
    });
    let is_green = |centre: Vec3| greenery(on_map(centre)) > 0.6;
    let bed = ground.filter(|centre| centre.y < RIPPLES_BELOW_M);
    let beach = ground.filter(|centre| centre.y >= RIPPLES_BELOW_M && !is_green(centre));
    let land = ground.filter(|centre| centre.y >= RIPPLES_BELOW_M && is_green(centre));
    glb.add(&[(&bed, ripples), (&beach, sand), (&land, turf)]);
    scatter_rocks(glb, granite)
}

/// Roughly the distance from the waterline: positive on land.
fn inland_m(p: Vec2) -> f32 {
    let headlands = 11.0 * fractal(p / 48.0, 3, 301) * mix(0.25, 1.0, ramp(50.0, 10.0, p.y));
    let bay = p.distance(BAY) - BAY_RADIUS_M + 1.2 * fractal(p / 20.0, 1, 305);
    soft_min(RADIUS_M + headlands - p.length(), bay, 8.0)
}

/// The distance inland of the top of the beach, which is widest in the bay.
fn behind_beach_m(p: Vec2) -> f32 {
    inland_m(p) - mix(4.5, 13.0, ramp(30.0, 14.0, p.distance(BAY) - BAY_RADIUS_M))
}

fn greenery(p: Vec2) -> f32 {
    ramp(-1.5, 2.5, behind_beach_m(p) + 2.0 * fractal(p / 5.0, 2, 310))
}

/// How much of the sea bed is reef, from 0 to 1. The water off the beach is kept clear.
fn reef(p: Vec2) -> f32 {
    let clear = ramp(24.0, 6.0, -inland_m(p)) * ramp(15.0, -10.0, p.distance(BAY) - BAY_RADIUS_M);
    ramp(0.24, 0.42, fractal(p / 19.0, 4, 315) - 0.8 * clear) * ramp(2.0, 7.0, -inland_m(p))
}

fn height_m(p: Vec2) -> f32 {
    let inland = inland_m(p);
    if inland < 0.0 {
        let bars = 0.3 * fractal(p / 14.0, 2, 320) * ramp(4.0, 20.0, -inland);
        let shelf = 1.0 - (inland / 7.0).exp() - 0.045 * inland + bars - 0.35 * reef(p);
        let depth = mix(shelf, SKIRT_DEPTH_M, ramp(DROP_OFF_M[0], DROP_OFF_M[1], p.length()));
        return -mix(depth, depth.max(ANCHORAGE_DEPTH_M), ramp(36.0, 16.0, p.distance(ANCHORAGE)));
    }
    let berm = 1.9 * (1.0 - (-inland / 11.0).exp());
    let dome = |centre: Vec2, radius_m: f32| (-p.distance_squared(centre) / (radius_m * radius_m)).exp();
    let mass = dome(SUMMIT, 34.0) + 0.45 * dome(vec2(34.0, -12.0), 22.0);
    berm + HILL_M * mass * mix(0.6, 1.1, ridged(p / 38.0, 4, 325)) * ramp(0.0, 24.0, behind_beach_m(p))
}

/// How much bare rock shows on the hill, from 0 to 1.
fn crag(position: Vec3) -> f32 {
    ramp(0.15, 0.4, fractal(on_map(position) / 15.0, 2, 330) + 0.6 * ramp(16.0, 23.0, position.y))
        * ramp(7.0, 12.0, position.y)
}

fn ground_color(position: Vec3, normal: Vec3) -> Vec3 {
    let p = on_map(position);
    let patches = fractal(p / 7.0, 3, 335);
    let growth =
        REEF.lerp(SEAGRASS, ramp(-0.3, 0.3, fractal(p / 30.0, 1, 340))) * (1.0 + 0.6 * fractal(p / 2.0, 1, 341));
    let overgrown = 0.92 * reef(p) * ramp(BARE_BELOW_M[1], BARE_BELOW_M[0], position.y);
    let bed = WET_SAND.lerp(SEA_SAND, ramp(0.0, -0.7, position.y)).lerp(growth, overgrown);
    let sand = bed.lerp(DRY_SAND, ramp(0.3, 0.62, position.y + 0.1 * patches)) * (1.0 + 0.05 * patches);
    let bare = crag(position).max(ramp(0.74, 0.6, normal.y));
    let land = UNDERGROWTH.lerp(GRASS, ramp(-0.5, 0.5, patches)).lerp(ROCK * 0.7, bare * 0.8);
    sand.lerp(land, greenery(p))
}

/// The share of skylight that reaches the ground past plants, which are given as `(place, radius)`.
fn daylight(position: Vec3, shades: &[(Vec2, f32)]) -> f32 {
    if position.y < 0.0 {
        return 1.0;
    }
    let p = on_map(position);
    let cover = |&(centre, radius_m): &(Vec2, f32)| 1.0 - p.distance_squared(centre) / (radius_m * radius_m);
    1.0 - 0.55 * shades.iter().map(cover).fold(0.0, f32::max)
}

fn on_ground(p: Vec2) -> Vec3 {
    at_height(p, height_m(p))
}

/// Places the palms and bushes, and returns the place and radius of the shade under each.
fn plant(glb: &mut Glb) -> Option<Vec<(Vec2, f32)>> {
    let (palms, bushes) = (palm::palms(glb)?, palm::bushes(glb)?);
    let mut random = Random::new(61);
    let mut shades = Vec::new();
    let reach_m = RADIUS_M * 1.2;

    let tops_beach = |p: Vec2| p.y > 12.0 && inland_m(p) > 3.5 && (-4.5..5.0).contains(&behind_beach_m(p));
    let is_low = |p: Vec2| behind_beach_m(p) > 2.0 && height_m(p) < 9.0;
    let mut places = scatter(&mut random, BEACH_PALMS, reach_m, 3.0, tops_beach);
    places.extend(scatter(&mut random, INLAND_PALMS, reach_m, 6.0, is_low));
    for p in places {
        let seaward = on_map(terrain::normal(inland_m, p, 3.0));
        // A positive turn about Y takes +X towards -Z.
        let rotation = Quat::from_rotation_y(random.range(-0.8, 0.8) - seaward.y.atan2(seaward.x));
        let leans = behind_beach_m(p) < random.range(-2.0, 6.0);
        let mesh = random.pick(if leans { &palms.leaning } else { &palms.upright })?;
        glb.place(mesh, on_ground(p), rotation, random.range(0.85, 1.2));
        shades.push((p, 1.4));
    }

    for p in scatter(&mut random, BUSHES, reach_m, 3.4, |p| behind_beach_m(p) > 1.0 && crag(on_ground(p)) < 0.4) {
        // Low scrub at the top of the beach gives way to the crowns of trees.
        let radius_m = random.range(1.5, 2.8) * mix(0.8, 1.65, ramp(2.0, 16.0, behind_beach_m(p)));
        let rotation = Quat::from_rotation_y(random.angle());
        glb.place(random.pick(&bushes)?, on_ground(p) - Vec3::Y * 0.2, rotation, radius_m);
        shades.push((p, radius_m * 1.4));
    }
    Some(shades)
}

fn scatter_rocks(glb: &mut Glb, granite: Material) -> Option<()> {
    let mut random = Random::new(62);
    let mut places: Vec<(Vec3, f32)> = Vec::new();
    for horn in HORNS {
        for rank in 0..13_u32 {
            let radius_m = 4.4 * 0.88_f32.powi(rank as i32);
            let p = horn + random.in_disc() * (4.0 + rank as f32);
            places.push((on_ground(p) + Vec3::Y * radius_m * 0.28, radius_m));
        }
    }
    glb.add(&[(&rocks::boulders(&places, 7, ROCK * 1.15, 0.8), granite)]);

    let blocks = rocks::variants(glb, granite, 6, &[ROCK, ROCK * 0.75, ROCK * 0.9, ROCK * 1.1]);
    for p in scatter(&mut random, 30, RADIUS_M, 3.5, |p| crag(on_ground(p)) > 0.6) {
        // Stood on end, a flat rock becomes a pinnacle.
        let rotation = Quat::from_rotation_y(random.range(0.0, 0.9)) * Quat::from_rotation_z(random.range(1.0, 1.5));
        glb.place(random.pick(&blocks)?, on_ground(p) - Vec3::Y * 0.6, rotation, random.range(3.4, 6.4));
    }
    for p in scatter(&mut random, 44, RADIUS_M * 1.3, 2.0, |p| p.y < 42.0 && inland_m(p).abs() < 3.0) {
        glb.place(random.pick(&blocks)?, on_ground(p), rocks::resting(&mut random), random.range(1.0, 3.4));
    }

    let heads = rocks::variants(glb, granite, 3, &[REEF, REEF * 1.6, SEAGRASS * 1.5]);
    for p in scatter(&mut random, REEF_ROCKS, 135.0, 1.5, |p| p.y > 0.0 && reef(p) > 0.7) {
        let bed = on_ground(p);
        let radius_m = random.range(0.6, 1.8).min(-bed.y * 0.8).max(0.2);
        glb.place(random.pick(&heads)?, bed, rocks::resting(&mut random), radius_m);
    }
    Some(())
}
