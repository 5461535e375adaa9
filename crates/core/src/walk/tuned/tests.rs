//! The tuned walk against the reference.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::geometry::{Frame, Key, Plane, Point, SIDE};
use super::walker::Walker;
use crate::board::{Board, Cell, Lattice};
use crate::{Goal, Piece, Rules, Run, Slice, Status, Step, Summary, Tuning, Wants};

fn rules(text: &str) -> Rules {
    format!("walk {text}").parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn shuffled(seed: u64) -> Tuning {
    Tuning { shuffle: seed, portable: seed % 2 == 1, ..Tuning::default() }
}

fn steps(run: &mut Run, moves: u64) -> (Vec<Step>, Status) {
    let (mut slice, mut steps) = (Slice::new(Wants::EVENTS), Vec::new());
    loop {
        let status = run.advance(Goal::Moves(moves), &mut slice).unwrap();
        steps.extend(&slice.steps);
        if status != Status::Running {
            return (steps, status);
        }
    }
}

fn checkpoint(run: &Run) -> Vec<u8> {
    let mut bytes = Vec::new();
    run.checkpoint(&mut bytes).unwrap();
    bytes
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn random_rules(rng: &mut Rng) -> String {
    let planes: Vec<Board> =
        Board::examples().filter(|board| board.lattice() != Lattice::Cubic).collect();
    let board = if rng.u8(..3) == 0 { Board::default() } else { pick(rng, &planes) };
    let rings = if board.ring(1 << 20) < 100 { 2..7 } else { 2..90 };
    let board =
        if rng.u8(..6) == 0 { format!("{board}:{}", rng.u8(rings)) } else { board.to_string() };
    let (longest, scale) =
        (pick(rng, &[2, 2, 2, 3, 5, 12, 27, 45, 70, 1400]), pick(rng, &[1, 1, 1, 1, 2, 7]));
    let terms: Vec<String> = (0..pick(rng, &[1, 1, 2, 4]))
        .map(|_| {
            let (x, y) = (rng.i64(-longest..=longest) * scale, rng.i64(1..=longest) * scale);
            match rng.u8(..30) {
                0 => format!("box:{}", rng.u8(1..10)),
                1..5 => format!("to:{x},{}", y * pick(rng, &[-1, 1])),
                _ => format!("{x},{y}"),
            }
        })
        .collect();
    let cells = board.parse::<Board>().unwrap().last() + 1;
    let far = pick(rng, &[1, 1, 50, 100_000, 10u64.pow(9), 10u64.pow(17)]);
    let start = rng.u64(..far.min(cells));
    let mut text = format!("--board {board} --piece {} --first 0 --start {start}", terms.join("+"));
    let mut keys = ["number", "taxicab", "euclid", "chebyshev"];
    rng.shuffle(&mut keys);
    if rng.bool() {
        text += &format!(" --prefer {}", keys[..rng.usize(1..4)].join(","));
    }
    text += &format!(" --visits {}", pick(rng, &[1, 1, 1, 1, 2, 3, 6, 8, 36, 1000]));
    text + pick(rng, &["", " --when-trapped backtrack"])
}

/// Plays `text` on both engines, in stages with a checkpoint and another tuning after each.
fn compare(text: &str, stages: &[u64], rng: &mut Rng) {
    let rules = rules(text);
    let mut reference = Run::with_tuning(&rules, Tuning::REFERENCE).unwrap();
    let mut tuned = Run::with_tuning(&rules, shuffled(rng.u64(..40))).unwrap();
    assert_eq!(tuned.engine(), "tiles", "{text}");
    for &moves in stages {
        if rng.bool() {
            tuned = Run::restore(&rules, shuffled(rng.u64(..40)), &mut &checkpoint(&tuned)[..])
                .unwrap();
        }
        let (expected, status) = steps(&mut reference, moves);
        if rng.u8(..4) == 0 {
            assert_eq!(tuned.finish(Goal::Moves(moves)).unwrap(), status, "{text}");
        } else {
            let found = steps(&mut tuned, moves);
            let differ = found.0.iter().zip(&expected).position(|(a, b)| a != b);
            assert_eq!((differ, found.0.len(), found.1), (None, expected.len(), status), "{text}");
        }
        assert_eq!(tuned.summary(), reference.summary(), "{text} --moves {moves}");
        for step in expected.iter().step_by(expected.len() / 40 + 1) {
            for cell in [step.cell, step.cell + Cell::new(rng.i64(-3..4), rng.i64(-3..4))] {
                assert_eq!(tuned.visits(cell), reference.visits(cell), "{text} at {cell:?}");
            }
        }
    }
}

#[test]
fn random_rules_agree_with_the_reference() {
    let cases = crate::base::cases(400);
    for seed in 0..cases {
        let rng = &mut Rng::with_seed(seed);
        let text = random_rules(rng);
        let most = if text.contains("box") { 1000 } else { 12_000 };
        compare(&text, &[rng.u64(..3), rng.u64(3..most / 2), most], rng);
    }
}

#[test]
fn long_walks_agree_with_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for text in [
        "--when-trapped backtrack",
        "--prefer taxicab,euclid",
        "--prefer euclid --when-trapped backtrack",
        "--piece 1,2+0,2+2,2",
        "--piece 1,1+2,2",
        "--visits 6",
        "--piece king --board hex",
        "--piece wazir --board diamond",
        "--piece wazir --board hilbert",
        "--piece king --board antidiagonal --prefer euclid",
        "--piece 1,2+0,1 --board quadruple --when-trapped backtrack",
    ] {
        compare(text, &[40_000, 150_000], rng);
    }
}

#[test]
fn the_longest_leaps_of_the_kernel_and_the_next_agree_with_the_reference() {
    let rng = &mut Rng::with_seed(2);
    for piece in ["26,27", "1,27+1,2", "1,28", "to:27,1+to:-27,2"] {
        compare(&format!("--piece {piece} --start 1e7 --when-trapped backtrack"), &[9000], rng);
    }
}

#[test]
fn scattered_tiles_take_little_memory() {
    let tilted_knight = "to:998,2001+to:-2001,998+to:-998,-2001+to:2001,-998+\
                         to:1999,1002+to:-1002,1999+to:-1999,-1002+to:1002,-1999";
    for piece in ["to:1000,1 --visits 1000", "to:60,1 --visits 1000", tilted_knight] {
        let Rules::Walk(rules) = rules(&format!("--piece {piece} --when-trapped backtrack")) else {
            panic!("not a walk")
        };
        let mut walker = Walker::new(&rules.norm_rules().unwrap(), Tuning::default());
        walker.walk(30_000, None).unwrap();
        assert!(walker.memory() < 16 << 20, "{piece}: {}", walker.memory());
    }
}

#[test]
fn a_restarted_run_agrees_with_a_new_one() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let board = pick(
            rng,
            &["square", "square", "square:30", "hex", "diamond", "hilbert", "antidiagonal"],
        );
        let piece =
            pick(rng, &["1,2", "1,2", "1,3", "0,2", "1,2+0,2", "to:1,2+to:-2,-1+to:1,-1", "5,8"]);
        let keys = pick(rng, &["number", "taxicab,euclid", "euclid"]);
        let from = |start| {
            rules(&format!("--board {board} --piece {piece} --prefer {keys} --start {start}"))
        };
        let mut run = Run::with_tuning(&from(1), shuffled(seed + 2)).unwrap();
        for _ in 0..6 {
            let rules = from(rng.u64(1..2500));
            run.restart(&rules).unwrap();
            let mut reference = Run::with_tuning(&rules, Tuning::REFERENCE).unwrap();
            for moves in [0, rng.u64(..300), 2500] {
                assert!(steps(&mut run, moves) == steps(&mut reference, moves), "{rules}");
                assert_eq!(run.summary(), reference.summary(), "{rules}");
                let cell = run.walker_at().unwrap() + Cell::new(rng.i64(-2..3), rng.i64(-2..3));
                assert_eq!(run.visits(cell), reference.visits(cell), "{rules}");
            }
            let restored = Run::restore(&rules, Tuning::default(), &mut &checkpoint(&run)[..]);
            assert_eq!(restored.unwrap().summary(), reference.summary(), "{rules}");
        }
    }
}

