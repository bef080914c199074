//! Things that are made when they are first asked for, and freed when they no longer are.

/// What is not used for so many frames is freed. Until then, a camera that turns back makes nothing anew.
const IDLE_FRAMES: u32 = 240;

/// Each entry has its key, and the frames since it was used.
pub struct Pool<K, T>(Vec<(K, u32, T)>);

impl<K, T> Default for Pool<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, T> Pool<K, T> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> T) -> &mut T {
        let place = self.0.iter().position(|(known, ..)| *known == key).unwrap_or_else(|| {
            self.0.push((key, 0, make()));
            self.0.len() - 1
        });
        let (_, idle, value) = &mut self.0[place];
        *idle = 0;
        value
    }

    /// Starts a frame, and frees what has been idle or does not pass `keeps`, which is given the idle frames.
    pub fn age(&mut self, mut keeps: impl FnMut(&K, u32, &mut T) -> bool) {
        self.0.retain_mut(|(key, idle, value)| {
            *idle += 1;
            *idle < IDLE_FRAMES && keeps(key, *idle, value)
        });
    }

    pub fn keys_mut(&mut self) -> impl Iterator<Item = &mut K> {
        self.0.iter_mut().map(|(key, ..)| key)
    }

    /// Those that were last used so many frames ago.
    pub fn used(&self, frames_ago: u32) -> impl Iterator<Item = (&K, &T)> {
        self.0.iter().filter(move |(_, idle, _)| *idle == frames_ago).map(|(key, _, value)| (key, value))
    }
}
