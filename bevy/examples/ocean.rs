//! An open boat under way at sea. It floats, leaves a wake and stays dry.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::render::render_resource::PrimitiveTopology;
use bevy_neaptide::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, WaterPlugin::default(), scene)).run()
}

/// The example, apart from its window.
pub fn scene(app: &mut App) {
    app.insert_resource(WaterSky::default().with_cloud_cover(0.3))
        .add_systems(Startup, set_up)
        .add_systems(Update, follow);
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    commands.spawn(WaterBody(BodySettings::ocean().with_waves(Waves::beaufort(3.5))));
    commands.spawn(WaterCamera::default());
    commands.spawn((
        DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(1.0, 3.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));

    let planking = planking();
    let mut body = FloatingBody::new(fit_hull(&planking)?, Weight::Density(250.0), Method::Hull)?;
    body.helm.throttle = 1.0;
    let paint = StandardMaterial { double_sided: true, cull_mode: None, ..Color::srgb(0.8, 0.15, 0.05).into() };
    let cabin = (
        Mesh3d(meshes.add(Cuboid::new(1.4, 1.6, 1.3))),
        MeshMaterial3d(materials.add(Color::srgb(0.8, 0.8, 0.75))),
        Transform::from_xyz(0.8, 0.7, 0.0),
    );
    let model = (Mesh3d(meshes.add(planking)), MeshMaterial3d(materials.add(paint)));
    commands.spawn((model, Floating(body), Wake::Hull, DryHull::default())).with_child(cabin);
    Ok(())
}

fn follow(
    boat: Single<&Transform, With<Floating>>,
    mut camera: Single<&mut Transform, (With<WaterCamera>, Without<Floating>)>,
) {
    let place = boat.translation.with_y(0.0);
    **camera = Transform::from_translation(place + vec3(-14.0, 6.0, 7.0)).looking_at(place + Vec3::Y * 2.0, Vec3::Y);
}

/// A hull 8 m long with its bow toward +X, as ribs from a closed stern to a pointed bow.
fn planking() -> Mesh {
    /// The x of each rib, and its share of the full beam.
    const RIBS: [(f32, f32); 7] =
        [(-4.0, 0.0), (-3.9, 0.8), (-2.0, 1.0), (0.0, 1.0), (2.0, 0.8), (3.3, 0.4), (4.0, 0.0)];
    /// The y and z of the widest rib, from one gunwale to the other.
    const RIB: [(f32, f32); 7] =
        [(0.8, -1.3), (0.0, -1.2), (-0.4, -0.8), (-0.55, 0.0), (-0.4, 0.8), (0.0, 1.2), (0.8, 1.3)];
    let points: Vec<Vec3> = RIBS.into_iter().flat_map(|(x, beam)| RIB.map(|(y, z)| vec3(x, y, z * beam))).collect();
    let row = RIB.len() as u32;
    let planks = (0..points.len() as u32 - row).filter(|index| index % row < row - 1);
    let indices = planks.flat_map(|index| [0, row, 1, 1, row, row + 1].map(|step| index + step)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_indices(Indices::U32(indices))
        .with_computed_normals()
}
