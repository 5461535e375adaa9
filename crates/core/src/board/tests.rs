//! Laws that every board obeys, and the diagrams that say which board is which.

use super::*;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!($name, ".rs")))),*] };
}

/// Small indices, the edges of rings of every size, the limit, and random ones of every size.
fn sample_indices(board: Board) -> Vec<u64> {
    let (mut rng, last) = (fastrand::Rng::with_seed(1), board.max_index());
    let random: Vec<u64> = (0..600).map(|i| rng.u64(..=last) >> (i % 60)).collect();
    let edges = random.iter().map(|&index| board.ring_start(board.ring(index)));
    let edges: Vec<u64> = edges.flat_map(|start| [start.saturating_sub(1), start]).collect();
    (0..2000).chain(random).chain(edges).chain([last - 1, last]).collect()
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
        "triangle_reversed",
        "wedge",
        "wedge_zigzag",
        "cubic",
        "strip"
    );
    assert_eq!(sources.len(), Board::examples().count());
    for ((file, source), board) in sources.into_iter().zip(Board::examples()) {
        assert!(board.name().starts_with(&file.replace('_', "-")), "{board}");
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
    for board in Board::examples() {
        for index in sample_indices(board) {
            let (line, ring) = (board.line(index), board.ring(index));
            assert_eq!(board.index(board.cell(index)), Some(index), "{board}");
            assert!(board.ring_start(ring) <= index, "{board} {index}");
            assert!(index + line.len <= board.ring_start(ring + 1), "{board} {index}");
            for i in
                [0, line.len / 2, line.len - 1].into_iter().filter(|i| index + i <= board.last())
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
    for board in Board::examples() {
        for (&x, &y) in coordinates.iter().flat_map(|x| coordinates.iter().map(move |y| (x, y))) {
            for cell in [0, 1, limit].map(|z| Cell { x, y, z }) {
                assert!(
                    board.index(cell).is_none_or(|index| board.cell(index) == cell),
                    "{board} {cell:?}"
                );
                let highest = board.highest_within(Bounds::new(cell, cell));
                assert!(
                    highest == board.index(cell) || highest == Some(board.last()),
                    "{board} {cell:?}"
                );
            }
        }
        assert_eq!(board.ring_start(u64::MAX), u64::MAX);
    }
}

#[test]
fn bounds_are_tight() {
    for board in Board::examples() {
        let mut bounds = Bounds::default();
        for (cell, cells) in board.cells_from(0).zip(1..1500) {
            bounds = bounds.with(cell);
            assert_eq!(board.bounds(cells), bounds, "{board} {cells}");
        }
        assert!(board.bounds(u64::MAX).contains(board.cell(board.last())), "{board}");
    }
}

#[test]
fn the_highest_index_within_a_rectangle_is_found() {
    let mut rng = fastrand::Rng::with_seed(2);
    for board in Board::examples() {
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
    for (text, size) in [
        ("square:3", 25),
        ("hex:3", 19),
        ("hilbert:4", 64),
        ("cubic:2", 27),
        ("wedge:4", 16),
        ("strip-3:5", 15),
    ] {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.size(), board.to_string().as_str()), (Some(size), text));
        assert_eq!(board.cells_from(0).count() as u64, size);
        assert_eq!(board.index(board.cell(size)), None);
    }
    assert!("square:0".parse::<Board>().is_err() && "hilbert:31".parse::<Board>().is_err());
}

#[test]
fn a_strip_has_any_width() {
    let board: Board = " Strip-1e3".parse().unwrap();
    assert_eq!((board.name(), board.size()), ("strip-1000", None));
    assert_eq!(board.index(Cell::new(0, 1)), Some(1999));
    assert_eq!("strip-7".parse().ok(), Board::examples().find(|board| board.name() == "strip-7"));
    for text in ["strip", "strip-0", "strip-W", "strip:7", "strip-100001"] {
        assert!(text.parse::<Board>().unwrap_err().to_string().contains("needs a width"), "{text}");
    }
}

#[test]
fn what_a_board_says_of_straight_lines_is_true() {
    for board in Board::examples() {
        for step in (1..121).map(|index| Board::default().cell(index)) {
            let stays = board.index(step * 1000).is_some();
            assert_eq!(board.holds_ray(step), stays, "{board} {step:?}");
            for from in board.cells_from(0).take(if board.is_unimodal() { 200 } else { 0 }) {
                let line = (0..24).map_while(|steps| board.index(from + step * steps));
                let line: Vec<u64> = line.collect();
                let rises = line.windows(2).map(|pair| pair[0] < pair[1]);
                assert!(rises.is_sorted(), "{board}: {line:?}");
            }
        }
    }
}

#[test]
fn turns_are_counter_clockwise_degrees() {
    let from_east = |lattice: Lattice, x, y| lattice.turn(Cell::new(1, 0), Cell::new(x, y));
    let square = [(3, 0), (10_000, 1), (1, 1), (0, 1), (-1, 0), (0, -2), (10_000, -1)];
    assert_eq!(
        square.map(|(x, y)| from_east(Lattice::Square, x, y)),
        [0, 1, 45, 90, 180, 270, 360]
    );
    let hex = [(1, 1), (0, 1), (-1, 2), (-1, 1), (1, -1)];
    assert_eq!(hex.map(|(x, y)| from_east(Lattice::Hex, x, y)), [30, 60, 90, 120, 300]);
    assert_eq!(from_east(Lattice::Cubic, 0, -1), 90);
    assert_eq!(Lattice::Square.turn(Cell::default(), Cell::new(1, 0)), -1);
}
