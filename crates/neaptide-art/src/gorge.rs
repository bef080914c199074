//! A gorge that runs south, with a ledge across it for a river to fall over. The river finds its own way down.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::glb::{Finish, Glb};
use crate::mesh::{Mesh, Vertex};
use crate::noise::{Random, fractal, mix, ramp, ridged};
use crate::terrain::{at_height, normal, scatter};
use crate::{conifer, rocks, surfaces};

/// The ground is a square of this half width, with so many cells each way. They are smallest round the fall.
const HALF_SIZE_M: f32 = 130.0;
const CELLS: u32 = 300;
const LEDGE_M: f32 = 11.0;
const POOL: Vec2 = vec2(0.0, 7.0);
const TILE_M: f32 = 5.0;

const SHINGLE: Vec3 = vec3(0.16, 0.145, 0.115);
const MOSS: Vec3 = vec3(0.06, 0.11, 0.03);
const GRANITE: Vec3 = vec3(0.15, 0.145, 0.135);

/// The x of the middle of the river's bed.
fn middle_m(z: f32) -> f32 {
    7.0 * (z / 24.0).sin() * ramp(8.0, 40.0, z.abs())
}

/// The y of the river's bed, and the height of the ground over it.
fn bed_and_rise_m(p: Vec2) -> (f32, f32) {
    let out = (p.x - middle_m(p.y)).abs() + 1.2 * fractal(p / 11.0, 2, 501);
    // The ledge is bitten back where the water goes over, and is sheer only there.
    let below =
        p.y - 0.03 * out.min(18.0).powi(2) + 0.9 * fractal(p / 4.0, 3, 502) * mix(0.6, 2.0, ramp(2.0, 8.0, out));
    let ledge = LEDGE_M * ramp(mix(0.5, 6.0, ramp(7.0, 30.0, out)), -0.2, below);
    let fall = if p.y < 0.0 { -0.018 * p.y } else { -0.004 * p.y - 0.05 * (p.y - 20.0).clamp(0.0, 50.0) };
    let pool = ramp(11.0, 4.0, p.distance(POOL)) * ramp(0.0, 1.5, below);
    let bank = (out - mix(3.5, 8.0, pool)).max(0.0);
    let hills = 26.0 * ramp(8.0, 90.0, bank) * mix(0.6, 1.2, ridged(p / 70.0, 3, 503));
    let rise = 1.9 * ramp(0.0, 4.5, bank) + 0.1 * bank + hills + 0.12 * fractal(p / 3.0, 2, 504);
    (ledge + fall - 2.2 * pool, rise + 0.5 * fractal(p / 5.0, 3, 505) * ramp(2.0, 6.0, bank))
}

fn height_m(p: Vec2) -> f32 {
    let (bed, rise) = bed_and_rise_m(p);
    bed + rise
}

pub(super) fn build(glb: &mut Glb) -> Option<()> {
    let spread = |share: f32| HALF_SIZE_M * (2.0 * share - 1.0) * mix(0.3, 1.0, (2.0 * share - 1.0).powi(2));
    let mut ground = Mesh::default();
    ground.sheet(CELLS, CELLS, |u, v| {
        let p = vec2(spread(u), spread(1.0 - v));
        let (height, patches) = (height_m(p), fractal(p / 9.0, 3, 506));
        let strata = fractal(vec2(p.x / 14.0, height * 0.9), 3, 507);
        let soil = SHINGLE.lerp(MOSS * (1.0 + 0.5 * patches), ramp(1.1, 1.8, bed_and_rise_m(p).1));
        let color =
            soil.lerp(GRANITE * (0.85 + 0.3 * patches + 0.35 * strata), ramp(0.8, 0.6, normal(height_m, p, 0.4).y));
        // A cliff has the texture of the ground that it would cover if it were laid flat.
        Vertex::new(at_height(p, height), (p - vec2(0.0, height)) / TILE_M, color)
    });
    let granite = glb.material(&surfaces::granite(), 0.85, Finish::Solid)?;
    glb.add(&[(&ground, granite)]);

    let mut random = Random::new(81);
    let blocks = rocks::variants(glb, granite, 3, &[GRANITE * 1.3, GRANITE * 0.9, GRANITE * 1.1]);
    let in_stream = |p: Vec2| bed_and_rise_m(p).1 < 0.5 && !(-7.0..19.0).contains(&p.y);
    let on_bank = |p: Vec2| (0.6..3.5).contains(&bed_and_rise_m(p).1);
    let stones = [scatter(&mut random, 44, 80.0, 3.4, in_stream), scatter(&mut random, 220, 70.0, 1.4, on_bank)];
    for p in stones.concat() {
        let radius_m = mix(0.55, 1.5, random.unit().powi(2));
        glb.place(random.pick(&blocks)?, at_height(p, height_m(p) + 0.2), rocks::resting(&mut random), radius_m);
    }

    let bark = glb.material(&surfaces::bark(), 0.95, Finish::Solid)?;
    let spruces = conifer::spruces(glb, bark)?;
    let is_wooded = |p: Vec2| bed_and_rise_m(p).1 > 3.0 && normal(height_m, p, 1.0).y > 0.7;
    for p in scatter(&mut random, 520, HALF_SIZE_M - 5.0, 5.5, is_wooded) {
        let (foot, rotation) = (at_height(p, height_m(p) - 0.4), Quat::from_rotation_y(random.angle()));
        let meshes = if p.length() < 70.0 { &spruces.middle } else { &spruces.far };
        glb.place(random.pick(meshes)?, foot, rotation, random.range(9.0, 17.0) / conifer::HEIGHT_M);
    }
    Some(())
}
