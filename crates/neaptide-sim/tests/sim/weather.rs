//! Weather changes smoothly, and stays a pure function of time.

use neaptide_sim::glam::{DVec2, dvec2};
use neaptide_sim::{BodySettings, Preset, Surface, Waves, WeatherChange, World};

use crate::common::*;
use neaptide_digest::{digest, fixture};

fn changing(from: &Waves, start: f64, duration: f64, to: &Waves) -> World {
    let mut body = BodySettings::ocean().with_waves(from.clone());
    body.weather.push(WeatherChange::new(start, duration, to.clone()));
    world(1, &[body])
}

/// The greatest rate of rise at any of the points, frame by frame at 30 fps from 0 to 12 s.
fn fastest_rise(world: &World, points: &[DVec2]) -> f64 {
    let mut surface = world.surface_at(0.0);
    let mut before = heights(&surface, points);
    largest((1..=360).map(|frame| {
        surface.advance(world, f64::from(frame) / 30.0);
        let now = heights(&surface, points);
        let rate = 30.0 * largest(differences(&now, &before));
        before = now;
        rate
    }))
}

#[test]
fn turning_the_wind_does_not_swing_the_sea_about_the_origin() {
    let (west, north) = (Waves::wind(12.0).coming_from(270.0), Waves::wind(12.0).coming_from(0.0));
    let (turning, points) = (changing(&west, 1.0, 10.0, &north), scatter(500, 2000.0, dvec2(10_000.0, 0.0)));
    let ratio = fastest_rise(&turning, &points) / fastest_rise(&ocean(1, west), &points);
    assert_under(1.5, ratio, "fastest rise while turning, over that of a steady sea");
}

#[test]
fn a_change_of_weather_has_no_jump_and_ends_in_the_new_sea() {
    let points = scatter(500, 2000.0, DVec2::ZERO);
    let rough = Waves::height_and_period(4.0, 8.0);
    let steady = fastest_rise(&rough_sea(), &points);
    let (flat, ripples) = (Waves::wind(0.0), Waves::height_and_period(0.05, 1.0));
    for (from, to) in [(&flat, &rough), (&rough, &flat), (&ripples, &rough)] {
        let world = changing(from, 1.0, 10.0, to);
        let at = |time: f64| heights(&world.surface_at(time), &points);
        assert_under(1.5, fastest_rise(&world, &points) / steady, "fastest rise, over that of the rough sea");
        for edge in [1.0, 11.0] {
            let jump = largest(differences(&at(edge + 1e-5), &at(edge - 1e-5)));
            assert_under(0.001, jump, &format!("jump at {edge} s, in metres"));
        }
        assert_eq!(at(0.5), heights(&ocean(1, from.clone()).surface_at(0.5), &points));
        assert_eq!(at(11.5), heights(&ocean(1, to.clone()).surface_at(11.5), &points));
    }
}

#[test]
fn a_change_to_a_preset_ends_in_its_waves_and_colour() {
    let sea = |preset: Preset, weather: Vec<WeatherChange>| {
        let mut body = BodySettings::ocean();
        (body.preset, body.weather) = (Some(preset), weather);
        world(1, &[body])
    };
    let (calm, rough) = (sea(Preset::Calm, Vec::new()), sea(Preset::NorthSea, Vec::new()));
    let rising = sea(Preset::Calm, vec![WeatherChange::to_preset(1.0, 10.0, Preset::NorthSea)]);
    let points = scatter(500, 2000.0, DVec2::ZERO);
    let at = |world: &World, time: f64| heights(&world.surface_at(time), &points);
    assert_eq!(at(&rising, 0.5), at(&calm, 0.5));
    assert_eq!(at(&rising, 11.5), at(&rough, 11.5));
    let [low, halfway, high] = [&calm, &rising, &rough].map(|world| significant_height(&at(world, 6.0)));
    assert!(low < halfway && halfway < high, "{halfway} m is not between {low} and {high}");

    let settings = |world: &World| world.bodies().next().unwrap().settings().clone();
    assert_eq!(settings(&rising).optics, settings(&calm).optics);
    assert_eq!(settings(&rising).weather[0].optics, settings(&rough).optics);
}

#[test]
fn a_late_joiner_gets_the_same_sea_from_a_small_description() {
    let fixture = fixture();
    let host = World::from_settings(&fixture.world).unwrap();
    digest(&host, &fixture.times);
    let message = serde_json::to_string(&host.settings()).unwrap();
    assert_under(2048.0, message.len() as f64, "bytes in the description");
    let joiner = World::from_settings(&serde_json::from_str(&message).unwrap()).unwrap();
    assert_eq!(joiner.settings(), host.settings());
    let times = [600.0, THIRTY_DAYS, 450.0, 0.0];
    assert_eq!(digest(&joiner, &times), digest(&host, &times));
}

#[test]
fn a_reused_surface_forgets_other_times_and_worlds() {
    let fixture = fixture();
    let (world, other) = (World::from_settings(&fixture.world).unwrap(), rough_sea());
    let (mut reused, points) = (Surface::default(), scatter(200, 500.0, DVec2::ZERO));
    for time in fixture.times.into_iter().rev() {
        for world in [&world, &other] {
            reused.advance(world, time);
            assert!(reused.query().samples(&points).eq(world.surface_at(time).query().samples(&points)), "{time} s");
        }
    }
}

#[test]
fn weather_is_sent_somewhere_new_from_wherever_it_is() {
    let (calm, storm) = (Waves::beaufort(2.0).coming_from(270.0), Waves::beaufort(9.0).coming_from(200.0));
    let mut body = BodySettings::ocean().with_waves(calm.clone());
    body.weather.push(WeatherChange::new(0.0, 20.0, storm));
    body.weather[0].level = Some(2.0);
    let (rising, points) = (world(1, std::slice::from_ref(&body)), scatter(2000, 4000.0, DVec2::ZERO));
    body.weather.push(WeatherChange::new(10.0, 20.0, calm.clone()));
    body.weather[1].level = Some(0.0);
    body.weather.push(WeatherChange::new(14.0, 20.0, Waves::default()));
    let turned = world(1, std::slice::from_ref(&body));
    let at = |world: &World, time: f64| heights(&world.surface_at(time), &points);
    assert_eq!(at(&turned, 9.9), at(&rising, 9.9));
    for start in [10.0, 14.0] {
        assert_under(
            0.001,
            largest(differences(&at(&turned, start + 1e-5), &at(&turned, start - 1e-5))),
            "the jump in metres",
        );
    }
    let peak = significant_height(&at(&turned, 10.0));
    assert_within(0.05, peak, 7.0 / 2f64.sqrt(), "the height at half of the storm's energy");
    assert!([14.0, 20.0, 30.0].into_iter().all(|time| significant_height(&at(&turned, time)) < 1.02 * peak));
    assert_eq!(at(&turned, 34.0), at(&ocean(1, calm), 34.0));

    // A world that was given the changes one by one, and asked in between, agrees to the bit.
    let mut live = World::new(1);
    let id = live.add(&BodySettings::ocean()).unwrap();
    for count in 1..=3 {
        let mut so_far = body.clone();
        so_far.weather.truncate(count);
        live.set(id, &so_far).unwrap();
        live.surface_at(so_far.weather[count - 1].start + 1.0);
    }
    assert_eq!(at(&live, 17.0), at(&turned, 17.0));
}
