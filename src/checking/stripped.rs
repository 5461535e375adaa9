//! The OEIS's file `stripped`, which has a line such as `A316667 ,1,10,3,` for each sequence.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use gambado_core::{Error, Result, catalogue};

use super::input::open;
use super::matcher::{Matcher, Query, Relative};

/// The most bytes of a line that are read at once. The OEIS's lines have a few hundred.
const LONGEST: u64 = 1 << 20;

/// The sequences in that file which have the terms, or begin like them. A `.gz` is unpacked.
pub fn in_stripped(query: &Query, path: &Path) -> Result<Vec<Relative>> {
    let (name, mut bytes) = open(path)?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        bytes = Box::new(MultiGzDecoder::new(bytes));
    }
    let cause = match search(query, BufReader::new(bytes)) {
        Ok(Some(found)) => return Ok(found),
        Ok(None) => "it has no line such as `A316667 ,1,10,3,`".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::failure(format!(
        "cannot read {name}: {cause}; give https://oeis.org/stripped.gz whole, with a name that \
         ends in .gz unless it is unpacked"
    )))
}

/// The relatives, unless there is no sequence at all.
fn search(query: &Query, mut input: impl BufRead) -> io::Result<Option<Vec<Relative>>> {
    let (mut found, mut line) = (None, Vec::new());
    while input.by_ref().take(LONGEST).read_until(b'\n', &mut line)? > 0 {
        let text = str::from_utf8(&line).unwrap_or_default().trim_start_matches('\u{FEFF}');
        if let Some((id, list)) = text.split_once(" ,").filter(|(id, _)| catalogue::is_a_number(id))
        {
            let mut matcher = Matcher::new(query, None, u64::MAX);
            for word in list.trim_end().split_terminator(',') {
                // No query has a term of more than 64 bits, nor one that is next to this.
                matcher.take(word.parse().unwrap_or(i64::MIN));
            }
            found.get_or_insert_with(Vec::new).extend(matcher.finish(id, None));
        }
        line.clear();
    }
    Ok(found)
}