/// The count of cells and the lowest index of each island, by a flood over the cells near the origin.
fn islands_by_cells(run: &Run, leaps: &[Cell], start: Cell) -> Vec<(u64, u64)> {
    let board = run.rules().board();
    let Summary::Walk(walk) = run.summary() else { panic!("not a walk") };
    let reach = leaps.iter().map(|leap| leap.x.abs()).max().unwrap() as u64;
    let end = board.ring_start(board.ring(walk.highest_visited.number) + 1 + reach);
    let flood = |seed: Cell, seen: &mut FxHashSet<Cell>, passable: &dyn Fn(Cell) -> bool| {
        let (mut stack, mut indices) = (vec![seed], Vec::new());
        while let Some(cell) = stack.pop() {
            let Some(index) = board.index(cell) else { continue };
            if passable(cell) && (index >= end || seen.insert(cell)) {
                indices.push(index);
                stack.extend(leaps.iter().filter(|_| index < end).map(|&leap| cell + leap));
            }
        }
        indices
    };
    let mut seen = FxHashSet::default();
    let reachable = flood(start, &mut FxHashSet::default(), &|_| true);
    let parts = reachable
        .into_iter()
        .map(|index| flood(board.cell(index), &mut seen, &|cell| run.visits(cell) == 0));
    let enclosed = parts.filter(|part| part.iter().all(|&index| index < end));
    let mut islands: Vec<_> =
        enclosed.filter_map(|part| Some((part.len() as u64, *part.iter().min()?))).collect();
    islands.sort_by_key(|island| island.1);
    islands
}

