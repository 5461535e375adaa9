//! Writing a run to a file. The run's thread only copies; a second one does the rest.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use gambado_core::{Error, Goal, Process, Reason, Result, Run, Sink, Slice, Status, Tuning, Wants};

use super::database::{Access, Database, format_of};
use super::draft::draft_for;
use super::fault::failure;
use super::header::Header;
use super::lock::Lock;
use super::neighbours::{self, LOG, beside};
use super::saved::restore;
use super::writer::{PART, Writer};
use crate::Digest;
use crate::batch::{Batch, Batcher};
use crate::blocks::Content;

/// The most jobs that wait for the second thread. Each holds about a megabyte at most.
const QUEUE: usize = 12;

/// How to [create](Recorder::create) a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Keep no board. A board that is not a plane is never kept.
    pub checkpoint_only: bool,
    /// Replace a saved run at the path. No other file is ever replaced, unless it is empty.
    pub replace: bool,
}

enum Job {
    Cells(Batch),
    Part(Vec<u8>),
    Commit(Box<Header>),
}

/// The one writer of a saved file. See the [crate] for an example.
///
/// Whatever happens to the process or the disk, the file holds the run as of one commit.
pub struct Recorder {
    path: PathBuf,
    /// Absent if the board is not kept.
    board: Option<(Batcher, Digest)>,
    thread: Option<(SyncSender<Job>, JoinHandle<Result<()>>)>,
    /// Batches that the second thread is done with.
    spent: Receiver<Batch>,
    /// The same for parts. A thread's count of memory is right only if it frees what it allocates.
    spent_parts: Receiver<Vec<u8>>,
    fault: Option<Error>,
    _lock: Lock,
}

impl Recorder {
    /// Makes a file for a run that has not advanced yet. It takes its name only once it is a sound
    /// saved run.
    pub fn create(path: impl AsRef<Path>, run: &Run, goal: Goal, options: Options) -> Result<Self> {
        let path = path.as_ref();
        check_vacant(path, options.replace)?;
        let create = || {
            let mut lock = Lock::take(path)?;
            let replace = check_vacant(path, options.replace)?;
            let board = !options.checkpoint_only && Content::of(run.rules()).is_some();
            if board && !Batcher::new(run.rules().process(), 0).is_up_to_date(run) {
                return Err(Error::failure("the run has begun; record it from its start"));
            }
            let mut header = Header::new(run, goal, Status::Running, board.then(Digest::default));
            let target = beside(path, "");
            let draft = draft_for(&target).map_err(failure)?.into_temp_path();
            let mut writer = Writer::create(&draft, run.rules(), board)?;
            send_checkpoint(run, |part| writer.add_part(part))?;
            writer.commit(&mut header)?;
            drop(writer);
            neighbours::clear(path)?;
            let placed =
                if replace { draft.persist(&target) } else { draft.persist_noclobber(&target) };
            placed.map_err(|error| failure(error.error))?;
            lock.cover(path)?;
            Self::start(path, lock, run, &header)
        };
        create().map_err(|error| cannot_write(path, &error))
    }

    /// Checks all of a saved file, and returns its recorder and its run, to go on with.
    pub fn resume(path: impl AsRef<Path>, tuning: Tuning) -> Result<(Self, Run)> {
        let path = path.as_ref();
        format_of(path)?;
        let resume = || {
            let mut lock = Lock::take(path)?;
            lock.cover(path)?;
            neighbours::check_links(path)?;
            let database = Database::open(path, Access::Apart)?;
            let header = database.header()?;
            database.verify(&header)?;
            let run = restore(&database, &header, tuning)?;
            drop(database);
            Ok((Self::start(path, lock, &run, &header)?, run))
        };
        resume().map_err(|error: Error| {
            let reason = error.reason().filter(|&reason| reason == Reason::Memory);
            Error::because(
                reason.unwrap_or(Reason::Io),
                format!("cannot resume `{}`: {error}", path.display()),
            )
        })
    }

    fn start(path: &Path, lock: Lock, run: &Run, header: &Header) -> Result<Self> {
        let access = if lock.works() { Access::Write } else { Access::WriteAlone };
        let mut writer = Writer::open(path, access, header)?;
        let (jobs, inbox) = mpsc::sync_channel(QUEUE);
        let ((give_back, spent), (give_back_part, spent_parts)) =
            (mpsc::channel(), mpsc::channel());
        let log = beside(path, LOG);
        let work = move || {
            inbox.into_iter().try_for_each(|job| match job {
                Job::Cells(batch) => writer.add(&batch).map(|()| _ = give_back.send(batch)),
                Job::Part(part) => writer.add_part(&part).map(|()| _ = give_back_part.send(part)),
                Job::Commit(mut header) => writer.commit(&mut header).and_then(|()| writer.begin()),
            })?;
            writer.close()?.then_some(()).ok_or_else(|| {
                Error::failure(format!(
                    "the run is saved, but a program that is reading it keeps its last part in `{}`, \
                     so a copy of the file alone would lack that; close that program, and resume the file",
                    log.display()
                ))
            })
        };
        let thread = thread::Builder::new().name("recorder".into()).spawn(work).map_err(failure)?;
        let batcher = Batcher::new(run.rules().process(), run.position().towards(Goal::End));
        Ok(Self {
            path: path.to_owned(),
            board: header.digest.map(|digest| (batcher, digest)),
            thread: Some((jobs, thread)),
            spent,
            spent_parts,
            fault: None,
            _lock: lock,
        })
    }

