//! What a PNG drawing carries besides its picture, so that it is never misread when it is given back.

/// The keyword of the text chunk that holds the board, as typed text with states from 0.
pub(crate) const BOARD_KEYWORD: &str = "Fliptile board";
/// The same for the presses.
pub(crate) const PRESSES_KEYWORD: &str = "Fliptile presses";

/// The first pixels. They look like the paper, and mark a drawing even if its text is stripped.
#[cfg(feature = "png")]
pub(crate) const SIGNATURE: [[u8; 3]; 3] = [[251, 250, 247], [250, 251, 247], [251, 249, 248]];
