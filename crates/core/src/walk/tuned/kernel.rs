//! The inner loop: moves within a [wide tile](super::wide), under a fixed order of the leaps.
//!
//! The path is chaotic, so a branch on the board would often be mispredicted. What is left is to
//! shorten the chain from one move to the next.
//!
//! The order is cut into *groups*: leaps that follow each other, lie in one row, and run from left
//! to right. The best move is then the lowest open bit of the first group that has one. On a side
//! of the square spiral, seen in the right frame, each row is one group, so a knight has four. A
//! move takes one load a group and some conditional moves, after which the next loads can start; the
//! column is worked out while they are under way.
//!
//! The loads keep to one *window* of 64 columns for as long as they can, since a load must wait for
//! a recent store that it only partly overlaps.

use std::hint::select_unpredictable;

use super::backtrack::Mark;
use super::geometry::{Frame, Point, SIDE};
use super::wide::{Side, TileSet, WIDTH, is_inner, tiles_between};
use crate::base::cpu::{Cpu, prefetch};
use crate::base::tuning::walk::{MAX_KERNEL_REACH, ROWS_AHEAD, WINDOW_MARGIN};

const ROW: usize = Side::USUAL.row();
const PLANE: usize = Side::USUAL.plane();

/// So many bytes can be read past the end of any wide tile, which spares most checks of bounds.
pub(super) const PADDING: usize = SIDE * ROW;

/// The fewest groups that the loop looks at.
const FEWEST_GROUPS: usize = 4;

/// Some leaps in one row.
#[derive(Clone, Copy, Default)]
struct Group {
    /// The row, counted from the piece's own.
    rise: i64,
    /// They count from the lowest that the piece can reach.
    columns: u64,
}

/// An order of the leaps, as groups in each frame.
pub(super) struct Table {
    groups: [Vec<Group>; 4],
    /// The frame that needs the fewest.
    pub(super) best: Frame,
    /// The longest part of any leap.
    pub(super) reach: usize,
}

impl Table {
    /// `order` has the best leap first.
    pub(super) fn new(order: &[Point], reach: usize) -> Self {
        let groups = Frame::ALL.map(|frame| {
            let mut groups: Vec<Group> = Vec::new();
            for &leap in order {
                let Point { x, y: rise } = frame.view_offset(leap);
                let column = 1 << (x + reach as i64);
                match groups.last_mut() {
                    Some(last) if last.rise == rise && last.columns < column => {
                        last.columns |= column
                    }
                    _ => groups.push(Group { rise, columns: column }),
                }
            }
            groups
        });
        let count = |frame: &Frame| groups[usize::from(frame.number())].len();
        let best = Frame::ALL.into_iter().min_by_key(count).unwrap_or_default();
        Self { groups, best, reach }
    }

    fn groups(&self, frame: Frame) -> &[Group] {
        &self.groups[usize::from(frame.number())]
    }

    /// Whether the kernel is as fast in this frame as in any.
    pub(super) fn suits(&self, frame: Frame) -> bool {
        self.groups(frame).len() <= self.groups(self.best).len().max(FEWEST_GROUPS)
    }
}

/// A piece in a wide tile.
pub(super) struct Job<'a> {
    /// The arena, from that tile's first plane on.
    pub(super) planes: &'a mut [u8],
    /// The count of planes less one.
    pub(super) digits: usize,
    pub(super) held: TileSet,
    pub(super) frame: Frame,
    pub(super) table: &'a Table,
    /// It must be [inner](is_inner).
    pub(super) place: Point,
    /// 1 if the piece is drifting up the rows, and else -1.
    pub(super) climb: i64,
    /// This gets each place that the piece comes to, as the number of its bit in a plane.
    pub(super) path: &'a mut [Mark],
}

/// What a run of the kernel came to.
pub(super) struct KernelResult {
    pub(super) moves: usize,
    pub(super) place: Point,
    /// Whether it stopped because no leap was open.
    pub(super) stuck: bool,
    /// The tiles that must be made hot for it to go on.
    pub(super) missing: TileSet,
}

