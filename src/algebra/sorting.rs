//! One sort for all that is not hot.
//!
//! The standard library compiles its sort anew for each type and each closure, at 5 to 10 kB a time. Thirty
//! copies would be felt in the build, and in the page's download.

/// A stable sort. Only the keys are sorted, so every caller shares one copy of the algorithm.
pub(crate) fn sort_by_number<T>(items: &mut [T], key: impl FnMut(&T) -> u128) {
    items.sort_by_cached_key(key);
}
