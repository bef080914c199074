//! The Rust snippets of `docs/bevy.md`, to be compiled and not run. `neaptide-manual` tests that they are the same.

use bevy::prelude::*;
use bevy_neaptide::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WaterPlugin::default()))
        .init_resource::<WaterSky>()
        .add_systems(Startup, set_up)
        .run();
}

fn set_up(mut commands: Commands) {
    commands.spawn(WaterBody(BodySettings::ocean().with_waves(Waves::beaufort(4.0))));
    commands.spawn((WaterCamera::default(), Transform::from_xyz(0.0, 4.0, 0.0)));
    commands.spawn((DirectionalLight::default(), Transform::from_xyz(1.0, 1.0, -2.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

#[derive(Component)]
struct Buoy;

fn bob(water: WaterQuery, mut buoys: Query<&mut Transform, With<Buoy>>) {
    for mut buoy in &mut buoys {
        if let Some(height) = water.height_at(buoy.translation) {
            buoy.translation.y = height;
        }
    }
}

fn launch(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mesh: Mesh) -> Result {
    let mut body = FloatingBody::new(fit_hull(&mesh)?, Weight::Mass(3500.0), Method::Hull)?;
    body.helm.throttle = 1.0;
    commands.spawn((Mesh3d(meshes.add(mesh)), Floating(body), Wake::Hull, DryHull::default()));
    Ok(())
}
