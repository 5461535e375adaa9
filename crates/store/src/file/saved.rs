//! Reading a saved file.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use gambado_core::{Error, Goal, Position, Reason, Result, Rules, Run, Status, Summary, Tuning};

use super::database::{Database, format_of};
use super::header::Header;
use super::neighbours;
use super::reader::Reader;
use crate::atlas::Source;
use crate::blocks::Content;
use crate::pack::{Packer, nonsense};
use crate::tile::TileStore;
use crate::{Atlas, Digest, Extent};

/// A saved run, as it stood when it was opened. Reading never changes the file, and another process
/// may be writing it.
///
/// ```
/// use gambado_core::{Goal, Run, Status, Tuning};
/// use gambado_store::{Options, Recorder, Saved};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("two.gambado");
/// let run = Run::new(&"place knight knight".parse()?)?;
/// Recorder::create(&path, &run, Goal::Cells(100), Options::default())?.close()?;
///
/// let saved = Saved::open(&path)?;
/// assert_eq!((saved.status(), saved.position().cells), (Status::Running, 0));
/// assert_eq!(saved.restore(Tuning::default())?.finish(saved.goal())?, Status::Reached);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Saved {
    file: Arc<Reader>,
    header: Header,
    rules: Rules,
    goal: Goal,
    status: Status,
    summary: Summary,
}

impl Saved {
    /// Whether `path` begins as a saved run does, of any format and damaged or not.
    pub fn recognises(path: impl AsRef<Path>) -> bool {
        format_of(path.as_ref()).is_ok()
    }

    /// Opens a file, and reads its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        format_of(path)?;
        let file = Arc::new(Reader::new(path));
        file.look(|_, header| {
            let rules: Rules = header.rules.parse().map_err(|error| {
                Error::because(Reason::Io, format!("its rules need a newer gambado ({error})"))
            })?;
            let goal = header.goal().filter(|goal| goal.check(rules.process()).is_ok());
            let (goal, status) = goal.zip(header.status()).ok_or_else(nonsense)?;
            let summary =
                Summary::read(rules.process(), &header.summary).map_err(|_| nonsense())?;
            Ok(Self { file: file.clone(), header, rules, goal, status, summary })
        })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the run was to stop.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How far the run has come.
    pub fn position(&self) -> Position {
        self.header.position()
    }

    /// The goal that takes a new run exactly as far as this one has come.
    pub fn reached(&self) -> Goal {
        match self.goal {
            Goal::Turns(_) => Goal::Turns(self.position().turns),
            _ => self.rules.process().goal(self.position().towards(Goal::End)),
        }
    }

    /// [`Status::Running`] if the run is short of its goal, whether or not a process is at it.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The name of the engine that computed the latest part.
    pub fn engine(&self) -> &str {
        &self.header.engine
    }

    /// What the run has come to so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The digest of the board or path so far, if the board is kept.
    pub fn digest(&self) -> Option<Digest> {
        self.header.digest
    }

    /// The board, unless the file has a checkpoint alone.
    pub fn atlas(&self) -> Option<Atlas> {
        let content = self.header.board.and(Content::of(&self.rules))?;
        Some(Atlas::new(
            &self.rules,
            content,
            Arc::new(Board(self.file.clone(), self.header.rules.clone())),
        ))
    }

    /// The run at the file's latest checkpoint, ready to go on. It is not tied to the file.
    pub fn restore(&self, tuning: Tuning) -> Result<Run> {
        self.file.look(|database, header| {
            check_same(&header, &self.header.rules)?;
            restore(database, &header, tuning)
        })
    }

    /// Whether part of the run may be in a log beside the file, which resuming it puts away.
    #[doc(hidden)]
    pub fn has_log(&self) -> bool {
        neighbours::has_log(self.file.path())
    }
}

/// The run at the checkpoint that goes with `header`.
pub(super) fn restore(database: &Database, header: &Header, tuning: Tuning) -> Result<Run> {
    let (packer, part) = (Packer::new(), Cursor::default());
    let mut parts = Parts { database, header, packer, part, next: 0, fault: None };
    let run = Run::restore(&header.rules.parse()?, tuning, &mut parts);
    let run = parts.fault.map_or(run, Err)?;
    (run.position() == header.position()).then_some(run).ok_or_else(nonsense)
}

/// The board of the run with these rules, as a header has them.
struct Board(Arc<Reader>, String);

/// Refuses a header that is another run's.
fn check_same(header: &Header, rules: &str) -> Result<()> {
    let replaced = || Error::because(Reason::Io, "another run has replaced it; open it again");
    (header.rules == rules).then_some(()).ok_or_else(replaced)
}

impl Source for Board {
    fn view(&self, read: &mut dyn FnMut(&dyn TileStore, Extent) -> Result<()>) -> Result<()> {
        self.0.look(|database, header| {
            check_same(&header, &self.1)?;
            let sound = |extent: &Extent| {
                let area = extent.bounds.unwrap_or_default();
                area.x.unsigned_abs().max(area.y.unsigned_abs()) < 1 << 31
            };
            read(database, header.board.filter(sound).ok_or_else(nonsense)?)
        })
    }
}

/// The checkpoint as a stream, each part checked before any of it is handed out.
struct Parts<'a> {
    database: &'a Database,
    header: &'a Header,
    packer: Packer,
    part: Cursor<Vec<u8>>,
    next: i64,
    fault: Option<Error>,
}

impl Read for Parts<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let used_up = self.part.position() == self.part.get_ref().len() as u64;
        if used_up && self.next < self.header.ledger.parts {
            let frame = self.database.part(self.header.ledger.commit, self.next);
            match frame.and_then(|frame| self.packer.unpack(&frame)) {
                Ok(part) => (self.part, self.next) = (Cursor::new(part), self.next + 1),
                Err(fault) => self.fault = Some(fault),
            }
        }
        self.part.read(out)
    }
}
