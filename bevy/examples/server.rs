//! A server with no window and no GPU. It floats a raft, and reports on it for ten seconds.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::math::dvec3;
use bevy::prelude::*;
use bevy_neaptide::prelude::*;

fn main() -> AppExit {
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(16));
    App::new().add_plugins((MinimalPlugins.set(runner), WaterPlugin::default(), scene)).run()
}

/// The example, apart from its runner.
pub fn scene(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(FixedUpdate, report);
}

fn set_up(mut commands: Commands, mut settings: ResMut<WaterSettings>) -> Result {
    // A client with this seed, these settings and the same clock draws the same waves.
    settings.seed = 7;
    commands.spawn(WaterBody(BodySettings::ocean().with_waves(Waves::beaufort(4.0))));
    let hull = Hull::cuboid(dvec3(4.0, 1.0, 3.0))?;
    commands.spawn(Floating(FloatingBody::new(hull, Weight::Density(400.0), Method::Hull)?));
    Ok(())
}

fn report(
    water: WaterQuery,
    time: Res<Time>,
    raft: Single<&Transform, With<Floating>>,
    mut exit: MessageWriter<AppExit>,
    mut reported: Local<u64>,
) {
    let second = time.elapsed().as_secs();
    if second > *reported
        && let Some(height) = water.height_at(raft.translation)
    {
        *reported = second;
        println!("{second:2} s: the sea is at {height:+.2} m and the raft at {:+.2} m", raft.translation.y);
    }
    if second >= 10 {
        exit.write(AppExit::Success);
    }
}
