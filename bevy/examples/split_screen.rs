//! Two cameras on one lake, side by side: one under water and one above it.

pub mod scenery;

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy_neaptide::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, WaterPlugin::default(), scene)).run()
}

/// The example, apart from its window.
pub fn scene(app: &mut App) {
    app.init_resource::<WaterSky>().add_systems(Startup, (scenery::valley, set_up)).add_systems(Update, share_screen);
}

fn set_up(mut commands: Commands) {
    commands.spawn(WaterBody(BodySettings::basin(0.0, [0.0, 0.0]).with_waves(Waves::height_and_period(0.004, 1.0))));
    for (order, eye, aim) in [(0, vec3(1.0, -1.5, -2.0), -1.0), (1, vec3(0.0, 1.5, 22.0), 1.0)] {
        let pose = Transform::from_translation(eye).looking_at(scenery::BEACON.with_y(aim), Vec3::Y);
        commands.spawn((WaterCamera::default(), Camera { order, ..default() }, pose));
    }
}

// The filter leaves out the cameras that draw mirrors.
fn share_screen(mut cameras: Query<&mut Camera, With<WaterCamera>>) {
    for mut camera in &mut cameras {
        let Some(screen) = camera.physical_target_size() else { continue };
        let physical_size = uvec2(screen.x / 2, screen.y).max(UVec2::ONE);
        let physical_position = uvec2(screen.x / 2 * camera.order as u32, 0);
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
    }
}
