//! Stand-alone programs in Python and PARI/GP that give the terms of a view.
//!
//! A program is a third implementation. It plays the rules in the plainest way, from the templates
//! in `python/` and `pari/`, and shares with the engines only the reading of the rules.
//!
//! ```
//! use gambado_core::program::{self, Language};
//! use gambado_core::view::View;
//!
//! let view = View::new(&"walk --piece camel".parse()?, "cells")?;
//! assert!(program::of_view(&view, Language::Python)?.contains("def walk():"));
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod board;
mod games;
mod names;
mod rows;
mod script;
mod tables;
#[cfg(test)]
mod tests;
mod transforms;
mod walk;

use std::str::FromStr;

use crate::catalogue::Entry;
pub use crate::expr::Language;
use crate::view::{Pipeline, Subject, View};
use crate::{Error, Result, Rules, shell_join};
use script::{Script, cannot};

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "python" | "python3" | "py" => Ok(Self::Python),
            "pari" | "gp" | "pari/gp" | "pari-gp" => Ok(Self::Pari),
            _ => Err(Error::unknown("language", text, ["python", "pari"])),
        }
    }
}

/// A program that prints the b-file of a view. It is a usage error if some part cannot be written.
pub fn of_view(view: &View, language: Language) -> Result<String> {
    let rules = view.rules();
    let heading =
        format!("The terms of: gambado {rules} --show {}", shell_join(&[view.to_string()]));
    write(Subject::of(rules), &view.pipeline, heading, language)
}

/// A program that prints the b-file of a catalogued sequence.
pub fn of_entry(entry: &Entry, language: Language) -> Result<String> {
    let heading = format!("{}: {}.", entry.id(), entry.title());
    if let Some(listing) = entry.listing() {
        let listing = listing?;
        return write(listing.subject(), &listing.pipeline, heading, language);
    } else if entry.is_swept() {
        return Err(cannot(&format!("the sweep over many runs that makes {}", entry.id())));
    }
    let view = entry.view()?;
    write(Subject::of(view.rules()), &view.pipeline, heading, language)
}

/// The most characters of a heading. Labels can make a command very long.
const LONGEST_HEADING: usize = 1000;

fn write(
    subject: Subject,
    pipeline: &Pipeline,
    heading: String,
    language: Language,
) -> Result<String> {
    let mut script = Script::new(language);
    board::define(&mut script, subject.board, subject.first)?;
    match subject.rules {
        Some(all @ Rules::Walk(rules)) => walk::prepare(&mut script, rules, &all.spec())?,
        Some(all @ Rules::Place(rules)) => games::place(&mut script, rules, &all.spec())?,
        Some(Rules::Mex(rules)) => games::mex(&mut script, rules)?,
        None => {}
    }
    rows::define(&mut script, subject, pipeline)?;
    let input = transforms::define(&mut script, pipeline)?;
    let offset = pipeline.plan.shape.offset;
    script.set("offset", offset);
    script.set("plus_offset", tables::plus(offset));
    let main = script.fill("main", &[("input", &input)]);
    let heading = match heading.char_indices().nth(LONGEST_HEADING) {
        Some((end, _)) => format!("{}...", &heading[..end]),
        None => heading,
    };
    Ok(script.finish(&[heading], &main))
}
