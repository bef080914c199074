//! One sort for every type. Each use of the standard library's adds about 7 KB to the WebAssembly modules.

use std::cmp::Ordering;

/// Equal items keep their order.
pub(crate) fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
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
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_unstable_by(|a, b| order(*a, *b).then(a.cmp(b)));
    places
}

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
