//! The settings of the tuned walks. None of them changes a result.
//!
//! A function gives a setting that [`Tuning::pick`] varies: its usual value, then the value for a
//! double check, then extreme values for the tests.

use super::Tuning;

/// Keeps the settings that one shuffle draws independent of each other.
#[derive(Clone, Copy)]
enum Salt {
    BytesBetweenCoolings = 1,
    BacktrackChunk,
    MovesPerBatch,
    MovesBeforeTurning,
    MissesPerSector,
    OriginX,
    OriginY,
    LeastGridCells,
    MovesPerGridCell,
    OriginInWideTile = 11,
    PageCacheFactor = 40,
    RideBurst,
    AreaBatch,
    FirstSquareRadius,
    MostListedCells,
    TestedSingly,
}

/// The leaps that the plain walk looks at in a slice, which then takes some ten milliseconds.
pub(crate) const LEAPS_PER_SLICE: u64 = 1 << 22;

/// How many bytes of wide tiles become hot before the unused tiles are compressed. Fewer would
/// compress tiles that the walk is about to use again, and more would only take memory.
pub(crate) fn bytes_between_coolings(tuning: Tuning) -> usize {
    tuning.pick(Salt::BytesBetweenCoolings as u64, 2 << 20, &[1_400_000, 1, 3000, 100_000])
}

/// The most points in a chunk of the backtracking stack. Checkpoints hold such chunks, so it must
/// not be lowered.
pub(crate) const MAX_BACKTRACK_CHUNK: usize = 1 << 12;

/// How many points the backtracking stack always keeps. A longer retreat replays the whole walk, and
/// a knight retreats at most 10 times in a row in 10¹⁰ moves.
pub(crate) fn backtrack_chunk(tuning: Tuning) -> usize {
    tuning.pick(Salt::BacktrackChunk as u64, MAX_BACKTRACK_CHUNK, &[3000, 1, 3, 50])
}

/// The most moves between two looks at the sector and at the count of hot tiles. Their points take
/// 8 KiB, which stays in the first-level cache.
pub(crate) fn moves_per_batch(tuning: Tuning) -> usize {
    tuning.pick(Salt::MovesPerBatch as u64, 2048, &[1500, 1, 7, 100])
}

/// How many moves in a row a wide tile takes in a frame that does not suit them, before it is turned.
/// Turning costs as much as they lose, and a tile that two sectors share is better left alone.
pub(crate) fn moves_before_turning(tuning: Tuning) -> u16 {
    tuning.pick(Salt::MovesBeforeTurning as u64, 1024, &[700, 0, 5, 50_000])
}

/// The longest leap that the kernel takes. A window of 64 columns starts on a whole byte, and must hold
/// the leaps to both sides.
pub(crate) const MAX_KERNEL_REACH: usize = 27;

/// The longest leap for which tiles are held together in wide ones. It still lands beside its own tile.
pub(crate) const MAX_WIDE_REACH: usize = 64;
const _: () = assert!(MAX_KERNEL_REACH <= MAX_WIDE_REACH);

/// The rows that a window has at least, beyond the leaps from where it starts. Fewer would end windows
/// sooner, and more would make tiles hot that are not needed.
pub(crate) const WINDOW_MARGIN: i64 = 12;

/// How many rows ahead of the piece are prefetched. Each row of a wide tile is a cache line, and a long
/// frontier outgrows the caches. Fewer would come too late, and more would often not be reached.
pub(crate) const ROWS_AHEAD: i64 = 32;

/// A batch of more moves than this shows which way the piece is drifting.
pub(crate) const MOVES_PER_DRIFT: usize = 32;

/// How many moves are made outside every known sector before a new one is worked out. That costs as
/// much as several moves, and near the origin a sector seldom lasts so long.
pub(crate) fn misses_per_sector(tuning: Tuning) -> usize {
    tuning.pick(Salt::MissesPerSector as u64, 8, &[5, 0, 1])
}

/// The most sectors kept. They are searched one by one.
pub(crate) const MAX_SECTORS: usize = 64;

/// The most leaps in all kept sectors together, which bounds their memory for a piece with many.
pub(crate) const MAX_SECTOR_LEAPS: usize = 1 << 14;

/// Where the board's origin lies in its tile. From the middle, a short walk needs only that tile.
pub(crate) fn origin_in_tile(tuning: Tuning) -> (i64, i64) {
    let pick = |salt: Salt| tuning.pick(salt as u64, 32, &[13, 0, 1, 40, 63]);
    (pick(Salt::OriginX), pick(Salt::OriginY))
}

/// Where that tile's lowest point lies in its wide tile, along each axis.
pub(crate) fn origin_in_wide_tile(tuning: Tuning) -> i64 {
    64 * tuning.pick(Salt::OriginInWideTile as u64, 3, &[5, 0, 0, 7, 7])
}