/// Moves the piece until it is stuck, nears the wide tile's edge or a tile that is not hot, or has
/// filled its path.
#[inline(always)]
pub(super) fn run(cpu: impl Cpu, job: Job) -> KernelResult {
    match job.digits {
        0 => run_with_digits::<0>(cpu, job),
        3 => run_with_digits::<3>(cpu, job),
        _ => run_with_digits::<ANY>(cpu, job),
    }
}

/// Stands for a count of digits that is not known when compiling.
const ANY: usize = usize::MAX;

#[inline(always)]
fn run_with_digits<const DIGITS: usize>(cpu: impl Cpu, job: Job) -> KernelResult {
    macro_rules! with_groups {
        ($count:expr) => {
            cpu.enter(
                #[inline(always)]
                || run_with_groups::<{ $count }, DIGITS>(cpu, job),
            )
        };
    }
    match job.table.groups(job.frame).len() {
        ..=FEWEST_GROUPS => with_groups!(FEWEST_GROUPS),
        5 => with_groups!(5),
        _ => with_groups!(8),
    }
}

/// The first `GROUPS` groups are looked at without a branch, and any others one by one.
#[inline(always)]
fn run_with_groups<const GROUPS: usize, const DIGITS: usize>(
    cpu: impl Cpu,
    Job { planes, digits, held, frame, table, mut place, climb, path }: Job,
) -> KernelResult {
    let digits = if DIGITS == ANY { digits } else { DIGITS };
    let planes = &mut planes[..(digits + 1) * PLANE + PADDING];
    let (reach, groups) = (table.reach.min(MAX_KERNEL_REACH), table.groups(frame));
    // The cursor is the window's first byte in the lowest row that the piece can reach.
    let own_row = reach * ROW;
    let (mut masks, mut rows) = ([0; GROUPS], [0; GROUPS]);
    for i in 0..GROUPS {
        let group = groups.get(i).copied().unwrap_or_default();
        (masks[i], rows[i]) = (group.columns, row_of(&group, reach));
    }
    let mut rises = [0; GROUPS];
    for i in 0..GROUPS {
        // Else the compiler moves the subtraction into the chain from move to move.
        rises[i] = cpu.scalar(rows[i].wrapping_sub(own_row) as u64) as usize;
    }
    let ahead = (climb * ROWS_AHEAD * ROW as i64) as usize;
    let inner_columns = ((1 << (SIDE - 2 * reach)) - 1) << reach;
    let (mut moves, mut stuck, mut missing) = (0, false, 0);
    let mut goes_right = place.x < WIDTH as i64 / 2;
    while moves < path.len() && !stuck && is_inner(place, reach) {
        let (low, high) = window(place, reach as i64, goes_right);
        missing = tiles_between(low, high) & !held;
        if missing != 0 {
            break;
        }
        let first = low.y as usize * ROW;
        let end = (high.y as usize + 1 - 2 * reach).min(WIDTH) * ROW;
        let mut cursor = (place.y as usize - reach) * ROW + low.x as usize / 8;
        let mut column = (place.x - low.x) as usize;
        // The bit of the piece's own place, whose visit is counted only after the loads for the next
        // move. They cannot need it, and this way they never wait for it.
        let mut uncounted = u64::from(moves > 0) << column;
        while first <= cursor && cursor < end && moves < path.len() {
            let (x, from) = (column.wrapping_sub(reach) as u32, cursor);
            let mut found = [(0, 0); GROUPS];
            for i in 0..GROUPS {
                let word = load(planes, digits * PLANE + rows[i] + from);
                found[i] = (word & masks[i].wrapping_shl(x), rises[i]);
            }
            let (mut bits, mut rise) = first_found(found);
            for digit in 0..digits + 1 {
                let at = digit * PLANE + own_row + from;
                // Most moves rise by two rows at most, so this misses few.
                prefetch(planes, at.wrapping_add(ahead));
                prefetch(planes, at.wrapping_add(ahead).wrapping_add(ROW));
                let word = load(planes, at);
                planes[at..at + 8].copy_from_slice(&(word ^ uncounted).to_le_bytes());
                uncounted &= word;
            }
            // One test serves for the window's edge and for a move that is not found yet.
            uncounted = bits & bits.wrapping_neg();
            if uncounted & inner_columns == 0 {
                std::hint::cold_path();
                let mut rest = groups.get(GROUPS..).unwrap_or_default();
                while let (0, [group, others @ ..]) = (bits, rest) {
                    let row = row_of(group, reach);
                    (rise, rest) = (row.wrapping_sub(own_row), others);
                    bits = load(planes, digits * PLANE + row + from)
                        & group.columns << (cpu.scalar(x.into()) % 64);
                }
                stuck = bits == 0;
                if stuck {
                    column = x as usize + reach;
                    break;
                }
                uncounted = bits & bits.wrapping_neg();
                if uncounted & inner_columns == 0 {
                    (cursor, column) =
                        land(from.wrapping_add(rise), bits, own_row, &mut path[moves]);
                    moves += 1;
                    break;
                }
            }
            (cursor, column) = land(from.wrapping_add(rise), bits, own_row, &mut path[moves]);
            moves += 1;
        }
        place = Point::new(low.x + column as i64, (cursor.wrapping_add(own_row) / ROW) as i64);
        goes_right = column >= SIDE / 2;
    }
    if moves > 0 && !stuck {
        Side::USUAL.count_visit(planes, digits + 1, place);
    }
    KernelResult { moves, place, stuck, missing }
}

