//! A walk's path through part of its board, worked out from the move that first came to each cell.
//!
//! That is enough if a walker comes back to a cell only by retreating. Each move is then either the
//! first visit to some cell, or a step back along the path.

use gambado_core::board::{Board, Bounds, Cell};
use gambado_core::walk::{WalkRules, WalkSummary};
use gambado_core::{Result, Step, StepKind};
use gambado_store::{Area, Atlas};

use crate::recording::Recording;

/// The most cells that are read, and the most visited ones among them, which take some 50 bytes each.
const MOST_CELLS: u64 = 1 << 27;
pub(crate) const MOST_VISITS: u64 = 1 << 22;

/// The side of the squares that are read at once, as a power of 2.
const TILE_BITS: u32 = 8;

/// The longest run of retreats that is followed into the region from outside it.
const DEEPEST_RETREAT: u64 = 100;

/// The path within `region`, or `None` if the board does not tell it or has too many cells there.
pub(crate) fn retrace(
    atlas: &Atlas,
    (rules, summary): (&WalkRules, &WalkSummary),
    starts: &[Cell],
    region: Bounds,
) -> Result<Option<Recording>> {
    let extent = atlas.extent()?;
    let Some(all) = extent.bounds.map(Area::bounds) else { return Ok(None) };
    let distinct = (0..starts.len()).filter(|&i| !starts[..i].contains(&starts[i])).count() as u64;
    if extent.cells + summary.retreats != distinct + summary.moves
        || (starts.len() > 1 && summary.retreats > 0)
    {
        return Ok(None);
    }
    let reach = reach(rules).unwrap_or(i64::from(i32::MAX));
    let moves_out = 2 * summary.deepest_retreat.min(DEEPEST_RETREAT) as i64 + 2;
    let read = widened(region, moves_out * reach).overlap(all);
    let too_many = read == Some(all) && extent.cells > MOST_VISITS;
    let visits = match read {
        None => Vec::new(),
        Some(read) if !too_many && let Some(visits) = first_visits(atlas, read)? => visits,
        Some(_) => return Ok(None),
    };
    let (board, read) = (atlas.rules().board(), read.unwrap_or_default());
    let mut tracer = Tracer { board, recording: Recording::new(), moves: 0, paths: Vec::new() };
    for (walker, &start) in starts.iter().enumerate() {
        tracer.paths.push(Path { cells: vec![start], moves: 0 });
        tracer.record(walker, start, StepKind::Start, 0)?;
    }
    let mut turns = TurnOrder::new(atlas, summary)?;
    let in_sight = |cell| {
        widened(Bounds::new(cell, cell), reach)
            .overlap(all)
            .is_some_and(|near| near.overlap(read) == Some(near))
    };
    for (time, [x, y]) in visits {
        let Some((walker, own_moves)) = turns.mover(time) else { return Ok(None) };
        if summary.retreats > 0 {
            tracer.retreat_until(time - 1, &in_sight)?;
        }
        tracer.arrive(walker, own_moves, Cell::new(x.into(), y.into()), time)?;
    }
    if summary.retreats > 0 {
        tracer.retreat_until(summary.moves, &in_sight)?;
    }
    let Tracer { mut recording, moves, .. } = tracer;
    recording.path_length = recording.path_length * summary.moves as f64 / moves.max(1) as f64;
    Ok(Some(recording))
}

/// The most that one move changes a coordinate by, unless a piece rides or goes anywhere.
fn reach(rules: &WalkRules) -> Option<i64> {
    let of_piece = |piece: &gambado_core::Piece| {
        let longest = piece.leaps().iter().map(|leap| leap.x.abs().max(leap.y.abs())).max();
        longest.filter(|_| piece.is_leaper())
    };
    rules.pieces().iter().try_fold(0, |most, piece| Some(of_piece(piece)?.max(most)))
}

fn widened(bounds: Bounds, by: i64) -> Bounds {
    Bounds::new(bounds.min - Cell::new(by, by), bounds.max + Cell::new(by, by))
}

/// The time of the first visit to a cell, and its x and y.
type Visit = (u64, [i32; 2]);

