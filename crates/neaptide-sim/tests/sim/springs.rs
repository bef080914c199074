//! Rivers that rise at springs, against the hydraulics of open channels.

use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Track, Weight};
use neaptide_sim::glam::{DQuat, DVec2, Vec3Swizzles, dvec2, dvec3};
use neaptide_sim::{BodySettings, SoundKind, Surface, World};

use crate::common::{bed, mean, scatter};

pub const G: f64 = neaptide_sim::spectrum::GRAVITY;
pub const MANNING: f64 = 0.035;

/// Ground of 1 m cells from x = 0 to `length` and z = -60 to 60, with these springs on it.
pub fn land(length: u32, springs: &[([f64; 2], f64)], ground: impl Fn(DVec2) -> f64) -> World {
    let mut world = World::new(1);
    world.set_bed(Some(bed(dvec2(0.0, -60.0), 1.0, [length + 1, 121], ground))).unwrap();
    for (spring, discharge) in springs {
        world.add(&BodySettings::spring(*spring, *discharge)).unwrap();
    }
    world
}

/// A flume 15 m wide, with a spring at x = 10.
fn flume(length: u32, discharge: f64, floor: impl Fn(DVec2) -> f64) -> World {
    let ground = |at: DVec2| floor(at) + if at.y.abs() < 7.6 && at.x > 2.0 { 0.0 } else { 70.0 };
    let mut world = World::new(1);
    world.set_bed(Some(bed(dvec2(0.0, -12.0), 0.25, [4 * length + 1, 97], ground))).unwrap();
    world.add(&BodySettings::spring([10.0, 0.0], discharge)).unwrap();
    world
}

/// A winding valley that falls 1 in 100.
pub fn valley(point: DVec2) -> f64 {
    let out = point.y - 18.0 * (point.x / 45.0).sin();
    -0.01 * point.x + (out * out / 40.0).min(0.25 * out.abs())
}

pub fn bump(point: DVec2, centre: DVec2, radius: f64) -> f64 {
    (1.0 - point.distance_squared(centre) / (radius * radius)).max(0.0)
}

/// What crosses the line at `x` between two z, in m³/s.
pub fn discharge(surface: &Surface, x: f64, [from, to]: [f64; 2]) -> f64 {
    let places = (0..((to - from) * 10.0) as u32).map(|index| dvec2(x, from + (f64::from(index) + 0.5) / 10.0));
    places.filter_map(|place| surface.sample(place)).map(|it| it.depth * it.velocity.x / 10.0).sum()
}

#[track_caller]
pub fn assert_near(found: f64, truth: f64, share: f64, what: &str) {
    assert!((found / truth - 1.0).abs() <= share, "{what}: {found}, not {truth}");
}

pub const ACROSS: [f64; 2] = [-60.0, 60.0];

#[test]
fn a_straight_channel_has_mannings_depth() {
    for (slope, flow) in [(0.001, 12.0), (0.004, 20.0), (0.01, 30.0), (0.05, 20.0)] {
        let surface = flume(500, flow, |at| -slope * at.x).surface_at(0.0);
        let truth = (MANNING * flow / 15.0 / f64::sqrt(slope)).powf(0.6);
        for x in (150..350).step_by(25) {
            let depth = mean((0..25).map(|on| surface.sample(dvec2(f64::from(x + on), 1.0)).unwrap().depth));
            assert_near(depth, truth, 0.1, &format!("the depth at {x} m on {slope}"));
        }
    }
}

#[test]
fn discharge_is_the_same_at_every_section() {
    let rocks = scatter(60, 1.0, DVec2::splat(0.5));
    let rocks: Vec<_> = rocks
        .iter()
        .map(|it| dvec2(60.0 + 400.0 * it.x, 18.0 * ((60.0 + 400.0 * it.x) / 45.0).sin() + 14.0 * (it.y - 0.5)))
        .collect();
    let rough = |at: DVec2| valley(at) + rocks.iter().map(|rock| 1.6 * bump(at, *rock, 1.8)).fold(0.0, f64::max);
    let pooled = |at: DVec2| valley(at) - 3.0 * bump(at, dvec2(280.0, 0.0), 35.0);
    for (name, ground) in [("smooth", &valley as &dyn Fn(DVec2) -> f64), ("rough", &rough), ("pooled", &pooled)] {
        let world = land(500, &[([10.0, 4.0], 20.0)], ground);
        let surface = world.surface_at(0.0);
        for x in (40..470).step_by(3) {
            assert_near(discharge(&surface, x.into(), ACROSS), 20.0, 0.05, &format!("{name}, at {x} m"));
        }
    }
}

