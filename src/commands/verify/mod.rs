//! `verify`: a b-file against a new computation.

mod computed;
mod readings;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gambado_core::bfile::{self, Reader, Term};
use gambado_core::catalogue::{self, Entry};
use gambado_core::{Error, Result};

use crate::args::MemoryArgs;
use crate::fault::Outcome;
use computed::Computed;
use readings::Readings;

/// The most terms to hold at once.
const BATCH: usize = 1 << 14;

#[derive(clap::Args)]
pub struct Args {
    /// The file to check, or - for standard input
    #[arg(value_name = "BFILE")]
    file: PathBuf,
    /// Its sequence [default: the A-number in the file's name, or else in its comments]
    #[arg(long, value_name = "A-NUMBER")]
    id: Option<String>,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> Outcome {
    let given = args.id.as_deref().map(catalogue::find).transpose()?;
    let (name, input) = open(&args.file)?;
    let in_file = |error: Error| Error::failure(format!("in {name}, {error}"));
    let mut reader = Reader::new(input);
    let first = reader.next().transpose().map_err(in_file)?.ok_or_else(|| {
        Error::failure(format!("{name} has no terms; a b-file has lines of an index and a term"))
    })?;
    let mut remarks = Vec::new();
    let entry = match given {
        Some(entry) => entry,
        None => sequence_of(&args.file, &name, reader.a_numbers(), &mut remarks)?,
    };
    let start = first.index.unwrap_or(entry.offset());
    let mut computed = Computed::new(entry, start.saturating_sub(1), &args.memory)?;
    let terms = std::iter::once(Ok(first)).chain(&mut reader).map(|term| term.map_err(in_file));
    let readings = compare(terms, start, &mut computed)?;
    drop(computed);

    let (id, out) = (entry.id(), &mut io::stdout().lock());
    let Some((line, difference)) = readings.difference(entry) else {
        let (count, last) = (readings.count(), start + (readings.count() - 1) as i64);
        let plural = if count == 1 { "" } else { "s" };
        writeln!(out, "{name} agrees with {id}: {count} term{plural}, n = {start} to {last}.")?;
        if start != entry.offset() {
            let offset = entry.offset();
            remarks.push(format!("the file starts at n = {start}, and the sequence at {offset}"));
        }
        let mut remarks = remarks.into_iter().chain(reader.remarks());
        return Ok(remarks.try_for_each(|remark| writeln!(out, "Remark: {remark}."))?);
    };
    // The exit status must tell of the mismatch even if nobody reads this.
    let _ = writeln!(out, "{difference}");
    let _ = remarks.iter().try_for_each(|remark| writeln!(out, "Remark: {remark}."));
    Err(Error::failure(format!("{name} differs from {id} at line {line}")).into())
}

/// The file's name for messages, and its bytes.
fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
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

/// The sequence that a file's name gives, or else the A-numbers that are `mentioned` in it.
fn sequence_of(
    path: &Path,
    name: &str,
    mentioned: &[(String, u64)],
    remarks: &mut Vec<String>,
) -> Result<&'static Entry> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut named: Vec<String> = bfile::a_numbers(&file_name).collect();
    named.dedup();
    let doubt = match (&named[..], mentioned) {
        ([id], _) => {
            let entry = catalogue::find(id)?;
            let confirmed = mentioned.iter().any(|(other, _)| entry.ids().any(|id| id == other));
            if let Some((other, line)) = mentioned.first().filter(|_| !confirmed) {
                remarks.push(format!(
                    "line {line} speaks of {other}, but the file's name gives {id}; --id chooses"
                ));
            }
            return Ok(entry);
        }
        ([], [(id, _)]) => return catalogue::find(id),
        ([], []) => "has no A-number in its name or its comments".to_owned(),
        ([], [(a, line_a), (b, line_b), ..]) => {
            format!("speaks of {a} on line {line_a} and of {b} on line {line_b}")
        }
        ([a, b, ..], _) => format!("has both {a} and {b} in its name"),
    };
    Err(Error::usage(format!("{name} {doubt}; say which sequence it is with --id")))
}

/// Compares terms that start at index `start`, until they end or no reading of them is left.
fn compare(
    mut terms: impl Iterator<Item = Result<Term>>,
    start: i64,
    computed: &mut Computed,
) -> Outcome<Readings> {
    let mut readings = Readings::new(start, computed.next(1)?);
    let mut batch = Vec::new();
    'file: loop {
        batch.extend(terms.by_ref().take(BATCH));
        let len = batch.len();
        if len == 0 {
            break;
        }
        for (term, left) in batch.drain(..).zip((1..=len).rev()) {
            // A fault of form is reported only if no difference comes before it.
            if (term.is_err() && !readings.agree()) || !readings.any_left() {
                break 'file;
            }
            readings.take(term?, computed.next(left)?);
        }
    }
    if readings.needs_next() {
        readings.end(computed.next(1)?);
    }
    Ok(readings)
}
