//! Labels from a b-file.

use std::fs::File;

use gambado_core::walk::labels_from_bfile;
use gambado_core::{Error, Result};

/// A value of `--labels`, with `@FILE` replaced by that b-file's terms. The rules then hold no path,
/// so a saved run keeps its labels and nothing that reads rules opens a file.
pub fn inline_labels(value: &str) -> Result<String> {
    let Some(path) = value.trim().strip_prefix('@') else { return Ok(value.to_owned()) };
    let wrong =
        |cause: String| Error::usage(format!("in `--labels @{path}`, {cause}")).at("labels");
    let file = File::open(path)
        .map_err(|error| wrong(format!("the file cannot be opened: {error}; check its name")))?;
    labels_from_bfile(file).map_err(|error| wrong(error.to_string()))
}
