//! `cargo xtask site`: the browser app on WebAssembly.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};

use crate::{
    root, run,
    wasm::{Engine, SCRIPTS},
};

const APP: &str = "./crates/slidewise-cli/web";
/// Where `index.html` starts the app on the server's engine.
const SERVER_START: &str = r#"<script type="module" src="main.js"></script>"#;
/// What makes the static site a web app that can be installed.
const WEB_APP: &str = "./crates/slidewise-wasm/site";
const WEB_APP_FILES: [&str; 3] = ["icon-192.png", "icon-512.png", "manifest.webmanifest"];
const WEB_APP_LINKS: &str = r#"  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">
</head>"#;
/// The files that the page names, with their media types.
const FILES: [(&str, &str); 7] = [
    ("boot.js", "text/javascript;charset=utf-8"),
    ("engine.bin", "application/octet-stream"),
    ("icon.svg", "image/svg+xml"),
    ("main.js", "text/javascript;charset=utf-8"),
    ("picture.svg", "image/svg+xml"),
    ("style.css", "text/css;charset=utf-8"),
    ("worker.js", "text/javascript;charset=utf-8"),
];
const MOST_COMPRESSED_BYTES: usize = 3_000_000;

/// Build the browser app as a static site, and as one file that works offline
#[derive(clap::Args)]
pub struct Site {
    /// The folder for index.html, its files, and the self-contained slidewise.html [default: target/site]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Site {
    pub fn run(self) -> Result<()> {
        build(&std::path::absolute(self.out.unwrap_or_else(|| root().join("target/site")))?).map(drop)
    }
}

/// Returns the path of the self-contained page.
pub fn build(site: &Path) -> Result<PathBuf> {
    fs::create_dir_all(site).with_context(|| format!("cannot make {}", site.display()))?;
    let engine = Engine::build("wasm", "")?;
    fs::copy(&engine.packed, site.join("engine.bin"))?;
    run(engine
        .esbuild_classic(site)?
        .args([format!("main={SCRIPTS}/main.js"), format!("worker={SCRIPTS}/worker.js")])
        .arg(format!("style={APP}/style.css")))?;
    for name in ["boot.js", "icon.svg", "picture.svg"] {
        fs::copy(root().join(APP).join(name), site.join(name))?;
    }
    let page = fs::read_to_string(root().join(APP).join("index.html"))?;
    let page = replace(&page, SERVER_START, &static_start(site)?)?;
    fs::write(site.join("index.html"), replace(&page, "</head>", WEB_APP_LINKS)?)?;
    make_web_app(&engine, site)?;

    let (single, path) = (inline(page, site)?, site.join("slidewise.html"));
    fs::write(&path, &single)?;
    let compressed = gzip(single.as_bytes())?.len();
    println!("{}: {} kB, {} kB compressed", path.display(), single.len() / 1000, compressed / 1000);
    ensure!(compressed < MOST_COMPRESSED_BYTES, "that is past the limit of {MOST_COMPRESSED_BYTES} bytes");
    Ok(path)
}

fn static_start(site: &Path) -> Result<String> {
    let bytes = fs::metadata(site.join("engine.bin"))?.len();
    Ok(format!(
        r#"<link id="engine" rel="alternate" href="engine.bin" data-bytes="{bytes}">
  <link id="worker" rel="alternate" href="worker.js">
  <script defer src="main.js"></script>"#
    ))
}

/// Adds the manifest and the service worker. A browser fetches the site again when the worker's text changes,
/// so that holds a digest of every file.
fn make_web_app(engine: &Engine, site: &Path) -> Result<()> {
    for name in WEB_APP_FILES {
        fs::copy(root().join(WEB_APP).join(name), site.join(name))?;
    }
    let files: Vec<_> = FILES.iter().map(|(name, _)| *name).chain(WEB_APP_FILES).collect();
    let mut digest = DefaultHasher::new();
    for name in files.iter().chain(&["index.html"]) {
        digest.write(&fs::read(site.join(name))?);
    }
    let definition = format!(r#"{{"files":{files:?},"digest":"{:x}"}}"#, digest.finish());
    run(engine
        .esbuild_classic(site)?
        .arg(format!("{SCRIPTS}/service-worker.js"))
        .arg(format!("--define:globalThis.SLIDEWISE_SITE={definition}")))
}

/// The page with each of its files in a `data:` address.
fn inline(page: String, site: &Path) -> Result<String> {
    FILES.iter().try_fold(page, |page, (name, media_type)| {
        let data = BASE64_STANDARD.encode(fs::read(site.join(name))?);
        replace(&page, &format!("\"{name}\""), &format!("\"data:{media_type};base64,{data}\""))
    })
}

fn replace(page: &str, old: &str, new: &str) -> Result<String> {
    ensure!(page.contains(old), "index.html no longer has {old}");
    Ok(page.replace(old, new))
}

/// As a web server would.
fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
