//! The tables of a saved file, and their checksums.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use gambado_core::{Error, Reason, Result};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, params};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::fault::explain;
use super::header::Header;
use super::{lock, neighbours};
use crate::pack::damaged;
use crate::tile::{Key, TileStore};

const APPLICATION_ID: [u8; 4] = *b"Gmbd";
const FORMAT: u32 = 1;

const SCHEMA: [&str; 4] = [
    "CREATE TABLE header (checksum INTEGER, data BLOB)",
    "CREATE TABLE checkpoint (part INTEGER PRIMARY KEY, checksum INTEGER, data BLOB)",
    "CREATE TABLE tiles (level INTEGER, x INTEGER, y INTEGER, checksum INTEGER, data BLOB)",
    "CREATE UNIQUE INDEX places ON tiles (level, x, y)",
];

/// A tile packs to about a kilobyte. Pages of 4 KiB leave a fifth of the file unused.
const PAGE: u32 = 16 << 10;

/// How long to wait for another process's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// The checksum of a row's contents, seeded by its key.
fn checksum(key: [i64; 3], data: &[u8]) -> i64 {
    xxh3_64_with_seed(data, xxh3_64(key.map(i64::to_le_bytes).as_flattened())) as i64
}

const HEADER_KEY: [i64; 3] = [-1, 0, 0];

fn part_key(commit: i64, part: i64) -> [i64; 3] {
    [-2, commit, part]
}

fn tile_key(key: Key) -> [i64; 3] {
    [key.level.into(), key.x.into(), key.y.into()]
}

/// The format of the saved run at `path`, from the first bytes alone. SQLite is kept away from other
/// files, since merely opening a database can change it.
pub(super) fn format_of(path: &Path) -> Result<u32> {
    let name = path.display();
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Error::usage(format!("`{name}` does not exist; check the name")),
        _ => Error::because(Reason::Io, format!("cannot read `{name}`: {error}")),
    };
    // Closing a file drops all of SQLite's locks that this process has on it.
    if lock::is_written_here(path)
        && neighbours::beside(path, neighbours::LOG).exists()
        && path.is_file()
    {
        return Ok(FORMAT);
    }
    let mut start = Vec::new();
    if path.metadata().map_err(unreadable)?.is_file() {
        File::open(path)
            .and_then(|file| file.take(72).read_to_end(&mut start))
            .map_err(unreadable)?;
    }
    match start.as_chunks().0 {
        [.., format, _, APPLICATION_ID] if start.len() == 72 && start.starts_with(b"SQLite") => {
            Ok(u32::from_be_bytes(*format))
        }
        _ => Err(Error::because(
            Reason::Io,
            format!("`{name}` is not a saved run; name a file that gambado's --save made"),
        )),
    }
}

/// How a file is opened.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// To read, beside a writer on this machine.
    Read,
    /// To read, with no lock, shared memory or change to any file. A writer can overtake it.
    Apart,
    /// To write, beside any readers.
    Write,
    /// To write, with no lock or shared memory.
    WriteAlone,
}

/// SQLite's name for the system's files without their locks.
const WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

/// A connection to a saved file. Its errors lack the file's name.
pub(super) struct Database(pub(super) Connection);

impl Database {
    /// Makes the tables in an empty file that nobody else knows of.
    pub(super) fn create(path: &Path) -> Result<Self> {
        let database = Self::connect(path, Access::WriteAlone)?;
        database.run(&format!(
            "PRAGMA page_size = {PAGE}; PRAGMA journal_mode = OFF;
             PRAGMA application_id = {}; PRAGMA user_version = {FORMAT};
             BEGIN; {};",
            i32::from_be_bytes(APPLICATION_ID),
            SCHEMA.join(";")
        ))?;
        Ok(database)
    }

