//! What can be written in the cells of a picture.

use std::str::FromStr;

use gambado_core::walk::Labels;
use gambado_core::{Error, Result, Rules};

/// What is written in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Annotation {
    /// Nothing.
    None,
    /// Its number.
    Numbers,
    /// Its label, in a walk that has labels.
    Labels,
    /// Its owner, its mex value, or the move on which a walk first came there.
    Values,
}

impl Annotation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Numbers => "numbers",
            Self::Labels => "labels",
            Self::Values => "values",
        }
    }
}

impl FromStr for Annotation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Numbers, Self::Labels, Self::Values, Self::None];
        let named = all.into_iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| Error::unknown("annotation", name, all.map(Self::name)).at("annotate"))
    }
}

/// The cells' labels, if the rules have any.
pub(crate) fn labels(rules: &Rules) -> Option<Labels> {
    let Rules::Walk(walk) = rules else { return None };
    walk.labels()
}
