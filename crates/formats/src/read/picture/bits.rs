//! Rows of pixels, a bit each.

/// Appends a row of bytes, high bit first, as words.
pub(super) fn push_raw_row(words: &mut Vec<u64>, row: &mut Vec<u8>) {
    row.resize(row.len().next_multiple_of(8), 0);
    words.extend(row.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes).reverse_bits()));
}