#[test]
fn islands_agree_with_a_flood_over_cells() {
    let mut found = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let board: Board =
            pick(rng, &["square", "square", "hex", "diamond", "antidiagonal", "half-square"])
                .parse()
                .unwrap();
        let piece =
            pick(rng, &["1,2", "1,3", "0,1", "1,1", "2,4", "2,3", "1,2+1,1", "3,4", "1,22"]);
        let rest = pick(rng, &["", "--prefer taxicab", "--prefer euclid", "--visits 2"]);
        let start = rng.u64(..3000);
        let text = format!(
            "--board {board} --piece {piece} --first 0 --start {start} {rest} --when-trapped backtrack"
        );
        let mut run = Run::with_tuning(&rules(&text), shuffled(seed)).unwrap();
        run.finish(Goal::Moves(1000)).unwrap();
        let Summary::Walk(early) = run.summary() else { panic!("not a walk") };
        run.finish(Goal::Moves(rng.u64(1000..30_000))).unwrap();
        let islands = run.islands().unwrap();
        assert_eq!(
            (islands.growth[2].moves, Some(islands.growth[2].lowest_unvisited)),
            (1000, early.lowest_unvisited)
        );
        let piece = Piece::parse(piece, board.lattice()).unwrap();
        let listed: Vec<_> =
            islands.first.iter().map(|island| (island.cells, island.lowest.number)).collect();
        assert_eq!(listed, islands_by_cells(&run, piece.leaps(), board.cell(start)), "{text}");
        found += islands.count;
    }
    assert!(found > 0);
}

#[test]
fn a_retreat_past_the_kept_stack_goes_all_the_way_back() {
    let rules = rules("--board square:150 --when-trapped backtrack");
    let mut run = Run::new(&rules).unwrap();
    assert_eq!(run.finish(Goal::End).unwrap(), Status::Ended);
    let Summary::Walk(walk) = run.summary() else { panic!("not a walk") };
    let forward = 299 * 299 - 1;
    assert_eq!((walk.moves, walk.retreats, walk.last.number), (2 * forward, forward, 1));
    assert_eq!(walk.lowest_unvisited, None);
}

#[test]
fn both_engines_fail_alike_at_the_highest_number() {
    let mut failures = 0;
    for board in ["square", "quadruple", "hex", "antidiagonal"] {
        for rest in [
            "--piece to:1,0",
            "--piece to:0,-1",
            "--prefer taxicab",
            "--piece 1,2",
            "--prefer euclid",
        ] {
            let rules = rules(&format!("--board {board} --start 999999990000000000 {rest}"));
            let [tuned, reference] = [Tuning::default(), Tuning::REFERENCE].map(|tuning| {
                let mut run = Run::with_tuning(&rules, tuning).unwrap();
                (run.finish(Goal::Moves(500)), run.summary())
            });
            assert_eq!(tuned, reference, "{board} {rest}");
            failures += u32::from(tuned.0.is_err());
        }
    }
    assert!(failures > 0);
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    let rules = rules("--visits 2 --when-trapped backtrack --start 1e5");
    let mut run = Run::with_tuning(&rules, shuffled(8)).unwrap();
    run.finish(Goal::Moves(300)).unwrap();
    let sound = checkpoint(&run);
    let restore = |mut bytes: &[u8]| Run::restore(&rules, Tuning::default(), &mut bytes).is_ok();
    assert!(restore(&sound));
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 7);
        assert!(!restore(&flipped) && !restore(&sound[..at]), "byte {at}");
    }
}

#[test]
fn a_turned_plane_holds_the_same_points() {
    let mut rng = Rng::with_seed(1);
    let plane: Plane = std::array::from_fn(|_| rng.u64(..));
    let holds = |plane: &Plane, point: Point| plane[point.within().0] & point.within().1 != 0;
    for (from, to) in Frame::ALL.into_iter().flat_map(|from| Frame::ALL.map(|to| (from, to))) {
        let mut turned = plane;
        from.turn(to, &mut turned);
        for point in Key::points(Key { x: -3, y: 5 }, &[!0; SIDE]) {
            assert_eq!(holds(&turned, to.view(point)), holds(&plane, from.view(point)));
            assert_eq!(to.unview(to.view(point)), point);
        }
    }
}

#[test]
fn the_tiles_around_a_visited_point_exist() {
    for (seed, text) in
        (2..).zip(["--piece to:1,2", "--piece to:2,-1 --prefer euclid", ""].repeat(8))
    {
        let Rules::Walk(rules) = rules(&format!("{text} --start 1e6")) else {
            panic!("not a walk")
        };
        let mut walker = Walker::new(&rules.norm_rules().unwrap(), shuffled(seed));
        for moves in 1..1500 {
            walker.walk(moves, None).unwrap();
            for (x, y) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                assert!(walker.tiles.exists((walker.at + Point::new(x, y)).key()), "{text}");
            }
        }
    }
}
