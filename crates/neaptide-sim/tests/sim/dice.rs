//! Seeded cases for property tests. `NEAPTIDE_CASES` says how many, and `NEAPTIDE_SEED` which comes first.
//!
//! The picture tests of `neaptide-stage` include this file too.

use std::panic::{RefUnwindSafe, catch_unwind};

/// SplitMix64 (Steele, Lea and Flood 2014).
pub struct Dice(u64);

impl Dice {
    fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f64) as usize]
    }

    /// Faults gather at the ends of a range, so each end comes up one time in ten.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        (low + (high - low) * (1.25 * self.unit() - 0.125)).clamp(low, high)
    }

    /// The same, with every power of ten as likely as another.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        (low * (high / low).powf(self.between(0.0, 1.0))).clamp(low, high)
    }

    /// One time in three.
    pub fn sometimes<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.pick(&[true, false, false]).then(|| make(self))
    }
}

/// Runs every case, and then names those that panicked.
pub fn for_each_case(usual_count: u64, check: impl Fn(&mut Dice) + RefUnwindSafe) {
    let number = |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let (first, count) = (number("NEAPTIDE_SEED").unwrap_or(0), number("NEAPTIDE_CASES").unwrap_or(usual_count));
    let fails = |seed: &u64| catch_unwind(|| check(&mut Dice(*seed))).is_err();
    let failed: Vec<_> = (first..first + count).filter(fails).collect();
    println!("{count} cases from seed {first}");
    assert!(failed.is_empty(), "give one of {failed:?} as NEAPTIDE_SEED, with NEAPTIDE_CASES=1");
}
