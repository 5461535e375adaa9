//! Reading b-files, the OEIS's tables of `n value`, and lists of terms, as people really save them.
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

mod layout;
mod lines;
mod quirks;
mod row;
#[cfg(test)]
mod tests;
mod words;

use std::io::Read;

use crate::{Error, Result};
use layout::Layout;
use lines::Lines;
use quirks::{Quirk, Quirks};
use row::Rows;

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

/// The terms of a b-file or a list, one at a time. Their indices are consecutive: a gap, a repeat or
/// a line that cannot be understood gives an error that names the line, and nothing follows it.
pub struct Reader<R> {
    lines: Lines<R>,
    rows: Rows,
    quirks: Quirks,
    a_numbers: Vec<(String, u64)>,
    last: Option<Term>,
    /// Whether the indices may be any.
    scattered: bool,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            rows: Rows::default(),
            quirks: Quirks::default(),
            a_numbers: Vec::new(),
            last: None,
            scattered: false,
            failed: false,
        }
    }

    /// Takes indices with gaps and in any order, as spot checks have them, with a remark.
    #[doc(hidden)]
    #[must_use]
    pub fn scattered(self) -> Self {
        Self { scattered: true, ..self }
    }

    /// The A-numbers in the comments and titles before the first term, each with its first line.
    pub fn a_numbers(&self) -> &[(String, u64)] {
        &self.a_numbers
    }

    /// The ways in which the lines so far depart from the OEIS's own format.
    pub fn remarks(&self) -> Vec<String> {
        self.quirks.remarks()
    }

    fn read(&mut self) -> Result<Option<Term>> {
        while self.rows.terms.is_empty() {
            let Some(line) = self.lines.next(&mut self.quirks)? else { return Ok(None) };
            let read = self.rows.read(line, &mut self.quirks);
            read.map_err(|cause| Error::failure(format!("line {} {cause}", line.number)))?;
            let is_list = self.rows.layout == Some(Layout::List);
            if line.cut && (!is_list || self.rows.terms.is_empty() || line.text.contains(&b'#')) {
                return Err(lines::too_long(line.number));
            }
            if self.last.is_none() && (is_list || self.rows.terms.is_empty()) {
                for id in a_numbers(&String::from_utf8_lossy(line.text)) {
                    let new = self.a_numbers.iter().all(|(known, _)| *known != id);
                    if new && self.a_numbers.len() < MOST_A_NUMBERS {
                        self.a_numbers.push((id, line.number));
                    }
                }
            }
        }
        let term = self.rows.terms.pop_front();
        if let Some((last, term)) = std::mem::replace(&mut self.last, term).zip(term) {
            self.check_order(last, term)?;
        }
        Ok(term)
    }

    fn check_order(&mut self, last: Term, term: Term) -> Result<()> {
        let (Some(before), Some(index)) = (last.index, term.index) else { return Ok(()) };
        let cause = match i128::from(index) - i128::from(before) {
            1 => return Ok(()),
            0 => format!("repeats the index {index} of line {}; remove one of them", last.line),
            step if self.scattered => {
                self.quirks.note(if step > 0 { Quirk::Gap } else { Quirk::Disorder }, term.line);
                return Ok(());
            }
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
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Term>;

    fn next(&mut self) -> Option<Result<Term>> {
        let term = if self.failed { Ok(None) } else { self.read() };
        self.failed |= term.is_err();
        term.transpose()
    }
}

/// Reads terms as they are pasted from the OEIS or from a program's output.
///
/// ```
/// assert_eq!(gambado_core::bfile::parse_list("%S A316667 1,10, 3 ...")?, [1, 10, 3]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[doc(hidden)]
pub fn parse_list(text: &str) -> Result<Vec<i64>> {
    let text = words::internal(text).map_or(text, |(_, list)| list);
    let text = words::after_a_number(text).or(layout::named_list(text)).unwrap_or(text);
    let text = words::before_ellipsis(text).0.trim_start_matches([' ', '.', '…']);
    let terms = words::words(text).into_iter().map(words::number);
    terms.collect::<Result<_, _>>().map_err(|cause| Error::usage(format!("the list {cause}")))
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