/// The bytes from the cursor to a group's row.
#[inline(always)]
fn row_of(group: &Group, reach: usize) -> usize {
    ((group.rise + reach as i64) as usize).min(SIDE - 1) * ROW
}

/// Marks the lowest of some bits of the word at a byte. Returns the cursor and the column for it.
#[inline(always)]
fn land(cursor: usize, bits: u64, own_row: usize, mark: &mut Mark) -> (usize, usize) {
    let column = bits.trailing_zeros() as usize;
    *mark = Mark((8 * cursor.wrapping_add(own_row) + column) as u32);
    (cursor, column)
}

#[inline(always)]
fn load(planes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(planes[at..at + 8].try_into().expect("that is 8 bytes"))
}

/// The lowest and the highest place of a window that holds every leap from an inner place. The piece
/// is likely to go on as it went, so it is put near the rear. The rows are those of whole tiles.
#[inline(always)]
fn window(place: Point, reach: i64, goes_right: bool) -> (Point, Point) {
    let (side, last) = (SIDE as i64, WIDTH as i64 - 1);
    let rear = (2 * reach + 4).min(side / 2 - 1);
    let column = select_unpredictable(goes_right, rear, side - 1 - rear);
    let x = (place.x - column + 4).clamp(0, last + 1 - side) & !7;
    let rows = reach + WINDOW_MARGIN;
    let (low, high) = ((place.y - rows).max(0) & -side, (place.y + rows).min(last) | (side - 1));
    (Point::new(x, low), Point::new(x + side - 1, high))
}

/// The first pair whose bits are not 0, by a tree of conditional moves of depth log `N`.
#[inline(always)]
fn first_found<const N: usize>(mut found: [(u64, usize); N]) -> (u64, usize) {
    let mut any = [0; N];
    for i in 0..N {
        any[i] = found[i].0;
    }
    for gap in [1, 2, 4] {
        for i in 0..N {
            if i % (2 * gap) == 0 && i + gap < N {
                found[i].1 = select_unpredictable(any[i] != 0, found[i].1, found[i + gap].1);
                found[i].0 = select_unpredictable(any[i] != 0, found[i].0, found[i + gap].0);
                any[i] |= any[i + gap];
            }
        }
    }
    found[0]
}
