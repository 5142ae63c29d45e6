//! The engine in WebAssembly, and the scripts around it.

use std::{
    fs::File,
    num::NonZero,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    root, run,
    toolchain::{self, WASM},
};

pub const SCRIPTS: &str = "./crates/slidewise-wasm/js";

pub struct Engine {
    /// The module, gzipped since not every host would.
    pub packed: PathBuf,
    bindings: PathBuf,
}

impl Engine {
    /// Each set of features needs a folder of its own, or they would overwrite each other's module.
    pub fn build(folder: &str, features: &str) -> Result<Self> {
        let folder = root().join("target").join(folder);
        run(toolchain::command("cargo", &[WASM])?
            .args(["build", "--locked", "--profile", "browser", "--package", "slidewise-wasm"])
            .args(["--target", WASM, "--features", features, "--target-dir"])
            .arg(&folder))?;
        Bindgen::new()
            .input_path(folder.join(WASM).join("browser/slidewise_wasm.wasm"))
            .web(true)?
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&folder)?;
        // Zopfli's gzip is some 5% smaller than the usual. Further iterations gain next to nothing.
        let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
        let (module, packed) = (folder.join("slidewise_wasm_bg.wasm"), folder.join("engine.bin"));
        zopfli::compress(options, zopfli::Format::Gzip, File::open(module)?, File::create(&packed)?)?;
        Ok(Self { packed, bindings: folder.join("slidewise_wasm.js") })
    }

    /// A bundler that knows this engine's bindings.
    pub fn esbuild(&self, out: &Path) -> Result<Command> {
        if !root().join("node_modules/esbuild").exists() {
            run(node_tool("npm").args(["ci", "--no-audit", "--no-fund"]))?;
        }
        let mut command = node_tool("npx");
        command.args(["--no", "--", "esbuild", "--bundle", "--log-level=warning"]);
        command.arg(format!("--alias:slidewise-bindings={}", self.bindings.display()));
        command.arg(format!("--outdir={}", out.display()));
        Ok(command)
    }

    /// The same for classic scripts: on `file://`, browsers refuse modules.
    pub fn esbuild_classic(&self, out: &Path) -> Result<Command> {
        let mut command = self.esbuild(out)?;
        command.args(["--minify", "--format=iife"]);
        Ok(command)
    }
}

pub fn node_tool(name: &str) -> Command {
    Command::new(if cfg!(windows) { format!("{name}.cmd") } else { name.to_owned() })
}
