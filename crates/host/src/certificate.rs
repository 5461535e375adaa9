//! Certificates as files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use gambado_core::settle::Certificate;
use gambado_core::{Error, Reason, Result};
use serde::Deserialize;

use crate::Replacement;

/// The size of the largest certificate that is read.
const MAX_BYTES: u64 = 1 << 26;

/// What every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// Reads a certificate's file, and checks nothing but its syntax.
pub fn read_certificate(path: &Path) -> Result<Certificate> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| DecodeReaderBytes::new(file).take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Error::because(Reason::Io, format!("cannot read `{}`: {error}", path.display()))
        })?;
    parse_certificate(&bytes)
        .map_err(|error| error.reworded(format!("`{}`: {error}", path.display())))
}

/// The same for the file's bytes.
pub fn parse_certificate(bytes: &[u8]) -> Result<Certificate> {
    let refuse = |why: String| {
        Error::failure(format!("{why}; `gambado settle --certificate FILE` writes one"))
    };
    let damaged = |error| refuse(format!("it is not a whole certificate ({error})"));
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refuse(format!("a certificate has at most {} MiB", MAX_BYTES >> 20)));
    }
    let Header { format, version } = serde_json::from_slice(bytes).map_err(damaged)?;
    Certificate::check_format(&format, version)?;
    serde_json::from_slice(bytes).map_err(damaged)
}

/// Fills a file with a certificate.
pub fn write_certificate(file: Replacement, certificate: &Certificate) -> Result<()> {
    let text = serde_json::to_string(certificate).expect("a certificate is plain data");
    file.commit(|out| {
        writeln!(out, "{text}").map_err(|error| Error::because(Reason::Io, error.to_string()))
    })
}
