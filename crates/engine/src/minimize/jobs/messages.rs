//! What a search and the workers of a cluster send each other.
//!
//! The *broadcast* is what many stages have in common, and goes to each worker once. An *order* has the rest
//! that it takes to rebuild one stage, and some of its jobs. A *reply* has their results. Each is in the
//! postcard format, and ends in a checksum that is seeded with the version.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

use crate::error::{Error, ErrorExt, Result};
use crate::minimize::checkpoint::VERSION;

/// The kinds of stage.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::minimize) enum Method {
    Transform,
    TransformModulo,
    InformationSet,
    ScanOfQuarters,
    PairsOfQuarters,
}

type Append<'a> = Box<dyn Fn(&mut Vec<u8>) + 'a>;

/// A specification from which another machine can rebuild a stage.
pub(in crate::minimize) struct StageSpec<'a> {
    pub(super) method: Method,
    pub(super) details: Vec<u8>,
    problem: Vec<u8>,
    /// Appends what follows from the problem, but took long to find.
    findings: Append<'a>,
}

impl<'a> StageSpec<'a> {
    /// The `problem` goes into the broadcast, and the `details` into each order.
    pub fn new(method: Method, problem: &impl Serialize, details: &impl Serialize) -> Self {
        Self { method, details: encode(details), problem: encode(problem), findings: Box::new(|_| {}) }
    }

    pub fn with_findings(self, write: impl Fn(&mut Vec<u8>) + 'a) -> Self {
        Self { findings: Box::new(write), ..self }
    }

    pub(super) fn broadcast_name(&self) -> u128 {
        xxh3_128(&self.problem)
    }

    pub(super) fn broadcast(&self) -> Vec<u8> {
        let mut bytes = encode(&self.problem);
        (self.findings)(&mut bytes);
        seal(bytes)
    }
}

/// A stage's specification, as a worker has it.
#[derive(Clone, Copy)]
pub(in crate::minimize) struct ReceivedSpec<'a> {
    problem: &'a [u8],
    details: &'a [u8],
    pub findings: &'a [u8],
}

impl<'a> ReceivedSpec<'a> {
    /// `broadcast` is without its checksum. `None` if the order needs another.
    pub fn new(broadcast: &'a [u8], order: &Order<'a>) -> Option<Self> {
        let (problem, findings) = postcard::take_from_bytes(broadcast).ok()?;
        (xxh3_128(problem) == order.broadcast).then_some(Self { problem, details: order.details, findings })
    }

    pub fn problem<T: Deserialize<'a>>(self) -> Option<T> {
        postcard::from_bytes(self.problem).ok()
    }

    pub fn details<T: Deserialize<'a>>(self) -> Option<T> {
        postcard::from_bytes(self.details).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::minimize) struct Order<'a> {
    pub broadcast: u128,
    pub method: Method,
    pub details: &'a [u8],
    /// The stage's name, against which the worker checks what it has rebuilt.
    pub stage: u128,
    pub jobs: Vec<u64>,
    /// As in [`Worker`](super::stage::Worker).
    pub limit: u64,
    pub ties: usize,
}

#[derive(Serialize, Deserialize)]
pub(in crate::minimize) struct Reply {
    pub stage: u128,
    pub limit: u64,
    /// Each job of the order, in turn, with its result.
    pub results: Vec<(u64, Vec<u8>)>,
}

pub(in crate::minimize) fn pack(message: &impl Serialize) -> Vec<u8> {
    seal(encode(message))
}

pub(in crate::minimize) fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(unseal(bytes)?).map_err(|_| foreign())
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be written")
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let version = xxh3_64_with_seed(env!("CARGO_PKG_VERSION").as_bytes(), VERSION.into());
    xxh3_64_with_seed(bytes, version).to_le_bytes()
}

fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(checksum(&bytes));
    bytes
}

/// A message without its checksum.
pub(in crate::minimize) fn unseal(bytes: &[u8]) -> Result<&[u8]> {
    let (body, _) =
        bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum).ok_or_else(foreign)?;
    Ok(body)
}

fn foreign() -> Error {
    Error::invalid("a message is damaged, or from another version of fliptile")
        .with_help("install the same version on every machine")
}
