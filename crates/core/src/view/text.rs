//! A view's text, cut into stages.

use crate::expr::{Expr, Names};
use crate::{Error, Result};

/// The most stages in a view.
const MAX_STAGES: usize = 100;

/// One stage's text.
#[derive(Clone, Debug)]
pub(super) struct StageText<'a> {
    pub(super) text: &'a str,
    /// Its first word in lower case, with `-` for `_`.
    pub(super) word: String,
    /// What follows that word and any colon.
    pub(super) argument: &'a str,
}

impl StageText<'_> {
    /// Refuses an argument.
    pub(super) fn bare<T>(&self, meaning: T) -> Result<T> {
        if self.argument.is_empty() {
            return Ok(meaning);
        }
        let Self { text, word, .. } = self;
        Err(Error::usage(format!("`{text}`: `{word}` takes nothing more; put `|` between stages")))
    }

    /// Reads the whole stage as expressions. A lone unknown word may have been meant as any of
    /// `stages`.
    pub(super) fn expressions<V: Copy + PartialEq>(
        &self,
        names: Names<V>,
        stages: impl IntoIterator<Item = &'static str>,
    ) -> Result<Vec<Expr<V>>> {
        Expr::parse_list(self.text, names).map_err(|error| {
            let rest = self.text[self.word.len()..].trim_start();
            let mut known = names.iter().map(|(name, _)| *name);
            let named = known.any(|name| self.word.split('-').next() == Some(name));
            if self.word.is_empty() || named || !(rest.is_empty() || rest.starts_with(':')) {
                return error;
            }
            let known = stages.into_iter().chain(names.iter().map(|(name, _)| *name));
            Error::unknown("view", &self.text[..self.word.len()], known)
        })
    }
}

/// Cuts a view at each `|` that is not part of `||`.
pub(super) fn split_stages(text: &str) -> Result<Vec<StageText<'_>>> {
    let lone = |&at: &usize| !text[..at].ends_with('|') && !text[at + 1..].starts_with('|');
    let cuts = text.match_indices('|').map(|(at, _)| at).filter(lone).chain([text.len()]);
    let mut start = 0;
    let mut stages = Vec::new();
    for cut in cuts {
        let part = text[std::mem::replace(&mut start, cut + 1)..cut].trim();
        if part.is_empty() {
            return Err(Error::usage(format!(
                "`{text}` has an empty stage; write a view as `cells` or `cells | differences`"
            )));
        } else if stages.len() == MAX_STAGES {
            return Err(Error::usage(format!(
                "the view has too many stages; the limit is {MAX_STAGES}"
            )));
        }
        // A dash joins words, as in `run-lengths`, but elsewhere it is a minus sign.
        let letter = |at: usize| part.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
        let joins = |at: usize| at > 0 && part[at..].starts_with(['-', '_']) && letter(at + 1);
        let end = (0..=part.len()).find(|&at| !letter(at) && !joins(at)).unwrap_or(0);
        let rest = part[end..].trim_start();
        stages.push(StageText {
            text: part,
            word: part[..end].to_ascii_lowercase().replace('_', "-"),
            argument: rest.strip_prefix(':').unwrap_or(rest).trim_start(),
        });
    }
    Ok(stages)
}
