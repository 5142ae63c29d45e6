//! The `slidewise` program.

fn main() {}
