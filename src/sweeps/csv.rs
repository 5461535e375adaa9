//! `--format csv`: entries as a table of all their fields.

use std::io::{self, Write};

use gambado_core::Process;
use gambado_core::sweep::Sweep;
use serde_json::json;

use super::entry::Entry;
use crate::outputs::table::{csv_text, write_csv_row};

const LANDMARKS: [&str; 5] = [
    "last",
    "lowest_unvisited",
    "highest_visited",
    "nearest_unvisited_taxicab",
    "nearest_unvisited_euclid",
];

/// A column for each variable and each field. They are fixed before any case is run, so that a
/// case that fails changes nothing.
pub struct AllColumns {
    /// The heading of each column, and the JSON pointer to its value in an entry's line.
    columns: Vec<(String, String)>,
}

impl AllColumns {
    pub fn new(sweep: &Sweep) -> Self {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let mut fields = match sweep.process() {
            _ if sweep.settles() => words("settled from_ring period shares empty_share"),
            Process::Walk => words("moves trapped capped retreats deepest_retreat"),
            Process::Place => words("cells pieces empty final"),
            _ => words("cells least largest counts"),
        };
        if sweep.process() == Process::Walk {
            let axes = words(if sweep.may_have_z() { "number x y z" } else { "number x y" });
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
        write_csv_row(self.columns.iter().map(|(heading, _)| heading.clone()), out)
    }

    pub fn write(&self, entry: &Entry, out: &mut impl Write) -> io::Result<()> {
        let object = json!(entry);
        let cell = |(_, pointer): &(_, String)| object.pointer(pointer).map(csv_text);
        write_csv_row(self.columns.iter().map(|column| cell(column).unwrap_or_default()), out)
    }
}
