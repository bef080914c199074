//! One number that stands for the wave model. Every build, native or wasm, must arrive at it.
//!
//! It is a crate of its own so that a build for another profile or processor compiles little else.

use neaptide_sim::{World, WorldSettings, glam::dvec2};
use serde::Deserialize;

/// A world, and what it must give.
#[derive(Deserialize)]
pub struct Fixture {
    /// The settings.
    pub world: WorldSettings,
    /// When it is sampled, in seconds.
    pub times: Vec<f64>,
    /// What [`digest`] gave at the release of the wave model.
    pub digest: String,
}

const POINTS: i32 = 1000;
const FNV_OFFSET: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

/// The open sea through changes of weather, and a lake.
pub fn fixture() -> Fixture {
    serde_json::from_str(include_str!("digest.json")).expect("digest.json is valid")
}

/// Surf under a tide, with a tile and a zone, a filled basin, and a river from the one to the other.
pub fn coast_fixture() -> Fixture {
    serde_json::from_str(include_str!("digest-coast.json")).expect("digest-coast.json is valid")
}

/// Two springs whose rivers join, fall over a ledge and run into a lake.
pub fn springs_fixture() -> Fixture {
    serde_json::from_str(include_str!("digest-springs.json")).expect("digest-springs.json is valid")
}

/// 32-bit FNV-1a over eight little-endian f64 values a sample: body, height, normal and velocity. Dry land adds none.
pub fn digest(world: &World, times: &[f64]) -> String {
    let mut hash = FNV_OFFSET;
    for &time in times {
        let surface = world.surface_at(time);
        for index in 0..POINTS {
            // Quarters of a metre are exact in any language.
            let far = if index % 4 == 3 { 10_000_000.0 } else { 0.0 };
            let x = f64::from(index * 7919 % 2001 - 1000) / 4.0 + far;
            let z = f64::from(index * 104_729 % 2003 - 1001) / 4.0 - far;
            let query = surface.query();
            let query = if index % 5 == 0 { query.depth(0.75).shortest_wavelength(3.0) } else { query };
            let Some(sample) = query.sample(dvec2(x, z)) else { continue };
            let values = [f64::from(sample.body.index()), sample.height].into_iter();
            let values = values.chain(sample.normal.to_array()).chain(sample.velocity.to_array());
            for byte in values.flat_map(f64::to_le_bytes) {
                hash = (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
            }
        }
    }
    format!("{hash:08x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digest_is_the_committed_one() {
        assert_committed(&fixture());
    }

    #[test]
    fn digest_of_surf_and_river_is_the_committed_one() {
        assert_committed(&coast_fixture());
    }

    #[test]
    fn digest_of_springs_is_the_committed_one() {
        assert_committed(&springs_fixture());
    }

    fn assert_committed(fixture: &Fixture) {
        let found = digest(&World::from_settings(&fixture.world).unwrap(), &fixture.times);
        println!("digest {found} on {}", std::env::consts::ARCH);
        assert_eq!(found, fixture.digest, "a released wave model must keep its bits");
    }
}
