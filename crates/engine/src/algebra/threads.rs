//! The one place where work is handed to other threads.

/// Less work than this, in nanoseconds, is done before another thread would have woken.
pub(crate) const WORTH_SHARING: f64 = if cfg!(test) { 0.0 } else { 1e6 };

/// How many threads there are to use, up to `most`: this one, and others of rayon's current pool.
#[cfg(feature = "parallel")]
pub(crate) fn available(most: usize) -> usize {
    use std::error::Error;
    use std::process;
    // Left to start by itself, the global pool panics if the system refuses it a thread. An error with no
    // cause says only that it has started already.
    static POOL_OWNER: std::sync::LazyLock<Option<u32>> = std::sync::LazyLock::new(|| {
        let refusal = rayon::ThreadPoolBuilder::new().build_global().err();
        refusal.is_none_or(|error| error.source().is_none()).then(process::id)
    });
    // A fork has its parent's pool but none of its threads, and would wait for them for ever.
    let has_global_pool = || POOL_OWNER.is_some_and(|owner| owner == process::id());
    let has_pool = most > 1 && (rayon::current_thread_index().is_some() || has_global_pool());
    if has_pool { most.min(rayon::current_num_threads()) } else { 1 }
}

#[cfg(not(feature = "parallel"))]
pub(crate) fn available(_most: usize) -> usize {
    1
}

/// Calls `worker` once on each of the [`available`] threads, at the same time. Returns when all the calls have.
pub(crate) fn run(most: usize, worker: &(dyn Fn() + Sync)) {
    match available(most) {
        #[cfg(feature = "parallel")]
        threads @ 2.. => rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| worker()));
            worker();
        }),
        _ => worker(),
    }
}
