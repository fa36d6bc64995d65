//! Reads and writes boards, puzzles and answers.
