//! A calm lake that fills a valley and mirrors its shore.

pub mod scenery;

use bevy::prelude::*;
use bevy_neaptide::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, WaterPlugin::default(), scene)).run()
}

/// The example, apart from its window.
pub fn scene(app: &mut App) {
    app.init_resource::<WaterSky>().add_systems(Startup, (scenery::valley, set_up));
}

fn set_up(mut commands: Commands) {
    // The lake finds its own shore in the bed. It is calm, so it gets a mirror.
    commands.spawn(WaterBody(BodySettings::basin(0.0, [0.0, 0.0]).with_waves(Waves::height_and_period(0.004, 1.0))));
    commands.spawn((WaterCamera::default(), Transform::from_xyz(0.0, 2.0, 22.0).looking_at(Vec3::Y, Vec3::Y)));
}
