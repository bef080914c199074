//! The plugin with no renderer, against `neaptide-sim` itself.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::log::{tracing, tracing_subscriber};
use bevy::math::{DVec2, dvec3};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_neaptide::prelude::*;
use bevy_neaptide::sim;

use crate::server;

const PLACE: DVec2 = DVec2::new(12.5, -40.0);

/// Its frames are out of step with the fixed steps.
fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, WaterPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(23)));
    app.finish();
    app
}

fn run(app: &mut App, frames: u32) {
    for _ in 0..frames {
        app.update();
    }
}

fn height(app: &mut App) -> Option<f64> {
    app.update();
    app.world_mut().run_system_once(|water: WaterQuery| water.height(PLACE)).unwrap()
}

fn still_sea(level: f64) -> WaterBody {
    let mut sea = BodySettings::ocean().with_waves(Waves::wind(0.0));
    sea.level = level;
    WaterBody(sea)
}

/// A box 1 m high, of 410 kg/m³, which draws 0.4 m of sea water.
fn raft() -> Floating {
    let hull = Hull::cuboid(dvec3(4.0, 1.0, 3.0)).unwrap();
    Floating(FloatingBody::new(hull, Weight::Density(410.0), Method::Hull).unwrap())
}

#[derive(Resource, Default)]
struct Readings(Vec<(f64, Option<f64>)>);

fn read(water: WaterQuery, time: Res<Time>, mut readings: ResMut<Readings>) {
    readings.0.push((time.elapsed_secs_f64(), water.height(PLACE)));
}

#[test]
fn queries_have_the_bits_of_the_simulation_at_each_schedules_time() {
    let sea = BodySettings::ocean().with_waves(Waves::beaufort(5.0));
    let mut app = app();
    app.init_resource::<Readings>().add_systems(FixedUpdate, read).add_systems(Update, read);
    app.world_mut().spawn(WaterBody(sea.clone()));
    for (seed, offset) in [(0, 0.0), (9, 1000.0)] {
        let mut settings = app.world_mut().resource_mut::<WaterSettings>();
        settings.seed = seed;
        settings.time_offset = offset;
        run(&mut app, 10);
        let mut truth = sim::World::new(seed);
        truth.add(&sea).unwrap();
        let readings = std::mem::take(&mut app.world_mut().resource_mut::<Readings>().0);
        assert!(readings.len() > 20);
        for (time, height) in readings {
            assert_eq!(height, truth.surface_at(time + offset).height(PLACE), "at {time} s");
        }
    }
}

#[test]
fn a_raft_settles_at_the_draft_of_archimedes_and_can_be_teleported() {
    let mut app = app();
    app.world_mut().spawn(still_sea(2.0));
    let raft = app.world_mut().spawn((raft(), Transform::from_xyz(0.0, 3.0, 0.0))).id();
    run(&mut app, 900);
    let y = app.world().get::<Transform>(raft).unwrap().translation.y;
    let draft = app.world().get::<WaterForces>(raft).unwrap().draft;
    println!("the raft draws {draft:.4} m, with its middle at {y:.4} m");
    assert!((draft - 0.4).abs() < 0.01 && (y - 2.1).abs() < 0.01);

    app.world_mut().get_mut::<Transform>(raft).unwrap().translation.x = 500.0;
    run(&mut app, 5);
    assert!((app.world().get::<Transform>(raft).unwrap().translation.x - 500.0).abs() < 0.01);
}

#[test]
fn a_raft_stays_on_the_water_through_slow_frames_and_a_jump_of_the_clock() {
    let mut app = app();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(700)));
    let mut sea = still_sea(0.0);
    sea.waves.swell = Some(vec![sim::Swell::new(3.0, 12.0, 0.0)]);
    app.world_mut().spawn(sea);
    app.world_mut().spawn(raft());
    run(&mut app, 30);
    for frame in 0..20 {
        app.world_mut().resource_mut::<WaterSettings>().time_offset = f64::from(frame / 4) * 1003.0;
        app.update();
        let gap = |water: WaterQuery, raft: Single<&Transform, With<Floating>>| {
            raft.translation.y - water.height_at(raft.translation).unwrap()
        };
        let gap: f32 = app.world_mut().run_system_once(gap).unwrap();
        assert!((gap - 0.1).abs() < 0.15, "in frame {frame} its middle is {gap} m above the sea");
    }
}

