//! Sweeps: one command over many cases.
//!
//! A [`Sweep`] is some variables and a command with `{n}` templates. Its [`Cases`] come in a fixed
//! order, a [`Runner`] plays each out to a [`Finding`], and a [`Field`] reads a number off that. A
//! [`Readout`] turns those numbers into the terms of a sequence.

mod case;
mod cases;
mod column;
mod command;
mod field;
mod names;
mod readout;
mod runner;
mod series;
mod template;
#[cfg(test)]
mod tests;
mod variable;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use case::{Case, Value};
pub use cases::Cases;
#[doc(hidden)]
pub use column::{Column, Reading};
use command::Command;
pub use field::Field;
pub use readout::Readout;
pub use runner::{Finding, Runner};
pub(crate) use series::Series;
use variable::Variable;

use crate::board::{Board, Lattice};
use crate::{Error, Goal, Process, Result, Rules, shell_join, shell_split};

/// The most variables in a sweep.
const MAX_VARIABLES: usize = 16;

/// A command, and the variables whose values it is run with.
///
/// ```
/// use gambado_core::sweep::Sweep;
///
/// let sweep = Sweep::new(&["m=2..4", "k=1..{m-1}"], &["walk", "--piece", "{k},{m}"])?;
/// assert_eq!(sweep.count()?, Some(6));
/// let case = sweep.cases().nth(2).unwrap()?;
/// assert_eq!(case.to_string(), "m=3 k=2");
/// assert_eq!(sweep.rules(&case)?.to_string(), "walk --piece zebra");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    names: Arc<[String]>,
    variables: Arc<[Variable]>,
    command: Arc<Command>,
}

impl Sweep {
    /// Reads variables such as `n=1..9` or `p=knight zebra`, and the words of a `walk`, `place`,
    /// `mex` or `settle` with its rules and its count. The last variable changes fastest.
    pub fn new(variables: &[impl AsRef<str>], command: &[impl AsRef<str>]) -> Result<Self> {
        if !(1..=MAX_VARIABLES).contains(&variables.len()) {
            let message = format!("give 1 to {MAX_VARIABLES} variables, as in `--for n=1..9`");
            return Err(Error::usage(message).at("for"));
        }
        let (mut names, mut parsed) = (Vec::new(), Vec::new());
        for text in variables {
            let (name, variable) =
                Variable::parse(text.as_ref(), &names).map_err(|e| e.at("for"))?;
            names.push(name);
            parsed.push(variable);
        }
        let command = Command::parse(command, &names)?;
        let used = |slot| command.uses(slot) || parsed.iter().any(|other| other.uses(slot));
        if let Some(name) = (0..names.len()).find(|&slot| !used(slot)).map(|slot| &names[slot]) {
            return Err(Error::usage(format!(
                "the command never uses `{name}`; write `{{{name}}}` where its value belongs"
            )));
        }
        Ok(Self { names: names.into(), variables: parsed.into(), command: command.into() })
    }

    /// The process that every case runs.
    pub fn process(&self) -> Process {
        self.command.process()
    }

    /// Whether its command is `settle`. Its process is then a placement.
    pub fn settles(&self) -> bool {
        self.command.settles()
    }

    /// The names of the variables.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The cases, in order.
    pub fn cases(&self) -> Cases {
        Cases::new(self.clone())
    }

    /// How many cases there are, or `None` if the first variable has no end.
    pub fn count(&self) -> Result<Option<u64>> {
        cases::count(self)
    }

    /// Whether the first variable has no end. Unlike a count, this costs nothing.
    #[doc(hidden)]
    pub fn is_endless(&self) -> bool {
        self.variables[0].values(&[]).is_ok_and(|list| list.is_open())
    }

    /// Whether some value of the first variable is not an integer.
    #[doc(hidden)]
    pub fn has_words(&self) -> bool {
        self.variables[0].values(&[]).is_ok_and(|list| list.has_words())
    }

    /// Whether it has the command and the variables of `other`, and more cases.
    #[doc(hidden)]
    pub fn is_longer_than(&self, other: &Self) -> Result<bool> {
        let alike = self.names == other.names && self.command.words() == other.command.words();
        Ok(alike && self.count()?.unwrap_or(u64::MAX) > other.count()?.unwrap_or(u64::MAX))
    }

    /// Whether the board is three-dimensional, or a variable could make it so.
    #[doc(hidden)]
    pub fn may_have_z(&self) -> bool {
        let text = self.to_string().to_lowercase();
        Board::all().any(|board| board.lattice() == Lattice::Cubic && text.contains(board.name()))
    }

    /// The value that a lone variable starts from, if it then counts up by one.
    fn first_index(&self) -> Option<i64> {
        let [variable] = &self.variables[..] else { return None };
        variable.values(&[]).ok()?.counts_from()
    }

    /// The rules of a case.
    pub fn rules(&self, case: &Case) -> Result<Rules> {
        self.command.rules(case.values())
    }

    /// Where a case is to stop. A walk without `--moves` is capped at 10^7 moves.
    pub fn goal(&self, case: &Case) -> Result<Goal> {
        self.command.goal(case.values(), || self.rules(case))
    }

    /// The rules of an early case that has valid ones. If no case seems to, the error is that of
    /// the first case.
    #[doc(hidden)]
    pub fn example(&self) -> Result<Rules> {
        let mut first_error = None;
        for case in self.cases().take(100).chain(cases::sample(self).map(Ok)) {
            let case = case?;
            match self.rules(&case).and_then(|rules| self.goal(&case).map(|_| rules)) {
                Ok(rules) => return Ok(rules),
                Err(error) => first_error.get_or_insert_with(|| case.blame_lists(&error)),
            };
        }
        Err(first_error.unwrap_or_else(|| Error::usage("the sweep has no case; widen its ranges")))
    }

    /// The words that follow `gambado sweep` on a command line: each `--for`, `--`, and the command.
    pub fn words(&self) -> Vec<String> {
        let variables = self.names.iter().zip(self.variables.iter());
        let options = variables.flat_map(|(name, list)| ["--for".into(), format!("{name}={list}")]);
        options.chain(["--".into()]).chain(self.command.words()).collect()
    }
}

/// Reads the [`words`](Sweep::words), quoted as for a shell.
impl FromStr for Sweep {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let words = shell_split(line)?;
        let (mut variables, mut rest) = (Vec::new(), &words[..]);
        loop {
            match rest {
                [flag, variable, later @ ..] if flag == "--for" => {
                    variables.push(variable);
                    rest = later;
                }
                [dashes, command @ ..] if dashes == "--" => return Self::new(&variables, command),
                _ => {
                    return Err(Error::usage(format!(
                        "`{line}` is not a sweep; write `--for n=1..9 -- walk --start {{n}}`"
                    )));
                }
            }
        }
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell_join(&self.words()))
    }
}
