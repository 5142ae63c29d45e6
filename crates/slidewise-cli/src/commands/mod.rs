//! The commands, one to a file.

mod analyze;
mod batch;
mod check;
mod compare;
mod completions;
mod convert;
mod generate;
mod judge;
mod man;
mod pack;
mod render;
mod serve;
mod solve;
mod tables;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

use crate::failure::{Exit, Failure};

/// Solves, explains, generates and plays sliding-tile, sliding-block and match-3 puzzles
#[derive(clap::Parser)]
#[command(name = "slidewise", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON in place of text
    #[arg(long, global = true)]
    pub json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  slidewise solve \"8 6 7/2 5 4/3 0 1\"
  slidewise solve examples/klotski.txt --steps
  slidewise help solve

Exit status: 0 solved or done, 1 unsolvable or rejected, 2 bad input or usage, 3 gave up.
After Ctrl-C, SIGTERM or SIGHUP it prints what is known, and ends by that signal.";

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Batch(batch::Args),
    Check(check::Args),
    Verify(verify::Args),
    Analyze(analyze::Args),
    Compare(compare::Args),
    Convert(convert::Args),
    Generate(generate::Args),
    Pack(pack::Args),
    Render(render::Args),
    Judge(judge::Args),
    Tables(tables::Args),
    Serve(serve::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Cli {
    /// Parses the arguments, or prints help or a usage error and exits.
    pub fn from_arguments(arguments: Vec<OsString>) -> Self {
        // A board may start with `-1` or a gate. Allowing that always would take a misspelt flag for a board.
        let is_board =
            |text: &str| text.starts_with('-') && !text.contains('=') && text.contains([' ', ',', '/', '\n']);
        let mut command = Self::command();
        if arguments.iter().any(|argument| is_board(&argument.to_string_lossy())) {
            let allow =
                |arg: clap::Arg| if arg.get_id() == "puzzle" { arg.allow_hyphen_values(true) } else { arg };
            command = command.mut_subcommands(|subcommand| subcommand.mut_args(allow));
        }
        Self::from_arg_matches_mut(&mut command.get_matches_from(arguments))
            .unwrap_or_else(|error| error.exit())
    }

    pub fn run(self) -> Result<Exit, Failure> {
        match self.command {
            Command::Solve(args) => args.run(self.json),
            Command::Batch(args) => args.run(),
            Command::Check(args) => args.run(self.json),
            Command::Verify(args) => args.run(self.json),
            Command::Analyze(args) => args.run(self.json),
            Command::Compare(args) => args.run(self.json),
            Command::Convert(args) => args.run(self.json),
            Command::Generate(args) => args.run(),
            Command::Pack(args) => args.run(self.json),
            Command::Render(args) => args.run(self.json),
            Command::Judge(args) => args.run(self.json),
            Command::Tables(args) => args.run(self.json),
            Command::Serve(args) => args.run(self.json),
            Command::Completions(args) => args.run(Self::command()),
            Command::Man(args) => args.run(Self::command()),
        }
    }
}

#[test]
fn the_arguments_are_consistent_and_every_help_has_an_example() {
    fn visit(command: &clap::Command) {
        let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(after.contains("Example") && after.contains("slidewise "), "{}", command.get_name());
        command.get_subcommands().for_each(visit);
    }
    visit(&Cli::command());
    Cli::command().debug_assert();
}
