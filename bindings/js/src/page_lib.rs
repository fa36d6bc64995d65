//! The web page's WebAssembly. It is built apart from the package's, so that neither carries what only the other calls.

mod page;
mod refusal;
mod reply;
mod watcher;