/// Two valleys that are one on one side of x = 200.
fn wye(point: DVec2, side: f64) -> f64 {
    let out = point.y.abs() - (0.3 * side * (point.x - 200.0)).clamp(0.0, 30.0);
    -0.01 * point.x + (out * out / 40.0).min(0.25 * out.abs())
}

#[test]
fn discharge_adds_at_a_junction() {
    let world = land(400, &[([10.0, -30.0], 6.0), ([10.0, 30.0], 14.0)], |at| wye(at, -1.0));
    let surface = world.surface_at(0.0);
    assert_near(discharge(&surface, 100.0, [-60.0, 0.0]), 6.0, 0.05, "the lesser");
    assert_near(discharge(&surface, 100.0, [0.0, 60.0]), 14.0, 0.05, "the greater");
    for x in (120..370).step_by(5) {
        assert_near(discharge(&surface, x.into(), ACROSS), 20.0, 0.05, &format!("both, at {x} m"));
    }
}

#[test]
fn a_river_forks_between_two_valleys() {
    let world = land(400, &[([10.0, 0.0], 20.0)], |at| wye(at, 1.0));
    let surface = world.surface_at(0.0);
    for arm in [[-60.0, 0.0], [0.0, 60.0]] {
        assert_near(discharge(&surface, 330.0, arm), 10.0, 0.25, "an arm");
    }
    for x in (150..370).step_by(5) {
        assert_near(discharge(&surface, x.into(), ACROSS), 20.0, 0.05, &format!("both, at {x} m"));
    }
}

#[test]
fn a_jump_has_belangers_height() {
    for (chute, flow) in [(0.12, 30.0), (0.25, 36.0)] {
        // The chute ends at 100 m, and the slope after it holds the jump near its foot.
        let world = flume(400, flow, |at| chute * (100.0 - at.x).clamp(0.0, 40.0) - 0.003 * at.x);
        let surface = world.surface_at(0.0);
        let across = |x: u32| mean((-6..=6).map(|z| surface.sample(dvec2(x.into(), z.into())).unwrap().depth));
        let depths: Vec<f64> = (90..160).map(across).collect();
        let toe = depths.windows(2).position(|pair| pair[1] > 1.07 * pair[0]).unwrap();
        let (before, after) = (depths[toe], mean(depths[toe + 7..toe + 13].iter().copied()));
        let froude = flow / 15.0 / (G * before.powi(3)).sqrt();
        assert!(froude > 1.7, "{froude} {depths:?}");
        assert_near(after - before, before * ((1.0 + 8.0 * froude * froude).sqrt() - 3.0) / 2.0, 0.15, "its height");
        let white = |x: usize| surface.sample(dvec2(x as f64, 0.0)).unwrap().breaking;
        assert!((1..6).any(|on| white(90 + toe + on) > 0.5) && white(200) < 0.01);
    }
}

#[test]
fn water_heaps_before_a_rock_and_turns_behind_it() {
    let rock = dvec2(200.0, 0.0);
    let world = flume(400, 30.0, |at| -0.004 * at.x + if (at - rock).abs().max_element() < 2.5 { 5.0 } else { 0.0 });
    let surface = world.surface_at(0.0);
    let at = |x: f64, z: f64| surface.sample(rock + dvec2(x, z)).unwrap();
    let (coming, before, beside) = (at(-14.0, 0.0), at(-3.0, 0.0), at(0.0, 5.0));
    assert_near(before.height - coming.height, coming.velocity.length_squared() / (2.0 * G), 0.5, "the heap");
    assert!(beside.velocity.x > 1.3 * coming.velocity.x);
    assert!(at(5.0, 0.0).velocity.x < -0.05, "{:?}", at(5.0, 0.0));
    assert!(surface.sample(rock).is_none() && coming.breaking < 0.01);
}

