//! `--columns`: a table, as CSV under a header or as one JSON object a line.

use std::io::{self, Write};

use gambado_core::{Error, Result};
use serde_json::Value;

use super::printer::Format;

pub struct Table {
    headings: Vec<String>,
    json: bool,
}

/// The columns in a list, which is cut at the commas outside brackets.
pub fn split_columns(list: &str) -> Vec<String> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    list.split(separates).map(|column| column.trim().to_owned()).collect()
}

impl Table {
    pub fn new(headings: Vec<String>, format: Option<Format>) -> Result<Self> {
        let repeated = (1..headings.len()).find(|&at| headings[..at].contains(&headings[at]));
        match (format, repeated) {
            (_, Some(at)) => {
                Err(Error::usage(format!("--columns has `{}` twice; keep one", headings[at])))
            }
            (None | Some(Format::Csv), _) => Ok(Self { headings, json: false }),
            (Some(Format::Json), _) => Ok(Self { headings, json: true }),
            _ => Err(Error::usage("--columns prints a table; choose `--format csv` or `json`")),
        }
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        if self.json { Ok(()) } else { write_csv_row(self.headings.iter().cloned(), out) }
    }

    pub fn write_row(
        &self,
        row: impl Iterator<Item = Value>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if !self.json {
            return write_csv_row(row.map(|value| csv_text(&value)), out);
        }
        serde::Serializer::collect_map(
            &mut serde_json::Serializer::new(&mut *out),
            self.headings.iter().zip(row),
        )?;
        writeln!(out)
    }
}

/// A value as one cell of a CSV file.
pub fn csv_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(csv_text).collect::<Vec<_>>().join(" "),
        _ => value.to_string(),
    }
}

/// Writes one row, quoted as RFC 4180 says.
pub fn write_csv_row(
    cells: impl IntoIterator<Item = String>,
    out: &mut impl Write,
) -> io::Result<()> {
    let quote = |mut cell: String| {
        // A spreadsheet would run `-divisors(number)` as a formula.
        if cell.starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err() {
            cell.insert(0, ' ');
        }
        match cell.contains([',', '"', '\n', '\r']) || cell.starts_with(' ') {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell,
        }
    };
    writeln!(out, "{}", cells.into_iter().map(quote).collect::<Vec<_>>().join(","))
}
