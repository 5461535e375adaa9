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

use super::backtrack::Mark;
use super::geometry::{Frame, Point, SIDE};
use super::window::Window;

/// Some leaps in one row. Rows and columns count from the lowest that the piece can reach.
#[derive(Clone, Copy, Default)]
struct Group {
    row: usize,
    /// The row, counted from the piece's own. It wraps below 0.
    rise: usize,
    columns: u64,
}

/// An order of the leaps, in the frame that needs the fewest groups.
#[derive(Default)]
pub(super) struct Table {
    pub(super) frame: Frame,
    groups: Vec<Group>,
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
            Self { frame, groups }
        };
        Frame::ALL
            .map(in_frame)
            .into_iter()
            .min_by_key(|table| table.groups.len())
            .unwrap_or_default()
    }
}

/// What a run of the kernel came to.
pub(super) struct KernelResult {
    pub(super) moves: usize,
    /// The piece's place in the window.
    pub(super) place: Point,
    /// Whether it stopped because no leap was open.
    pub(super) stuck: bool,
}

/// Moves the piece from `place` until it is stuck, nears the window's edge, or has filled `path`.
/// That gets each point that it comes to, as the window's frame sees it.
#[inline(always)]
pub(super) fn run(
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> KernelResult {
    match window.planes.len() - 2 {
        0 => run_with_digits::<0>(window, table, place, path),
        3 => run_with_digits::<3>(window, table, place, path),
        _ => run_with_digits::<ANY>(window, table, place, path),
    }
}

/// Stands for a count of digits that is not known when compiling.
const ANY: usize = usize::MAX;

#[inline(always)]
fn run_with_digits<const DIGITS: usize>(
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> KernelResult {
    match table.groups.len() {
        ..=4 => run_with_groups::<4, DIGITS>(window, table, place, path),
        5 => run_with_groups::<5, DIGITS>(window, table, place, path),
        _ => run_with_groups::<8, DIGITS>(window, table, place, path),
    }
}

/// The first `GROUPS` groups are looked at without a branch, and any others one by one.
#[inline(always)]
fn run_with_groups<const GROUPS: usize, const DIGITS: usize>(
    window: &mut Window,
    table: &Table,
    place: Point,
    path: &mut [Mark],
) -> KernelResult {
    let (reach, (width, height)) = (window.reach.min(SIDE / 2), window.span());
    let (inner_columns, corner) = (((1 << width) - 1) << reach, window.corner);
    let digits = if DIGITS == ANY { window.planes.len() - 2 } else { DIGITS };
    let words = Cell::from_mut(window.planes.as_flattened_mut()).as_slice_of_cells();
    let open = &words[digits * SIDE..][..2 * SIDE];
    let (counter, _) = words[reach..][..digits * SIDE].as_chunks::<SIDE>();
    let plane_from = |row: usize| open[row..].first_chunk::<SIDE>().expect("there is padding");
    let own_row = plane_from(reach);
    let (mut masks, mut rises, mut rows) = ([0; GROUPS], [0; GROUPS], [own_row; GROUPS]);
    for i in 0..GROUPS {
        let Group { row, rise, columns } = table.groups.get(i).copied().unwrap_or_default();
        (masks[i], rises[i], rows[i]) = (columns, rise, plane_from(row));
    }
    let origin = Mark::of(corner + Point::new(0, reach as i64)).0;
    let mark = |column: u32, y| Mark(origin.wrapping_add(column).wrapping_add((y as u32) << 16));

    let (mut column, mut y) = (place.x as u32, place.y as usize - reach);
    // The bit of the piece's own point, whose visit is counted only after the loads for the next
    // move. They cannot need it, and this way they never wait for it.
    let (mut uncounted, mut moves, mut stuck) = (0, 0, false);
    while y < height && moves < path.len() {
        let x = column.wrapping_sub(reach as u32);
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
        let (bits, rise) = first_found(found);
        let from = y;
        (uncounted, column, y) =
            (bits & bits.wrapping_neg(), bits.trailing_zeros(), y.wrapping_add(rise));
        path[moves] = mark(column, y);
        // One test serves for the window's edge and for a move that is not found yet.
        if uncounted & inner_columns == 0 {
            std::hint::cold_path();
            if bits == 0 {
                let look =
                    |group: &Group| (open[from + group.row].get() & group.columns << x, group.rise);
                let rest = table.groups.iter().skip(GROUPS);
                let Some((bits, rise)) = rest.map(look).find(|&(bits, _)| bits != 0) else {
                    (column, y, stuck) = (x + reach as u32, from, true);
                    break;
                };
                (uncounted, column, y) =
                    (bits & bits.wrapping_neg(), bits.trailing_zeros(), from.wrapping_add(rise));
                path[moves] = mark(column, y);
            }
            if uncounted & inner_columns == 0 {
                moves += 1;
                break;
            }
        }
        moves += 1;
    }
    if corner.x as u16 > u16::MAX - SIDE as u16 {
        // There the sum of the columns may have carried into the row.
        let carried = path[..moves].iter_mut().filter(|mark| (mark.0 as u16) < SIDE as u16);
        carried.for_each(|mark| mark.0 = mark.0.wrapping_sub(1 << 16));
    }
    let place = Point::new(column.into(), y.wrapping_add(reach) as i64);
    if uncounted != 0 {
        super::layout::count_visit(&mut window.planes[..=digits], place);
    }
    KernelResult { moves, place, stuck }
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
