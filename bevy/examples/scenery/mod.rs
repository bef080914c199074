//! A wooded valley with a beacon, for the examples that need land.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::render::render_resource::PrimitiveTopology;
use bevy_neaptide::prelude::*;

/// Where the beacon's red lamp is.
pub const BEACON: Vec3 = Vec3::new(3.0, 5.0, -8.0);

const SIDE: u32 = 101;
const CELL_M: f32 = 2.0;
const CORNER: f32 = -100.0;

fn ground(place: Vec2) -> f32 {
    let out = place.length() / 40.0;
    let hills = (place.x * 0.07).sin() * (place.y * 0.05).cos() + 0.3 * (place.x * 0.19 + place.y * 0.13).sin();
    (3.0 * (out * out - 1.0)).min(11.0) + hills * out * out
}

/// Spawns the land and the sun, and gives the water the same ground as its bed.
pub fn valley(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut matte = |color: Color| materials.add(StandardMaterial { perceptual_roughness: 1.0, ..color.into() });
    let places = (0..SIDE * SIDE).map(|index| uvec2(index % SIDE, index / SIDE).as_vec2() * CELL_M + CORNER);
    let points: Vec<Vec3> = places.map(|place| vec3(place.x, ground(place), place.y)).collect();
    let heights = points.iter().map(|point| point.y).collect();
    commands.insert_resource(WaterBed(HeightField::new([CORNER.into(); 2], CELL_M.into(), SIDE, heights)));
    commands.spawn((Mesh3d(meshes.add(terrain(points))), MeshMaterial3d(matte(Color::WHITE))));

    let (cone, needles) = (meshes.add(Cone { radius: 1.6, height: 7.0 }), matte(Color::srgb(0.1, 0.25, 0.12)));
    for tree in 0..260 {
        // Steps of two irrational shares scatter the trees evenly.
        let [turn, out] = [0.755, 0.5698].map(|step: f32| (tree as f32 * step).fract());
        let place = Vec2::from_angle(turn * TAU) * (50.0 + 35.0 * out);
        let pose = Transform::from_xyz(place.x, ground(place) + 3.0, place.y);
        commands.spawn((Mesh3d(cone.clone()), MeshMaterial3d(needles.clone()), pose));
    }

    let post = Transform::from_translation(BEACON - Vec3::Y * 4.5);
    commands.spawn((Mesh3d(meshes.add(Cylinder::new(0.12, 8.0))), MeshMaterial3d(matte(Color::WHITE)), post));
    let lamp =
        materials.add(StandardMaterial { base_color: Color::linear_rgb(4.0, 0.0, 0.0), unlit: true, ..default() });
    commands.spawn((Mesh3d(meshes.add(Sphere::new(0.8))), MeshMaterial3d(lamp), Transform::from_translation(BEACON)));

    commands.spawn((
        DirectionalLight { illuminance: 6000.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-4.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn terrain(points: Vec<Vec3>) -> Mesh {
    let (sand, grass) = (vec4(0.3, 0.26, 0.17, 1.0), vec4(0.08, 0.15, 0.04, 1.0));
    let colors: Vec<Vec4> = points.iter().map(|point| sand.lerp(grass, point.y.clamp(0.0, 1.0))).collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
    let indices = cells.flat_map(|index| [0, SIDE, 1, 1, SIDE, SIDE + 1].map(|step| index + step)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(indices))
        .with_computed_normals()
}
