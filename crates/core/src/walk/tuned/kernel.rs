//! The inner loop: moves within the window, under a fixed order of the leaps.
//!
//! The path is chaotic, so a branch on the board would often be mispredicted. What is left is to
//! shorten the chain from one move to the next.
//!
//! The order is cut into *groups*: leaps that follow each other, lie in one row, and run from left
//! to right. The best move is then the lowest open bit of the first group that has one. On a side
//! of the square spiral, seen in the right frame, each row is one group, so a knight has four. A
//! move takes one load a group and a tree of conditional moves, after which the next loads can
//! start; the column is worked out while they are under way.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::geometry::{Frame, Point, SIDE};
use super::trail::Mark;
use super::window::Window;
use crate::cpu::Cpu;

/// Some leaps in one row. Rows and columns count from the lowest that the piece can reach.
#[derive(Clone, Copy, Default)]
struct Group {
    row: usize,
    /// The row, counted from the piece's own. It wraps below 0.
    rise: usize,
    columns: u64,
}

/// The most groups that are looked at without a branch.
const BRANCHLESS: usize = 8;

/// The reach for which some orders of the rows are compiled in.
const SHORT_REACH: usize = 2;

/// An order of the leaps, in the frame that needs the fewest groups.
pub(super) struct Table {
    pub(super) frame: Frame,
    count: usize,
    /// The first groups, then empty ones.
    first: [Group; BRANCHLESS],
    rest: Vec<Group>,
    /// For [`SHORT_REACH`], the first groups' rows as hexadecimal digits, the first lowest.
    rows: u32,
}

impl Table {
    /// `order` has the best leap first.
    pub(super) fn new(order: &[Point], reach: usize) -> Self {
        let in_frame = |frame: Frame| {
            let mut groups: Vec<Group> = Vec::new();
            for &leap in order {
                let Point { x, y } = frame.view_offset(leap);
                let (row, column) = ((y + reach as i64) as usize, 1 << (x + reach as i64));
                match groups.last_mut() {
                    Some(last) if last.row == row && last.columns < column => {
                        last.columns |= column
                    }
                    _ => groups.push(Group { row, rise: y as usize, columns: column }),
                }
            }
            (frame, groups)
        };
        let all = Frame::ALL.map(in_frame).into_iter();
        let (frame, groups) = all.min_by_key(|(_, groups)| groups.len()).unwrap_or_default();
        let first = std::array::from_fn(|i| groups.get(i).copied().unwrap_or_default());
        let rows = first.iter().rev().fold(0, |rows, group: &Group| rows << 4 | group.row as u32);
        Self {
            frame,
            count: groups.len(),
            first,
            rest: groups.into_iter().skip(BRANCHLESS).collect(),
            rows: if reach == SHORT_REACH { rows } else { ANY_ROWS },
        }
    }
}

/// What a run of the kernel came to.
pub(super) struct Dash {
    pub(super) moves: usize,
    /// The piece's place in the window.
    pub(super) place: Point,
    /// Whether it stopped because no leap was open.
    pub(super) stuck: bool,
}