#[test]
fn a_hollow_fills_to_its_pass_and_is_slow() {
    let world = land(400, &[([10.0, 4.0], 12.0)], |at| valley(at) - 4.0 * bump(at, dvec2(280.0, 0.0), 35.0));
    let (surface, basin) = (world.surface_at(0.0), world.basin_at(dvec2(280.0, 0.0)).unwrap());
    let pond: Vec<_> = scatter(50, 14.0, dvec2(280.0, 0.0)).into_iter().map(|it| surface.sample(it).unwrap()).collect();
    for sample in &pond {
        assert!(
            (sample.height - pond[0].height).abs() < 0.06 && (0.2..1.3).contains(&(sample.height - basin.level)),
            "{sample:?}"
        );
    }
    assert!(mean(pond.iter().map(|it| it.velocity.length())) < 0.3);
}

/// A flume that drops at x = 100.
pub fn cliff(drop: f64, flow: f64) -> World {
    flume(220, flow, |at| -0.004 * at.x - if at.x > 100.0 { drop } else { 0.0 })
}

#[test]
fn a_fall_lands_at_its_ballistic_place() {
    for (drop, flow) in [(6.0, 15.0), (20.0, 30.0), (60.0, 12.0)] {
        let world = cliff(drop, flow);
        let surface = world.surface_at(0.0);
        let sounds = surface.sounds(dvec2(100.0, 0.0), 40.0);
        let fall = sounds[0];
        assert_eq!(sounds.iter().filter(|it| it.kind == SoundKind::Fall).count(), 1);
        assert_eq!(fall.kind, SoundKind::Fall);
        // Rouse's brink depth, and Manning's below.
        let unit = flow / 15.0;
        let brink = 0.715 * (unit * unit / G).cbrt();
        let height = drop + brink - (MANNING * unit / f64::sqrt(0.004)).powf(0.6);
        assert_near(fall.position.x - 100.0, unit / brink * (2.0 * height / G).sqrt(), 0.1, "its reach");
        assert_near(fall.power, 1000.0 * G * flow * height, 0.1, "its power");
        assert_near(discharge(&surface, 130.0, ACROSS), flow, 0.05, "below it");
        assert!(surface.sample(dvec2(97.0, 0.0)).unwrap().breaking < 0.1, "the lip is glassy");
        assert!(surface.sample(fall.position.xz()).unwrap().breaking > 0.5, "the pool is churned");
    }
}

#[test]
fn a_river_ends_in_a_lake_or_the_sea_and_its_current_carries_on() {
    let shore = |at: DVec2| valley(at) + 3.0 - 0.1 * (at.x - 230.0).max(0.0);
    let outline = [[150.0, -60.0], [400.0, -60.0], [400.0, 60.0], [150.0, 60.0]];
    for water in [BodySettings::ocean(), BodySettings::lake(0.0, outline)] {
        let mut world = land(400, &[([10.0, 4.0], 20.0)], shore);
        let still = world.add(&water.with_waves(neaptide_sim::Waves::wind(0.0))).unwrap();
        let surface = world.surface_at(0.0);
        let line: Vec<_> =
            (200..300).map(|x| surface.sample(dvec2(x.into(), 18.0 * (f64::from(x) / 45.0).sin())).unwrap()).collect();
        let mouth = line.iter().position(|it| it.body == still).unwrap();
        assert!(line[mouth].velocity.x > 0.3 && line[99].velocity.length() < 1e-6 && line[99].height == 0.0);
        assert!(line.windows(2).all(|pair| (pair[0].height - pair[1].height).abs() < 0.25));
    }
}

