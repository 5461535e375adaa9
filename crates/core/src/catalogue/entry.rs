//! One sequence of the catalogue.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::sweep::{Series, Sweep};
use crate::view::{Listing, Terms, View};
use crate::{Error, Goal, Result, Rules, Tuning, shell_join};

/// How many terms a sequence has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Length {
    /// It ends.
    Finite,
    /// It is known to go on for ever.
    Infinite,
    /// Nobody knows whether it ends.
    Unknown,
}

/// What computes an entry, as the words of a command line.
#[derive(Clone, Debug)]
pub(super) enum Recipe {
    Run { rules: String, show: String },
    Sweep { sweep: String, show: String },
    Listing { board: Board, first: u64, show: String },
}

/// A catalogued sequence.
///
/// ```
/// use gambado_core::catalogue::{self, Length};
///
/// let entry = catalogue::find("A316667")?;
/// assert_eq!((entry.offset(), entry.length()), (1, Length::Finite));
/// assert_eq!(entry.rules()?.to_string(), "walk");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) id: String,
    pub(super) former_ids: Vec<String>,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) author: String,
    pub(super) erratum: Option<String>,
    pub(super) offset: i64,
    pub(super) length: Length,
    pub(super) count: u64,
    pub(super) recipe: Recipe,
}

impl Entry {
    /// Its A-number.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its A-number, and then any that it had before.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.former_ids).map(String::as_str)
    }

    /// A line that tells it from the others.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its rule in words, as one paragraph.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Who contributed it to the OEIS.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// Where the text of the OEIS entry disagrees with its own data.
    pub fn erratum(&self) -> Option<&str> {
        self.erratum.as_deref()
    }

    /// The index of its first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// Whether it ends.
    pub fn length(&self) -> Length {
        self.length
    }

    /// Whether it is infinite, or its run is, so that a call for all its terms would never return.
    #[doc(hidden)]
    pub fn endless(&self) -> bool {
        self.length == Length::Infinite || self.view().is_ok_and(|view| view.endless(Goal::End))
    }

    /// How many terms to give when no count is asked for: 100, or fewer if they are costly.
    pub fn default_count(&self) -> u64 {
        self.count
    }

    /// Whether it has no rules or view of its own: its terms come from many runs, or from a board
    /// on which nothing is played.
    pub fn is_swept(&self) -> bool {
        !matches!(self.recipe, Recipe::Run { .. })
    }

    /// The rules of its run. It is a usage error to ask for those of a swept entry.
    pub fn rules(&self) -> Result<Rules> {
        self.run().and_then(|(rules, _)| rules.parse())
    }

    /// Its view, with its rules and its offset. It is a usage error to ask for that of a swept entry.
    pub fn view(&self) -> Result<View> {
        Ok(View::new(&self.rules()?, self.run()?.1)?.with_offset(self.offset))
    }

    /// The words after `gambado` that give the same terms as `gambado seq`, quoted for a shell.
    pub fn command(&self) -> String {
        let mut terms = format!("--offset {}", self.offset);
        if self.count != crate::internal::USUAL_TERMS {
            terms += &format!(" --terms {}", self.count);
        }
        match &self.recipe {
            Recipe::Run { rules, show } => {
                format!("{rules} --show {} {terms}", shell_join(&[show]))
            }
            Recipe::Sweep { sweep, show } => {
                let sweep = sweep.parse::<Sweep>().expect("a test reads every entry's sweep");
                format!("sweep --show {} {terms} {sweep}", shell_join(&[show]))
            }
            Recipe::Listing { board, first, show } => {
                format!(
                    "cell --board {board} --first {first} --show {} {terms}",
                    shell_join(&[show])
                )
            }
        }
    }

    /// Starts to compute its terms.
    pub fn terms(&self) -> Result<Terms> {
        self.terms_with(Tuning::default())
    }

    /// Starts to compute its terms in a chosen way.
    pub fn terms_with(&self, tuning: Tuning) -> Result<Terms> {
        match &self.recipe {
            Recipe::Run { .. } => Terms::with_tuning(&self.view()?, tuning),
            Recipe::Sweep { sweep, show } => {
                Series::terms(&sweep.parse()?, show, self.offset, tuning)
            }
            Recipe::Listing { board, first, show } => {
                Ok(Listing::new(*board, *first, show)?.with_offset(self.offset).terms())
            }
        }
    }

    /// Starts to compute a table of its cells: for each in turn, the terms of some `columns`.
    #[doc(hidden)]
    pub fn table(&self, columns: &str, tuning: Tuning) -> Result<Terms> {
        match &self.recipe {
            Recipe::Listing { board, first, show } => {
                Ok(Listing::new(*board, *first, show)?.with_columns(columns)?.terms())
            }
            _ => Terms::with_tuning(&self.view()?.with_columns(columns)?, tuning),
        }
    }

    /// Its view of a board, with its offset, if nothing is played for it.
    pub(crate) fn listing(&self) -> Option<Result<Listing>> {
        let Recipe::Listing { board, first, show } = &self.recipe else { return None };
        Some(Listing::new(*board, *first, show).map(|listing| listing.with_offset(self.offset)))
    }

    fn run(&self) -> Result<(&str, &str)> {
        match &self.recipe {
            Recipe::Run { rules, show } => Ok((rules, show)),
            Recipe::Sweep { .. } => Err(Error::usage(format!(
                "{0} is made of many runs; `gambado info {0}` gives their rules, so choose one",
                self.id
            ))),
            Recipe::Listing { .. } => Err(Error::usage(format!(
                "{0} lists a board on which nothing is played; `gambado seq {0}` gives its terms",
                self.id
            ))),
        }
    }
}
