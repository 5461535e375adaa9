//! The line that a writer keeps changing in its lock file, to show that it is alive.
//!
//! The line is `gambado-lock 1 BEAT PROCESS HOST`. Nobody compares clocks: a rival watches the line.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const OPENING: &str = "gambado-lock 1 ";

const BEAT: Duration = Duration::from_secs(1);

/// A writer whose line stays the same for so long is taken for dead.
const SILENCE: Duration = Duration::from_secs(10);

/// Whose line a lock file holds.
#[derive(PartialEq)]
pub(super) enum Holder {
    Nobody,
    Writer {
        beat: String,
        process: u32,
        host: String,
    },
    /// It is not a lock file.
    Stranger,
}

impl Holder {
    pub(super) fn read(mut file: &File) -> io::Result<Self> {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(4096).read_to_end(&mut bytes)?;
        // A crash can leave zeros where the first write should be.
        if bytes.iter().all(|&byte| byte == 0) {
            return Ok(Self::Nobody);
        }
        Ok(Self::parse(&String::from_utf8_lossy(&bytes)).unwrap_or(Self::Stranger))
    }

    fn parse(line: &str) -> Option<Self> {
        let mut words = line.strip_prefix(OPENING)?.trim_end().splitn(3, ' ');
        let (beat, process) = (words.next()?.to_owned(), words.next()?.parse().ok()?);
        Some(Self::Writer { beat, process, host: words.next().unwrap_or_default().to_owned() })
    }

    pub(super) fn is_on_this_host(&self) -> bool {
        matches!(self, Self::Writer { host, .. } if *host == this_host())
    }

    /// Whether a writer whose lock is not to be seen is at work all the same. Unless it is known to have
    /// ended, this watches its line by `read`, for some seconds.
    pub(super) fn is_alive(&self, read: impl Fn() -> io::Result<Self>) -> bool {
        let Self::Writer { process, .. } = self else { return false };
        if self.is_on_this_host() && !may_be_running(*process) {
            return false;
        }
        let began = Instant::now();
        while began.elapsed() < SILENCE {
            thread::sleep(BEAT / 10);
            // One that has ended meanwhile counts too, since its lock file is no more.
            if !read().is_ok_and(|holder| holder == *self) {
                return true;
            }
        }
        false
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("another process")?;
        match self {
            Self::Writer { process, host, .. } => {
                write!(f, " ({process} on {})", host.escape_debug())
            }
            _ => Ok(()),
        }
    }
}

fn this_host() -> String {
    gethostname::gethostname().to_string_lossy().trim().to_owned()
}

/// False if Linux has no such process. Other systems are trusted to show their own locks.
fn may_be_running(process: u32) -> bool {
    let program = std::fs::read_link(format!("/proc/{process}/exe"));
    process != std::process::id()
        && !program.is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// Keeps a lock file open, and its line changing, until it is dropped.
pub(super) struct Heartbeat(Option<(Sender<()>, JoinHandle<()>)>);

impl Heartbeat {
    pub(super) fn start(mut file: File) -> io::Result<Self> {
        let rest = format!("{} {}\n", std::process::id(), this_host());
        file.set_len(0)?;
        let mut write = move |beat: u64| {
            file.rewind()?;
            file.write_all(format!("{OPENING}{beat:012} {rest}").as_bytes())?;
            file.sync_data()
        };
        write(0)?;
        let (stop, stopped) = mpsc::channel();
        let beat = move || {
            let waits = |_: &u64| stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout);
            (1..).take_while(waits).for_each(|beat| _ = write(beat));
        };
        let thread =
            thread::Builder::new().name("heartbeat".into()).stack_size(1 << 16).spawn(beat)?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
