//! The recorder's second thread: it tiles, compresses and commits.

use std::path::Path;
use std::time::Duration;

use gambado_core::{Error, Reason, Result, Rules};

use super::database::{Access, Database};
use super::header::{Header, Ledger};
use crate::Extent;
use crate::batch::Batch;
use crate::blocks::Content;
use crate::pack::Packer;
use crate::tile::{Key, TileStore, TileStoreMut};
use crate::tiler::Tiler;

/// The bytes of a checkpoint in one row, before they are packed.
pub(super) const PART: usize = 1 << 18;

/// How long to wait for readers: for what can as well be done later, and for the last commit to leave
/// the log.
const BRIEFLY: Duration = Duration::from_millis(200);
const AT_THE_END: Duration = Duration::from_secs(5);

/// A saved file with a transaction open. Dropping it goes back to the last commit.
pub(super) struct Writer {
    tables: Tables,
    tiler: Option<Tiler>,
    packer: Packer,
}

struct Tables {
    database: Database,
    /// For the commit to come.
    ledger: Ledger,
}

impl Writer {
    /// Starts on an empty file that nobody else knows of.
    pub(super) fn create(path: &Path, rules: &Rules, board: bool) -> Result<Self> {
        let tables = Tables { database: Database::create(path)?, ledger: Ledger::default() };
        let mut writer = Self::new(tables, rules, board.then(Extent::default));
        writer.tiler.as_mut().map_or(Ok(()), |tiler| tiler.begin(&mut writer.tables))?;
        Ok(writer)
    }

    /// Goes on from the commit that has `header`.
    pub(super) fn open(path: &Path, access: Access, header: &Header) -> Result<Self> {
        let database = Database::open(path, access)?;
        database.start_log()?;
        let tables = Tables { database, ledger: header.ledger };
        let mut writer = Self::new(tables, &header.rules.parse()?, header.board);
        writer.begin()?;
        Ok(writer)
    }

    fn new(tables: Tables, rules: &Rules, board: Option<Extent>) -> Self {
        let tiler = Content::of(rules).zip(board);
        let tiler = tiler.map(|(content, extent)| Tiler::new(rules.board(), content, extent));
        Self { tables, tiler, packer: Packer::new() }
    }

    /// Opens the transaction for the next commit.
    pub(super) fn begin(&mut self) -> Result<()> {
        let Tables { database, ledger } = &mut self.tables;
        database.fold_log(BRIEFLY)?;
        database.run("BEGIN IMMEDIATE")?;
        if database.header()?.ledger != *ledger {
            return Err(Error::because(
                Reason::Io,
                "another process has written to it; let that one go on",
            ));
        }
        (ledger.commit, ledger.parts) = (ledger.commit.wrapping_add(1), 0);
        Ok(())
    }

    pub(super) fn add(&mut self, batch: &Batch) -> Result<()> {
        self.tiler.as_mut().map_or(Ok(()), |tiler| tiler.add(batch, &mut self.tables))
    }

    /// Takes the next part of the checkpoint.
    pub(super) fn add_part(&mut self, bytes: &[u8]) -> Result<()> {
        let Tables { database, ledger } = &mut self.tables;
        database.put_part(ledger.commit, ledger.parts, &self.packer.pack(bytes)?)?;
        ledger.parts += 1;
        Ok(())
    }

    /// Completes `header`, and makes it, the checkpoint and the board durable together.
    pub(super) fn commit(&mut self, header: &mut Header) -> Result<()> {
        header.board =
            self.tiler.as_mut().map(|tiler| tiler.flush(&mut self.tables)).transpose()?;
        header.ledger = self.tables.ledger;
        self.tables.database.put_header(header)?;
        self.tables.database.run("COMMIT")
    }

    /// Goes back to the last commit, and tells whether the file holds that without its log.
    pub(super) fn close(self) -> Result<bool> {
        self.tables.database.run("ROLLBACK")?;
        self.tables.database.fold_log(AT_THE_END)
    }
}

impl Drop for Writer {
    /// Leaves one plain file. If a reader or a full disk prevents that, the file is sound all the same.
    fn drop(&mut self) {
        let _ = self.tables.database.run("ROLLBACK");
        self.tables.database.end_log(BRIEFLY);
    }
}

impl TileStore for Tables {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        self.database.get(key)
    }
}

impl TileStoreMut for Tables {
    fn put(&mut self, key: Key, frame: &[u8]) -> Result<()> {
        self.ledger.tiles = self.ledger.tiles.wrapping_add(self.database.put_tile(key, frame)?);
        Ok(())
    }
}
