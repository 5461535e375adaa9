//! `--tally`: how many cases give each value of a field.

use std::collections::BTreeMap;
use std::io::{self, Write};

use gambado_core::sweep::Case;
use serde_json::json;

use crate::outputs::printer::Format;
use crate::outputs::table::write_csv_row;

/// For each value, its count and the first case that gave it.
#[derive(Default)]
pub struct Tally(BTreeMap<i64, (u64, Case)>);

impl Tally {
    pub fn add(&mut self, value: i64, case: Case) {
        self.0.entry(value).or_insert((0, case)).0 += 1;
    }

    /// Writes a line for each value, in increasing order.
    pub fn write(&self, format: Option<Format>, out: &mut impl Write) -> io::Result<()> {
        if format == Some(Format::Csv) {
            writeln!(out, "value,count,first")?;
        }
        self.0.iter().try_for_each(|(value, (count, first))| match format {
            Some(Format::Csv) => {
                write_csv_row([value.to_string(), count.to_string(), first.to_string()], out)
            }
            Some(_) => writeln!(out, "{}", json!({"value": value, "count": count, "first": first})),
            None => writeln!(out, "{value} {count}"),
        })
    }
}
