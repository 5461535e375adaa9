//! A column of a sweep's table: a variable, a field, or a share of the cells.

use serde::{Serialize, Serializer};

use super::{Case, Field, Finding, Sweep, Value};
use crate::base::words::split_list;
use crate::{Process, Result};

/// One entry of a list such as `p,moves / n,share(1)`.
#[derive(Clone, Debug)]
pub struct Column {
    heading: String,
    field: Field,
    /// For a share, the count of all the cells.
    whole: Option<Field>,
}

/// What a column holds for one case. A share serialises as a fraction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The value of a variable.
    Variable(Value),
    /// The value of a field.
    Count(i64),
    /// Some of the cells.
    Share {
        /// How many.
        part: i64,
        /// Of how many.
        whole: i64,
    },
}

impl Column {
    /// Reads a list with commas between its columns.
    pub fn list(sweep: &Sweep, list: &str) -> Result<Vec<Self>> {
        split_list(list).into_iter().map(|text| Self::new(sweep, text)).collect()
    }

    fn new(sweep: &Sweep, heading: String) -> Result<Self> {
        let call =
            heading.split_once('(').filter(|(name, _)| name.trim().eq_ignore_ascii_case("share"));
        let part = match (call.and_then(|(_, rest)| rest.strip_suffix(')')), sweep.process()) {
            (Some(owner), Process::Place) => {
                Some(format!("if(({owner}) == 0, empty, pieces({owner}))"))
            }
            (Some(value), Process::Mex) => Some(format!("counts({value})")),
            _ => None,
        };
        let field = Field::new(sweep, part.as_ref().unwrap_or(&heading))?;
        let whole = part.map(|_| Field::new(sweep, "cells")).transpose()?;
        Ok(Self { heading, field, whole })
    }

    /// The column as it was written.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// The place of the variable that is the whole column, if one is.
    pub fn as_variable(&self) -> Option<usize> {
        self.field.as_variable()
    }

    /// Whether it is a share of the cells.
    pub fn is_share(&self) -> bool {
        self.whole.is_some()
    }

    /// Takes a capped walk as it stands.
    #[must_use]
    pub fn keeping_capped(self, keep: bool) -> Self {
        Self { field: self.field.keeping_capped(keep), ..self }
    }

    /// What it holds for a case. A field holds nothing if a cap cut the walk short, or if the case
    /// failed and so has no finding.
    pub fn of(&self, case: &Case, finding: Option<&Finding>) -> Result<Option<Reading>> {
        if let Some(slot) = self.as_variable() {
            return Ok(Some(Reading::Variable(case.values()[slot].clone())));
        }
        let read = |field: &Field| finding.map_or(Ok(None), |finding| field.of(case, finding));
        Ok(match (read(&self.field)?, &self.whole) {
            (Some(part), Some(whole)) => read(whole)?.map(|whole| Reading::Share { part, whole }),
            (count, _) => count.map(Reading::Count),
        })
    }
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Variable(value) => value.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::Share { part, whole } => serializer.serialize_f64(*part as f64 / *whole as f64),
        }
    }
}
