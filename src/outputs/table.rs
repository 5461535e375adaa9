//! `--columns`: a table, as CSV under a header or as one JSON object a line.

use std::io::{self, Write};

use gambado_core::{Error, Result};
use serde_json::Value;

use super::printer::Format;

pub struct Table {
    headings: Vec<String>,
    json: bool,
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

    /// Appends a row of integers. They need no quotes, and there can be 10^8 such rows.
    pub fn push_terms(&self, row: &[i64], out: &mut Vec<u8>) {
        if self.json {
            let row = row.iter().map(|&term| term.into());
            return self.write_row(row, out).expect("memory takes any write");
        }
        for &term in row {
            out.extend_from_slice(itoa::Buffer::new().format(term).as_bytes());
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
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

/// Writes one row of a CSV file.
pub fn write_csv_row(
    cells: impl IntoIterator<Item = String>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{}", Vec::from_iter(cells.into_iter().map(quoted)).join(","))
}

/// A cell quoted as RFC 4180 says. One such as `-divisors(number)`, which a spreadsheet would run as a
/// formula, gets a space before it, and quotes that keep the space from being trimmed.
fn quoted(cell: String) -> String {
    let is_numbers = cell.split(',').all(|part| part.parse::<i64>().is_ok());
    let space = if cell.starts_with(['=', '+', '-', '@']) && !is_numbers { " " } else { "" };
    match cell.contains([',', '"', '\n', '\r']) || cell.starts_with(' ') || !space.is_empty() {
        true => format!("\"{space}{}\"", cell.replace('"', "\"\"")),
        false => cell,
    }
}
