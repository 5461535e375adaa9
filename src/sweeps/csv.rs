//! Entries as a table.

use std::io::{self, Write};

use gambado_core::Process;
use gambado_core::sweep::Sweep;
use serde_json::{Value, json};

use super::entry::Entry;

const LANDMARKS: [&str; 5] = [
    "last",
    "lowest_unvisited",
    "highest_visited",
    "nearest_unvisited_taxicab",
    "nearest_unvisited_euclid",
];

/// A column for each variable and each field. They are fixed before any case is run, so that a
/// case that fails changes nothing.
pub struct Table {
    /// The heading of each column, and the JSON pointer to its value in an entry's line.
    columns: Vec<(String, String)>,
}

impl Table {
    pub fn new(sweep: &Sweep) -> Self {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let mut fields = match sweep.process() {
            Process::Walk => words("moves trapped capped retreats deepest_retreat"),
            Process::Place => words("cells pieces empty final"),
            _ => words("cells least largest counts"),
        };
        if sweep.process() == Process::Walk {
            let axes = words(if may_be_cubic(sweep) { "number x y z" } else { "number x y" });
            let parts = |cell| axes.iter().map(move |axis| format!("{cell}.{axis}"));
            fields.extend(LANDMARKS.into_iter().flat_map(parts));
        }
        fields.push("error".to_owned());
        let heading = |name: &String| match fields.contains(name) {
            true => format!("case.{name}"),
            false => name.clone(),
        };
        let variables = sweep.names().iter().map(|name| (heading(name), format!("/case/{name}")));
        let pointer = |field: &String| (field.clone(), format!("/{}", field.replace('.', "/")));
        Self { columns: variables.chain(fields.iter().map(pointer)).collect() }
    }

    pub fn write_headings(&self, out: &mut impl Write) -> io::Result<()> {
        write_row(self.columns.iter().map(|(heading, _)| heading.clone()), out)
    }

    pub fn write(&self, entry: &Entry, out: &mut impl Write) -> io::Result<()> {
        let object = json!(entry);
        let cell = |(_, pointer): &(_, String)| object.pointer(pointer).map(spell);
        write_row(self.columns.iter().map(|column| cell(column).unwrap_or_default()), out)
    }
}

/// Whether the board is the cubic one, or a variable could make it so.
fn may_be_cubic(sweep: &Sweep) -> bool {
    sweep.to_string().to_lowercase().contains("cubic")
}

fn spell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(spell).collect::<Vec<_>>().join(" "),
        _ => value.to_string(),
    }
}

/// Writes one row, quoted as RFC 4180 says.
pub fn write_row(cells: impl IntoIterator<Item = String>, out: &mut impl Write) -> io::Result<()> {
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
