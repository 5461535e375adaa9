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
    items: Vec<Item>,
    len: u64,
    /// Whether the last range has no upper end. It stops where integers do.
    open: bool,
}

/// One value, or a range that goes on up to the place of the next item.
#[derive(Debug)]
struct Item {
    place: u64,
    first: Value,
    step: i64,
}

impl Values {
    /// A range that runs against its step is empty if it was computed, and an error if it was `typed`.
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
                values.push(single(&item)?, 1, 1);
                continue;
            };
            let (high, step) =
                high.split_once(':').or(high.split_once("..")).unwrap_or((high, "1"));
            let (low, step) = (bound(low, &item)?, bound(step, &item)?);
            if step == 0 {
                return Err(Error::usage(format!("`{item}` has a step of 0; write as in 1..9:2")));
            }
            values.open = high.is_empty();
            if values.open && !may_be_open {
                return Err(Error::usage(format!(
                    "`{item}` has no end, which only the first variable may lack; give it one"
                )));
            }
            let high = if values.open { step.signum() * i64::MAX } else { bound(high, &item)? };
            let span = (i128::from(high) - i128::from(low)) * i128::from(step.signum());
            if span >= 0 {
                let most = if values.open {
                    MAX_CASES.saturating_sub(values.len).max(1)
                } else {
                    u64::MAX
                };
                let count = (span as u64 / step.unsigned_abs()).saturating_add(1).min(most);
                values.push(Value::Integer(low), step, count);
            } else if typed {
                let turned = if step == 1 { String::new() } else { format!(":{step}") };
                return Err(Error::usage(format!(
                    "`{item}` is empty; write {high}..{low}{turned}, or {low}..{high}:{}",
                    step.saturating_neg()
                )));
            }
            if values.len > MAX_CASES {
                return Err(too_many_cases());
            }
        }
        Ok(values)
    }

    fn push(&mut self, first: Value, step: i64, count: u64) {
        self.items.push(Item { place: self.len, first, step });
        self.len = self.len.saturating_add(count);
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn is_open(&self) -> bool {
        self.open
    }

    pub(super) fn has_words(&self) -> bool {
        self.items.iter().any(|item| matches!(item.first, Value::Text(_)))
    }

    /// The value at `place`, which is less than the length.
    pub(super) fn get(&self, place: u64) -> Value {
        let item = &self.items[self.items.partition_point(|item| item.place <= place) - 1];
        match item.first {
            // The value fits, though the product alone may not.
            Value::Integer(low) => Value::Integer(
                low.wrapping_add(item.step.wrapping_mul((place - item.place) as i64)),
            ),
            Value::Text(_) => item.first.clone(),
        }
    }

    /// The first value, if each of the others is one more than the last.
    pub(super) fn counts_from(&self) -> Option<i64> {
        let base = |item: &Item| match item.first {
            Value::Integer(integer) if item.step == 1 => integer.checked_sub(item.place as i64),
            _ => None,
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
            "`{item}` ends in a comma; separate the values of a list with spaces alone"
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
