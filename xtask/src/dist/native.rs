//! The program's archive and the wheel. On Linux, Zig links them against an old glibc; musl would run anywhere
//! too, but its allocator is slow on several threads.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{VERSION, empty_folder, licences};
use crate::{output, root, run};

const MATURIN: &str = "maturin~=1.17";
const ZIG: [&str; 2] = ["ziglang~=0.17.1", "cargo-zigbuild~=0.24.1"];
/// The oldest that Rust supports, and that of manylinux2014.
const GLIBC: &str = "2.17";
const IS_LINUX: bool = cfg!(target_os = "linux");
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "slidewise.bash"),
    ("elvish", "slidewise.elv"),
    ("fish", "slidewise.fish"),
    ("powershell", "_slidewise.ps1"),
    ("zsh", "_slidewise"),
];

pub struct Native {
    folder: PathBuf,
    /// The programs of a virtual environment.
    tools: PathBuf,
    host: String,
}

impl Native {
    pub fn new() -> Result<Self> {
        let folder = root().join("target/native");
        let environment = folder.join("tools");
        let (python, tools) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
        let tools = environment.join(tools);
        if !tools.exists() {
            run(Command::new(python).args(["-m", "venv"]).arg(&environment))?;
        }
        run(Command::new(tools.join("pip"))
            .args(["install", "--quiet", "--disable-pip-version-check", MATURIN])
            .args(ZIG.iter().filter(|_| IS_LINUX)))?;
        let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned();
        Ok(Self { folder, tools, host })
    }

    /// Cargo or a tool that wraps it, with the flags that they share.
    fn build(&self, tool: &str, subcommand: &str, target: &str) -> Result<Command> {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([self.tools.clone()].into_iter().chain(env::split_paths(&path)))?;
        let mut command = Command::new(tool);
        command.env("PATH", path).env("CARGO_PROFILE_RELEASE_STRIP", "true");
        command.args([subcommand, "--quiet", "--locked", "--release", "--target", target]);
        command.arg("--target-dir").arg(&self.folder);
        Ok(command)
    }

    pub fn wheel(&self, dist: &Path) -> Result<()> {
        let mut maturin = self.build("maturin", "build", &self.host)?;
        if IS_LINUX {
            maturin.args(["--zig", "--compatibility", "manylinux2014"]);
        }
        run(maturin.arg("--out").arg(dist))
    }

    pub fn archive(&self, dist: &Path) -> Result<()> {
        let mut cargo = if IS_LINUX {
            self.build("cargo-zigbuild", "zigbuild", &format!("{}.{GLIBC}", self.host))?
        } else {
            self.build("cargo", "build", &self.host)?
        };
        run(cargo.args(["--package", "slidewise-cli"]))?;
        let (name, program) =
            (format!("slidewise-{VERSION}-{}", self.host), format!("slidewise{}", env::consts::EXE_SUFFIX));
        let contents = self.folder.join(&name);
        empty_folder(&contents)?;
        fs::copy(self.folder.join(&self.host).join("release").join(&program), contents.join(&program))?;
        let slidewise = || Command::new(contents.join(&program));
        run(slidewise().args(["man", "-o"]).arg(contents.join("man/man1")))?;
        fs::create_dir(contents.join("completions"))?;
        for (shell, file) in COMPLETIONS {
            fs::write(
                contents.join("completions").join(file),
                output(slidewise().args(["completions", shell]))?,
            )?;
        }
        licences::copy_to(&contents)?;
        fs::copy(root().join("CHANGELOG.md"), contents.join("CHANGELOG.md"))?;

        // Windows has a tar that writes zip, but Git's may come before it on the path.
        let (tar, ending) = match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
            Some(system) => (Path::new(&system).join("System32/tar.exe"), "zip"),
            None => ("tar".into(), "tar.gz"),
        };
        run(Command::new(tar)
            .arg("-caf")
            .arg(dist.join(format!("{name}.{ending}")))
            .arg("-C")
            .arg(&self.folder)
            .arg(name))
    }
}
