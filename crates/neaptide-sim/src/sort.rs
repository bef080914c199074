//! One sort for every type, by the standard library's heap. Each use of its other sorts adds about 7 KB to the WebAssembly modules.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Equal items keep their order.
pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_places(items.len(), &|a, b| order(&items[a], &items[b]));
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let heap: BinaryHeap<Place> = (0..count).map(|index| Place { index, order }).collect();
    heap.into_sorted_vec().into_iter().map(|place| place.index).collect()
}

struct Place<'a> {
    index: usize,
    order: &'a dyn Fn(usize, usize) -> Ordering,
}

impl Ord for Place<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.order)(self.index, other.index).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Place<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Place<'_> {}

#[test]
fn it_is_the_standard_stable_sort() {
    for count in 0..200 {
        let mut items: Vec<(u32, u32)> = (0..count).map(|index| ((index * index + count) * 7919 % 31, index)).collect();
        let mut truth = items.clone();
        truth.sort_by_key(|item| item.0);
        sort_by(&mut items, |a, b| a.0.cmp(&b.0));
        assert_eq!(items, truth);
    }
}
