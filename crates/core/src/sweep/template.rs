//! Text with holes: `{n}` is a variable's value, and `{2*n + 1}` is arithmetic on the variables.

use std::fmt::{self, Write};

use super::Value;
use crate::expr::Expr;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(super) struct Template {
    source: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    /// The value of the variable in this slot.
    Value(usize),
    /// Text and values that spell an expression.
    Sum(Vec<Part>),
}

impl Template {
    /// Reads `text`, whose holes may use the variables called `names`.
    pub(super) fn parse(text: &str, names: &[String]) -> Result<Self> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some(brace) = rest.find(['{', '}']) {
            let hole = rest[brace..].strip_prefix('{').and_then(|hole| hole.split_once('}'));
            let (hole, after) = hole.ok_or_else(|| {
                Error::usage(format!("the braces in `{text}` do not pair up; write as in `{{n}}`"))
            })?;
            parts.extend([Part::Text(rest[..brace].to_owned()), parse_hole(hole, names)?]);
            rest = after;
        }
        parts.push(Part::Text(rest.to_owned()));
        Ok(Self { source: text.to_owned(), parts })
    }

    /// Whether it has no hole.
    pub(super) fn is_fixed(&self) -> bool {
        self.parts.len() == 1
    }

    /// Whether a hole uses the variable in `slot`.
    pub(super) fn uses(&self, slot: usize) -> bool {
        let is_it = |part: &Part| matches!(part, Part::Value(used) if *used == slot);
        self.parts.iter().any(|part| match part {
            Part::Sum(parts) => parts.iter().any(is_it),
            _ => is_it(part),
        })
    }

    /// The text with its holes filled.
    pub(super) fn fill(&self, values: &[Value]) -> Result<String> {
        let mut text = String::with_capacity(self.source.len() + 16);
        let mut hole = 0;
        for part in &self.parts {
            // A power binds more tightly than a sign, and `{n}^2` means the square of n.
            if let Part::Text(fixed) = part
                && ["^", "**"].iter().any(|power| fixed.trim_start().starts_with(power))
                && text[hole..].starts_with('-')
            {
                text.insert(hole, '(');
                text.push(')');
            }
            hole = text.len();
            // Writing to a string cannot fail.
            let _ = match part {
                Part::Text(fixed) => text.write_str(fixed),
                Part::Value(slot) => write!(text, "{}", values[*slot]),
                Part::Sum(parts) => {
                    let sum = parse_sum(parts, |slot| &values[slot])?;
                    write!(text, "{}", sum.eval(&mut |(), _| Ok(0))?)
                }
            };
        }
        Ok(text)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

pub(super) fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn parse_hole(hole: &str, names: &[String]) -> Result<Part> {
    let slot = |word: &str| names.iter().position(|name| name.eq_ignore_ascii_case(word));
    if let Some(slot) = slot(hole.trim()) {
        return Ok(Part::Value(slot));
    }
    let (mut parts, mut rest) = (Vec::new(), hole);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c| is_name_part(c) != is_name_part(first)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(end);
        let named = (first.is_alphabetic() || first == '_') && !rest.trim_start().starts_with('(');
        parts.push(match slot(word) {
            Some(slot) if named => Part::Value(slot),
            None if named && !["and", "or", "not", "mod"].contains(&word) => {
                return Err(unknown_variable(word, names));
            }
            _ => Part::Text(word.to_owned()),
        });
    }
    parse_sum(&parts, |_| &Value::Integer(1)).map_err(|error| {
        Error::usage(format!("in `{{{hole}}}` with 1 for each variable, {error}"))
    })?;
    Ok(Part::Sum(parts))
}

fn unknown_variable(word: &str, names: &[String]) -> Error {
    let known = match names {
        [] => String::new(),
        _ => format!(", or use {}", names.join(", ")),
    };
    Error::usage(format!("unknown variable `{word}`; give it an earlier `--for {word}=...`{known}"))
}

/// The expression that `parts` spell once the variables are replaced by their values.
fn parse_sum<'a>(parts: &[Part], value: impl Fn(usize) -> &'a Value) -> Result<Expr<()>> {
    let spell = |part: &Part| match part {
        Part::Value(slot) => match value(*slot) {
            Value::Integer(integer @ 0..) => Ok(integer.to_string()),
            Value::Integer(integer) => Ok(format!("({integer})")),
            Value::Text(text) => Err(Error::usage(format!(
                "`{text}` is not an integer, so braces cannot do arithmetic on it; write its \
                 variable alone in them"
            ))),
        },
        Part::Text(text) => Ok(text.clone()),
        Part::Sum(_) => unreachable!("holes do not nest"),
    };
    Expr::parse(&parts.iter().map(spell).collect::<Result<String>>()?, &[])
}
