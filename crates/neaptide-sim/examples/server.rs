//! A game server with no GPU: it floats markers at a fixed step while a gale gets up.
//!
//! The first line printed is all that a client needs, besides the clock, to draw the same sea.
//!
//! Run it with `cargo run -p neaptide-sim --example server`.

use std::error::Error;
use std::io::{self, Write};

use neaptide_sim::glam::{Vec3Swizzles, dvec3};
use neaptide_sim::{BodySettings, Surface, Waves, WeatherChange, World};

const TICKS_PER_SECOND: u32 = 30;
const SECONDS: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut sea = BodySettings::ocean().with_waves(Waves::beaufort(4.0));
    sea.weather.push(WeatherChange::new(5.0, 10.0, Waves::beaufort(8.0).coming_from(315.0)));
    let mut world = World::new(7);
    world.add(&sea)?;

    let mut out = io::stdout().lock();
    writeln!(out, "{}", serde_json::to_string(&world.settings())?)?;

    let mut markers = [dvec3(0.0, 0.0, 0.0), dvec3(40.0, 0.0, -25.0), dvec3(10_000_000.0, 0.0, 0.0)];
    let mut surface = Surface::default();
    for tick in 0..=SECONDS * TICKS_PER_SECOND {
        // Dividing the tick, rather than adding up steps, gives every machine the same time to the last bit.
        let time = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        surface.advance(&world, time);
        for (index, marker) in markers.iter_mut().enumerate() {
            let Some(water) = surface.sample(marker.xz()) else { continue };
            marker.y = water.height;
            if tick.is_multiple_of(TICKS_PER_SECOND) {
                writeln!(out, "{time:4.1} s  marker {index} at {marker:.2}")?;
            }
            *marker += water.velocity / f64::from(TICKS_PER_SECOND);
        }
    }
    Ok(())
}