    /// What the slices must hold.
    pub fn wants(&self) -> Wants {
        self.board.as_ref().map_or(Wants::NOTHING, |(batcher, _)| batcher.wants())
    }

    /// The digest of the whole run so far, if the board is kept.
    pub fn digest(&self) -> Option<Digest> {
        self.board.as_ref().map(|&(_, digest)| digest)
    }

    /// Takes the run's next slice. It waits only if the second thread has fallen far behind.
    pub fn record(&mut self, slice: &Slice) -> Result<()> {
        if self.thread.as_ref().is_none_or(|(_, thread)| thread.is_finished()) {
            return self.stop();
        }
        let Some((mut batcher, mut digest)) = self.board else { return Ok(()) };
        for piece in 0..batcher.pieces(slice) {
            let mut batch = self.spent.try_recv().unwrap_or_default();
            batcher.cut(slice, piece, &mut batch);
            self.send(Job::Cells(batch))?;
        }
        digest.add(slice);
        self.board = Some((batcher, digest));
        Ok(())
    }

    /// Starts to make the run as it stands durable, with its goal and its latest status. Should that
    /// fail, a later call says so.
    pub fn commit(&mut self, run: &Run, goal: Goal, status: Status) -> Result<()> {
        if self.board.is_some_and(|(batcher, _)| !batcher.is_up_to_date(run)) {
            let cause = Error::failure("the board lacks some of the run; record every slice");
            return Err(self.fault.clone().unwrap_or_else(|| cannot_write(&self.path, &cause)));
        }
        let header = Header::new(run, goal, status, self.digest());
        let sent = send_checkpoint(run, |bytes| {
            let mut part = self.spent_parts.try_recv().unwrap_or_default();
            bytes.clone_into(&mut part);
            self.send(Job::Part(part))
        });
        if let Err(fault) = sent {
            // No later commit may take up the parts that were sent.
            self.stop()?;
            return Err(self.fault.insert(cannot_write(&self.path, &fault)).clone());
        }
        self.send(Job::Commit(Box::new(header)))
    }

    /// Waits until every commit is durable, and in the file itself. What was recorded after the last one
    /// is dropped.
    pub fn close(mut self) -> Result<()> {
        self.stop()
    }

    fn send(&mut self, job: Job) -> Result<()> {
        match &self.thread {
            Some((jobs, _)) if jobs.send(job).is_ok() => Ok(()),
            _ => self.stop(),
        }
    }

    /// Lets the second thread finish, and reports any fault that there has been.
    fn stop(&mut self) -> Result<()> {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            let outcome =
                thread.join().unwrap_or_else(|_| Err(Error::failure("its thread failed")));
            self.fault = outcome.err().map(|error| cannot_write(&self.path, &error));
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}

impl Sink for Recorder {
    fn wants(&self, _process: Process) -> Wants {
        self.wants()
    }

    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        self.record(slice)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// Refuses a path that a new file may not take, and says whether a file is there to be replaced.
fn check_vacant(path: &Path, replace: bool) -> Result<bool> {
    let name = path.display();
    if let Some(ending) = neighbours::reserved_ending(path) {
        let message = format!(
            "`{name}` ends in `{ending}`, like the files beside a saved run; choose another name"
        );
        return Err(Error::usage(message).at("save"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let Ok(found) = path.metadata() else {
        let cause = Error::failure("its folder does not exist; make that first");
        return folder.is_none_or(Path::is_dir).then_some(false).ok_or(cannot_write(path, &cause));
    };
    let message = match format_of(path) {
        _ if found.is_file() && found.len() == 0 => return Ok(true),
        Ok(_) if replace => return Ok(true),
        Ok(_) => format!(
            "`{name}` already holds a saved run; continue it with `gambado resume`, choose another \
             name, or replace it with --force"
        ),
        Err(_) => format!("`{name}` already exists and is not a saved run; choose another name"),
    };
    Err(Error::usage(message).at("save"))
}

/// Hands a run's checkpoint to `send`, a part at a time.
fn send_checkpoint(run: &Run, send: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    struct Parts<F>(F);

    impl<F: FnMut(&[u8]) -> Result<()>> Write for Parts<F> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let part = &bytes[..bytes.len().min(PART)];
            self.0(part).map(|()| part.len()).map_err(io::Error::other)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut parts = BufWriter::with_capacity(PART, Parts(send));
    run.checkpoint(&mut parts).and_then(|()| parts.flush()).map_err(failure)
}

fn cannot_write(path: &Path, cause: &Error) -> Error {
    Error::because(Reason::Io, format!("cannot write `{}`: {cause}", path.display()))
}
