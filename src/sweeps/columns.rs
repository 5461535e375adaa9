//! `--columns`: the variables and some chosen fields of each case.

use std::io::{self, Write};

use gambado_core::sweep::{Field, Sweep};
use gambado_core::{Process, Result};
use serde_json::{Value, json};

use super::entry::Entry;
use crate::outputs::printer::Format;
use crate::outputs::table::{Table, split_columns};

enum Column {
    Variable(usize),
    Field(Field),
    /// A count of cells, as a fraction of all the cells.
    Share(Field, Field),
}

pub struct Columns {
    columns: Vec<Column>,
    pub table: Table,
}

impl Columns {
    /// The variables that the `list` does not have come first.
    pub fn new(
        sweep: &Sweep,
        list: &str,
        keep_capped: bool,
        format: Option<Format>,
    ) -> Result<Self> {
        let field = |text: &str| Ok(Field::new(sweep, text)?.keeping_capped(keep_capped));
        let column = |text: &String| {
            let count = match (text.strip_prefix("share("), sweep.process()) {
                (Some(rest), Process::Place) => rest
                    .strip_suffix(')')
                    .map(|owner| format!("if(({owner}) == 0, empty, pieces({owner}))")),
                (Some(rest), Process::Mex) => {
                    rest.strip_suffix(')').map(|value| format!("counts({value})"))
                }
                _ => None,
            };
            match count {
                Some(count) => Ok(Column::Share(field(&count)?, field("cells")?)),
                None => field(text).map(|field: Field| {
                    field.as_variable().map_or(Column::Field(field), Column::Variable)
                }),
            }
        };
        let mut headings = split_columns(list);
        let mut columns = headings.iter().map(column).collect::<Result<Vec<_>>>()?;
        for (slot, name) in sweep.names().iter().enumerate().rev() {
            if !columns.iter().any(|column| matches!(column, Column::Variable(own) if *own == slot))
            {
                let taken = headings.contains(name);
                headings.insert(0, if taken { format!("case.{name}") } else { name.clone() });
                columns.insert(0, Column::Variable(slot));
            }
        }
        Ok(Self { columns, table: Table::new(headings, format)? })
    }

    /// Writes the row of a case. A field that has no value is left empty: that of a capped walk, of a
    /// failed case, or one that fails itself. Returns the first failure of a field.
    pub fn write(&self, entry: &Entry, out: &mut impl Write) -> io::Result<Option<String>> {
        let mut failure = None;
        let mut read = |field: &Field| {
            let value = field.of(&entry.case, entry.result.as_ref().ok()?);
            value.map_err(|error| _ = failure.get_or_insert(error.to_string())).ok()?
        };
        let row = self.columns.iter().map(|column| match column {
            Column::Variable(slot) => json!(entry.case.values()[*slot]),
            Column::Field(field) => json!(read(field)),
            Column::Share(part, whole) => match (read(part), read(whole)) {
                (Some(part), Some(whole)) => json!(part as f64 / whole as f64),
                _ => Value::Null,
            },
        });
        self.table.write_row(row, out)?;
        Ok(failure)
    }
}