    /// Opens a file that [`format_of`] knows.
    pub(super) fn open(path: &Path, access: Access) -> Result<Self> {
        neighbours::check(path)?;
        let database = Self::connect(path, access)?;
        let format: u32 =
            database.0.query_one("PRAGMA user_version", [], |row| row.get(0)).map_err(explain)?;
        if format > FORMAT {
            return Err(Error::because(
                Reason::Io,
                format!(
                    "it has format {format}, from a newer gambado, and this one reads format {FORMAT}; \
                 upgrade gambado"
                ),
            ));
        }
        // With other tables, or views and triggers, the queries could mean anything. `ANALYZE` adds
        // tables that do no harm.
        let schema = "SELECT group_concat(sql, ';') FROM sqlite_schema
                      WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]')";
        let schema: String = database.0.query_one(schema, [], |row| row.get(0)).map_err(explain)?;
        let (mut found, mut wanted) = (schema.split(';').collect::<Vec<_>>(), SCHEMA);
        found.sort_unstable();
        wanted.sort_unstable();
        (format == FORMAT && found == wanted)
            .then_some(database)
            .ok_or_else(|| damaged("its tables have been altered"))
    }

    fn connect(path: &Path, access: Access) -> Result<Self> {
        // SQLite gives a meaning of its own to relative names such as `:memory:`.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let options = match access {
            Access::Read => "mode=ro".to_owned(),
            Access::Apart if neighbours::has_log(&path) => format!("mode=ro&vfs={WITHOUT_LOCKS}"),
            // Otherwise SQLite might make a log.
            Access::Apart => "mode=ro&immutable=1".to_owned(),
            Access::Write => "mode=rw".to_owned(),
            Access::WriteAlone => format!("mode=rw&vfs={WITHOUT_LOCKS}"),
        };
        let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
        let connection = Connection::open_with_flags(format!("file:{name}?{options}"), flags);
        let database = Self(connection.map_err(explain)?);
        database.0.busy_timeout(LOCK_TIMEOUT).map_err(explain)?;
        if access == Access::Apart {
            // It would take itself for the log's last user, and remove it.
            let spare_log = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
            database.0.set_db_config(spare_log, true).map_err(explain)?;
        }
        if matches!(access, Access::Apart | Access::WriteAlone) {
            // This keeps the log's index in the process's own memory.
            database.run("PRAGMA locking_mode = EXCLUSIVE")?;
        }
        // On macOS a plain sync leaves the data in the drive's cache.
        database.run("PRAGMA cell_size_check = ON; PRAGMA fullfsync = ON")?;
        Ok(database)
    }

    pub(super) fn run(&self, sql: &str) -> Result<()> {
        self.0.execute_batch(sql).map_err(explain)
    }

    /// Moves the log into the file and empties it, waiting up to `patience` for readers. Tells whether
    /// the file alone now holds every commit.
    pub(super) fn fold_log(&self, patience: Duration) -> Result<bool> {
        self.0.busy_timeout(patience).map_err(explain)?;
        let all_moved = |row: &rusqlite::Row| Ok(row.get::<_, i64>(1)? == row.get::<_, i64>(2)?);
        let folded = self.0.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], all_moved);
        self.0.busy_timeout(LOCK_TIMEOUT).and(folded).map_err(explain)
    }

    /// Leaves one plain file, unless a reader keeps it open for longer than `patience`.
    pub(super) fn end_log(&self, patience: Duration) {
        let (began, _) = (Instant::now(), self.0.busy_timeout(patience));
        let is_busy = |error: rusqlite::Error| {
            error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)
        };
        while self.0.execute_batch("PRAGMA journal_mode = OFF").is_err_and(is_busy)
            && began.elapsed() < patience
        {
            std::thread::sleep(patience / 50);
        }
    }

    /// Sends all writes through the write-ahead log from now on.
    ///
    /// The switch changes a few bytes of the first page. It goes without a rollback journal, since one
    /// that a crash left behind would shut out every read-only connection.
    pub(super) fn start_log(&self) -> Result<()> {
        let logging = |sql| {
            let mode = self.0.query_one(sql, [], |row| row.get(0));
            mode.map(|mode: String| mode == "wal").map_err(explain)
        };
        self.run("PRAGMA synchronous = FULL; PRAGMA cache_size = -2048")?;
        if logging("PRAGMA journal_mode")? {
            return Ok(());
        }
        self.run("PRAGMA journal_mode = OFF")?;
        logging("PRAGMA journal_mode = WAL")?.then_some(()).ok_or_else(|| {
            Error::because(
                Reason::Io,
                "its file system cannot hold SQLite's log; save to a local disk",
            )
        })
    }

    fn change(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0
            .prepare_cached(sql)
            .and_then(|mut sql| sql.execute(values))
            .map(drop)
            .map_err(explain)
    }

    /// The checksum and contents of the row that `sql` selects, if there is one and they agree.
    fn row(&self, sql: &str, values: impl Params, key: [i64; 3]) -> Result<Option<(i64, Vec<u8>)>> {
        let mut query = self.0.prepare_cached(sql).map_err(explain)?;
        let row = query.query_row(values, |row| Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?)));
        match row.optional().map_err(explain)? {
            Some((sum, data)) if sum != checksum(key, &data) => Err(damaged("a checksum is wrong")),
            row => Ok(row),
        }
    }

    pub(super) fn header(&self) -> Result<Header> {
        let row = self.row("SELECT checksum, data FROM header", [], HEADER_KEY)?;
        row.and_then(|(_, json)| serde_json::from_slice(&json).ok())
            .ok_or_else(|| damaged("its header is missing"))
    }

    pub(super) fn put_header(&self, header: &Header) -> Result<()> {
        let json = serde_json::to_vec(header).expect("a header is plain data");
        self.change("DELETE FROM header", [])?;
        self.change("INSERT INTO header VALUES (?, ?)", params![checksum(HEADER_KEY, &json), json])
    }

    pub(super) fn part(&self, commit: i64, part: i64) -> Result<Vec<u8>> {
        let sql = "SELECT checksum, data FROM checkpoint WHERE part = ?";
        let row = self.row(sql, [part], part_key(commit, part))?;
        row.map(|(_, frame)| frame).ok_or_else(|| damaged("a part of its checkpoint is missing"))
    }

    /// Writes a part of the checkpoint. The first clears the last commit's away.
    pub(super) fn put_part(&self, commit: i64, part: i64, frame: &[u8]) -> Result<()> {
        if part == 0 {
            self.change("DELETE FROM checkpoint", [])?;
        }
        let sum = checksum(part_key(commit, part), frame);
        self.change("INSERT INTO checkpoint VALUES (?, ?, ?)", params![part, sum, frame])
    }

    fn tile(&self, key: [i64; 3]) -> Result<Option<(i64, Vec<u8>)>> {
        self.row("SELECT checksum, data FROM tiles WHERE level = ? AND x = ? AND y = ?", key, key)
    }

    /// Writes a tile, and returns what that adds to the sum of the tiles' checksums.
    pub(super) fn put_tile(&self, key: Key, frame: &[u8]) -> Result<i64> {
        let key @ [level, x, y] = tile_key(key);
        let (old, new) = (self.tile(key)?.map_or(0, |(sum, _)| sum), checksum(key, frame));
        let sql = "INSERT OR REPLACE INTO tiles VALUES (?, ?, ?, ?, ?)";
        self.change(sql, params![level, x, y, new, frame]).map(|()| new.wrapping_sub(old))
    }

    /// Checks SQLite's own structure and every tile, so that nothing is built on a damaged file.
    pub(super) fn verify(&self, header: &Header) -> Result<()> {
        let verdict = self.0.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
        if verdict.map(|verdict: String| verdict != "ok").map_err(explain)? {
            return Err(damaged("its tables are broken"));
        }
        let mut query = self.0.prepare("SELECT level, x, y FROM tiles").map_err(explain)?;
        let keys = query.query_map([], |row| Ok([row.get(0)?, row.get(1)?, row.get(2)?]));
        let mut total = 0i64;
        for key in keys.map_err(explain)? {
            total = total.wrapping_add(self.tile(key.map_err(explain)?)?.map_or(0, |(sum, _)| sum));
        }
        (total == header.ledger.tiles).then_some(()).ok_or_else(|| damaged("a tile is missing"))
    }
}

impl TileStore for Database {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        Ok(self.tile(tile_key(key))?.map(|(_, frame)| frame))
    }
}
