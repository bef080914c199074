//! The tiles that a view lays out.

use glam::{DVec2, DVec3, UVec2};

use super::{camera, snapshot};
use crate::gpu::shaders::{TILE_CELLS, Tile};
use crate::plan::{Acuity, Hulls, Mesh, Plan};
use crate::{BodySettings, Camera, DepthConvention, RenderSettings, Waves, World};

const SIZE: UVec2 = UVec2::new(1920, 1080);

fn lay_out(body: &BodySettings, camera: &Camera) -> (Mesh, Vec<Tile>) {
    let (mut world, mut plan, mut tiles) = (World::new(1), Plan::default(), Vec::new());
    let (id, settings) = (world.add(body).unwrap(), RenderSettings::default());
    let world = snapshot(&world, 0.0);
    plan.make(&world, camera, DepthConvention::Reversed, &settings).unwrap();
    let (eye, seen) = ((camera, Acuity::new(camera, settings.quality)), (&world.find(id).unwrap(), &plan.visible[0]));
    (Mesh::new(eye, seen, (false, Default::default()), &mut Hulls::default(), &mut tiles), tiles)
}

/// Its least and greatest corners, from the camera.
fn area(mesh: &Mesh, tile: &Tile) -> [DVec2; 2] {
    [0, TILE_CELLS << tile.level].map(|cells| mesh.anchor + (tile.corner.as_dvec2() + f64::from(cells)) * mesh.cell)
}

#[test]
fn the_open_sea_has_no_crowd_at_the_horizon_and_clips_nothing() {
    let camera = camera(DVec3::Y * 14.0, DVec3::NEG_Z * 100.0, 0.9, SIZE);
    let (mesh, tiles) = lay_out(&BodySettings::ocean().with_waves(Waves::wind(9.0)), &camera);
    let triangles = |beyond_m: f64| -> usize {
        let is_beyond = |place: &u32| area(&mesh, &tiles[*place as usize])[1].y < -beyond_m;
        mesh.runs.iter().map(|run| run.tiles.clone().filter(is_beyond).count() * run.indices.len() / 3).sum()
    };
    let (all, far) = (triangles(f64::MIN), triangles(1500.0));
    println!("{far} of {all} triangles are beyond 1.5 km");
    assert!(all < 80_000 && far < 15_000);
    assert!(mesh.runs.iter().all(|run| run.needs == 0));
}

#[test]
fn only_the_tiles_on_a_shore_are_clipped() {
    let lake = BodySettings::lake(0.0, [[-40.0, -90.0], [40.0, -90.0], [40.0, 10.0], [-40.0, 10.0]]);
    let camera = camera(DVec3::Y * 3.0, DVec3::NEG_Z * 30.0, 1.2, SIZE);
    let (mesh, tiles) = lay_out(&lake.with_waves(Waves::wind(3.0)), &camera);
    assert!([false, true].iter().all(|is_clipped| mesh.runs.iter().any(|run| (run.needs != 0) == *is_clipped)));
    for (run, place) in mesh.runs.iter().flat_map(|run| run.tiles.clone().map(move |place| (run, place))) {
        let [min, max] = area(&mesh, &tiles[place as usize]);
        let inland = (min - DVec2::new(-40.0, -90.0)).min(DVec2::new(40.0, 10.0) - max).min_element();
        assert!(if run.needs != 0 { inland < 1.0 } else { inland > 0.0 }, "{min} to {max}");
    }
}
