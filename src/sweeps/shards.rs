//! The files of a sweep's shards, read as one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gambado_core::sweep::Sweep;
use gambado_core::{Error, Result};

use super::entry::Entry;
use super::file::Reader;
use super::shard::Shard;
use crate::fault::Outcome;

/// How many faults a refusal names.
const MAX_NAMED: usize = 50;

pub struct Shards {
    pub sweep: Sweep,
    pub total: Option<u64>,
    of: u64,
    /// The reader of each shard that has a file, and how many entries it has given.
    readers: BTreeMap<u64, (Reader, u64)>,
    /// The files that hold no case, and so do not say what they are.
    blank: Vec<PathBuf>,
}

impl Shards {
    /// Reads the first line of each file, and refuses files that do not belong together.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let (mut named, mut blank) = (Vec::new(), Vec::new());
        for path in paths {
            let reader = Reader::open(path)?;
            match reader.header.clone() {
                Some(header) => named.push((header, reader)),
                None => blank.push(path.clone()),
            }
        }
        let Some((first, reader)) = named.first() else {
            return Err(refusal(blank.iter().map(holds_nothing).collect()));
        };
        let (first, first_name) = (first.clone(), reader.path().display().to_string());
        let (mut readers, mut faults) = (BTreeMap::<_, (Reader, u64)>::new(), Vec::new());
        for (header, reader) in named {
            let (name, shard) = (reader.path().display(), header.shard);
            if header.sweep.words() != first.sweep.words() {
                faults.push(format!(
                    "`{name}` does not match `{first_name}`: it is from the sweep `{}`, not `{}`",
                    header.sweep, first.sweep
                ));
            } else if shard.of != first.shard.of {
                faults.push(format!(
                    "`{name}` does not match `{first_name}`: shards {shard} and {} are from \
                     different splits",
                    first.shard
                ));
            } else if let Some((other, _)) = readers.get(&shard.index) {
                let other = other.path().display();
                faults.push(format!(
                    "`{other}` and `{name}` overlap: both are shard {shard}; keep one"
                ));
            } else {
                readers.insert(shard.index, (reader, 0));
            }
        }
        if !faults.is_empty() {
            return Err(refusal(faults));
        }
        let total = first.sweep.count()?;
        Ok(Self { sweep: first.sweep, total, of: first.shard.of, readers, blank })
    }

    /// Hands each entry to `take`, in case order, and then fails if any was lacking.
    pub fn read(mut self, mut take: impl FnMut(Entry) -> Outcome) -> Outcome {
        let mut cases = (0..).zip(self.sweep.cases());
        // A missing or unfinished shard is passed over, so that one refusal can name them all.
        let mut open = self.readers.len();
        while let Some((place, case)) = cases.next().filter(|_| open > 0) {
            let owner = self.readers.get_mut(&Shard::owner(place, self.of));
            let Some((reader, count)) = owner else { continue };
            if let Some(entry) = reader.next(case?)? {
                *count += 1;
                open -= usize::from(reader.is_at_end());
                take(entry)?;
            }
        }
        self.readers.values().try_for_each(|(reader, _)| reader.expect_end())?;
        let faults = self.total.map(|total| self.gaps(total)).unwrap_or_default();
        if faults.is_empty() { Ok(()) } else { Err(refusal(faults).into()) }
    }

    /// Hands `take` the entries before the first that is lacking, in case order, and at most `most`.
    pub fn read_first(mut self, most: u64, mut take: impl FnMut(Entry) -> Outcome) -> Outcome {
        for (place, case) in (0..most).zip(self.sweep.cases()) {
            let Some((reader, _)) = self.readers.get_mut(&Shard::owner(place, self.of)) else {
                break;
            };
            let Some(entry) = reader.next(case?)? else { break };
            take(entry)?;
        }
        Ok(())
    }

    fn gaps(&self, total: u64) -> Vec<String> {
        let (mut faults, mut missing, mut idle) = (Vec::new(), Vec::new(), 0);
        for shard in (0..self.of).map(|index| Shard { index, of: self.of }) {
            match (self.readers.get(&shard.index), shard.count(total)) {
                (Some((reader, count)), due) if *count < due => faults.push(format!(
                    "`{}` is unfinished: shard {shard} has {count} of its {due} cases; run it again, \
                     and it goes on, or add --partial",
                    reader.path().display()
                )),
                (Some(_), _) => {}
                (None, 0) => idle += 1,
                (None, _) => missing.push(format!("shard {shard} is missing; run it, and name its file")),
            }
        }
        // With more shards than cases, some files are rightly blank.
        if !missing.is_empty() || self.blank.len() > idle {
            faults.extend(self.blank.iter().map(holds_nothing));
        }
        faults.extend(missing);
        faults
    }
}

fn holds_nothing(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    format!("`{}` is unfinished: it holds no case yet; run its shard again", path.display())
}

fn refusal(mut faults: Vec<String>) -> Error {
    if let Some(more @ 1..) = faults.len().checked_sub(MAX_NAMED) {
        faults.truncate(MAX_NAMED);
        faults.push(format!("and {more} more"));
    }
    Error::failure(format!("cannot merge:\n  {}", faults.join("\n  ")))
}
