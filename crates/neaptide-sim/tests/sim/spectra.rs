//! The formulas against figures from independent libraries.

use std::f64::consts::{PI, TAU};

use neaptide_sim::spectrum::{GRAVITY, Jonswap, donelan_banner, group_speed, tma_factor, wavenumber, wind_sea};

use crate::common::{assert_within, mean};

const TOLERANCE: f64 = 0.005;

#[test]
fn jonswap_matches_wavespectra() {
    // wavespectra 4.9.0: a frequency in Hz, and each sea's density in m²/Hz.
    let table = [
        (0.05, [3.98712e-19, 3.29785e-06, 6.04833e-02]),
        (0.06, [1.52751e-08, 4.16310e-02, 3.58675]),
        (0.07, [3.59555e-04, 1.63107, 15.8744]),
        (0.08, [3.54895e-02, 7.21371, 80.2332]),
        (0.09, [0.32374, 12.5991, 58.3309]),
        (0.1, [0.965352, 14.3252, 18.3086]),
        (0.11, [2.03416, 13.2197, 12.0438]),
        (0.125, [6.19998, 9.81886, 7.47308]),
        (0.15, [1.59564, 5.14376, 3.41282]),
        (0.2, [0.516785, 1.44508, 0.878557]),
        (0.3, [7.93097e-02, 0.20261, 0.119246]),
        (0.5, [6.37271e-03, 1.59680e-02, 9.33284e-03]),
    ];
    let seas = [(2.0, 8.0, 3.3), (4.0, 10.0, 1.0), (6.0, 12.0, 5.0)];
    for (frequency, densities) in table {
        for ((height, period, gamma), truth) in seas.into_iter().zip(densities) {
            let found = Jonswap::new(height, period, gamma).density(frequency);
            assert_within(TOLERANCE, found, truth, &format!("{height} m, {period} s at {frequency} Hz"));
        }
    }
}

#[test]
fn wavenumbers_and_group_speeds_match_mhkit() {
    // Period, depth, k from MHKiT 1.1.2, and the group speed that linear theory gives for that k.
    for (period, depth, k, speed) in [
        (2.0, 1.0, 1.205030, 1.872),
        (4.0, 2.0, 0.387315, 3.425),
        (4.0, 100.0, 0.251605, 3.122),
        (6.0, 5.0, 0.164991, 5.262),
        (8.0, 2.0, 0.181148, 4.157),
        (8.0, 10.0, 0.088641, 7.178),
        (8.0, 1000.0, 0.062901, 6.243),
        (8.0, f64::INFINITY, 0.062901, 6.243),
        (10.0, 5.0, 0.092853, 6.325),
        (10.0, 20.0, 0.051837, 9.272),
        (12.0, 50.0, 0.030683, 10.97),
        (15.0, 10.0, 0.043602, 9.048),
        (15.0, 4000.0, 0.017892, 11.71),
    ] {
        assert_within(TOLERANCE, wavenumber(period, depth), k, &format!("k at {period} s in {depth} m"));
        assert_within(TOLERANCE, group_speed(k, depth), speed, &format!("group speed at {period} s in {depth} m"));
    }
}

#[test]
fn finite_depth_leaves_the_tma_share() {
    // The exact factor in 10 m of water, with wavenumbers from MHKiT 1.1.2.
    for (frequency, truth) in [
        (0.06, 0.07243),
        (0.08, 0.1286),
        (0.1, 0.2004),
        (0.125, 0.3108),
        (0.15, 0.4405),
        (0.2, 0.7196),
        (0.3, 0.9871),
        (0.5, 1.0),
    ] {
        let found = tma_factor(wavenumber(1.0 / frequency, 10.0), 10.0);
        assert_within(TOLERANCE, found, truth, &format!("{frequency} Hz"));
    }
}

#[test]
fn spreading_is_donelan_banner_and_keeps_the_energy() {
    // Per radian along the wind, from the law as EncinoWaves states it.
    for (relative, truth) in [(0.6, 0.672), (0.8, 0.9764), (1.0, 1.14), (1.3, 0.8106), (2.0, 0.4825), (4.0, 0.3118)] {
        assert_within(TOLERANCE, donelan_banner(relative, 0.0), truth, &format!("peak at {relative} fp"));
        let around = (0..720).map(|step| donelan_banner(relative, (f64::from(step) + 0.5) * TAU / 720.0 - PI));
        assert_within(TOLERANCE, TAU * mean(around), 1.0, &format!("integral at {relative} fp"));
    }
}

#[test]
fn wind_seas_grow_with_fetch_until_fully_developed() {
    // The JONSWAP growth law (Hasselmann et al. 1973) and its limits, as ScientiMate states them.
    for (wind, fetch_km, period, height) in [
        (5.0, 10.0, 2.235, 0.2555),
        (10.0, 10.0, 2.829, 0.5109),
        (10.0, 100.0, 6.048, 1.616),
        (15.0, 100.0, 6.942, 2.424),
        (20.0, 100.0, 7.655, 3.231),
        (20.0, 500.0, 13.02, 7.226),
        (10.0, 5000.0, 10.0 / (0.133 * GRAVITY), 2.46),
        (19.0, f64::INFINITY, 19.0 / (0.133 * GRAVITY), 8.88),
    ] {
        let found = wind_sea(wind, fetch_km * 1000.0);
        assert_within(TOLERANCE, found.0, height, &format!("height at {wind} m/s over {fetch_km} km"));
        assert_within(TOLERANCE, found.1, period, &format!("period at {wind} m/s over {fetch_km} km"));
    }
}
