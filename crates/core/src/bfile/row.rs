//! The terms on each line of a file. An error is the rest of a sentence about that line.

use std::collections::VecDeque;

use super::Term;
use super::layout::{self, Layout};
use super::lines::Line;
use super::quirks::{Quirk, Quirks};
use super::words::{
    after_a_number, before_ellipsis, cells, excerpt, internal, is_separator, number, plain, words,
};

#[derive(Default)]
pub(super) struct Rows {
    pub(super) layout: Option<Layout>,
    /// The last title, which may be a table's header.
    title: String,
    /// Whether a list has ended with `...`.
    closed: bool,
    /// The terms that are read and not handed out.
    pub(super) terms: VecDeque<Term>,
}

impl Rows {
    /// Reads a line, and keeps its terms.
    pub(super) fn read(&mut self, line: Line, quirks: &mut Quirks) -> Result<(), String> {
        if let (Some(Layout::Pairs { .. }), Some((index, value))) = (self.layout, strict(line.text))
        {
            self.terms.push_back(Term { line: line.number, index: Some(index), value });
            return Ok(());
        } else if line.text.contains(&0) {
            return Err("is not text; unpack the file, or save it as UTF-8".to_owned());
        }
        let note = &mut |quirk| quirks.note(quirk, line.number);
        let whole = String::from_utf8_lossy(line.text);
        if whole.contains(char::REPLACEMENT_CHARACTER) {
            note(Quirk::Encoding);
        }
        let whole = whole
            .strip_prefix('\u{FEFF}')
            .inspect(|_| note(Quirk::ByteOrderMark))
            .unwrap_or(&whole);
        let (text, aside) = whole.split_once('#').map_or((whole, false), |(text, _)| (text, true));
        // `a(5) = 9` is an index and a term.
        let start = text.trim_start_matches(is_separator).strip_prefix("a(");
        let is_equation = start.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let text = &if is_equation { text.replace("a(", "(") } else { text.to_owned() };
        let Some(data) = self.data(text, line.rest, note)? else { return Ok(()) };
        if aside {
            note(Quirk::Aside);
        }
        let term = |index, value| Term { line: line.number, index, value };
        match self.layout {
            Some(Layout::List) if self.closed => {
                return Err("comes after a `...`; give each of its terms with its index".to_owned());
            }
            Some(Layout::List) => {
                note(Quirk::List);
                let (list, closed) = before_ellipsis(data);
                self.closed = closed;
                for word in words(list) {
                    self.terms.push_back(term(None, number(word)?));
                }
            }
            Some(Layout::Columns { delimiter, index, value }) => {
                note(Quirk::Columns);
                let cells = cells(data, delimiter);
                let read = |column: usize| match cells.get(column) {
                    Some(cell) if !cell.is_empty() => number(cell),
                    _ => Err(format!("has nothing in column {}; fill or remove it", column + 1)),
                };
                self.terms.push_back(term(Some(read(index)?), read(value)?));
            }
            Some(Layout::Pairs { wide }) => {
                let pairs = match layout::pairs(data) {
                    Some(pairs) => pairs,
                    None => vec![pair(data, wide, note)?],
                };
                self.terms.extend(pairs.into_iter().map(|(index, value)| term(Some(index), value)));
                note_spacing(data, aside, 1, note);
            }
            _ => {
                note(Quirk::Bare);
                let words = words(data);
                let values = words.iter().map(|word| spelt(word, note));
                match values.collect::<Result<Vec<_>, _>>()?[..] {
                    [value] => self.terms.push_back(term(None, value)),
                    ref values => return Err(miscount(data, values.len())),
                }
                note_spacing(data, aside, 0, note);
            }
        }
        Ok(())
    }

    /// The part of a line that has its terms, if it has any. The first such line sets the layout.
    fn data<'a>(
        &mut self,
        text: &'a str,
        rest: &[u8],
        note: &mut impl FnMut(Quirk),
    ) -> Result<Option<&'a str>, String> {
        let named = match (internal(text), self.layout) {
            (Some(('S', list)), None) | (Some(('T' | 'U', list)), Some(Layout::List)) => {
                Some(after_a_number(list).unwrap_or(list))
            }
            (Some(('T' | 'U', _)), None) => {
                return Err("continues a list; put its %S line before it".to_owned());
            }
            (Some(('S' | 'T' | 'U', _)), _) => return Err(ANOTHER.to_owned()),
            (Some(_), _) => return Ok(None),
            (None, None) => layout::named_list(text),
            (None, Some(Layout::List)) if after_a_number(text).is_some() => {
                return Err(ANOTHER.to_owned());
            }
            (None, _) => None,
        };
        if named.is_some() {
            self.layout = Some(Layout::List);
            return Ok(named);
        } else if text.chars().all(is_separator) {
            if !text.is_empty() {
                note(if text.trim().is_empty() { Quirk::Indented } else { Quirk::Separator });
            }
            return Ok(None);
        } else if self.layout.is_none() && layout::is_title(text) {
            note(Quirk::Title);
            (self.layout, self.title) = (Layout::under(text), text.to_owned());
            return Ok(None);
        }
        self.layout.get_or_insert_with(|| {
            let rest = String::from_utf8_lossy(rest);
            let mut lines = rest.split(['\n', '\r']).filter_map(|line| line.split('#').next());
            Layout::of(text, &self.title, lines.find(|line| !line.chars().all(is_separator)))
        });
        Ok(Some(text))
    }
}

const ANOTHER: &str = "begins another sequence; give one at a time";

/// A line in just the OEIS's format.
fn strict(bytes: &[u8]) -> Option<(i64, i64)> {
    let space = bytes.iter().position(|&b| b == b' ')?;
    plain(&bytes[..space]).zip(plain(&bytes[space + 1..]))
}

/// The index and the term that begin a line. What follows them is a note.
fn pair(text: &str, wide: bool, note: &mut impl FnMut(Quirk)) -> Result<(i64, i64), String> {
    let (cells, delimiter) = layout::row(text);
    let numbers = cells.iter().take(2).map(|cell| spelt(cell, note));
    let [index, value] = numbers.collect::<Result<Vec<_>, _>>()?[..] else {
        return Err(miscount(text, 1));
    };
    if let Some(third) = cells.get(2) {
        // It may be the rest of the term, as in `2 1 234` or `2,1,234`.
        let digits = third.bytes().take_while(u8::is_ascii_digit).count();
        let doubtful = delimiter.map_or(digits > 0, |delimiter| delimiter == ',' && digits == 3);
        if doubtful && !wide {
            return Err(miscount(text, 3));
        }
        note(Quirk::Columns);
    }
    Ok((index, value))
}

fn spelt(cell: &str, note: &mut impl FnMut(Quirk)) -> Result<i64, String> {
    if plain(cell.as_bytes()).is_none() {
        note(Quirk::Spelling);
    }
    number(cell)
}

/// Notes any separator but the one space that stands in each of `gaps`.
fn note_spacing(text: &str, aside: bool, gaps: usize, note: &mut impl FnMut(Quirk)) {
    if text.contains(|c| c != ' ' && is_separator(c)) {
        note(Quirk::Separator);
    } else if !aside && words(text).len() == gaps + 1 && text.matches(' ').count() > gaps {
        note(Quirk::Padding);
    }
}

fn miscount(text: &str, found: usize) -> String {
    let cause = match found {
        1 => "one number where the lines before have two; give its index and its term",
        2 => "two numbers where the lines before have one; give every term an index, or none",
        _ => "more than two numbers; give just an index and a term, without thousands separators",
    };
    format!("(`{}`) has {cause}", excerpt(text.trim()))
}