#[test]
fn a_river_runs_on_down_an_estuary() {
    let floor = |x: f64| (1.0 - 0.02 * x).max(-1.5 - 0.001 * x);
    let ground = |at: DVec2| if at.x > 300.0 { -4.0 } else { floor(at.x) + (at.y * at.y / 20.0).min(6.0) };
    let mut world = land(400, &[([10.0, 0.0], 20.0)], ground);
    world.add(&BodySettings::ocean().with_waves(neaptide_sim::Waves::wind(0.0))).unwrap();
    let surface = world.surface_at(0.0);
    for x in (40..280).step_by(10) {
        assert_near(discharge(&surface, x.into(), ACROSS), 20.0, 0.05, &format!("at {x} m"));
    }
}

#[test]
fn rays_and_points_find_the_river() {
    let surface = land(200, &[([10.0, 4.0], 20.0)], valley).surface_at(3.0);
    let place = dvec2(141.0, 0.0);
    let sample = surface.sample(place).unwrap();
    let target = dvec3(place.x, sample.height, place.y);
    let hit = surface.query().raycast(target + dvec3(-30.0, 20.0, 40.0), dvec3(30.0, -20.0, -40.0), 100.0).unwrap();
    assert!(hit.position.distance(target) < 1e-3);
    assert!((surface.immersion(target - dvec3(0.0, 0.3, 0.0)).unwrap().depth - 0.3).abs() < 1e-9);
    assert!(surface.immersion(target - dvec3(0.0, 3.0, 0.0)).is_none());
    assert!(surface.query().raycast(dvec3(141.0, 20.0, 22.0), dvec3(0.0, -1.0, 0.0), 100.0).is_none());
}

#[test]
fn a_barrel_rides_the_bends_and_goes_over_a_fall() {
    let world = land(400, &[([10.0, 4.0], 20.0)], |at| valley(at) - if at.x > 200.0 { 8.0 } else { 0.0 });
    for aside in [-4.0, 0.0, 4.0] {
        let mut barrel =
            FloatingBody::new(Hull::cuboid(dvec3(0.9, 0.6, 0.6)).unwrap(), Weight::Mass(130.0), Method::Hull).unwrap();
        let (mut surface, mut fastest_fall) = (world.surface_at(0.0), 0.0_f64);
        let mut motion = Motion::at(dvec3(40.0, 1.0, 14.0 + aside), DQuat::IDENTITY);
        for step in 0..30 * 200 {
            surface.advance(&world, f64::from(step) / 30.0);
            Track::default().step(&mut barrel, &mut motion, &surface, 1.0 / 30.0);
            fastest_fall = fastest_fall.max(-motion.velocity.y);
            if motion.position.x > 300.0 {
                break;
            }
        }
        assert!(motion.position.x > 300.0, "it is at {}", motion.position);
        assert!((motion.position.y - surface.height(motion.position.xz()).unwrap()).abs() < 0.4);
        assert_near(fastest_fall, (2.0 * G * 8.0).sqrt(), 0.15, "its fall");
    }
}

#[test]
fn mistakes_name_their_setting() {
    let spring = BodySettings::spring([0.0, 0.0], 5.0);
    let changed = |change: fn(&mut BodySettings)| {
        let mut settings = spring.clone();
        change(&mut settings);
        World::new(0).add(&settings).unwrap_err().field
    };
    assert_eq!(changed(|it| it.discharge = Some(0.0)), "discharge");
    assert_eq!(changed(|it| it.discharge = Some(f64::NAN)), "discharge");
    assert_eq!(changed(|it| it.spring = Some([f64::INFINITY, 0.0])), "spring");
    assert_eq!(changed(|it| it.spring = None), "discharge");
    assert_eq!(changed(|it| it.kind = neaptide_sim::BodyKind::Ocean), "spring");
    assert_eq!(changed(|it| it.bottom = Some(-1.0)), "bottom");
    assert_eq!(changed(|it| it.course = vec![neaptide_sim::RiverPoint::new([0.0; 3], 5.0)]), "spring");
}

#[test]
fn a_spring_at_the_edge_of_the_ground_runs_off_it_or_into_it() {
    let slope = |at: DVec2| at.y * at.y / 30.0 - at.x / 50.0;
    let surface = land(120, &[([115.0, 0.0], 1.0)], slope).surface_at(0.0);
    assert!((0.05..0.4).contains(&surface.sample(dvec2(118.0, 0.0)).unwrap().depth));

    let surface = land(103, &[([102.5, 0.0], 200.0)], |at| slope(dvec2(-at.x, at.y))).surface_at(0.0);
    assert_near(-discharge(&surface, 40.0, ACROSS), 200.0, 0.05, "from between two cells");
}