#[test]
fn a_moving_body_is_shown_at_the_time_of_the_frame() {
    let mut app = app();
    let mut motion = WaterMotion::default();
    motion.velocity.x = 10.0;
    let body = app.world_mut().spawn((raft(), motion)).id();
    run(&mut app, 3);
    let mut late = || {
        app.update();
        let x = app.world().get::<Transform>(body).unwrap().translation.x;
        app.world().resource::<Time>().elapsed_secs() - x / 10.0
    };
    // It set off in the first step, at 1/64 s.
    for _ in 0..10 {
        assert!((late() - 1.0 / 64.0).abs() < 1e-5);
    }
}

#[test]
fn another_engine_gets_the_forces_and_keeps_the_transform() {
    let mut app = app();
    app.world_mut().spawn(still_sea(0.0));
    let pose = Transform::from_xyz(0.0, 0.1, 0.0);
    let raft = app.world_mut().spawn((raft(), ExternalPhysics, pose)).id();
    run(&mut app, 5);
    let weight = 410.0 * 12.0 * sim::spectrum::GRAVITY;
    let lift = app.world().get::<WaterForces>(raft).unwrap().force.y;
    assert!((lift / weight - 1.0).abs() < 0.01, "{lift} N holds up {weight} N");
    assert_eq!(app.world().get::<Transform>(raft), Some(&pose));
}

#[test]
fn settings_change_live_and_bad_ones_are_logged_once_and_ignored() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("settings.log");
    let log = tracing_subscriber::fmt().with_writer(Mutex::new(File::create(&path).unwrap())).finish();
    let _logging = tracing::subscriber::set_default(log);
    let mut app = app();
    assert_eq!(height(&mut app), None);
    let sea = app.world_mut().spawn(still_sea(1.0)).id();
    for (level, expected) in [(1.0, 1.0), (4.0, 4.0), (f64::NAN, 4.0), (f64::NAN, 4.0), (-2.0, -2.0)] {
        app.world_mut().get_mut::<WaterBody>(sea).unwrap().level = level;
        assert!((height(&mut app).unwrap() - expected).abs() < 1e-3, "with the level {level}");
    }
    app.world_mut().despawn(sea);
    assert_eq!(height(&mut app), None);

    let log = fs::read_to_string(&path).unwrap();
    let errors: Vec<&str> = log.lines().filter(|line| line.contains("WaterBody")).collect();
    assert!(errors.len() == 1 && errors[0].contains("level"), "{log}");
}

#[test]
fn a_basin_waits_for_its_bed_and_tells_when_it_drains() {
    let mut app = app();
    let lake = app.world_mut().spawn(WaterBody(BodySettings::basin(1.0, PLACE.to_array()))).id();
    assert_eq!(height(&mut app), None);
    let heights = (0..25).map(|index| if index == 12 { -5.0 } else { 5.0 }).collect();
    app.insert_resource(WaterBed(HeightField::new((PLACE - 40.0).to_array(), 20.0, 5, heights)));
    assert!((height(&mut app).unwrap() - 1.0).abs() < 0.05);
    app.world_mut().resource_mut::<WaterBed>().heights[13..15].fill(-2.0);
    assert!((height(&mut app).unwrap() + 2.0).abs() < 0.05);
    let told: Vec<_> = app.world_mut().resource_mut::<Messages<bevy_neaptide::LakeChanged>>().drain().collect();
    assert_eq!(told, [bevy_neaptide::LakeChanged(lake)]);
}

#[test]
fn a_tile_is_ground_for_as_long_as_its_entity_lives() {
    let mut app = app();
    app.world_mut().spawn(WaterBody(BodySettings::ocean()));
    let ground = |y: f32| HeightField::new((PLACE - 40.0).to_array(), 20.0, 5, vec![y; 25]);
    let tile = app.world_mut().spawn(WaterTile(Tile::new("hill", ground(5.0)))).id();
    assert_eq!(height(&mut app), None);
    app.world_mut().get_mut::<WaterTile>(tile).unwrap().ground = ground(f32::NAN);
    assert_eq!(height(&mut app), None, "a bad tile leaves the ground as it was");
    app.world_mut().get_mut::<WaterTile>(tile).unwrap().ground = ground(-3.0);
    assert!(height(&mut app).is_some());
    app.world_mut().get_mut::<WaterTile>(tile).unwrap().ground = ground(5.0);
    assert_eq!(height(&mut app), None);
    app.world_mut().despawn(tile);
    assert!(height(&mut app).is_some());
}

