//! Makes a new or changed file of the browser app rebuild the program that embeds it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
