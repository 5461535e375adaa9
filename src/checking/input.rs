//! A file of terms, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gambado_core::bfile::{Reader, Term};
use gambado_core::{Error, Result};

/// Terms with any indices. An error names the file.
pub struct Input {
    /// What to call it in messages.
    pub name: String,
    pub reader: Reader<Box<dyn Read>>,
    pub first: Term,
}

impl Input {
    /// Opens a file, or standard input for `-`, and reads as far as its first term.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, bytes) = open(path)?;
        let mut reader = Reader::new(bytes).scattered();
        let first = reader.next().transpose().map_err(|error| in_file(&name, error))?;
        let first = first.ok_or_else(|| {
            Error::failure(format!(
                "{name} has no terms; give lines of an index and a term, or a list of terms"
            ))
        })?;
        Ok(Self { name, reader, first })
    }

    /// All the terms, each with its index. Bare terms are counted from `offset`.
    pub fn terms(&mut self, offset: i64) -> impl Iterator<Item = Result<(i64, Term)>> {
        let terms = std::iter::once(Ok(self.first)).chain(&mut self.reader).zip(offset..);
        terms.map(|(term, counted)| match term {
            Ok(term) => Ok((term.index.unwrap_or(counted), term)),
            Err(error) => Err(in_file(&self.name, error)),
        })
    }
}

fn in_file(name: &str, error: Error) -> Error {
    Error::failure(format!("in {name}, {error}"))
}

/// A file's name for messages, and its bytes.
pub(super) fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin())));
    }
    let name = format!("`{}`", path.display());
    let cause = match File::open(path) {
        Ok(_) if path.is_dir() => "it is a folder; name a file".to_owned(),
        Ok(file) => return Ok((name, Box::new(file))),
        Err(error) => error.to_string(),
    };
    Err(Error::failure(format!("cannot read {name}: {cause}")))
}
