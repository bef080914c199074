//! A bounded store of results, each under a hash of all that it was made from.
//!
//! Nothing in it is ever out of date: after an edit, whatever the edit did not reach is found again under its old key.

use std::any::Any;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Arc, PoisonError, RwLock};

/// What an entry counts as at least, which bounds their number too.
const LEAST_BYTES: usize = 1024;

type Entry = (Arc<dyn Any + Send + Sync>, usize);
type Entries = HashMap<u64, Entry, BuildHasherDefault<Key>>;

/// A hash of some numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    /// The hash with one more number in it.
    #[inline]
    #[must_use]
    pub fn with(self, word: u64) -> Self {
        let bits =
            (self.0.rotate_left(23) ^ word).wrapping_add(0x632b_e59b_d9b4_e019).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(bits ^ (bits >> 29))
    }

    pub(crate) fn of(words: &[u64]) -> Self {
        words.iter().fold(Self(0), |key, word| key.with(*word))
    }

    #[must_use]
    pub(crate) fn and(self, other: Self) -> Self {
        self.with(other.0)
    }

    pub(crate) fn with_floats(self, floats: &[f32]) -> Self {
        let word = |pair: &[f32]| u64::from(pair[0].to_bits()) << 32 | u64::from(pair[pair.len() - 1].to_bits());
        floats.chunks(2).fold(self, |key, pair| key.with(word(pair)))
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        *self = bytes.iter().fold(*self, |key, byte| key.with((*byte).into()));
    }

    fn write_u64(&mut self, word: u64) {
        *self = self.with(word);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// It keeps what has been used since it last filled up, and what was used the time before.
#[derive(Debug)]
pub struct Memo {
    most_bytes: usize,
    kept: RwLock<Generations>,
}

#[derive(Debug, Default)]
struct Generations {
    young: Entries,
    young_bytes: usize,
    old: Entries,
}

impl Memo {
    /// It holds about so many bytes at most.
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, kept: RwLock::default() }
    }

    /// What was put under this key, if it is still there.
    pub fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        self.find(key)?.downcast().ok()
    }

    /// Keeps a value that takes so many bytes.
    pub fn put<T: Any + Send + Sync>(&self, key: Key, value: T, bytes: usize) -> Arc<T> {
        let value = Arc::new(value);
        self.insert(key, (value.clone(), bytes.max(LEAST_BYTES)));
        value
    }

    fn find(&self, key: Key) -> Option<Arc<dyn Any + Send + Sync>> {
        if let Some(entry) = self.kept.read().unwrap_or_else(PoisonError::into_inner).young.get(&key.0) {
            return Some(entry.0.clone());
        }
        let entry = self.kept.write().unwrap_or_else(PoisonError::into_inner).old.remove(&key.0)?;
        self.insert(key, entry.clone());
        Some(entry.0)
    }

    fn insert(&self, key: Key, entry: Entry) {
        let mut kept = self.kept.write().unwrap_or_else(PoisonError::into_inner);
        if 2 * (kept.young_bytes + entry.1) > self.most_bytes {
            (kept.old, kept.young_bytes) = (std::mem::take(&mut kept.young), 0);
        }
        kept.young_bytes += entry.1;
        kept.young.insert(key.0, entry);
    }
}

/// The work that a caller will wait for, in about microseconds of a fast core in WebAssembly. It is counted, not timed,
/// so a picture is the same on every run.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub i64);

impl Effort {
    /// As much as it takes.
    pub const ANY: Self = Self(i64::MAX);
    /// The most to spend in one go beside a frame's other work.
    pub const SLICE: Self = Self(1100);

    /// The share of a slice that is enough to start any step.
    pub const ENOUGH: f64 = 0.6;

    /// Takes the cost of a step, which may go ahead only if that much is left, or enough.
    pub fn spend(&mut self, cost: usize) -> Option<()> {
        (self.0 >= (cost as i64).min((Self::ENOUGH * Self::SLICE.0 as f64) as i64)).then(|| self.0 -= cost as i64)
    }
}
