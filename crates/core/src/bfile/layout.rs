//! How a file lays out its terms, which its first line of data decides.

use super::a_numbers;
use super::words::{
    DELIMITERS, after_a_number, before_ellipsis, cells, integer, is_integer, is_separator, words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// One term a line.
    Bare,
    /// An index and a term on each line, and then any notes. `wide` says that notes may be numbers.
    Pairs { wide: bool },
    /// A table whose header puts the index and the term in other columns than the first two.
    Columns { delimiter: char, index: usize, value: usize },
    /// Any count of terms on a line.
    List,
}

impl Layout {
    /// The layout that a line of data begins, given the title before it and the data line after it.
    pub(super) fn of(text: &str, title: &str, next: Option<&str>) -> Self {
        let (all, (row, delimiter)) = (words(before_ellipsis(text).0), row(text));
        let headed = delimiter.is_some_and(|d| cells(title, d).len() == cells(text, d).len());
        let commas = text.matches(',').count();
        // Commas between only some of the numbers are thousands separators.
        let is_list = all.iter().take(3).all(|word| is_integer(word))
            && (commas == 0 || commas + 1 >= all.len())
            && pairs(text).is_none();
        match (all.len(), next) {
            (0 | 1, _) => Self::Bare,
            // All of a file such as `1, 10` or `[1,10]` is what `--format list` and `json` print.
            (2, None) if is_list && !headed && (text.contains(", ") || text.contains('[')) => {
                Self::List
            }
            _ if headed || row.len() == 2 || !is_list => {
                Self::Pairs { wide: headed && row.len() > 2 }
            }
            (_, Some(next)) if are_rows(text, next) => Self::Pairs { wide: true },
            _ => Self::List,
        }
    }

    /// The layout under a header that names its columns, unless they are the first two.
    pub(super) fn under(header: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names = cells(header, delimiter);
            let column = |wanted: &[&str]| {
                names.iter().position(|name| wanted.contains(&name.to_lowercase().as_str()))
            };
            let index = column(&["n", "index"])?;
            // A cell is trimmed of its brackets.
            let value = column(&["a(n", "a_n", "an", "value", "term"])?;
            ((index, value) != (0, 1)).then_some(Self::Columns { delimiter, index, value })
        })
    }
}

/// Whether two lines of numbers are rows of a table, and not a list that has been wrapped.
fn are_rows(text: &str, next: &str) -> bool {
    let (first, second) = (words(text), words(next));
    let index = |words: &[&str]| words.first().and_then(|word| integer(word));
    let counts = index(&first).and_then(|index| index.checked_add(1)) == index(&second);
    let wrapped = text.trim_end().ends_with(',') || first.len() != second.len();
    text.contains(&DELIMITERS[..3]) || counts && !wrapped
}

/// The cells of a line that begins with an index and a term, and their delimiter; or else its words.
pub(super) fn row(text: &str) -> (Vec<&str>, Option<char>) {
    let by = |delimiter: char| {
        let mut cells = cells(text, delimiter);
        cells.retain(|cell| !cell.is_empty());
        // In `2 100,234` the space parts the numbers.
        let spaced = |cell: &str| delimiter == ',' && cell.contains(' ') && !text.contains('"');
        let numbers = cells.get(..2)?.iter().all(|cell| is_integer(cell) && !spaced(cell));
        numbers.then_some((cells, Some(delimiter)))
    };
    DELIMITERS.into_iter().find_map(by).unwrap_or_else(|| (words(text), None))
}

/// The pairs on a line such as `[[1, 1], [2, 10]]`, if it is nothing but two or more of those.
pub(super) fn pairs(text: &str) -> Option<Vec<(i64, i64)>> {
    let groups = text.split(['(', '[', '{']).map(words).filter(|group| !group.is_empty());
    let pairs = groups.map(|group| match group[..] {
        [index, value] => integer(index).zip(integer(value)),
        _ => None,
    });
    pairs.collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)
}

/// The list after a name, in a line such as `A316667 ,1,10,3,` or `terms = [1, 10, 3]`.
pub(super) fn named_list(text: &str) -> Option<&str> {
    let is_list = |list: &&str, least: usize| {
        let terms = words(before_ellipsis(list).0);
        let numbers = terms.iter().all(|word| word.trim_start_matches('-').parse::<f64>().is_ok());
        terms.len() >= least && list.contains(',') && numbers
    };
    after_a_number(text).filter(|list| is_list(list, 1)).or_else(|| {
        let (name, list) = text.split_once([':', '='])?;
        let is_name = name.trim_start_matches(is_separator).starts_with(char::is_alphabetic);
        Some(list).filter(|list| is_name && is_list(list, 3))
    })
}

/// Whether a line before the first term is a title. One that might be a slip in the data is not.
pub(super) fn is_title(text: &str) -> bool {
    // The parts of a time of day are not counted as numbers.
    let parts = text.split(|c| c != ':' && is_separator(c)).map(|part| part.trim_matches(':'));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| is_integer(part)).count();
    let is_word = |part: &&&str| {
        part.chars().filter(|c| c.is_alphabetic()).count() >= 3 || a_numbers(part).next().is_some()
    };
    // A date such as `May 5, 2024` is no cell.
    let dated = text.rsplit_once(", ").filter(|(day, _)| day.ends_with(char::is_numeric));
    let undated = dated.map_or(text, |(day, _)| day);
    let in_cells = DELIMITERS.iter().any(|&d| cells(undated, d).into_iter().any(is_integer));
    let begins_well = match words(text)[..] {
        [] => true,
        [_, second] if is_integer(second) => false,
        // As in `2016 terms of A316667`.
        [first, second, _, ..] if is_integer(first) => second.chars().all(char::is_alphabetic),
        [first, ..] => !first.trim_start_matches(['-', '−', '+']).starts_with(char::is_numeric),
    };
    begins_well && !in_cells && numbers <= parts.iter().filter(is_word).count()
}
