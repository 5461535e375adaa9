//! Rules as text: the form that flags, the catalogue, URLs, Python and saved files share.

mod flags;
mod goal;
mod process;
mod shell;

use std::fmt;
use std::str::FromStr;

pub use flags::Flag;
pub use goal::Goal;
pub use process::Process;
pub use shell::{shell_join, shell_split};

use crate::board::Board;
use crate::{Error, Result, parse_count};

/// A process with the text of its flags. [`Rules::new`](crate::Rules::new) checks the values.
///
/// ```
/// use gambado_core::{Process, Spec};
///
/// let mut spec = Spec::new(Process::Place);
/// spec.set("pieces", "knight zebra")?;
/// spec.set("board", "diamond")?;
/// assert_eq!(spec.to_string(), "place knight zebra --board diamond");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    process: Process,
    /// One slot for each of the process's flags, in their order.
    values: Vec<Option<String>>,
}

impl Spec {
    /// A process with no flag set.
    pub fn new(process: Process) -> Self {
        Self { process, values: process.flags().map(|_| None).collect() }
    }

    /// Reads words such as `["place", "knight", "--players", "7"]`.
    pub(crate) fn from_words(words: &[impl AsRef<str>]) -> Result<Self> {
        let mut words = words.iter().map(AsRef::as_ref);
        let process: Process = words.next().unwrap_or_default().parse()?;
        let mut spec = Self::new(process);
        let mut bare = Vec::new();
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix("--") else {
                bare.push(word);
                continue;
            };
            let Some((name, value)) = flag.split_once('=').or_else(|| Some((flag, words.next()?)))
            else {
                // An unknown flag is the first thing to complain of.
                spec.set(flag, "")?;
                return Err(Error::usage(format!("`--{flag}` needs a value")));
            };
            if spec.get(name).is_some() {
                return Err(Error::usage(format!("`--{name}` is given twice; keep one")));
            }
            spec.set(name, value)?;
        }
        if let Some(word) = bare.first() {
            let flag = process.flags().find(|flag| flag.positional).ok_or_else(|| {
                Error::usage(format!("unexpected `{word}`; did you mean `--piece {word}`?"))
            })?;
            spec.set(flag.name, bare.join(" "))?;
        }
        Ok(spec)
    }

    /// The process.
    pub fn process(&self) -> Process {
        self.process
    }

    /// Sets the flag called `name`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) -> Result<()> {
        let names = || self.process.flags().map(|flag| flag.name);
        let slot = names()
            .position(|known| known == name)
            .ok_or_else(|| Error::unknown("option", name, names()))?;
        self.values[slot] = Some(value.into());
        Ok(())
    }

    /// The text of the flag called `name`, if it is set.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.entries().find(|(flag, _)| flag.name == name).map(|(_, value)| value)
    }

    /// The flags that are set, with their text.
    pub fn entries(&self) -> impl Iterator<Item = (&'static Flag, &str)> {
        let slots = self.process.flags().zip(&self.values);
        slots.filter_map(|(flag, value)| Some((flag, value.as_deref()?.trim())))
    }

    /// The words that follow `gambado` on a command line.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec![self.process.name().to_owned()];
        for (flag, value) in self.entries() {
            if flag.positional {
                words.extend(value.split_whitespace().map(str::to_owned));
            } else {
                words.extend([format!("--{}", flag.name), value.to_owned()]);
            }
        }
        words
    }

    /// Reads a flag with `parse`, and blames it for any error.
    pub(crate) fn read<T>(
        &self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).map(parse).transpose().map_err(|error| error.at(name))
    }

    /// Reads a flag that holds a count within `range`.
    pub(crate) fn count(
        &self,
        name: &'static str,
        range: std::ops::RangeInclusive<u64>,
    ) -> Result<Option<u64>> {
        self.read(name, |text| match parse_count(text)? {
            count if range.contains(&count) => Ok(count),
            _ => Err(Error::usage(format!(
                "`--{name} {text}` is out of range; give {} to {}",
                range.start(),
                range.end()
            ))),
        })
    }

    /// Reads `--board` and `--first`.
    pub(crate) fn board(&self) -> Result<(Board, u64)> {
        let board = self.read("board", str::parse)?.unwrap_or_default();
        Ok((board, self.count("first", 0..=1)?.unwrap_or(self.default_first())))
    }

    /// Writes `--board` and `--first`.
    pub(crate) fn put_board(&mut self, board: Board, first: u64) {
        self.put("board", board, Board::default());
        self.put("first", first, self.default_first());
    }

    /// Writes one of the process's own flags, unless it has its default value.
    pub(crate) fn put(&mut self, name: &'static str, value: impl ToString, default: impl ToString) {
        let value = value.to_string();
        if value != default.to_string() {
            self.set(name, value).expect("rules write only their own flags");
        }
    }

    fn default_first(&self) -> u64 {
        u64::from(self.process == Process::Walk)
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::from_words(&shell_split(line)?)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell_join(&self.words()))
    }
}
