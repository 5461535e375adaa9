//! Reading b-files, the OEIS's tables of `n value`, as people really save them.
//!
//! ```
//! use gambado_core::bfile::Reader;
//!
//! let mut reader = Reader::new(&b"# A316667\r\n1,1\r\n2,10\r\n"[..]);
//! let terms = reader.by_ref().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!((terms[1].line, terms[1].index, terms[1].value), (3, Some(2), 10));
//! assert_eq!(reader.a_numbers(), [("A316667".to_owned(), 1)]);
//! assert_eq!(reader.remarks().len(), 2);
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod lines;
mod row;
#[cfg(test)]
mod tests;

use std::io::Read;

use crate::{Error, Result};
use lines::Lines;
use row::Row;

/// The most A-numbers to note.
const MOST_A_NUMBERS: usize = 20;

/// One term of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its line, from 1.
    pub line: u64,
    /// Its index, unless the file has bare terms.
    pub index: Option<i64>,
    /// Its value.
    pub value: i64,
}

/// A habit that does not hinder reading, but that the OEIS's own format does not allow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quirk {
    Utf16,
    ByteOrderMark,
    CarriageReturn,
    Title,
    Separator,
    Padding,
    Spelling,
    Aside,
    Bare,
    Unterminated,
}

impl Quirk {
    fn remark(self, line: u64) -> String {
        let (found, wanted) = match self {
            Self::Utf16 => {
                return "the file is in UTF-16; the OEIS wants ASCII or UTF-8".to_owned();
            }
            Self::ByteOrderMark => ("begins with a byte-order mark", "none"),
            Self::CarriageReturn => ("ends with a carriage return (CRLF or CR)", "LF alone"),
            Self::Title => ("was taken for a title", "a # before it"),
            Self::Separator => ("has a tab, a comma or another separator", "one space"),
            Self::Padding => ("is padded with spaces", "just one, between the numbers"),
            Self::Spelling => ("has a number in another notation", "plain digits"),
            Self::Aside => ("has a comment after its term", "comments on lines of their own"),
            Self::Bare => ("has a bare term", "its index before it"),
            Self::Unterminated => ("has no final newline", "one"),
        };
        format!("line {line} {found}; the OEIS wants {wanted}")
    }
}

/// The quirks of a file, each with the first line that has it.
#[derive(Default)]
struct Quirks(Vec<(Quirk, u64)>);

impl Quirks {
    fn note(&mut self, quirk: Quirk, line: u64) {
        if self.0.iter().all(|&(known, _)| known != quirk) {
            self.0.push((quirk, line));
        }
    }
}

/// The terms of a b-file, one at a time. Their indices are consecutive: a gap, a repeat or a line
/// that cannot be understood gives an error that names the line, and nothing follows it.
pub struct Reader<R> {
    lines: Lines<R>,
    quirks: Quirks,
    a_numbers: Vec<(String, u64)>,
    last: Option<Term>,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        let lines = Lines::new(input);
        Self { lines, quirks: Quirks::default(), a_numbers: Vec::new(), last: None, failed: false }
    }

    /// The A-numbers in the comments and titles before the first term, each with its first line.
    pub fn a_numbers(&self) -> &[(String, u64)] {
        &self.a_numbers
    }

    /// The ways in which the lines so far depart from the OEIS's own format.
    pub fn remarks(&self) -> Vec<String> {
        self.quirks.0.iter().map(|&(quirk, line)| quirk.remark(line)).collect()
    }

    fn read(&mut self) -> Result<Option<Term>> {
        while let Some((line, text)) = self.lines.next(&mut self.quirks)? {
            let columns = self.last.map(|last| 1 + usize::from(last.index.is_some()));
            let row = row::parse(text, columns, &mut |quirk| self.quirks.note(quirk, line));
            match row.map_err(|cause| Error::failure(format!("line {line} {cause}")))? {
                Row::Term(index, value) => {
                    let term = Term { line, index, value };
                    self.last.replace(term).map_or(Ok(()), |last| follows(last, term))?;
                    return Ok(Some(term));
                }
                Row::Text if self.last.is_none() => {
                    for id in a_numbers(&String::from_utf8_lossy(text)) {
                        let new = self.a_numbers.iter().all(|(known, _)| *known != id);
                        if new && self.a_numbers.len() < MOST_A_NUMBERS {
                            self.a_numbers.push((id, line));
                        }
                    }
                }
                Row::Text => {}
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Term>;

    fn next(&mut self) -> Option<Result<Term>> {
        let term = if self.failed { Ok(None) } else { self.read() };
        self.failed |= term.is_err();
        term.transpose()
    }
}

fn follows(last: Term, term: Term) -> Result<()> {
    let (Some(before), Some(index)) = (last.index, term.index) else { return Ok(()) };
    let cause = match i128::from(index) - i128::from(before) {
        1 => return Ok(()),
        0 => format!("repeats the index {index} of line {}; remove one of them", last.line),
        2 => format!("has index {index} after {before}, a gap; add term {}", before + 1),
        3.. => format!(
            "has index {index} after {before}, a gap; add terms {} to {}",
            before + 1,
            index - 1
        ),
        _ => format!(
            "goes back to index {index} after {before}; put the terms in order, each of them once"
        ),
    };
    Err(Error::failure(format!("line {} {cause}", term.line)))
}

/// The A-numbers that a text or a file's name mentions, as `A316667` or as `b316667`.
///
/// ```
/// let found: Vec<_> = gambado_core::bfile::a_numbers("b316667_new (a004481).txt").collect();
/// assert_eq!(found, ["A316667", "A004481"]);
/// ```
pub fn a_numbers(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(|word| {
        let rest = word.strip_prefix(['A', 'a', 'B', 'b'])?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        (digits == 6).then(|| format!("A{}", &rest[..digits]))
    })
}