/// Each first visit but the starts, in order, unless they are too many.
fn first_visits(atlas: &Atlas, cells: Bounds) -> Result<Option<Vec<Visit>>> {
    let (sides, mut visits) = (cells.max - cells.min, Vec::new());
    if (sides.x as u64 + 1).saturating_mul(sides.y as u64 + 1) > MOST_CELLS {
        return Ok(None);
    }
    for tile in Area::covering(cells, TILE_BITS).bounds().cells() {
        let tile = crate::tiles::square(tile, 1 << TILE_BITS);
        let part = tile.overlap(cells).expect("the tile touches the cells");
        for (cell, time) in part.cells().zip(atlas.cells(Area::covering(part, 0))?) {
            visits.extend(
                time.filter(|&time| time > 0).map(|time| (time, [cell.x as i32, cell.y as i32])),
            );
        }
        if visits.len() as u64 > MOST_VISITS {
            return Ok(None);
        }
    }
    visits.sort_unstable();
    Ok(Some(visits))
}

/// Who makes each move. The walkers take turns, and each drops out after its last move.
struct TurnOrder {
    /// Those that are still moving, from the next: the walker, its moves so far, and its last time.
    moving: Vec<(usize, u64, u64)>,
    time: u64,
}

impl TurnOrder {
    fn new(atlas: &Atlas, summary: &WalkSummary) -> Result<Self> {
        let mut moving = Vec::new();
        for (walker, end) in summary.walkers.iter().enumerate() {
            let last = atlas.cells(Area::new(end.x, end.y, 1, 1))?[0];
            moving.extend(last.filter(|&last| last > 0).map(|last| (walker, 0, last)));
        }
        moving.extend(summary.walkers.is_empty().then_some((0, 0, summary.moves)));
        Ok(Self { moving, time: 0 })
    }

    /// The walker that moves at `time`, from 0, and its own moves by then. Times must increase. It is
    /// `None` if the walkers did not take turns so.
    fn mover(&mut self, time: u64) -> Option<(usize, u64)> {
        loop {
            let next_end = self.moving.iter().map(|&(.., last)| last).min()?;
            let (until, count) = (time.min(next_end), self.moving.len() as u64);
            let moves = until.checked_sub(self.time).filter(|&moves| moves > 0)?;
            for (place, (_, own, _)) in (0..).zip(&mut self.moving) {
                *own += (moves + count - 1 - place) / count;
            }
            self.moving.rotate_left((moves % count) as usize);
            self.time = until;
            let &(walker, own, last) = self.moving.last()?;
            if until == next_end {
                self.moving.pop().filter(|_| last == until)?;
            }
            if until == time {
                return Some((walker, own));
            }
        }
    }
}

/// A walker's path since it last came into sight.
struct Path {
    cells: Vec<Cell>,
    /// The walker's own moves when it stood on the last of them.
    moves: u64,
}

struct Tracer {
    board: Board,
    recording: Recording,
    /// How many moves have been recorded.
    moves: u64,
    paths: Vec<Path>,
}

impl Tracer {
    fn record(&mut self, walker: usize, cell: Cell, kind: StepKind, time: u64) -> Result<()> {
        self.moves += u64::from(kind != StepKind::Start);
        let index = self.board.index(cell).unwrap_or_default();
        self.recording.push_timed(Step::new(index, cell, walker as u8 + 1, kind), time)
    }

    /// Takes a first visit. If the walker comes from out of sight, its path starts afresh.
    fn arrive(&mut self, walker: usize, moves: u64, cell: Cell, time: u64) -> Result<()> {
        let path = &mut self.paths[walker];
        let is_next = std::mem::replace(&mut path.moves, moves) + 1 == moves;
        if !is_next {
            path.cells.clear();
        }
        path.cells.push(cell);
        self.record(walker, cell, if is_next { StepKind::Forward } else { StepKind::Start }, time)
    }

    /// Moves a lone walker that visits no new cell up to `time`. It must be retreating, as long as
    /// all the cells that it could go to are `in_sight`.
    fn retreat_until(&mut self, time: u64, in_sight: &dyn Fn(Cell) -> bool) -> Result<()> {
        while let Path { cells, moves } = &mut self.paths[0]
            && let [.., before, last] = cells[..]
            && *moves < time
            && in_sight(last)
        {
            cells.pop();
            *moves += 1;
            let now = *moves;
            self.record(0, before, StepKind::Retreat, now)?;
        }
        Ok(())
    }
}