/// Moves the piece from `place` until it is stuck, nears the window's edge, or has filled `path`.
/// That gets each place that it comes to, less the reach in both parts.
#[inline(always)]
pub(super) fn dash(
    cpu: impl Cpu,
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> Dash {
    match window.planes.len() - 2 {
        0 => dash_counting::<0>(cpu, window, table, place, path),
        3 => dash_counting::<3>(cpu, window, table, place, path),
        _ => dash_counting::<ANY_DIGITS>(cpu, window, table, place, path),
    }
}

/// These stand for a count of digits and for rows that are not known when compiling.
const ANY_DIGITS: usize = usize::MAX;
const ANY_ROWS: u32 = 0;

#[inline(always)]
fn dash_counting<const DIGITS: usize>(
    cpu: impl Cpu,
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> Dash {
    macro_rules! compiled_for {
        ($groups:expr, $rows:expr) => {
            cpu.enter(
                #[inline(always)]
                || dash_with::<$groups, $rows, DIGITS>(window, table, place, path),
            )
        };
    }
    // Known rows need no registers. These are the knight's and its sums' on the square spiral.
    match (table.count, table.rows) {
        (4, 0x4310) => compiled_for!(4, 0x4310),
        (4, 0x0134) => compiled_for!(4, 0x0134),
        (5, 0x43210) => compiled_for!(5, 0x43210),
        (5, 0x01234) => compiled_for!(5, 0x01234),
        (..=4, _) => compiled_for!(4, ANY_ROWS),
        (5, _) => compiled_for!(5, ANY_ROWS),
        _ => compiled_for!(BRANCHLESS, ANY_ROWS),
    }
}

/// The first `GROUPS` groups are looked at without a branch, and any others one by one.
#[inline(always)]
fn dash_with<const GROUPS: usize, const ROWS: u32, const DIGITS: usize>(
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> Dash {
    let reach = if ROWS == ANY_ROWS { window.reach.min(SIDE / 2) } else { SHORT_REACH };
    let (width, height) = window.span();
    let inner_columns = ((1 << width) - 1) << reach;
    let planes = &mut window.planes[..];
    let digits = if DIGITS == ANY_DIGITS { planes.len() - 2 } else { DIGITS };
    let words = Cell::from_mut(planes.as_flattened_mut()).as_slice_of_cells();
    let open = &words[digits * SIDE..][..2 * SIDE];
    let (counter, _) = words[reach..][..digits * SIDE].as_chunks::<SIDE>();
    let plane_from =
        |row: usize| open[row % SIDE..].first_chunk::<SIDE>().expect("there is padding");
    let own_row = plane_from(reach);
    let (mut masks, mut rises, mut rows) = ([0; GROUPS], [0; GROUPS], [own_row; GROUPS]);
    for i in 0..GROUPS {
        let Group { row, rise, columns } = table.first[i];
        let row = if ROWS == ANY_ROWS { row } else { (ROWS >> (4 * i) & 15) as usize };
        (masks[i], rises[i], rows[i]) = (columns, rise, plane_from(row));
    }

    let (mut x, mut y) = ((place.x as u32).wrapping_sub(reach as u32), place.y as usize - reach);
    // The bit of the piece's own point, whose visit is counted only after the loads for the next
    // move. They cannot need it, and this way they never wait for it.
    let (mut uncounted, mut moves, mut stuck) = (0, 0, false);
    while y < height && moves < path.len() {
        let mut found = [(0, 0); GROUPS];
        for i in 0..GROUPS {
            found[i] = (rows[i][y].get() & masks[i].wrapping_shl(x), rises[i]);
        }
        for plane in counter {
            let digit = plane[y].get();
            plane[y].set(digit ^ uncounted);
            uncounted &= digit;
        }
        own_row[y].set(own_row[y].get() ^ uncounted);
        let (mut bits, mut rise) = first_found(found);
        if GROUPS == BRANCHLESS && bits == 0 {
            std::hint::cold_path();
            let look = |group: &Group| (open[y + group.row].get() & group.columns << x, group.rise);
            let mut rest = table.rest.iter().map(look);
            (bits, rise) = rest.find(|&(bits, _)| bits != 0).unwrap_or_default();
        }
        uncounted = bits & bits.wrapping_neg();
        // A closure would be called on the cold path, and so keep all that it uses in memory.
        macro_rules! step {
            () => {
                (x, y) = (bits.trailing_zeros().wrapping_sub(reach as u32), y.wrapping_add(rise));
                path[moves] = Mark::of(Point::new(x.into(), y as i64));
                moves += 1;
            };
        }
        // One test serves for the window's edge and for a piece that is stuck.
        if uncounted & inner_columns == 0 {
            std::hint::cold_path();
            stuck = bits == 0;
            if !stuck {
                step!();
            }
            break;
        }
        step!();
    }
    let place = Point::new(x.wrapping_add(reach as u32).into(), y.wrapping_add(reach) as i64);
    if uncounted != 0 {
        super::layout::count_visit(&mut planes[..=digits], place);
    }
    Dash { moves, place, stuck }
}

/// The first pair whose bits are not 0, by a knockout of depth log `N`.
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
