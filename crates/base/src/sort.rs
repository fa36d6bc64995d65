//! Stable sorts that share one copy of their code.
//!
//! The standard sorts are compiled anew for each type and each key, at about 5 kB of WebAssembly each. These
//! sort indices through a function pointer, and then move the items. That is slower for long slices, so
//! where those are sorted in a search's inner loop, use the standard ones.

use std::cmp::Ordering;

/// Up to this length, insertion is the quickest, and needs no memory.
const SHORT: usize = 20;

/// As [`slice::sort`].
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// As [`slice::sort_by_key`].
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`slice::sort_by`].
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() <= SHORT {
        for mut at in 1..items.len() {
            while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
                items.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    swaps.into_iter().enumerate().for_each(|(at, other)| items.swap(at, other));
}

/// For each place in turn, the place to swap it with, so that all end in order.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..length);
    order.sort_by(|&a, &b| compare(a, b));
    // Where each item is now, and which item is in each place.
    let (mut places, mut items) = (Vec::from_iter(0..length), Vec::from_iter(0..length));
    for (at, wanted) in order.iter_mut().enumerate() {
        let (place, displaced) = (places[*wanted], items[at]);
        (places[displaced], items[place], *wanted) = (place, displaced, place);
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..200_u64 {
            for keys in [1, 3, 1000] {
                let key = |&item: &u64| ((item + length).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % keys;
                let (mut ours, mut standard) = (Vec::from_iter(0..length), Vec::from_iter(0..length));
                super::by_key(&mut ours, key);
                standard.sort_by_key(key);
                assert_eq!(ours, standard);
            }
        }
    }
}
