//! The untidy priority queue of Yatziv, Bartesaghi and Sapiro (2006), with which fast marching takes linear time.

/// Samples whose paths differ by less than one part in this of a cell may come out in either order.
const PER_CELL: f32 = 32.0;
/// Those later than this many buckets share the last.
const MOST_BUCKETS: usize = 1 << 18;

/// Each bucket is a list that runs through `entries`, from the one pushed last.
pub(super) struct Buckets {
    heads: Vec<u32>,
    /// A sample, and the next entry in its bucket. The first stands for none.
    entries: Vec<[u32; 2]>,
    /// The buckets before this are empty.
    first: usize,
}

impl Buckets {
    pub fn new(samples: usize) -> Self {
        let mut entries = Vec::with_capacity(2 * samples);
        entries.push([0; 2]);
        Self { heads: vec![0; samples], entries, first: 0 }
    }

    /// `path` is in cells.
    #[inline]
    pub fn push(&mut self, path: f32, sample: usize) {
        let bucket = ((path * PER_CELL) as usize).clamp(self.first, MOST_BUCKETS);
        if bucket >= self.heads.len() {
            self.heads.resize(2 * bucket, 0);
        }
        let next = std::mem::replace(&mut self.heads[bucket], self.entries.len() as u32);
        self.entries.push([sample as u32, next]);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.first += self.heads[self.first..].iter().position(|head| *head != 0)?;
        let [sample, next] = self.entries[self.heads[self.first] as usize];
        self.heads[self.first] = next;
        Some(sample as usize)
    }
}
