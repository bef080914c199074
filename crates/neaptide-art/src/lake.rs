//! An alpine lake in spruce forest, composed to be seen looking north from the shallows at its south end.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::glb::{Finish, Glb, Material};
use super::mesh::{Mesh, fractions};
use super::noise::{Random, fractal, mix, ramp, soft_min};
use super::terrain::{PolarGrid, at_height, on_map, share_along};
use super::{conifer, grass, mountains, rocks, surfaces};

const VIEWPOINT: Vec2 = vec2(0.0, 38.0);
const CENTRE: Vec2 = vec2(0.0, -52.0);
const HALF_SIZE_M: Vec2 = vec2(62.0, 98.0);
const DEPTH_M: f32 = 9.0;
/// The promontory's spine, from the west shore to its tip.
const PROMONTORY: [Vec2; 2] = [vec2(-60.0, 14.0), vec2(-21.0, 5.0)];
const PROMONTORY_RADIUS_M: f32 = 6.5;
const ISLET: Vec2 = vec2(31.0, -52.0);
const ISLET_RADIUS_M: f32 = 6.5;

const GRID: PolarGrid = PolarGrid { centre: VIEWPOINT, focus: Vec2::NEG_Y, crowding: 0.55, columns: 272 };
const ROWS: u32 = 128;
const PEBBLE_TILE_M: f32 = 4.6;
const GROUND_TILE_M: f32 = 7.0;
/// The height up to which the shore is bare pebbles.
const SHINGLE_TOP_M: f32 = 0.3;

const SHINGLE: Vec3 = vec3(0.24, 0.215, 0.17);
const SILT: Vec3 = vec3(0.12, 0.11, 0.075);
const GRASS: Vec3 = vec3(0.07, 0.11, 0.03);
const DRY_GRASS: Vec3 = vec3(0.14, 0.135, 0.05);
const NEEDLE_LITTER: Vec3 = vec3(0.04, 0.036, 0.018);
const GRANITE: Vec3 = vec3(0.26, 0.25, 0.235);
const DRIFTWOOD: Vec3 = vec3(0.2, 0.17, 0.135);
const STONES: [Vec3; 5] =
    [GRANITE, vec3(0.3, 0.25, 0.18), vec3(0.15, 0.155, 0.155), vec3(0.24, 0.175, 0.12), vec3(0.36, 0.34, 0.3)];

const TREE_SPACING_M: f32 = 6.0;
/// The forest is full to this distance from the shore, and thins beyond, where trees hide one another.
const DENSE_FOREST_M: f32 = 30.0;
const FOREST_REACH_M: f32 = 760.0;
const NEAR_TREES_WITHIN_M: f32 = 72.0;
const BED_STONES: u32 = 460;

/// The x, z and radius of each boulder in the foreground.
const BOULDERS: [[f32; 3]; 13] = [
    [-4.9, 29.6, 1.4],
    [-6.7, 28.2, 1.05],
    [-3.5, 30.7, 0.5],
    [5.6, 27.4, 1.65],
    [7.7, 26.4, 1.15],
    [4.2, 29.0, 0.62],
    [11.5, 18.0, 2.3],
    [14.2, 17.0, 1.5],
    [-9.0, 17.5, 1.5],
    [-13.6, 7.5, 2.3],
    [-11.0, 9.4, 1.2],
    [-16.5, 11.5, 1.7],
    [8.5, 9.0, 1.8],
];

