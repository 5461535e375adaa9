//! The native half of the Python package `gambado`. Options come as text, and go through the command
//! line's own parsers.

mod arrays;
mod call;
mod fault;
mod numbering;
mod pickled;
mod pictures;
mod plan;
mod stream;
mod terms;
mod watch;

use std::ffi::OsString;

use gambado_core::internal::memory::Counting;
use gambado_core::{Process, catalogue};
use pyo3::prelude::*;
use serde_json::json;

use fault::Outcome;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The names of the flags that make up a process's rules.
#[pyfunction]
fn flags(process: &str) -> Outcome<Vec<&'static str>> {
    Ok(process.parse::<Process>()?.flags().map(|flag| flag.name).collect())
}

/// A catalogue entry, as a JSON object.
#[pyfunction]
fn info(id: &str) -> Outcome<String> {
    let entry = catalogue::find(id)?;
    let object = json!({
        "id": entry.id(),
        "title": entry.title(),
        "description": entry.description(),
        "author": entry.author(),
        "erratum": entry.erratum(),
        "offset": entry.offset(),
        "length": entry.length(),
        "command": format!("gambado {}", entry.command()),
    });
    Ok(object.to_string())
}

/// The A-numbers of the entries that hold each of some words.
#[pyfunction]
fn search(words: &str) -> Vec<&'static str> {
    catalogue::search(words).into_iter().map(catalogue::Entry::id).collect()
}

/// Runs a command line as all that this process does, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| gambado::run_command(words))
}

/// The names of a table's columns.
#[pyfunction]
fn split_columns(list: &str) -> Vec<String> {
    gambado_core::internal::words::split_list(list)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        call::Call,
        fault::Stopped,
        flags, info,
        numbering::{coordinates, numbers},
        run_command, search, split_columns,
        stream::Stream,
        terms::seq,
    };

    #[pymodule_export]
    const SHORTAGE: &str = gambado_core::internal::memory::SHORTAGE;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
