//! `--columns`: the variables and some chosen fields of each case.

use std::io::{self, Write};

use gambado_core::Result;
use gambado_core::sweep::{Column, Sweep};
use serde_json::json;

use super::entry::Entry;
use crate::outputs::printer::Format;
use crate::outputs::table::Table;

pub struct Columns {
    /// The places of the variables that come first, since no column has them.
    variables: Vec<usize>,
    columns: Vec<Column>,
    pub table: Table,
}

impl Columns {
    pub fn new(
        sweep: &Sweep,
        list: &str,
        keep_capped: bool,
        format: Option<Format>,
    ) -> Result<Self> {
        let columns = Column::list(sweep, list)?.into_iter();
        let columns = Vec::from_iter(columns.map(|column| column.keeping_capped(keep_capped)));
        let listed =
            |slot: &usize| columns.iter().any(|column| column.as_variable() == Some(*slot));
        let variables = Vec::from_iter((0..sweep.names().len()).filter(|slot| !listed(slot)));
        let own = Vec::from_iter(columns.iter().map(|column| column.heading().to_owned()));
        let heading = |&slot: &usize| match &sweep.names()[slot] {
            name if own.contains(name) => format!("case.{name}"),
            name => name.clone(),
        };
        let headings = variables.iter().map(heading).chain(own.clone()).collect();
        Ok(Self { variables, columns, table: Table::new(headings, format)? })
    }

    /// Writes the row of a case. A field that has no value is left empty: that of a capped walk, of a
    /// failed case, or one that fails itself. Returns the first failure of a field.
    pub fn write(&self, entry: &Entry, out: &mut impl Write) -> io::Result<Option<String>> {
        let mut failure = None;
        let variables = self.variables.iter().map(|&slot| json!(entry.case.values()[slot]));
        let fields = self.columns.iter().map(|column| {
            let reading = column.of(&entry.case, entry.result.as_ref().ok());
            json!(reading.map_err(|error| _ = failure.get_or_insert(error.to_string())).ok())
        });
        self.table.write_row(variables.chain(fields), out)?;
        Ok(failure)
    }
}
