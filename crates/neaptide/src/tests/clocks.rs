//! The history of wakes, on clocks that run long, stop, jump and run backwards.

use glam::{DVec2, DVec3};

use crate::{WakeSource, Wakes};

const HOUR: f64 = 3600.0;

fn sail(wakes: &mut Wakes, id: u64, time: f64) {
    wakes.track(id, time, &WakeSource::new(DVec3::X * 4.0 * time, DVec2::X * 4.0, 10.0, 3.0)).unwrap();
}

fn times(wakes: &Wakes) -> Vec<f64> {
    wakes.tracks.iter().flat_map(|track| &track.samples).map(|sample| sample.time).collect()
}

#[test]
fn the_history_stops_growing_while_boats_come_and_go() {
    let (mut wakes, mut counts) = (Wakes::default(), Vec::new());
    for minute in 0..60u32 {
        for tenth in 0..600 {
            let time = f64::from(minute * 600 + tenth) / 10.0;
            sail(&mut wakes, 0, time);
            sail(&mut wakes, u64::from(minute) + 1, time);
        }
        counts.push(times(&wakes).len());
    }
    println!("samples after 10 and 60 minutes: {} and {}", counts[9], counts[59]);
    assert!(counts[9] > 0 && counts[59] < counts[9] * 5 / 4, "{counts:?}");
}

#[test]
fn a_stopped_clock_adds_nothing_going_back_forgets_and_an_hours_gap_starts_anew() {
    let mut wakes = Wakes::default();
    (0..=600).for_each(|step| sail(&mut wakes, 0, f64::from(step) / 60.0));
    let before = times(&wakes);
    (0..100).for_each(|_| sail(&mut wakes, 0, 10.0));
    assert_eq!(times(&wakes), before);

    sail(&mut wakes, 0, 5.0);
    let kept = times(&wakes);
    assert!(kept.len() > 1 && kept.iter().all(|time| *time <= 5.0), "{kept:?}");

    sail(&mut wakes, 0, HOUR);
    assert_eq!(times(&wakes), [HOUR]);
}
