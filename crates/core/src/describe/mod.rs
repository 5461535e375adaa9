//! Rules and views in plain words, as an OEIS entry would give them.
//!
//! ```
//! use gambado_core::describe::Description;
//! use gambado_core::view::View;
//!
//! let words = Description::of_view(&View::new(&"walk --piece camel".parse()?, "cells")?);
//! assert!(words.name.starts_with("Cells visited by a camel on the square spiral"));
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod formula;
mod pieces;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use serde::Serialize;

use crate::Rules;
use crate::base::words::capitalised;
use crate::view::View;
use formula::Glossary;

/// What some rules, or a view of them, mean. It is in ASCII.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Description {
    /// One line that names the run or the sequence.
    pub name: String,
    /// The whole definition.
    pub paragraphs: Vec<String>,
}

impl Description {
    /// Describes rules alone.
    pub fn of_rules(rules: &Rules) -> Self {
        Self { name: capitalised(&rules::name(rules)) + ".", paragraphs: rules::paragraphs(rules) }
            .with_rings(rules)
    }

    /// Describes a sequence: its rules, and then its terms.
    pub fn of_view(view: &View) -> Self {
        let mut glossary = Glossary::of_view(view.rules().process());
        let (rules, mut paragraphs) = (view.rules(), rules::paragraphs(view.rules()));
        let terms = view::terms(view, &mut glossary);
        let offset = view.offset();
        let sentence = format!("The sequence gives {terms}. Its first term is a({offset}).");
        paragraphs.push(glossary.appended_to(sentence));
        let name =
            format!("{}{}.", terms.trim_start_matches("the "), rules::setting(rules, &terms));
        Self { name: capitalised(&name), paragraphs }.with_rings(rules)
    }

    /// Adds what a ring is, if rings are mentioned.
    fn with_rings(mut self, rules: &Rules) -> Self {
        let words =
            self.paragraphs.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
        if { words }.any(|word| word == "ring") {
            self.paragraphs[0] +=
                &format!(" The ring of a cell is {}.", rules.board().formulas().ring);
        }
        self
    }
}