/// How many cells a summary reads in order before it turns to the border of the visited region. That
/// takes about as long as the scan of the border would.
pub(crate) fn cells_scanned_in_order(hot_tiles: usize) -> usize {
    4096 + 64 * hot_tiles
}

/// The longest walk that is made on a rank grid. A longer one is as fast on tiles.
pub(crate) const LONGEST_GRID_WALK: u64 = 1 << 17;

/// Setting a walk up on tiles takes as long as this many of its moves.
pub(crate) const TILED_SETUP_MOVES: u64 = 500;

/// The longest leap on a rank grid, which needs a margin of that width all round.
pub(crate) const MAX_GRID_REACH: i64 = 32;

/// How many cells of a rank grid are listed in order of each norm. A short walk's first unvisited
/// cells are nearly always among them.
pub(crate) const GRID_CELLS_LISTED: u64 = 1 << 14;

/// The fewest cells of a rank grid. A knight that starts near the origin is trapped within them.
pub(crate) fn least_grid_cells(tuning: Tuning) -> u64 {
    tuning.pick(Salt::LeastGridCells as u64, 1 << 16, &[50_000, 30, 700, 5000])
}

/// Laying out one cell of a rank grid takes as long as this many moves on tiles. A sweep waits until
/// it has spent that much on tiles, so a short one never pays for a grid.
pub(crate) fn moves_per_grid_cell(tuning: Tuning) -> u64 {
    tuning.pick(Salt::MovesPerGridCell as u64, 4, &[4, 0, 0, 0])
}

/// The most moves in a slice of the reference engine or the search engine.
pub(crate) const MOVES_PER_SLICE: u64 = 1 << 16;

/// What an ordinary move of theirs takes, in steps of some ten nanoseconds. A slice of costlier moves
/// has fewer.
pub(crate) const MOVE_EFFORT: u64 = 16;

/// The search engine's cache of open cells is emptied when the square of its count of pages passes
/// this many times the highest visited index. That is some ten times the pages along the frontier, so
/// few cells are tested twice.
pub(crate) fn page_cache_factor(tuning: Tuning) -> u64 {
    tuning.pick(Salt::PageCacheFactor as u64, 16, &[9, 16, 16, 0])
}

/// The most closed cells that a ride passes before it works out whether it can still win. That costs
/// as much as passing several.
pub(crate) fn ride_burst(tuning: Tuning) -> i64 {
    tuning.pick(Salt::RideBurst as u64, 16, &[11, 1, 3, 50])
}

/// The turns that the cursors of rides take between two chances to pause.
pub(crate) const RIDE_TURNS_PER_STEP: usize = 64;

/// The fewest closed cells that are remembered as a run away from a line's valley. Fewer are quicker
/// to pass again than to look up.
pub(crate) const SHORTEST_LOOSE_RUN: i64 = 8;

/// The most tiles of an area that are put in order at once. The least is found by a scan.
pub(crate) fn area_batch(tuning: Tuning) -> usize {
    tuning.pick(Salt::AreaBatch as u64, 64, &[40, 1, 5, 200])
}

/// The radius of the first square that is scanned for a key of the cell alone. A box of half that
/// radius is scanned in one go, and an area of more than that radius may use the ordered list.
pub(crate) fn first_square_radius(tuning: Tuning) -> i64 {
    tuning.pick(Salt::FirstSquareRadius as u64, 64, &[50, 1, 3, 9])
}

/// The radius of the first square that is scanned when no cell nearer than 4 is open. Among the
/// primes it then holds four moves in five.
pub(crate) const RADIUS_PAST_NEAREST: i64 = 6;

/// The most open cells in the ordered list, at 40 bytes each. A search that passes them all scans tiles.
pub(crate) fn most_listed_cells(tuning: Tuning) -> usize {
    tuning.pick(Salt::MostListedCells as u64, 1 << 20, &[500_000, 1, 30, 1000])
}

/// How many cells of a tile are tested singly before the whole tile is, and how many cells fail a test
/// of one move before the rest are tested in batches. A batch costs about as much as those.
pub(crate) fn tested_singly(tuning: Tuning) -> (u32, u32) {
    tuning.pick(Salt::TestedSingly as u64, (8, 2), &[(6, 3), (0, 1), (0, 1), (64, 1000)])
}

/// The cells in a batch for a test of the move. More would mostly lie beyond the winner.
pub(crate) const MOVE_TEST_LANES: usize = 16;

/// How many cells of the ordered list are tried, or added, between two chances to pause.
pub(crate) const LISTED_PER_STEP: u64 = 256;