/// The x, z, height and eastward lean in radians of each tree that frames the view.
const FRAMING_TREES: [[f32; 4]; 6] = [
    [-17.6, 5.5, 14.0, 0.15],
    [-21.0, 8.5, 19.0, 0.09],
    [-22.5, 2.0, 23.0, 0.04],
    [-26.5, 7.5, 25.0, 0.03],
    [-19.0, 2.0, 7.0, 0.06],
    [-18.5, 9.0, 3.5, 0.1],
];

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let pebbles = glb.material(&surfaces::pebbles(), 0.75, Finish::Solid)?;
    let turf = glb.material(&surfaces::ground(), 1.0, Finish::Solid)?;
    let granite = glb.material(&surfaces::granite(), 0.85, Finish::Solid)?;
    let bark = glb.material(&surfaces::bark(), 0.95, Finish::Solid)?;

    let ring_m = |row: f32| mountains::INNER_RADIUS_M * ((26.0_f32.powf(row) - 1.0) / 25.0);
    let ground = GRID.mesh(ROWS, ring_m, height_m, |position, normal, _| {
        (on_map(position) / GROUND_TILE_M, ground_color(position, normal))
    });
    let mut bed = ground.filter(|centre| centre.y < SHINGLE_TOP_M);
    for vertex in &mut bed.vertices {
        vertex.uv = on_map(vertex.position) / PEBBLE_TILE_M;
    }
    let land = ground.filter(|centre| centre.y >= SHINGLE_TOP_M);
    glb.add(&[(&bed, pebbles), (&land, turf), (&fallen_log(), bark)]);

    mountains::build(glb, &GRID, land_m)?;
    scatter_rocks(glb, granite)?;
    plant_forest(glb, bark)?;
    plant_sedge(glb)
}

/// Roughly the distance from the waterline: positive on land.
fn inland_m(p: Vec2) -> f32 {
    let scaled = (p - CENTRE) / HALF_SIZE_M;
    let local_radius_m = 1.0 / (scaled.normalize_or(Vec2::X) / HALF_SIZE_M).length();
    let basin = (scaled.length() - 1.0) * local_radius_m;
    if basin > 150.0 {
        return basin;
    }
    // The bays fade out near the viewpoint, whose foreground is composed, and far inland, where they do not matter.
    let bays = 10.0 * fractal(p / 55.0, 2, 1) * ramp(20.0, 70.0, p.distance(VIEWPOINT)) * ramp(150.0, 60.0, basin);
    let [root, tip] = PROMONTORY;
    let along = share_along(PROMONTORY, p);
    let promontory = PROMONTORY_RADIUS_M + 4.0 * (1.0 - along) - p.distance(root.lerp(tip, along));
    let islet = ISLET_RADIUS_M - p.distance(ISLET);
    let shore = -soft_min(-basin - bays, -promontory.max(islet), 6.0);
    shore + 1.3 * fractal(p / 8.0, 2, 5) * ramp(30.0, 10.0, shore.abs())
}

fn land_m(p: Vec2, mountain_octaves: u32) -> f32 {
    let inland = inland_m(p);
    if inland < 0.0 {
        let offshore = -inland;
        let shelf_m = mix(13.0, 3.0, ramp(25.0, 60.0, p.distance(VIEWPOINT)));
        let shallows = 0.2 * (1.0 - (-offshore).exp()) + 0.036 * offshore * (1.0 + 0.25 * fractal(p / 4.0, 2, 8));
        return -mix(shallows, DEPTH_M, ramp(shelf_m, shelf_m + 75.0, offshore));
    }
    // The valley runs north and south, and stays low that way to leave the mountains in sight.
    let slope = mix(0.11, 0.34, ramp(0.1, 0.8, (p - CENTRE).normalize_or_zero().x.abs()));
    let hills = 110.0 * (1.0 - (-inland * slope / 110.0).exp()) * (1.0 + 0.35 * fractal(p / 190.0, 2, 12));
    0.7 * (1.0 - (-inland / 2.5).exp()) + hills + mountains::height_m(p - VIEWPOINT, mountain_octaves)
}

fn height_m(p: Vec2) -> f32 {
    land_m(p, mountains::MESH_OCTAVES)
}

/// How wooded a place is, from 0 to 1. A meadow behind the viewpoint leaves room for the camera.
fn woodland(p: Vec2) -> f32 {
    let meadow = ramp(24.0, 34.0, p.distance(VIEWPOINT + vec2(4.0, 12.0)));
    meadow * ramp(-0.65, -0.35, fractal(p / 70.0, 2, 16)) * ramp(1.5, 4.0, inland_m(p))
}

