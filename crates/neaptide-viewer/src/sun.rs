//! The sun's path through a day at the equinox.

/// Far enough north for a low sun to linger, and far enough south for a high noon.
const LATITUDE_DEG: f64 = 30.0;
const DEGREES_PER_HOUR: f64 = 15.0;

/// The sun's elevation and compass bearing in degrees, at an hour of solar time.
pub fn position(hour: f64) -> (f64, f64) {
    let (angle, latitude) = (((hour - 12.0) * DEGREES_PER_HOUR).to_radians(), LATITUDE_DEG.to_radians());
    let elevation = (latitude.cos() * angle.cos()).asin().to_degrees();
    let bearing = 180.0 + angle.sin().atan2(angle.cos() * latitude.sin()).to_degrees();
    (elevation, bearing)
}

/// The hour at which the sun has this bearing.
pub fn hour(bearing_deg: f64) -> f64 {
    let from_south = (bearing_deg - 180.0).to_radians();
    12.0 + (from_south.sin() * LATITUDE_DEG.to_radians().sin()).atan2(from_south.cos()).to_degrees() / DEGREES_PER_HOUR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_the_east_and_its_bearing_gives_the_hour_back() {
        let (elevation, bearing) = position(6.0);
        assert!(elevation.abs() < 1e-9 && (bearing - 90.0).abs() < 1e-9);
        for given in [5.5, 9.0, 12.0, 18.25] {
            assert!((hour(position(given).1) - given).abs() < 1e-9);
        }
    }
}
