//! Locking, in spite of a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A caller's callback may panic while a lock is held. That panic is the one to pass on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
