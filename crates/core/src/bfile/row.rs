//! What one line of a b-file says.

use super::Quirk;
use crate::parse_integer;

pub(super) enum Row {
    /// A comment, a title or a blank line.
    Text,
    /// An index, if there is one, and a value.
    Term(Option<i64>, i64),
}

/// What parts the cells of a table, and never the digits of a number.
const WALLS: [char; 5] = ['\t', ';', '|', '"', ':'];

/// Reads a line. `columns` is the count of numbers on each line so far. An error is the rest of a
/// sentence that begins with the line's number.
pub(super) fn parse(
    bytes: &[u8],
    columns: Option<usize>,
    note: &mut impl FnMut(Quirk),
) -> Result<Row, String> {
    if let (Some(row), None | Some(2)) = (strict(bytes), columns) {
        return Ok(row);
    } else if bytes.contains(&0) {
        return Err("is not text; unpack the file, or save it as plain text".to_owned());
    }
    let whole = String::from_utf8_lossy(bytes);
    let (text, aside) = whole.split_once('#').map_or((&*whole, false), |(text, _)| (text, true));
    let mut fields: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_title = match fields[..] {
        [] => return Ok(Row::Text),
        // An index and a word is more likely a slip in the first term.
        [index, _] if integer(index).is_some() => false,
        _ => fields.iter().any(|word| word.starts_with(char::is_alphabetic)),
    };
    if columns.is_none() && (is_title || !text.contains(char::is_alphanumeric)) {
        note(Quirk::Title);
        return Ok(Row::Text);
    }
    let ungrouped;
    if fields.len() > columns.unwrap_or(2) {
        ungrouped = cells_without_grouping(text).unwrap_or_default();
        if ungrouped.len() == columns.unwrap_or(2) {
            note(Quirk::Spelling);
            fields = ungrouped.iter().map(String::as_str).collect();
        }
    }
    let mut numbers = Vec::new();
    for &field in &fields {
        let number = integer(field).ok_or_else(|| not_an_integer(field))?;
        if plain(field.as_bytes()).is_none() {
            note(Quirk::Spelling);
        }
        numbers.push(number);
    }
    let row = match (&numbers[..], columns) {
        (&[index, value], None | Some(2)) => Row::Term(Some(index), value),
        (&[value], None | Some(1)) => {
            note(Quirk::Bare);
            Row::Term(None, value)
        }
        _ => return Err(miscount(text, numbers.len(), columns)),
    };
    if aside {
        note(Quirk::Aside);
    }
    if text.contains(|c| c != ' ' && is_separator(c)) {
        note(Quirk::Separator);
    } else if !aside && text.matches(' ').count() >= fields.len() {
        note(Quirk::Padding);
    }
    Ok(row)
}

/// A line in just the OEIS's format.
fn strict(bytes: &[u8]) -> Option<Row> {
    let space = bytes.iter().position(|&b| b == b' ')?;
    Some(Row::Term(Some(plain(&bytes[..space])?), plain(&bytes[space + 1..])?))
}

/// An integer in its one plain spelling.
fn plain(bytes: &[u8]) -> Option<i64> {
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

fn is_separator(c: char) -> bool {
    // The last three are invisible: a zero-width space, a byte-order mark and DOS's end of file.
    c.is_whitespace() || WALLS.contains(&c) || ",[]{}\u{200B}\u{FEFF}\u{1A}".contains(c)
}

/// An integer as programs and spreadsheets write it: also `+7`, `−7`, `7.0` or `7.000e+00`.
fn integer(field: &str) -> Option<i64> {
    plain(field.as_bytes()).or_else(|| {
        let field = field.trim_matches('\'').replace(['−', '–'], "-");
        // "7.000" is seven thousand to some people.
        let zeros = |tail: &str| tail.len() != 3 && tail.bytes().all(|b| b == b'0');
        let whole = field.split_once('.').filter(|(_, tail)| zeros(tail));
        parse_integer(whole.map_or(&field, |(whole, _)| whole)).ok()
    })
}

/// The cells of a line whose numbers have their digits in groups of three, as in `1000;1,234`.
fn cells_without_grouping(text: &str) -> Option<Vec<String>> {
    let is_mark = |c: char| c == ',' || c.is_whitespace();
    let cells = text.split(WALLS).map(|cell| cell.trim_matches(is_mark));
    let cells = cells.filter(|cell| !cell.is_empty()).map(|cell| {
        let groups: Vec<&str> = cell.split(is_mark).collect();
        let threes = groups[1..].iter().all(|group| group.len() == 3);
        let lead = groups[0].trim_start_matches('-');
        (groups.len() == 1 || (threes && lead.len() <= 3)).then(|| groups.concat())
    });
    // One cell alone might as well be an index and a term.
    cells.collect::<Option<Vec<_>>>().filter(|cells| cells.len() > 1)
}

fn not_an_integer(field: &str) -> String {
    let digits = field.strip_prefix('-').unwrap_or(field);
    let cause = if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) {
        "is past 2^63, and so larger than any term that gambado computes"
    } else if digits.starts_with(char::is_alphabetic) {
        "is not an integer; if the line is a comment, put a # before it"
    } else {
        "is not an integer; write it in plain digits"
    };
    format!("has `{}`, which {cause}", excerpt(field))
}

fn miscount(text: &str, found: usize, columns: Option<usize>) -> String {
    let cause = match (found, columns) {
        (1, _) => "one number where the lines before have two; give its index and its term",
        (2, _) => "two numbers where the lines before have one; give every term an index, or none",
        _ => "more than two numbers; give just an index and a term, without thousands separators",
    };
    format!("(`{}`) has {cause}", excerpt(text.trim()))
}

/// The start of a text, safe to show on a terminal.
fn excerpt(text: &str) -> String {
    let letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    letters.take(40).chain(text.chars().nth(40).map(|_| '…')).collect()
}