fn ground_color(position: Vec3, normal: Vec3) -> Vec3 {
    let p = on_map(position);
    let patches = fractal(p / 6.0, 3, 20);
    let wetness = mix(1.0, 0.7, ramp(0.25, 0.05, position.y) * ramp(-0.35, -0.05, position.y));
    let bed = SHINGLE.lerp(SILT, ramp(-1.2, -6.0, position.y + patches)) * wetness * (1.0 + 0.22 * patches);
    let floor = NEEDLE_LITTER.lerp(mountains::FOREST, ramp(2.0, 14.0, position.y + 6.0 * patches));
    let shade = woodland(p).max(ramp(350.0, 600.0, p.distance(VIEWPOINT)));
    let turf = GRASS.lerp(DRY_GRASS, ramp(-0.1, 0.8, patches)).lerp(floor, shade);
    let land = turf.lerp(GRANITE * 0.7, ramp(0.85, 0.72, normal.y));
    bed.lerp(land, ramp(SHINGLE_TOP_M - 0.12, SHINGLE_TOP_M + 0.25, position.y))
}

/// Points between two distances inland. They crowd towards the viewpoint, where they are seen best.
fn along_shore(random: &mut Random, count: usize, [low_m, high_m]: [f32; 2]) -> Vec<Vec2> {
    const ATTEMPTS: u32 = 60_000;
    (0..ATTEMPTS)
        .map(|_| VIEWPOINT + Vec2::from_angle(random.angle()) * random.range(14.0, 205.0))
        .filter(|&p| (low_m..high_m).contains(&inland_m(p)))
        .take(count)
        .collect()
}

fn scatter_rocks(glb: &mut Glb, granite: Material) -> Option<()> {
    let places = BOULDERS.map(|[x, z, radius_m]| {
        let bed_m = height_m(vec2(x, z));
        (vec3(x, bed_m + radius_m * 0.46, z), radius_m)
    });
    glb.add(&[(&rocks::boulders(&places, 10, GRANITE, 0.22), granite)]);

    let mut random = Random::new(41);
    let stones = rocks::variants(glb, granite, 2, &STONES);
    for _ in 0..BED_STONES {
        let ahead_m = mix(2.0, 24.0, random.unit().powf(1.6));
        let p = VIEWPOINT + vec2(random.range(-0.85, 0.85) * (ahead_m + 3.0), -ahead_m);
        let radius_m = mix(0.08, 0.3, random.unit().powi(3)) * (1.0 + ahead_m / 30.0);
        let position = at_height(p, height_m(p) + radius_m * 0.25);
        glb.place(random.pick(&stones)?, position, rocks::resting(&mut random), radius_m);
    }

    let blocks = rocks::variants(glb, granite, 3, &[GRANITE, GRANITE * 0.7, GRANITE * 0.85]);
    for p in along_shore(&mut random, 170, [-2.0, 2.0]) {
        let radius_m = mix(0.3, 1.3, random.unit().powi(3)) * (1.0 + p.distance(VIEWPOINT) / 130.0);
        let position = at_height(p, height_m(p) + radius_m * 0.15);
        glb.place(random.pick(&blocks)?, position, rocks::resting(&mut random), radius_m);
    }
    Some(())
}

