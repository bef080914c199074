//! A ring of peaks. A painted texture and normal map carry the detail that is too fine for its mesh.

use glam::{Vec2, Vec3, vec2, vec3};

use super::glb::{Finish, Glb};
use super::noise::{fractal, mix, ramp, ridged, white};
use super::terrain::{PolarGrid, at_height, on_map};
use super::texture::Texture;

/// The range's mesh covers the ring between these distances from the centre of the grid.
pub(super) const INNER_RADIUS_M: f32 = 620.0;
const OUTER_RADIUS_M: f32 = 3200.0;
const ROWS: u32 = 84;
pub(super) const MESH_OCTAVES: u32 = 5;
const TEXTURE_OCTAVES: u32 = 8;
const TEXTURE_SIZE: [usize; 2] = [1280, 320];

const SEED: u32 = 250;
const PEAK_SPACING_M: f32 = 1150.0;
const BASE_M: f32 = 60.0;
const RELIEF_M: f32 = 520.0;
pub(super) const TREE_LINE_M: f32 = 155.0;
const SNOW_LINE_M: f32 = 335.0;

pub(super) const FOREST: Vec3 = vec3(0.02, 0.036, 0.016);
const PASTURE: Vec3 = vec3(0.085, 0.105, 0.04);
const CLIFF: Vec3 = vec3(0.14, 0.135, 0.135);
const SCREE: Vec3 = vec3(0.27, 0.25, 0.225);
const SNOW: Vec3 = vec3(0.82, 0.84, 0.88);

/// What the range adds to the height of the valley, at an offset from the centre of the grid.
pub(super) fn height_m(offset: Vec2, octaves: u32) -> f32 {
    let distance_m = offset.length();
    if distance_m <= INNER_RADIUS_M {
        return 0.0;
    }
    let p = offset / PEAK_SPACING_M;
    let bend = vec2(fractal(p * 1.7, 1, 180), fractal(p * 1.7, 1, 190)) * 0.12;
    let envelope = ramp(INNER_RADIUS_M, 2000.0, distance_m) * ramp(OUTER_RADIUS_M, 2700.0, distance_m);
    envelope * (BASE_M + RELIEF_M * ridged(p + bend, octaves, SEED))
}

fn radius_m(row: f32) -> f32 {
    INNER_RADIUS_M * (OUTER_RADIUS_M / INNER_RADIUS_M).powf(row)
}

/// `ground_m` gives the whole height of the land, with the given number of octaves of [`height_m`].
pub(super) fn build(glb: &mut Glb, grid: &PolarGrid, ground_m: impl Fn(Vec2, u32) -> f32) -> Option<()> {
    let texture = paint(grid, |p| ground_m(p, TEXTURE_OCTAVES));
    let material = glb.material(&texture, 0.95, Finish::Solid)?;
    let mean = texture.mean();
    // Short of the edges, where the texture would wrap from the foot of the range to its far side.
    let uv = |cell: Vec2| vec2(cell.x, cell.y.clamp(0.01, 0.99));
    let mesh = grid.mesh(ROWS, radius_m, |p| ground_m(p, MESH_OCTAVES), |_, _, cell| (uv(cell), mean));
    glb.add(&[(&mesh, material)]);
    Some(())
}

fn paint(grid: &PolarGrid, ground_m: impl Fn(Vec2) -> f32) -> Texture {
    /// About the size of one cell of the mesh, in texels.
    const CELL: usize = 4;
    let [width, height] = TEXTURE_SIZE;
    let mut points: Vec<Vec3> = Vec::with_capacity(width * height);
    for y in 0..height {
        let ring_m = radius_m((y as f32 + 0.5) / height as f32);
        points.extend((0..width).map(|x| {
            let p = grid.point((x as f32 + 0.5) / width as f32, ring_m);
            at_height(p, ground_m(p))
        }));
    }

    let mut texture = Texture::clear(width, height, Vec3::ZERO);
    for (index, texel) in texture.texels.iter_mut().enumerate() {
        let (x, y) = (index % width, index / width);
        let neighbours = |reach: usize| {
            [
                points[y * width + (x + width - reach) % width],
                points[y * width + (x + reach) % width],
                points[y.saturating_sub(reach) * width + x],
                points[(y + reach).min(height - 1) * width + x],
            ]
        };
        let facing = |[left, right, near, far]: [Vec3; 4]| (right - left).cross(far - near).normalize_or(Vec3::Y);
        let around = neighbours(CELL);
        let (fine, coarse) = (facing(neighbours(1)), facing(around));
        let tangent = (around[1] - around[0]).normalize_or(Vec3::X);
        // The green channel points up the image, which is towards the centre of the grid.
        let normal = vec3(fine.dot(tangent), fine.dot(tangent.cross(coarse)), fine.dot(coarse).max(0.2));
        texture.normals.push(normal.normalize());

        let hollow_m = around.iter().map(|point| point.y).sum::<f32>() / 4.0 - points[index].y;
        *texel = cover(points[index], fine.y, hollow_m, white(vec2(x as f32, y as f32), 9)).extend(1.0);
    }
    texture
}

/// The albedo of a slope. `level` is the normal's upward part, and `hollow_m` the depth below its surroundings.
fn cover(position: Vec3, level: f32, hollow_m: f32, speckle: f32) -> Vec3 {
    let patches = fractal(on_map(position) / 170.0, 3, 170);
    let altitude_m = position.y + 55.0 * patches;
    let strata = fractal(vec2(position.y / 14.0 + patches, (position.x + position.z) / 260.0), 1, 175);
    let rock = CLIFF.lerp(SCREE, ramp(0.62, 0.88, level)) * (0.9 + 0.35 * strata + 0.2 * speckle);
    let turf = ramp(0.72, 0.84, level) * ramp(SNOW_LINE_M - 30.0, TREE_LINE_M + 50.0, altitude_m);
    let wooded = ramp(0.6, 0.72, level) * ramp(15.0, -15.0, altitude_m + 70.0 * (speckle - 0.5) - TREE_LINE_M);
    // Snow slides off cliffs, and lingers in gullies well below the snow line.
    let lying = (altitude_m - SNOW_LINE_M).min(110.0) / 130.0 + (level - 0.8) * 4.0 + hollow_m * 0.14;
    let bare = rock.lerp(PASTURE, turf).lerp(FOREST * mix(0.6, 1.5, speckle), wooded);
    bare.lerp(SNOW, ramp(0.0, 0.16, lying) * ramp(TREE_LINE_M + 50.0, TREE_LINE_M + 110.0, altitude_m))
}
