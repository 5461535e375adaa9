//! The command line: one file a subcommand.

mod cell;
mod draw;
mod explore;
mod identify;
mod info;
mod list;
mod manual;
mod merge;
mod process;
mod program;
mod resume;
mod saved_info;
mod selftest;
mod seq;
mod settle;
mod submit;
mod sweep;
mod verify;

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches};

use gambado_core::{Error, Process};

use crate::fault::Outcome;
use crate::words::{hoist_options, inline_label_files, shield_negatives};

const EXAMPLES: &str = "\
Examples:
  gambado walk                                  the trapped knight
  gambado seq A328908 --terms 1000              a b-file
  gambado place knight --players 7 --cells 1e9  seven players placing knights
  gambado draw A396167 -o seven.png             a picture
  gambado explore                               all of it in the browser

Exit status: 0 on success, 2 for a usage error, 1 for a mismatch or a failure, 130 after Ctrl-C.";

/// Chess pieces on infinite numbered boards: the trapped knight, Red & Black Knights and their OEIS family
#[derive(clap::Parser)]
#[command(name = "gambado", version, after_help = EXAMPLES, max_term_width = 100)]
pub enum Command {
    /// Print the terms of a catalogued sequence or a saved run
    Seq(seq::Args),
    /// List or search the catalogue
    List(list::Args),
    /// Explain a catalogued sequence or any rules, or summarise a saved run
    Info(info::Args),
    /// Turn a cell's number into coordinates or back, or list a board's cells
    Cell(cell::Args),
    /// Move a piece again and again to the best cell that it has not visited
    Walk(Box<process::Args<0>>),
    /// Let players take turns putting a piece on the lowest cell that no enemy attacks
    Place(Box<process::Args<1>>),
    /// Give each cell the least value not on an earlier cell that it attacks
    Mex(Box<process::Args<2>>),
    /// Prove that a placement keeps to one pattern for ever
    Settle(Box<settle::Args>),
    /// Draw a catalogued sequence or a saved run
    Draw(Box<draw::Args>),
    /// Continue or extend a saved run
    Resume(resume::Args),
    /// Explore rules and boards in the browser
    Explore(explore::Args),
    /// Run one command over many cases
    Sweep(Box<sweep::Args>),
    /// Join the shards of a sweep
    Merge(Box<merge::Args>),
    /// Check a b-file or other terms against a new computation
    Verify(verify::Args),
    /// Find the sequences that have some terms, or that begin like them
    Identify(identify::Args),
    /// Write a stand-alone program for a sequence, in Python or PARI/GP
    Program(program::Args),
    /// Write a draft of an OEIS entry, with its b-file, programs, picture and plot
    Submit(submit::Args),
    /// Check this binary against published values
    Selftest(selftest::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Seq(args) => seq::run(args),
            Self::List(args) => list::run(args),
            Self::Info(args) => info::run(args),
            Self::Cell(args) => cell::run(args),
            Self::Walk(args) => process::run(*args),
            Self::Place(args) => process::run(*args),
            Self::Mex(args) => process::run(*args),
            Self::Settle(args) => settle::run(*args),
            Self::Draw(args) => draw::run(*args),
            Self::Resume(args) => resume::run(args),
            Self::Explore(args) => explore::run(args),
            Self::Sweep(args) => sweep::run(*args),
            Self::Merge(args) => merge::run(*args),
            Self::Verify(args) => verify::run(args),
            Self::Identify(args) => identify::run(args),
            Self::Program(args) => program::run(args),
            Self::Submit(args) => submit::run(args),
            Self::Selftest(args) => selftest::run(args),
            Self::Completions { shell } => manual::completions(shell),
            Self::Man => manual::man(),
        }
    }
}

/// The command line, in which the value of any option may begin with `-`.
fn definition() -> clap::Command {
    Command::command().mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| match !arg.is_positional() && arg.get_action().takes_values() {
            true => arg.allow_hyphen_values(true),
            false => arg,
        })
    })
}

/// Reads the command line, or exits with help or a complaint.
pub fn parse(mut words: Vec<OsString>) -> Outcome<Command> {
    let command = definition();
    // A process that is named with no `--` before it, where the subcommand takes rules.
    let mut stray = None;
    if let Some(subcommand) = words.get(1).and_then(|name| command.find_subcommand(name)) {
        if subcommand.get_arguments().any(clap::Arg::is_last_set) {
            let mut before_rules = words.iter().take_while(|word| *word != "--");
            stray = before_rules.find_map(|word| word.to_str()?.parse::<Process>().ok());
            hoist_options(subcommand, &mut words);
        }
        shield_negatives(subcommand, &mut words);
    }
    inline_label_files(&mut words)?;
    let matches = command.try_get_matches_from(words);
    if let (Some(name), true) =
        (stray.map(Process::name), matches.as_ref().is_err_and(clap::Error::use_stderr))
    {
        Err(Error::usage(format!("rules come last, after two dashes; put `--` before `{name}`")))?;
    }
    let matches = matches.unwrap_or_else(|mut error| {
        // For an unknown option clap advises `-- --option`, but no value here begins with two dashes.
        if error.kind() == ErrorKind::UnknownArgument {
            error.remove(ContextKind::Suggested);
        }
        error.exit()
    });
    limit_memory(&matches);
    Ok(Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

/// Puts `--memory` in force before anything large is made.
fn limit_memory(matches: &clap::ArgMatches) {
    gambado_host::share_arenas();
    let Some((name, matches)) = matches.subcommand() else { return };
    // A server outlives a run that is too large.
    if name != "explore" {
        gambado_host::end_process_at_limit();
        let bytes = matches.try_get_one("memory").ok().flatten();
        gambado_host::MemoryLimit::on_process(bytes.copied());
    }
}