/// A dead spruce that lies from the promontory's rocks down into the shallows.
fn fallen_log() -> Mesh {
    let (butt, tip) = (vec3(-15.6, 0.75, 12.4), vec3(-4.6, -0.14, 22.5));
    let spine = |t: f32| butt.lerp(tip, t) + vec3(0.9, -0.5, -0.6) * t * (1.0 - t);
    let along = (tip - butt).normalize();
    let mut random = Random::new(42);
    let mut rings = vec![(butt - along * 0.1, 0.0_f32)];
    rings.extend(fractions(12).map(|t| (spine(t), mix(0.36, 0.15, t) * random.range(0.93, 1.07))));
    rings.push((tip + along * 0.3, 0.0));
    let mut mesh = Mesh::default();
    mesh.tube(&rings, 10, 2.0, DRIFTWOOD);
    for t in fractions(15) {
        let root = spine(mix(0.2, 0.95, t));
        let stub = (along.cross(random.direction()).normalize_or(Vec3::Y) + Vec3::Y * 0.5) * random.range(0.35, 1.1);
        let rings = [(root, 0.055), (root + stub * 0.6, 0.035), (root + stub + along * 0.25, 0.008)];
        mesh.tube(&rings, 5, 2.0, DRIFTWOOD);
    }
    for vertex in &mut mesh.vertices {
        vertex.color *= mix(0.4, 1.0, ramp(0.0, 0.25, vertex.position.y));
    }
    mesh
}

fn plant_forest(glb: &mut Glb, bark: Material) -> Option<()> {
    let spruces = conifer::spruces(glb, bark)?;
    let mut random = Random::new(43);
    for [x, z, tall_m, lean] in FRAMING_TREES {
        let rotation = Quat::from_rotation_z(-lean) * Quat::from_rotation_y(random.angle());
        let foot = vec3(x, height_m(vec2(x, z)), z);
        glb.place(random.pick(&spruces.near)?, foot, rotation, tall_m / conifer::HEIGHT_M);
    }

    let cells = (FOREST_REACH_M / TREE_SPACING_M) as i32;
    for (column, row) in (-cells..=cells).flat_map(|column| (-cells..=cells).map(move |row| (column, row))) {
        let p = CENTRE + (vec2(column as f32, row as f32) + random.in_disc() * 0.5) * TREE_SPACING_M;
        let (inland, offset) = (inland_m(p), p - VIEWPOINT);
        let in_view = -offset.y > offset.x.abs() * 0.7;
        let thinning = (DENSE_FOREST_M / inland.max(DENSE_FOREST_M)).powf(if in_view { 0.85 } else { 1.25 });
        let chance = random.unit();
        if p.distance(CENTRE) > FOREST_REACH_M || chance >= thinning || chance >= thinning * woodland(p) {
            continue;
        }
        let ground_m = height_m(p);
        let taken = FRAMING_TREES.iter().any(|tree| p.distance(vec2(tree[0], tree[1])) < 3.5);
        if taken || ground_m > mountains::TREE_LINE_M {
            continue;
        }
        let meshes = if in_view && offset.length() < NEAR_TREES_WITHIN_M {
            &spruces.near
        } else if inland < 13.0 || offset.length() < NEAR_TREES_WITHIN_M {
            &spruces.middle
        } else {
            &spruces.far
        };
        // Trees at the water's edge are younger, which brings the foliage down to the shore.
        let tall_m = random.range(14.0, 26.0) * mix(0.6, 1.0, ramp(2.0, 12.0, inland));
        let rotation = Quat::from_rotation_y(random.angle()) * Quat::from_rotation_x(random.range(0.0, 0.04));
        glb.place(random.pick(meshes)?, at_height(p, ground_m - 0.4), rotation, tall_m / conifer::HEIGHT_M);
    }

    for p in along_shore(&mut random, 260, [2.0, 7.0]) {
        if p.distance(VIEWPOINT) > NEAR_TREES_WITHIN_M {
            let scale = random.range(3.0, 8.0) / conifer::HEIGHT_M;
            let foot = at_height(p, height_m(p) - 0.4);
            glb.place(random.pick(&spruces.far)?, foot, Quat::from_rotation_y(random.angle()), scale);
        }
    }
    Some(())
}

fn plant_sedge(glb: &mut Glb) -> Option<()> {
    let mut random = Random::new(44);
    let clumps = along_shore(&mut random, 260, [-0.4, 3.0]);
    let colors = [GRASS * 1.3, GRASS.lerp(DRY_GRASS, 0.5) * 1.3, DRY_GRASS * 1.2];
    grass::plant(glb, &mut random, colors, &clumps, height_m)
}
