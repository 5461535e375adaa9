//! The words, cells and numbers of one line. An error is the rest of a sentence about that line.

use super::a_numbers;
use crate::parse_integer;

/// What parts the cells of a table. The comma is last, as it also parts the digits of a number.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub(super) fn is_separator(c: char) -> bool {
    // The last three are invisible: a zero-width space, a byte-order mark and DOS's end of file.
    c.is_whitespace() || ";|,\":=`()[]{}\u{200B}\u{FEFF}\u{1A}".contains(c)
}

pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// The cells between the delimiters that are outside quotes, trimmed. They may be empty.
pub(super) fn cells(text: &str, delimiter: char) -> Vec<&str> {
    let mut quoted = false;
    let parts = text.split(|c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    parts.map(|cell| cell.trim_matches(is_separator)).collect()
}

/// An integer in its one plain spelling.
pub(super) fn plain(bytes: &[u8]) -> Option<i64> {
    let (sign, digits) = match bytes {
        [b'0'] => return Some(0),
        [b'-', b'1'..=b'9', ..] => (-1, &bytes[1..]),
        [b'1'..=b'9', ..] => (1, bytes),
        _ => return None,
    };
    digits.iter().try_fold(0i64, |sum, &b| {
        let digit = b.is_ascii_digit().then(|| i64::from(b - b'0'))?;
        sum.checked_mul(10)?.checked_add(sign * digit)
    })
}

/// An integer as programs and spreadsheets write it: also `+7`, `−7`, `7.0`, `7.000e+00` or `1,234`.
pub(super) fn integer(cell: &str) -> Option<i64> {
    plain(cell.as_bytes()).or_else(|| {
        let cell = cell.trim_matches('\'').replace(['−', '–'], "-");
        let groups: Vec<&str> = cell.split(|c: char| c == ',' || c.is_whitespace()).collect();
        if let [lead, rest @ ..] = &groups[..]
            && !rest.is_empty()
        {
            let threes = rest.iter().all(|group| group.len() == 3);
            let short = lead.trim_start_matches('-').len() <= 3;
            return plain(groups.concat().as_bytes()).filter(|_| threes && short);
        }
        // "7.000" is seven thousand to some people.
        let zeros = |tail: &str| tail.len() != 3 && tail.bytes().all(|b| b == b'0');
        let whole = cell.split_once('.').filter(|(_, tail)| zeros(tail));
        parse_integer(whole.map_or(&cell, |(whole, _)| whole)).ok()
    })
}

pub(super) fn is_integer(cell: &str) -> bool {
    integer(cell).is_some()
}

/// The integer that a cell must hold.
pub(super) fn number(cell: &str) -> Result<i64, String> {
    integer(cell).ok_or_else(|| {
        let digits = cell.strip_prefix('-').unwrap_or(cell);
        let cause = if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) {
            "is past 2^63, and so larger than any term that gambado computes"
        } else if digits.starts_with(char::is_alphabetic) {
            "is not an integer; if the line is a comment, put a # before it"
        } else if cell.contains("...") || cell.contains('…') {
            "leaves out terms; give each term after it with its index"
        } else {
            "is not an integer; write it in plain digits"
        };
        format!("has `{}`, which {cause}", excerpt(cell))
    })
}

/// A line of the OEIS's internal format, such as `%S A316667 1,10,3,`: its letter, and the rest.
pub(super) fn internal(text: &str) -> Option<(char, &str)> {
    let mut rest = text.trim_start_matches(is_separator).strip_prefix('%')?.chars();
    let letter = rest.next().filter(char::is_ascii_alphabetic)?;
    rest.as_str().starts_with(' ').then_some((letter, rest.as_str()))
}

/// A line after the A-number that begins it, as in the OEIS's `stripped` file.
pub(super) fn after_a_number(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_separator);
    let (first, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    (first.len() == 7 && a_numbers(first).next().is_some()).then_some(rest)
}

/// A list without the `...` that may end it, and whether one did.
pub(super) fn before_ellipsis(text: &str) -> (&str, bool) {
    let kept = text.trim_end_matches(|c| is_separator(c) || c == '.' || c == '…');
    (kept, text[kept.len()..].contains("..") || text[kept.len()..].contains('…'))
}

/// The start of a text, safe to show on a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    letters.take(40).chain(text.chars().nth(40).map(|_| '…')).collect()
}
