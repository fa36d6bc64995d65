//! Why an answer is right, step by step.
