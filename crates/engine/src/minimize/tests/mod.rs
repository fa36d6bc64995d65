//! Every method, forced onto small problems and compared with brute force.

mod binary;
mod general;
