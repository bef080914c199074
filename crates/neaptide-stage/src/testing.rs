//! What the property tests of the readers share.

use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The file with a few bytes changed, dropped or doubled, or with its end cut off. Most changes keep text as text.
pub fn damaged(file: &[u8], harm: &[(Index, u8)]) -> Vec<u8> {
    let mut file = file.to_vec();
    for (place, byte) in harm.iter().take(1 + harm.len() % 3) {
        let at = place.index(file.len());
        match byte % 16 {
            0 => file.truncate(at + 1),
            1 if file.len() > 1 => _ = file.remove(at),
            2 => file.insert(at, file[at]),
            3..=10 => file[at] = b"0123456789-.e, \n"[usize::from(byte / 16)],
            _ => file[at] = *byte,
        }
    }
    file
}
