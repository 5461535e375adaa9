//! The map of a settled pattern, against its single cells and against a plain run.

mod common;

use common::{Server, light};
use gambado_core::Rules;
use gambado_core::board::{Bounds, Cell};
use gambado_core::settle::Census;
use serde_json::{Value, json};

#[test]
fn squares_hold_what_their_cells_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in [
        "place knight --players 6",
        "place knight --board hex",
        "place wazir ferz --board diamond",
        "place king king --board wedge-zigzag",
    ] {
        let rules: Rules = rules.parse().unwrap();
        let (board, pattern) = (rules.board(), rules.settle(2000, &mut ()).unwrap().pattern);
        let pattern = pattern.unwrap_or_else(|| panic!("{rules} settles"));
        for trial in 0..60 {
            let digits = rng.u32(3..18);
            let index = pattern.first_index() + rng.u64(..10u64.pow(digits));
            let (level, near) = ([0, 1, 2, 6][trial % 4], board.cell(index));
            // Only an exact count can end within a ring.
            let end = if level > 2 { 1 << 59 } else { index + rng.u64(..2 * index.isqrt()) };
            let indices = pattern.first_index()..end;
            let middle = Cell::new(near.x >> level, near.y >> level);
            let reach = if level > 2 { Cell::new(0, 0) } else { Cell::new(4, 3) };
            let squares = Bounds::new(middle - reach, middle + reach);
            let census = Census::new(&pattern, indices.clone(), level, squares);
            for (square, found) in squares.cells().zip(census.squares()) {
                let (side, mut counts) = (1 << level, vec![0.0; found.len()]);
                let cells = Bounds::new(Cell::new(0, 0), Cell::new(side - 1, side - 1)).cells();
                let cells = cells.filter_map(|cell| board.index(square * side + cell));
                for index in cells.filter(|index| indices.contains(index)) {
                    let owner = usize::from(pattern.owner(index).unwrap());
                    counts[0] += 1.0;
                    counts[owner] += f64::from(owner > 0);
                }
                let slack = if level > 2 { 0.15 * (side * side) as f64 } else { 0.0 };
                let near = |(found, exact): (&f64, &f64)| (found - exact).abs() <= slack;
                assert!(found.iter().zip(&counts).all(near), "{rules}: {found:?} {counts:?}");
            }
        }
    }
}

#[test]
fn a_settled_pattern_looks_the_same_from_its_formulas_as_when_it_is_played() {
    let server = Server::new();
    let (rules, count) = ("place knight --players 6", 1_500_000);
    let [played, proved] = [(); 2].map(|()| server.start(json!({"rules": rules})));
    while server.post(&format!("{proved}/search"), json!({})).ok().json() == true {}
    let [slow, quick] = [&played, &proved].map(|run| server.advance(run, count));
    assert_eq!((&slow["proof"], &quick["proof"]["period"]), (&Value::Null, &json!(12)));
    assert_eq!(slow["owned"], quick["owned"]);
    let both = |part: &str| [&played, &proved].map(|run| server.get(&format!("{run}/{part}")).ok());
    let [slow, quick] = both("cells?region=590,-30,630,30");
    assert_eq!(slow.json(), quick.json());
    for (scale, most) in [(1.5, 0.0), (4.0, 0.0), (16.0, 0.02)] {
        let [slow, quick] = both(&format!("tile?scale={scale}&column=0&row=-1"));
        let [slow, quick] = [slow, quick].map(|tile| tile.pixels().into_flattened());
        let gaps = slow.into_iter().zip(quick).map(|(a, b)| (light(a) - light(b)).abs());
        let gap = gaps.sum::<f64>() * scale * scale / (0.75 * count as f64);
        assert!(gap <= most, "{gap} at {scale}");
    }
    let [slow, quick] = [&played, &proved].map(|run| server.advance(run, u64::MAX));
    assert_eq!((&slow["count"], &slow["owned"]), (&json!(10u64.pow(18)), &quick["owned"]));
}
