//! Laws that every board obeys, and the diagrams that say which board is which.

use super::*;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!($name, ".rs")))),*] };
}

/// Small indices, the edges of rings of every size, the limit, and random ones of every size.
fn sample_indices(board: Board) -> Vec<u64> {
    let mut rng = fastrand::Rng::with_seed(1);
    let random: Vec<u64> = (0..600).map(|i| rng.u64(..=MAX_INDEX) >> (i % 60)).collect();
    let edges = random.iter().map(|&index| board.ring_start(board.ring(index)));
    let edges: Vec<u64> = edges.flat_map(|start| [start.saturating_sub(1), start]).collect();
    (0..2000).chain(random).chain(edges).chain([MAX_INDEX - 1, MAX_INDEX]).collect()
}

#[test]
fn every_board_matches_its_diagram() {
    let sources = sources!(
        "square",
        "double",
        "quadruple",
        "diamond",
        "hex",
        "antidiagonal",
        "antidiagonal_zigzag",
        "corner",
        "corner_zigzag",
        "hilbert",
        "half_square",
        "half_diamond",
        "triangle",
        "triangle_antidiagonal",
        "cubic"
    );
    assert_eq!(sources.len(), Board::all().count());
    for (file, source) in sources {
        let board: Board = file.replace('_', "-").parse().unwrap();
        let diagram = source.split("```").nth(1).unwrap();
        let lines: Vec<&str> =
            diagram.lines().filter_map(|line| line.strip_prefix("//! ")).collect();
        let fields = |line: &str| -> Vec<Option<i64>> {
            (4..line.len()).step_by(3).map(|at| line[at..at + 3].trim().parse().ok()).collect()
        };
        let xs = fields(lines.iter().rfind(|line| !line.is_empty()).unwrap());
        let mut checked = 0;
        for row in lines.iter().filter(|line| line.contains('|')) {
            let y = row[..2].trim().parse().unwrap();
            for (x, index) in xs.iter().zip(fields(row)).filter_map(|(x, index)| x.zip(index)) {
                assert_eq!(board.index(Cell::new(x, y)), Some(index as u64), "{board} ({x},{y})");
                checked += 1;
            }
        }
        assert!(checked >= 9, "{board}");
    }
}

#[test]
fn indices_cells_rings_and_lines_agree_up_to_the_limit() {
    for board in Board::all() {
        for index in sample_indices(board) {
            let (line, ring) = (board.line(index), board.ring(index));
            assert_eq!(board.index(board.cell(index)), Some(index), "{board}");
            assert!(board.ring_start(ring) <= index, "{board} {index}");
            assert!(index + line.len <= board.ring_start(ring + 1), "{board} {index}");
            for i in [0, line.len / 2, line.len - 1].into_iter().filter(|i| index + i <= MAX_INDEX)
            {
                assert_eq!(board.index(line.skip(i).cell), Some(index + i), "{board} {index}");
            }
        }
    }
}

#[test]
fn far_cells_are_exact_or_refused() {
    let limit = MAX_COORDINATE as i64;
    let sizes = [0, 1, 500_000, 1_000_000, 400_000_000, 1 << 30, limit, limit + 1, i64::MAX];
    let coordinates: Vec<i64> = sizes.iter().flat_map(|&c| [c, -c]).chain([i64::MIN]).collect();
    for board in Board::all() {
        for (&x, &y) in coordinates.iter().flat_map(|x| coordinates.iter().map(move |y| (x, y))) {
            for cell in [0, 1, limit].map(|z| Cell { x, y, z }) {
                assert!(
                    board.index(cell).is_none_or(|index| board.cell(index) == cell),
                    "{board} {cell:?}"
                );
                let highest = board.highest_within(Bounds::new(cell, cell));
                assert!(
                    highest == board.index(cell) || highest == Some(MAX_INDEX),
                    "{board} {cell:?}"
                );
            }
        }
        assert_eq!(board.ring_start(u64::MAX), u64::MAX);
    }
}

#[test]
fn bounds_are_tight() {
    for board in Board::all() {
        let mut bounds = Bounds::default();
        for (cell, cells) in board.cells_from(0).zip(1..1500) {
            bounds = bounds.with(cell);
            assert_eq!(board.bounds(cells), bounds, "{board} {cells}");
        }
        assert!(board.bounds(u64::MAX).contains(board.cell(MAX_INDEX)), "{board}");
    }
}

#[test]
fn the_highest_index_within_a_rectangle_is_found() {
    let mut rng = fastrand::Rng::with_seed(2);
    for board in Board::all() {
        for _ in 0..400 {
            let [a, b] = [(); 2].map(|()| Cell {
                x: rng.i64(-6..10),
                y: rng.i64(-6..10),
                z: rng.i64(-4..5),
            });
            let bounds @ Bounds { min, max } = Bounds::new(a, b);
            let columns = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y)));
            let cells = columns.flat_map(|(x, y)| (min.z..=max.z).map(move |z| Cell { x, y, z }));
            let highest = cells.filter_map(|cell| board.index(cell)).max();
            assert_eq!(board.highest_within(bounds), highest, "{board} {bounds:?}");
        }
    }
}

#[test]
fn a_bounded_board_keeps_whole_rings() {
    for (text, size) in [("square:3", 25), ("hex:3", 19), ("hilbert:4", 64), ("cubic:2", 27)] {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.size(), board.to_string().as_str()), (Some(size), text));
        assert_eq!(board.cells_from(0).count() as u64, size);
        assert_eq!(board.index(board.cell(size)), None);
    }
    assert!("square:0".parse::<Board>().is_err() && "hilbert:31".parse::<Board>().is_err());
}
