//! Makes the weights of the `fast` method again, from seeded random boards.
//!
//! `cargo run --release -p slidewise --features train --example train -- small.bin`

use std::{error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "name one file: small.bin, dense.bin, large.bin, slide.bin or styles.json";
    let name = std::env::args().nth(1).ok_or(usage)?;
    let contents = slidewise::train(&name, &mut |news| eprintln!("{news}")).ok_or(usage)?;
    std::fs::write(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tiles/beam/weights").join(name),
        contents,
    )?;
    Ok(())
}
