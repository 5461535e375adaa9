//! What a check of a file comes to, as JSON and in sentences.

use std::fmt;

use gambado_core::Result;
use gambado_host::MemoryLimit;
use serde::Serialize;

use super::computed::{Computed, Sequence};
use super::input::Input;
use super::readings::Readings;

#[derive(Serialize)]
pub struct Verdict {
    agrees: bool,
    sequence: String,
    /// The count of terms that were compared, and their least and greatest index.
    terms: u64,
    first: i64,
    last: i64,
    pub difference: Option<Difference>,
    shift: Option<Shift>,
    remarks: Vec<String>,
    /// What to call the file and the sequence.
    #[serde(skip)]
    nouns: [String; 2],
}

/// The first term that differs.
#[derive(Serialize)]
pub struct Difference {
    pub line: u64,
    index: i64,
    found: i64,
    /// The sequence's term, if it has one there.
    expected: Option<i64>,
    /// What the sequence has there, in words.
    #[serde(skip)]
    truth: String,
}

/// The file's term n is a(n + `index`) + `value`, before `line` or else throughout.
#[derive(Serialize)]
struct Shift {
    index: i64,
    value: i64,
    line: Option<u64>,
}

impl Verdict {
    /// Checks `input` against a new computation. `remarks` are any that there are already.
    pub fn new(
        input: &mut Input,
        sequence: &Sequence,
        mut remarks: Vec<String>,
        memory: MemoryLimit,
    ) -> Result<Self> {
        let offset = sequence.offset();
        let readings = Readings::of(input.terms(offset), &mut Computed::new(sequence, memory)?)?;
        let difference = readings.plain().miss.map(|miss| Difference {
            line: miss.term.line,
            index: miss.index,
            found: miss.term.value,
            expected: miss.computed[1],
            truth: match miss.computed {
                [_, Some(computed)] => format!("has {computed}"),
                _ if miss.index < offset => format!("starts at n = {offset}"),
                [Some(_), _] => format!("ends at n = {}", miss.index - 1),
                _ => "ends before that".to_owned(),
            },
        });
        let (first, last) = readings.range;
        if difference.is_none() && first != offset {
            remarks.push(format!("the file starts at n = {first}, and the sequence at {offset}"));
        }
        remarks.extend(input.reader.remarks());
        Ok(Self {
            agrees: difference.is_none(),
            sequence: sequence.name(),
            terms: readings.count,
            first,
            last,
            difference,
            shift: readings.shifted().map(|reading| Shift {
                index: reading.lead,
                value: reading.excess,
                line: reading.miss.map(|miss| miss.term.line),
            }),
            remarks,
            nouns: [input.name.clone(), sequence.noun()],
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { terms, first, last, nouns: [file, sequence], .. } = self;
        if let Some(Difference { line, index, found, truth, .. }) = &self.difference {
            write!(f, "The first difference is on line {line}: it has a({index}) = {found}, ")?;
            write!(f, "but {sequence} {truth}.")?;
        } else {
            let plural = if *terms == 1 { "" } else { "s" };
            let among = if last.abs_diff(*first) >= *terms { " among" } else { "," };
            write!(f, "{file} agrees with {sequence}: ")?;
            write!(f, "{terms} term{plural}{among} n = {first} to {last}.")?;
        }
        if let Some(Shift { index, value, line }) = self.shift {
            let sum = |shift| ["-1", "", "+1"][(shift + 1) as usize];
            let what = match (index, value) {
                (0, _) => "values are",
                (_, 0) => "index is",
                _ => "index and the values are",
            };
            let formula = format!("a(n{}){}", sum(index), sum(value));
            write!(f, "\nThe {what} shifted by one: the file's term n is {formula}. ")?;
            match line {
                None => write!(f, "Read that way, all {terms} terms agree.")?,
                Some(line) => write!(f, "Read that way, the first difference is on line {line}.")?,
            }
        }
        self.remarks.iter().try_for_each(|remark| write!(f, "\nRemark: {remark}."))
    }
}
