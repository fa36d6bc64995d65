//! Contest problems, each in its own dialect of input and output.
