//! One value for each variable.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Error, shell_join};

/// The value of a variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// An integer.
    Integer(i64),
    /// Anything else, such as a piece.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(integer) => integer.serialize(serializer),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

/// One value for each variable of a sweep. It displays as `n=3 p=1,2`, and serialises as a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) names: Arc<[String]>,
    pub(super) values: Vec<Value>,
}

impl Case {
    /// The values, in the order of [`Sweep::names`](super::Sweep::names).
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The same error, saying that it arose in this case.
    pub(super) fn blame(&self, error: &Error) -> Error {
        error.reworded(format!("for {self}: {error}"))
    }

    /// The same, with a hint if a value such as `1,2,3` may have been meant as a list.
    pub(super) fn blame_lists(&self, error: &Error) -> Error {
        let has_commas =
            |value: &Value| matches!(value, Value::Text(text) if text.matches(',').count() > 1);
        let blamed = self.blame(error);
        match self.values.iter().any(has_commas) {
            true => error.reworded(format!("{blamed}; to list values, use spaces and not commas")),
            false => blamed,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (slot, (name, value)) in self.names.iter().zip(&self.values).enumerate() {
            let space = if slot == 0 { "" } else { " " };
            write!(f, "{space}{name}={}", shell_join(&[value.to_string()]))?;
        }
        Ok(())
    }
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(&self.values))
    }
}