#[test]
fn a_spring_with_no_ground_changes_no_other_river() {
    let places = scatter(500, 60.0, dvec2(60.0, 0.0));
    let [alone, with] =
        [1, 2].map(|count| land(120, &[([10.0, 4.0], 8.0), ([9000.0, 0.0], 5000.0)][..count], valley).surface_at(0.0));
    assert!(places.iter().any(|it| alone.sample(*it).is_some()));
    assert!(places.iter().all(|it| alone.sample(*it) == with.sample(*it)));
}

#[test]
fn a_river_raises_a_brimming_lake_and_runs_on_through_it() {
    let (middle, ground) = (dvec2(141.0, 0.0), |at: DVec2| valley(at) - 4.0 * bump(at, dvec2(141.0, 0.0), 35.0));
    let mut world = land(300, &[], ground);
    let lake = BodySettings::brimming(middle.into()).with_waves(neaptide_sim::Waves::wind(0.0));
    let lake = world.add(&lake).unwrap();
    let rim = world.basin_of(lake).unwrap();
    let river = world.add(&BodySettings::spring([10.0, 4.0], 20.0)).unwrap();
    let (raised, surface) = (world.basin_of(lake).unwrap(), world.surface_at(0.0));
    // With no lake, the river makes a pond at its own level.
    let pond = land(300, &[([10.0, 4.0], 20.0)], ground).surface_at(0.0).height(middle).unwrap();
    assert!((raised.level - pond).abs() < 0.08 && raised.level > rim.level + 0.5, "{} by {pond}", raised.level);
    assert!(raised.area > rim.area && raised.outlet.unwrap().x > 160.0);

    let line: Vec<_> =
        (60..240).map(|x| surface.sample(dvec2(x.into(), 18.0 * (f64::from(x) / 45.0).sin())).unwrap()).collect();
    assert!([line[0].body, line[81].body, line[179].body] == [river, lake, river] && line[81].height == raised.level);
    for pair in line.windows(2).filter(|pair| pair[0].body != pair[1].body) {
        assert!((pair[0].height - pair[1].height).abs() < 0.1, "a step from {} to {}", pair[0].height, pair[1].height);
    }
    for x in (60..240).step_by(3) {
        assert_near(discharge(&surface, x.into(), ACROSS), 20.0, 0.05, &format!("at {x} m"));
    }

    world.remove(river);
    assert_eq!(world.surface_at(0.0).height(middle), Some(rim.level));
}

#[test]
fn a_picture_drafts_a_slice_at_a_time_and_queries_never_see_that() {
    use neaptide_sim::internal::{Effort, Still};
    let (place, raise) = (dvec2(141.0, 0.0), |at: DVec2| valley(at) + 0.8 * bump(at, dvec2(150.0, 0.0), 20.0));
    let (mut world, mut shown) = (land(500, &[([10.0, 4.0], 20.0)], valley), Still::default());
    shown.advance_drawn(&world, 0.0, &mut { Effort::ANY });
    let before = shown.spot(place).unwrap().level;
    let fresh = land(500, &[([10.0, 4.0], 20.0)], raise);
    world.set_bed(fresh.bed().cloned()).unwrap();
    let frames = (1..100).find(|_| {
        shown.advance_drawn(&world, 0.0, &mut { Effort::SLICE });
        shown.spot(place).unwrap().level != before
    });
    assert!((4..30).contains(&frames.unwrap()), "{frames:?}");

    let mut world = land(500, &[([10.0, 4.0], 20.0)], valley);
    shown.advance_drawn(&world, 0.0, &mut { Effort::ANY });
    world.set_bed(fresh.bed().cloned()).unwrap();
    shown.advance_drawn(&world, 0.0, &mut { Effort::SLICE });
    assert_eq!(world.surface_at(0.0).sample(place), fresh.surface_at(0.0).sample(place));
}
