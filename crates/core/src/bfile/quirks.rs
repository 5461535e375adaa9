//! Habits that do not hinder reading, but that the OEIS's format for b-files does not allow.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quirk {
    ByteOrderMark,
    Encoding,
    CarriageReturn,
    Title,
    Indented,
    Separator,
    Padding,
    Spelling,
    Aside,
    Columns,
    Bare,
    List,
    Gap,
    Disorder,
    Unterminated,
}

impl Quirk {
    fn remark(self, line: u64) -> String {
        let (found, wanted) = match self {
            Self::ByteOrderMark => ("begins with a byte-order mark", "none"),
            Self::Encoding => ("is not in UTF-8", "UTF-8 or ASCII"),
            Self::CarriageReturn => ("ends with a carriage return (CRLF or CR)", "LF alone"),
            Self::Title => ("was taken for a title", "a # before it"),
            Self::Indented => ("has spaces but no term", "a # at the start, or an empty line"),
            Self::Separator => ("has a tab, a comma or another separator", "one space"),
            Self::Padding => ("is padded with spaces", "just one, between the numbers"),
            Self::Spelling => ("has a number in another notation", "plain digits"),
            Self::Aside => ("has a comment after its term", "comments on lines of their own"),
            Self::Columns => ("has further columns, which were not read", "an index and a term"),
            Self::Bare => ("has a bare term", "its index before it"),
            Self::List => ("was read as a list of terms", "a b-file to have one on each line"),
            Self::Gap => ("comes after a gap in the indices", "every term"),
            Self::Disorder => ("goes back to a lower index", "the terms in order"),
            Self::Unterminated => ("has no final newline", "one"),
        };
        format!("line {line} {found}; the OEIS wants {wanted}")
    }
}

/// The quirks of a file, each with the first line that has it.
#[derive(Default)]
pub(super) struct Quirks(Vec<(Quirk, u64)>);

impl Quirks {
    pub(super) fn note(&mut self, quirk: Quirk, line: u64) {
        if self.0.iter().all(|&(known, _)| known != quirk) {
            self.0.push((quirk, line));
        }
    }

    pub(super) fn remarks(&self) -> Vec<String> {
        self.0.iter().map(|&(quirk, line)| quirk.remark(line)).collect()
    }
}
