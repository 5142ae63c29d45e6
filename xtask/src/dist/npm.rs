//! The JavaScript package. The engine and its worker are strings in a module, so that no bundler needs settings.

use std::{fs, path::Path};

use anyhow::Result;
use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde_json::json;

use super::{VERSION, empty_folder, licences};
use crate::{
    root, run,
    wasm::{Engine, SCRIPTS, node_tool},
};

const SOURCE: &str = "./crates/slidewise-wasm/npm";

pub fn package(dist: &Path) -> Result<()> {
    let engine = Engine::build("npm", "all-tasks")?;
    let (scratch, contents) = (root().join("target/npm"), root().join("target/npm/package"));
    empty_folder(&contents)?;
    run(engine.esbuild_classic(&scratch)?.arg(format!("{SCRIPTS}/worker.js")))?;
    let module = json!(BASE64_STANDARD.encode(fs::read(&engine.packed)?));
    let worker = json!(fs::read_to_string(scratch.join("worker.js"))?);
    fs::write(
        contents.join("payload.js"),
        format!("export const module = {module};\nexport const worker = {worker};\n"),
    )?;
    for platform in ["node", "web"] {
        run(engine
            .esbuild(&contents)?
            .args([
                format!("{platform}={SOURCE}/index.js"),
                format!("--alias:slidewise-threads={SOURCE}/threads-{platform}.js"),
            ])
            .args(["--format=esm", "--external:node:*", "--external:./payload.js"]))?;
    }
    fs::copy(root().join(SOURCE).join("types.d.ts"), contents.join("index.d.ts"))?;
    fs::copy(root().join("docs/javascript.md"), contents.join("README.md"))?;
    licences::copy_to(&contents)?;
    let manifest = json!({
        "name": "slidewise",
        "version": VERSION,
        "description": "Solves, explains, generates and plays sliding-tile, sliding-block and match-3 puzzles",
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "types": "./index.d.ts",
        "exports": { "types": "./index.d.ts", "node": "./node.js", "default": "./web.js" },
        "sideEffects": false,
        "engines": { "node": ">=20" },
    });
    fs::write(contents.join("package.json"), format!("{manifest:#}\n"))?;
    run(node_tool("npm").args(["pack", "--silent", "--pack-destination"]).arg(dist).arg(&contents))
}
