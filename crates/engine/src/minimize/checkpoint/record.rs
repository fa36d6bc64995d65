//! The result of one job, as it is stored.
//!
//! ```text
//! stage: u128  job: u64  limit: u64  length: u64  result: [u8; length]  checksum: u64
//! ```
//!
//! Numbers are little-endian, and the checksum is the XXH3 hash of the rest of the record.

use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

const LABEL_BYTES: u64 = 40;
const CHECKSUM_BYTES: u64 = 8;

pub(in crate::minimize) struct Record {
    pub stage: u128,
    pub job: u64,
    /// The job passed over choices that are heavier than this.
    pub limit: u64,
    pub result: Vec<u8>,
}

impl Record {
    /// How many bytes it is written as.
    pub(super) fn size(&self) -> u64 {
        LABEL_BYTES + self.result.len() as u64 + CHECKSUM_BYTES
    }

    pub(super) fn write(&self, writer: &mut impl Write) -> io::Result<()> {
        let words = [self.job, self.limit, self.result.len() as u64].map(u64::to_le_bytes);
        let label = [&self.stage.to_le_bytes(), words.as_flattened()].concat();
        [&label[..], &self.result, &checksum(&label, &self.result)]
            .into_iter()
            .try_for_each(|part| writer.write_all(part))
    }

    /// `None` at the end, and if the record is cut short or damaged.
    pub(super) fn read(reader: &mut impl Read) -> io::Result<Option<Self>> {
        // Memory follows the bytes that are there, whatever a damaged length says.
        let mut next = |length: u64| {
            let mut bytes = Vec::new();
            reader.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes)
        };
        let label = next(LABEL_BYTES)?;
        let &[low, high, job, limit, length] = label.as_chunks().0 else { return Ok(None) };
        let [low, high, job, limit, length] = [low, high, job, limit, length].map(u64::from_le_bytes);
        let (stage, result) = ((u128::from(high) << 64) | u128::from(low), next(length)?);
        let is_whole = next(CHECKSUM_BYTES)? == checksum(&label, &result);
        Ok(is_whole.then_some(Self { stage, job, limit, result }))
    }
}

fn checksum(label: &[u8], result: &[u8]) -> [u8; CHECKSUM_BYTES as usize] {
    let mut hasher = Xxh3Default::new();
    hasher.update(label);
    hasher.update(result);
    hasher.digest().to_le_bytes()
}