#[test]
fn the_server_example_floats_its_raft_and_stops() {
    let mut app = app();
    server::scene(&mut app);
    while app.should_exit().is_none() {
        app.update();
    }
    let gap = |water: WaterQuery, raft: Single<&Transform, With<Floating>>| {
        water.height_at(raft.translation).map(|height| raft.translation.y - height)
    };
    let gap: Option<f32> = app.world_mut().run_system_once(gap).unwrap();
    assert!(gap.unwrap().abs() < 0.5, "the raft is {gap:?} m above the sea");
}

#[test]
fn a_disturber_enters_and_leaves_and_knows_its_depth() {
    let mut app = app();
    app.world_mut().spawn(still_sea(0.0));
    let ball =
        (Transform::default(), bevy::camera::primitives::Aabb::from_min_max(Vec3::splat(-0.5), Vec3::splat(0.5)));
    let diver = app.world_mut().spawn((Disturber::default(), children![ball])).id();
    let mut crossings = Vec::new();
    for (y, depth, immersion) in [(2.0, 0.0, 0.0), (0.0, 0.5, 0.5), (-3.0, 3.5, 1.0), (1.0, 0.0, 0.0)] {
        app.world_mut().entity_mut(diver).insert(Transform::from_xyz(0.0, y, 0.0));
        app.update();
        let contact = app.world().get::<WaterContact>(diver).unwrap();
        assert!((contact.depth - depth).abs() < 1e-5 && (contact.immersion - immersion).abs() < 1e-5, "{contact:?}");
        crossings
            .extend(app.world_mut().resource_mut::<Messages<WaterCrossed>>().drain().map(|it| (y, it.has_entered)));
    }
    assert_eq!(crossings, [(0.0, true), (1.0, false)]);
}

#[test]
fn a_skinned_disturber_goes_by_its_bones_and_not_by_its_bounds() {
    let mut app = app();
    app.world_mut().spawn(still_sea(0.0));
    let hip = app.world_mut().spawn(Transform::from_xyz(0.0, 0.5, 0.0)).id();
    let foot = app.world_mut().spawn((Transform::from_xyz(0.0, -1.0, 0.0), ChildOf(hip))).id();
    let skin = bevy::mesh::skinning::SkinnedMesh { joints: vec![hip, foot], ..default() };
    let bounds = bevy::camera::primitives::Aabb::from_min_max(Vec3::splat(-9.0), Vec3::splat(9.0));
    let wader = app.world_mut().spawn((Disturber::default(), children![(Transform::default(), skin, bounds)])).id();
    app.world_mut().entity_mut(wader).add_child(hip);
    app.update();
    let standing = **app.world().get::<WaterContact>(wader).unwrap();
    assert!((standing.depth - 0.5).abs() < 0.05 && (standing.immersion - 0.5).abs() < 1e-5, "{standing:?}");

    app.world_mut().entity_mut(foot).insert(Transform::from_xyz(1.0, 0.0, 0.0));
    app.update();
    assert!(!app.world().get::<WaterContact>(wader).unwrap().is_in_water, "the leg is lifted clear");
}

#[test]
fn one_raft_pushes_another() {
    let (mut app, mut tug) = (app(), raft());
    app.world_mut().spawn(still_sea(0.0));
    tug.helm.throttle = 1.0;
    let rafts = [(tug, 0.0), (raft(), 5.0)]
        .map(|(body, x)| app.world_mut().spawn((body, Transform::from_xyz(x, 0.1, 0.0))).id());
    run(&mut app, 200);
    let [behind, ahead] = rafts.map(|it| app.world().get::<Transform>(it).unwrap().translation.x);
    assert!(ahead > 6.0 && ahead - behind > 3.9, "{behind} and {ahead}");
}
