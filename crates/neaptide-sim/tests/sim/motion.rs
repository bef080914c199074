//! Normals and velocities belong to the same surface as the heights, anywhere and at any time.

use std::f64::consts::TAU;

use neaptide_sim::glam::{DVec2, Vec3Swizzles, dvec3};
use neaptide_sim::spectrum::{Jonswap, tma_factor, wavenumber};
use neaptide_sim::{BodySettings, Surface, Waves, World};
use serde_json::json;

use crate::common::*;

/// The phases wrap every 8192 s, and at zero.
const PLACES_AND_TIMES: [(DVec2, f64); 7] = [
    (DVec2::ZERO, 0.0),
    (DVec2::ZERO, 8192.0),
    (DVec2::ZERO, -8192.0),
    (DVec2::ZERO, -100.3),
    (FAR_AWAY, 10.0),
    (FAR_AWAY, THIRTY_DAYS),
    (FAR_AWAY, 317.0 * 8192.0),
];

#[test]
fn water_at_the_surface_stays_on_it() {
    let world = rough_sea();
    for (centre, time) in PLACES_AND_TIMES {
        let (surface, points) = (world.surface_at(time), scatter(5000, 3000.0, centre));
        let rates = rise_rates(&world, time, &points);
        // The kinematic condition: dh/dt + u . grad h = w.
        let residuals = points.iter().zip(&rates).map(|(point, rate)| {
            let velocity = surface.sample(*point).unwrap().velocity;
            rate + velocity.xz().dot(slope(&surface, *point)) - velocity.y
        });
        let share = rms(residuals) / rms(rates.iter().copied());
        assert_under(0.03, share, &format!("residual as a share of the rate of rise, at {centre} and {time} s"));
    }
}

#[test]
fn normals_are_square_to_the_heights() {
    let world = rough_sea();
    for (centre, time) in PLACES_AND_TIMES {
        let surface = world.surface_at(time);
        let angles = scatter(5000, 3000.0, centre).into_iter().map(|point| {
            let slope = slope(&surface, point);
            surface.sample(point).unwrap().normal.angle_between(dvec3(-slope.x, 1.0, -slope.y)).to_degrees()
        });
        assert_under(1.0, rms(angles), &format!("RMS degrees from finite differences, at {centre} and {time} s"));
    }
}

/// Second differences of height over a frame at 144 fps and over 2 cm. Steps and stutter would swell them.
fn roughness(world: &World, centre: DVec2, time: f64) -> [f64; 2] {
    let look =
        |shift: f64, delay: f64| heights(&world.surface_at(time + delay), &scatter(10_000, 3000.0, centre + shift));
    let middle = look(0.0, 0.0);
    [(0.0, 1.0 / 144.0), (0.02, 0.0)].map(|(shift, delay)| {
        let (before, after) = (look(-shift, -delay), look(shift, delay));
        mean(differences(&after, &middle).zip(differences(&middle, &before)).map(|(a, b)| (a - b).abs()))
    })
}

#[test]
fn the_sea_is_as_smooth_far_away_after_a_month_and_across_the_wrap() {
    let world = rough_sea();
    let usual = roughness(&world, DVec2::ZERO, 10.0);
    for (centre, time) in PLACES_AND_TIMES {
        let found = roughness(&world, centre, time);
        assert_within(0.1, found[0], usual[0], &format!("roughness in time, at {centre} and {time} s"));
        assert_within(0.1, found[1], usual[1], &format!("roughness in space, at {centre} and {time} s"));
    }
}

/// Linear theory's RMS horizontal and vertical speeds, `below` the surface of a 1 m, 8 s sea `depth` deep.
fn orbital_speeds(below: f64, depth: f64) -> [f64; 2] {
    let spectrum = Jonswap::new(1.0, 8.0, 3.3);
    let (mut variance, mut squares) = (0.0, DVec2::ZERO);
    for frequency in (40..1000).map(|millihertz| f64::from(millihertz) / 1000.0) {
        let k = wavenumber(1.0 / frequency, depth);
        let density = spectrum.density(frequency) * tma_factor(k, depth);
        // cosh and sinh of k (depth - below), over sinh of k depth, in a form that cannot overflow.
        let (direct, echo) = ((-k * below).exp(), (-k * (2.0 * depth - below)).exp());
        let speed = DVec2::new(direct + echo, direct - echo) * TAU * frequency / (1.0 - (-2.0 * k * depth).exp());
        variance += density;
        squares += speed * speed * density;
    }
    squares.to_array().map(|square| (square / variance / 16.0).sqrt())
}

fn measured_speeds(surface: &Surface, below: f64) -> [f64; 2] {
    let (query, points) = (surface.query().depth(below), scatter(10_000, 10_000.0, DVec2::ZERO));
    let velocities: Vec<_> = query.samples(&points).map(|sample| sample.unwrap().velocity).collect();
    [rms(velocities.iter().map(|it| it.xz().length())), rms(velocities.iter().map(|it| it.y))]
}

#[test]
fn motion_dies_with_depth_as_linear_theory_says() {
    for bed in [None, Some(20.0)] {
        let surface =
            ocean(1, waves(json!({ "significant_height": 1, "peak_period": 8, "depth": bed }))).surface_at(6.0);
        let depth = bed.unwrap_or(f64::INFINITY);
        for below in [0.0, 1.0, 5.0, 10.0, 15.0] {
            let (found, truth) = (measured_speeds(&surface, below), orbital_speeds(below, depth));
            assert_within(0.05, found[0], truth[0], &format!("horizontal speed {below} m down in {depth} m"));
            assert_within(0.05, found[1], truth[1], &format!("vertical speed {below} m down in {depth} m"));
        }
        assert_under(1e-6, measured_speeds(&surface, 2e4)[1], "vertical speed at the bed");
    }
}

#[test]
fn a_gales_crests_lean_downwind_and_a_breezes_do_not() {
    let [breeze, gale] = [8.0, 26.0].map(|speed| {
        let mut world = World::new(3);
        world.add(&BodySettings::ocean().with_waves(Waves::wind(speed).with_fetch_km(80.0))).unwrap();
        let surface = world.surface_at(9.0);
        // The wind blows toward +x, so a steep front falls that way.
        let slopes: Vec<_> = scatter(20_000, 3000.0, DVec2::ZERO).into_iter().map(|at| slope(&surface, at).x).collect();
        -slopes.iter().map(|it| it.powi(3)).sum::<f64>() / slopes.len() as f64 / rms(slopes.iter().copied()).powi(3)
    });
    println!("the skewness of the slopes is {breeze:.2} in a breeze and {gale:.2} in a gale");
    assert!(breeze.abs() < 0.1 && gale > 0.25);
}
