//! The `fliptile` library, bound for JavaScript.
//!
//! Nothing is kept between calls. Each takes and returns JSON, and throws a refusal as JSON, so that results
//! can pass between a page and its worker.

mod calls;
mod refusal;
mod reply;
mod watcher;
