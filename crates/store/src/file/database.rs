//! The tables of a saved file, and their checksums.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use gambado_core::{Error, Reason, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, params};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::header::Header;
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

/// Says what went wrong in words that can follow a file's name.
pub(super) fn explain(error: rusqlite::Error) -> Error {
    Error::because(
        Reason::Io,
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => "the disk is full".to_owned(),
            Some(ErrorCode::SystemIoFailure) => {
                "the disk failed, or a quota or a limit on file size is used up".to_owned()
            }
            Some(ErrorCode::DatabaseBusy) => "another process has locked it".to_owned(),
            Some(ErrorCode::ReadOnly) => "it is read-only".to_owned(),
            Some(ErrorCode::CannotOpen) => "it or its folder is closed to this user".to_owned(),
            Some(ErrorCode::OutOfMemory) => "there is no memory left".to_owned(),
            _ => return damaged("its tables are broken or cut short"),
        },
    )
}

/// A connection to a saved file. Its errors lack the file's name.
pub(super) struct Database(pub(super) Connection);

impl Database {
    /// Makes the tables in an empty file that nobody else knows of.
    pub(super) fn create(path: &Path) -> Result<Self> {
        let database = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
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
    pub(super) fn open(path: &Path, flags: OpenFlags) -> Result<Self> {
        super::neighbours::check(path)?;
        let database = Self::connect(path, flags)?;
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
        // With other tables, or views and triggers, the queries could mean anything.
        let schema = "SELECT group_concat(sql, ';') FROM sqlite_schema";
        let schema: String = database.0.query_one(schema, [], |row| row.get(0)).map_err(explain)?;
        let (mut found, mut wanted) = (schema.split(';').collect::<Vec<_>>(), SCHEMA);
        found.sort_unstable();
        wanted.sort_unstable();
        (format == FORMAT && found == wanted)
            .then_some(database)
            .ok_or_else(|| damaged("its tables have been altered"))
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        // SQLite gives a meaning of its own to relative names such as `:memory:` and `file:x`.
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let database = Self(connection.map_err(explain)?);
        database.0.busy_timeout(LOCK_TIMEOUT).map_err(explain)?;
        database.run("PRAGMA cell_size_check = ON")?;
        Ok(database)
    }

    pub(super) fn run(&self, sql: &str) -> Result<()> {
        self.0.execute_batch(sql).map_err(explain)
    }

    /// Runs what can as well be done later, without waiting long for readers.
    pub(super) fn tidy(&self, sql: &str) -> Result<()> {
        self.0.busy_timeout(Duration::from_millis(200)).map_err(explain)?;
        self.run(sql).and(self.0.busy_timeout(LOCK_TIMEOUT).map_err(explain))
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
        self.run("PRAGMA synchronous = FULL; PRAGMA cache_size = -8192")?;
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
