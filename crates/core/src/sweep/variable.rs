//! What a variable ranges over: a list of integers, ranges and words.

use std::fmt;
use std::sync::Arc;

use super::Value;
use super::template::{Template, is_name_part};
use crate::{Error, Result, parse_integer, shell_split};

/// The most cases in a sweep that ends, and so the most values of a variable.
pub(super) const MAX_CASES: u64 = 1_000_000_000_000_000_000;

/// The list of a variable, which may depend on the variables before it.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    list: Template,
    /// The values, if they depend on nothing.
    fixed: Option<Arc<Values>>,
}

impl Variable {
    /// Reads `NAME=LIST` after the variables called `earlier`.
    pub(super) fn parse(text: &str, earlier: &[String]) -> Result<(String, Self)> {
        let sound = |name: &str| {
            name.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && name.chars().all(is_name_part)
        };
        let parts = text.split_once('=').map(|(name, list)| (name.trim(), list.trim()));
        let Some((name, list)) = parts.filter(|(name, _)| sound(name)) else {
            return Err(Error::usage(format!(
                "`--for {text}` does not name a variable; write `n=1..9` or 'p=knight zebra'"
            )));
        };
        if earlier.iter().any(|other| other.eq_ignore_ascii_case(name)) {
            return Err(Error::usage(format!("`{name}` has two `--for` lists; rename one")));
        }
        let template = Template::parse(list, earlier)?;
        let mut fixed = None;
        if !(0..earlier.len()).any(|slot| template.uses(slot)) {
            let values = Values::parse(&template.fill(&[])?, earlier.is_empty(), true)?;
            if values.len() == 0 {
                return Err(Error::usage(format!("`{name}` has no value; write `{name}=1..9`")));
            }
            fixed = Some(values.into());
        }
        Ok((name.to_owned(), Self { list: template, fixed }))
    }

    /// Whether its list depends on the variable in `slot`.
    pub(super) fn uses(&self, slot: usize) -> bool {
        self.list.uses(slot)
    }

    /// Its values, given those of the variables before it.
    pub(super) fn values(&self, earlier: &[Value]) -> Result<Arc<Values>> {
        match &self.fixed {
            Some(values) => Ok(values.clone()),
            None => Values::parse(&self.list.fill(earlier)?, false, false).map(Arc::new),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.list.fmt(f)
    }
}

/// A list, with its ranges left folded.
#[derive(Debug, Default)]
pub(super) struct Values {
    /// Each item's place in the list, and its first value. A range counts up to the next item.
    items: Vec<(u64, Value)>,
    len: u64,
    /// Whether the last range has no upper end. It stops where integers do.
    open: bool,
}

impl Values {
    /// A range that runs backwards is empty if it was computed, and a slip if it was `typed`.
    fn parse(text: &str, may_be_open: bool, typed: bool) -> Result<Self> {
        let mut values = Self::default();
        for item in shell_split(text)? {
            if values.open {
                return Err(Error::usage(format!(
                    "`{item}` follows a range with no end in `{text}`; write a range without \
                     spaces, as in 1..9"
                )));
            }
            let Some((low, high)) = item.split_once("..") else {
                values.push(single(&item)?, 1);
                continue;
            };
            let low = bound(low, &item)?;
            values.open = high.is_empty();
            if values.open && !may_be_open {
                return Err(Error::usage(format!(
                    "`{item}` has no end, which only the first variable may lack; give it one"
                )));
            }
            let high = match values.open {
                true => low.saturating_add(MAX_CASES as i64 - 1 - values.len as i64).max(low),
                false => bound(high, &item)?,
            };
            if low <= high {
                values.push(Value::Integer(low), high.abs_diff(low).saturating_add(1));
            } else if typed {
                return Err(Error::usage(format!("`{item}` is empty; write {high}..{low}")));
            }
            if values.len > MAX_CASES {
                return Err(too_many_cases());
            }
        }
        Ok(values)
    }

    fn push(&mut self, first: Value, count: u64) {
        self.items.push((self.len, first));
        self.len = self.len.saturating_add(count);
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn is_open(&self) -> bool {
        self.open
    }

    /// The value at `place`, which is less than the length.
    pub(super) fn get(&self, place: u64) -> Value {
        match &self.items[self.items.partition_point(|(start, _)| *start <= place) - 1] {
            (start, Value::Integer(low)) => Value::Integer(low + (place - start) as i64),
            (_, text) => text.clone(),
        }
    }

    /// The first value, if each of the others is one more than the last.
    pub(super) fn counts_from(&self) -> Option<i64> {
        let base = |(place, value): &(u64, Value)| match value {
            Value::Integer(integer) => integer.checked_sub(*place as i64),
            Value::Text(_) => None,
        };
        let first = base(self.items.first()?)?;
        self.items.iter().all(|item| base(item) == Some(first)).then_some(first)
    }
}

pub(super) fn too_many_cases() -> Error {
    Error::usage("the sweep has too many cases; the limit is 10^18")
}

fn single(item: &str) -> Result<Value> {
    // The leading 0 of `011` matters to `--blocked-by`, and the `+` of `+1` to an expression.
    let verbatim = item.len() > 1 && item.starts_with(['0', '+']);
    match parse_integer(item) {
        Ok(integer) if !verbatim => Ok(Value::Integer(integer)),
        _ if item.len() > 1 && item.ends_with(',') => Err(Error::usage(format!(
            "`{item}` ends in a comma; part the values of a list with spaces alone"
        ))),
        _ => Ok(Value::Text(item.into())),
    }
}

fn bound(text: &str, range: &str) -> Result<i64> {
    parse_integer(text).map_err(|error| {
        Error::usage(match text.chars().any(char::is_alphabetic) {
            true if parse_integer(&text.replace('e', "")).is_err() => format!(
                "in the range `{range}`, `{text}` is not an integer; put variables and arithmetic \
                 in braces, as in 1..{{m-1}}"
            ),
            _ if text.is_empty() || text.contains("..") => {
                format!("`{range}` is not a range; write both ends without spaces, as in 1..9")
            }
            _ => format!("in the range `{range}`, {error}"),
        })
    })
}
