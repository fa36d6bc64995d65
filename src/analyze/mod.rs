//! What can be said of a puzzle without a board.
