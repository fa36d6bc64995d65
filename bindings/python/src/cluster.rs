//! The library's `Cluster` and `Workshop`, for `_dask.py`, which does all the carrying.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::raise;
use crate::interrupt::Interrupt;

/// A Python object with the methods of a cluster.
pub struct Carrier {
    pub object: Py<PyAny>,
    pub interrupt: Arc<Interrupt>,
    /// Set once the object has a `failure`. That stops the search, where an error would lose its best answer.
    pub has_failed: Arc<AtomicBool>,
}

impl Carrier {
    /// The exception is kept, and raised in place of the search's own error.
    fn call<T>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> io::Result<T> {
        self.interrupt.call(|py| call(self.object.bind(py))).ok_or_else(|| io::ErrorKind::Other.into())
    }
}

impl fliptile::cluster::Cluster for Carrier {
    fn slots(&mut self) -> io::Result<usize> {
        self.call(|object| object.call_method0("slots")?.extract())
    }

    fn share(&mut self, broadcast: Vec<u8>) -> io::Result<()> {
        self.call(|object| object.call_method1("share", (broadcast,)).map(drop))
    }

    fn submit(&mut self, order: Vec<u8>) -> io::Result<()> {
        self.call(|object| object.call_method1("submit", (order,)).map(drop))
    }

    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.call(|object| {
            let reply: Option<Bound<PyBytes>> = object.call_method0("receive")?.extract()?;
            self.has_failed.store(!object.getattr("failure")?.is_none(), Relaxed);
            Ok(reply.map(|reply| reply.as_bytes().into()))
        })
    }

    fn cancel(&mut self) -> io::Result<()> {
        self.call(|object| object.call_method0("cancel").map(drop))
    }
}

#[pyclass(frozen, module = "fliptile._native")]
pub struct Workshop(fliptile::cluster::Workshop);

#[pymethods]
impl Workshop {
    #[new]
    fn new(py: Python, broadcast: &[u8]) -> PyResult<Self> {
        py.detach(|| fliptile::cluster::Workshop::new(broadcast)).map(Self).map_err(raise)
    }

    fn work(&self, py: Python, order: &[u8]) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.work(order)).map_err(raise)
    }
}
