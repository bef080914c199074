//! A river valley that opens south onto a sandy bay, with a lake at its head, and the range behind it.

mod cover;
mod land;
mod river;

use glam::{Vec2, Vec3, vec2, vec3};

use super::glb::{Finish, Glb};
use super::mesh::{Mesh, Vertex};
use super::noise::{fractal, mix, ramp};
use super::terrain::{PolarGrid, SEA_SAND, at_height};
use super::{mountains, surfaces};
use land::{Land, SKIRT_M, Site};

/// The lines of the ground's grid along one axis.
struct Axis {
    ends_m: [f32; 2],
    /// The cells are smallest over this span, which holds the river.
    fine_m: [f32; 2],
    cell_m: f32,
}

const EASTINGS: Axis = Axis { ends_m: [-420.0, 470.0], fine_m: [-55.0, 35.0], cell_m: 1.3 };
const SOUTHINGS: Axis = Axis { ends_m: [-590.0, 330.0], fine_m: [-200.0, 40.0], cell_m: 1.6 };
/// What a cell gains for each metre outside the fine span.
const CELL_GROWTH: f32 = 0.035;
const TILE_M: f32 = 7.0;
/// Ripples cover the sand below this height.
const RIPPLES_BELOW_M: f32 = -0.5;
/// The height above fresh water up to which its shore is bare pebbles.
const SHINGLE_TOP_M: f32 = 0.3;

const RANGE: PolarGrid = PolarGrid { centre: Vec2::ZERO, focus: Vec2::NEG_Y, crowding: 0.55, columns: 240 };
/// The foot of the range lies below the scene's floor.
const RANGE_FOOT_M: f32 = -20.0;

const DRY_SAND: Vec3 = vec3(0.56, 0.48, 0.35);
const SURF_SAND: Vec3 = vec3(0.44, 0.38, 0.27);
const SHINGLE: Vec3 = vec3(0.24, 0.215, 0.17);
const SILT: Vec3 = vec3(0.12, 0.11, 0.075);
const GRASS: Vec3 = vec3(0.07, 0.12, 0.03);
const DRY_GRASS: Vec3 = vec3(0.14, 0.14, 0.05);
const GRANITE: Vec3 = vec3(0.24, 0.23, 0.215);

#[derive(Clone, Copy, PartialEq)]
enum Soil {
    Ripples,
    Sand,
    Pebbles,
    Turf,
}

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let land = Land::new()?;
    let (ground, sites) = ground(&land);
    let soils: Vec<Soil> = sites.iter().map(soil).collect();
    for (soil, texture, roughness) in [
        (Soil::Ripples, surfaces::sand(0.007), 0.9),
        (Soil::Sand, surfaces::sand(0.0), 0.9),
        (Soil::Pebbles, surfaces::pebbles(), 0.75),
        (Soil::Turf, surfaces::ground(), 1.0),
    ] {
        let material = glb.material(&texture, roughness, Finish::Solid)?;
        let part = ground.select(|corners| {
            soils[corners[0] as usize] == soil && corners.iter().any(|&index| sites[index as usize].height_m > SKIRT_M)
        });
        glb.add(&[(&part, material)]);
    }
    cover::plant_forest(glb, &land)?;
    cover::scatter_rocks(glb, &land)?;
    cover::plant_sedge(glb, &land)
}

/// Rocks in the river's bed. They are a model apart, as only a river with a spring feels them.
pub(super) fn build_rapids(glb: &mut Glb) -> Option<()> {
    cover::strew_rapids(glb, &Land::new()?)
}

/// Peaks that rise from the sea to the north of the origin. They are a model apart so that the bed can leave them out.
pub(super) fn build_range(glb: &mut Glb) -> Option<()> {
    mountains::build(glb, &RANGE, |p, octaves| {
        let northward = ramp(0.05, 0.55, -p.normalize_or_zero().y);
        RANGE_FOOT_M + if northward > 0.0 { northward * mountains::height_m(p, octaves) } else { 0.0 }
    })
}

impl Axis {
    fn lines(&self) -> Vec<f32> {
        let next = |&at: &f32| {
            let outside_m = (self.fine_m[0] - at).max(at - self.fine_m[1]).max(0.0);
            (at < self.ends_m[1]).then_some(at + self.cell_m + CELL_GROWTH * outside_m)
        };
        std::iter::successors(Some(self.ends_m[0]), next).collect()
    }
}

/// The painted ground, and the site of each of its vertices.
fn ground(land: &Land) -> (Mesh, Vec<Site>) {
    let (xs, zs) = (EASTINGS.lines(), SOUTHINGS.lines());
    let line = |lines: &[f32], share: f32| lines[(share * (lines.len() - 1) as f32).round() as usize];
    let (mut mesh, mut sites) = (Mesh::default(), Vec::new());
    // Rows run north, which turns the front of the sheet up.
    mesh.sheet(xs.len() as u32 - 1, zs.len() as u32 - 1, |u, v| {
        let site = land.site(vec2(line(&xs, u), line(&zs, 1.0 - v)));
        let vertex = Vertex::new(at_height(site.p, site.height_m), site.p / TILE_M, Vec3::ZERO);
        sites.push(site);
        vertex
    });
    for (vertex, site) in mesh.vertices.iter_mut().zip(&sites) {
        vertex.color = ground_color(site, vertex.normal.normalize_or(Vec3::Y));
    }
    (mesh, sites)
}

/// From 0 on the sand of the beach and the sea bed to 1 on turf and rock.
fn firmness(site: &Site) -> f32 {
    let behind_beach = ramp(24.0, 34.0, site.inland_m + 5.0 * fractal(site.p / 9.0, 2, 445));
    behind_beach.max(ramp(-6.0, 0.0, site.rock_m)) * ramp(-7.0, -2.0, site.height_m)
}

fn soil(site: &Site) -> Soil {
    if firmness(site) < 0.6 {
        if site.height_m < RIPPLES_BELOW_M { Soil::Ripples } else { Soil::Sand }
    } else if site.above_fresh_m.is_some_and(|above_m| above_m < SHINGLE_TOP_M) {
        Soil::Pebbles
    } else {
        Soil::Turf
    }
}

fn ground_color(site: &Site, normal: Vec3) -> Vec3 {
    let (y, patches) = (site.height_m, fractal(site.p / 22.0, 3, 450));
    let shore = SURF_SAND.lerp(DRY_SAND, ramp(0.0, 0.8, y + 0.1 * patches)) * (1.0 + 0.05 * patches);
    let sand = shore.lerp(SEA_SAND, ramp(-4.0, -11.0, y));

    let turf = GRASS.lerp(DRY_GRASS, ramp(-0.1, 0.8, patches)).lerp(mountains::FOREST, 0.8 * cover::woodland(site));
    let sea_washed = ramp(3.5, 1.5, y) * ramp(-8.0, -4.0, site.rock_m);
    let rock = GRANITE * mix(0.35, 0.7, ramp(0.3, 1.6, y)) * (1.0 + 0.25 * patches);
    let dry = turf.lerp(rock, ramp(0.8, 0.68, normal.y).max(sea_washed));
    let firm = site.above_fresh_m.map_or(dry, |above_m| {
        let bed = SHINGLE.lerp(SILT, ramp(-1.0, -4.0, above_m)) * (1.0 + 0.2 * patches);
        bed.lerp(dry, ramp(SHINGLE_TOP_M - 0.2, SHINGLE_TOP_M + 0.3, above_m))
    });
    sand.lerp(firm, firmness(site))
}
