//! The general walk against the reference, on random rules. Set `GAMBADO_SOAK` for more of them.

use fastrand::Rng;

use crate::board::{Board, Cell, Lattice};
use crate::expr::lanes::tests::random_expression;
use crate::{Goal, Rules, Run, Slice, Status, Step, Tuning, Wants};

const CELL_NAMES: &str = "number number x y z taxicab euclid chebyshev ring";
/// Names that go together in one table, and then all the others.
const NAMES: [&str; 7] = [
    CELL_NAMES,
    "label number number_at(x+1,y) label_at(y,x)",
    "dx dy dz distance turn last_dx last_dy number_at(dx,last_dy)",
    "visits number_at(visits,1)",
    "neighbours",
    "exits",
    "from_number from_x from_y from_z from_taxicab from_euclid from_chebyshev from_ring from_label \
     moves move visited walker visits_at(x+dx,y) visits_at(x,y,z+1) visited_between x_back(2) \
     y_back(dx+2) z_back(1) number_back(5) x_back(moves%4-1)",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn formula(rng: &mut Rng) -> String {
    let group = NAMES.get(rng.usize(..10)).map_or_else(|| NAMES.join(" "), |&group| group.into());
    let depth = rng.u32(..3);
    random_expression(rng, &group.split_whitespace().collect::<Vec<_>>(), depth)
}

fn random_rules(rng: &mut Rng) -> String {
    let boards: Vec<Board> = Board::examples().collect();
    let board = if rng.bool() { boards[rng.usize(..boards.len())] } else { Board::default() };
    let pieces: &[&str] = match board.lattice() {
        Lattice::Square => &[
            "knight",
            "knight",
            "king",
            "zebra+wazir",
            "box:2",
            "mao",
            "lame:knight+ferz",
            "camel",
            "knight/wazir/moa",
            "1,17",
            "to:2,1+to:-1,0+to:0,-1+to:0,3",
            "knight zebra",
            "1,40+1,2",
        ],
        _ => &["knight", "king", "wazir", "knight/wazir", "wazir knight"],
    };
    let rings = if rng.u8(..5) == 0 { format!(":{}", rng.u8(3..9)) } else { String::new() };
    let mut flags = format!("walk --board {board}{rings} --piece '{}'", pick(rng, pieces));
    for choices in [
        &["", "", "--first 0"][..],
        &["", "", "", "--walkers 2", "--walkers 5", "--start '1 3 7' --walkers 3"],
        &["", "", "--visits 2", "--visits 5", "--visits unlimited"],
        &["", "--when-trapped backtrack", "--when-trapped backtrack", "--when-trapped stop-all"],
    ] {
        flags += &format!(" {}", pick(rng, choices));
    }
    let own =
        format!("'{}'", random_expression(rng, &CELL_NAMES.split(' ').collect::<Vec<_>>(), 2));
    let terms =
        format!("terms:{}", (0..400).map(|_| rng.i8(..).to_string()).collect::<Vec<_>>().join(","));
    let far = !flags.contains("--start") && rings.is_empty() && rng.u8(..8) == 0;
    let labels = ["digits", &own, &terms, "prime-factors", "divisors"];
    flags += &format!(" --labels {}", pick(rng, &labels[..if far { 3 } else { 5 }]));
    if far {
        flags += &format!(" --start {}", pick(rng, &["1e6", "2^32", "1e13", "1e18"]));
    }
    let keys: Vec<_> = (0..rng.u8(..4)).map(|_| formula(rng)).collect();
    if !keys.is_empty() {
        flags += &format!(" --prefer='{}'", keys.join(","));
    }
    let test =
        |rng: &mut Rng| format!("({}) {}", formula(rng), pick(rng, &["", "!= 1", "!= 2", "% 5"]));
    let tests: Vec<_> = (0..rng.u8(..5).saturating_sub(2)).map(|_| test(rng)).collect();
    if !tests.is_empty() {
        flags += &format!(" --only '{}'", tests.join(" and "));
    }
    flags
}

/// The steps until there are `moves` moves, and how the run then stands.
fn walk(run: &mut Run, moves: u64) -> (Vec<Step>, Result<Status, String>) {
    let (mut slice, mut steps) = (Slice::new(Wants::EVENTS), Vec::new());
    loop {
        let status = run.advance(Goal::Moves(moves), &mut slice);
        steps.extend(&slice.steps);
        if status != Ok(Status::Running) {
            return (steps, status.map_err(|error| error.to_string()));
        }
    }
}

fn resumed(run: &Run, tuning: Tuning) -> Run {
    let mut bytes = Vec::new();
    run.checkpoint(&mut bytes).unwrap();
    Run::restore(run.rules(), tuning, &mut &bytes[..]).unwrap()
}

/// Races the two engines to each of `goals`, with a checkpoint at each. Tells how the walk ended,
/// unless the rules are another engine's.
fn race(flags: &str, goals: &[u64], seed: u64) -> Option<Result<Status, String>> {
    let rules: Rules = flags.parse().ok()?;
    let tuning =
        |round| Tuning { shuffle: seed * 8 + round, portable: seed % 5 == 4, ..Tuning::default() };
    let mut run =
        Run::with_tuning(&rules, tuning(0)).ok().filter(|run| run.engine() == "general")?;
    let (mut reference, mut ending) = (Run::with_tuning(&rules, Tuning::REFERENCE).unwrap(), None);
    for (&goal, round) in goals.iter().zip(1..) {
        let ((steps, status), expected) = (walk(&mut run, goal), walk(&mut reference, goal));
        let agreed = steps.iter().zip(&expected.0).take_while(|(a, b)| a == b).count();
        assert_eq!(
            steps.get(agreed),
            expected.0.get(agreed),
            "seed {seed}, step {agreed}: {flags}"
        );
        assert_eq!(status, expected.1, "seed {seed}: {flags}");
        assert_eq!(run.summary(), reference.summary(), "seed {seed}: {flags}");
        assert_eq!(run.choices(), reference.choices(), "seed {seed}: {flags}");
        for cell in steps.iter().step_by(7).map(|step| step.cell + Cell::new(1, 0)) {
            assert_eq!(run.visits(cell), reference.visits(cell), "seed {seed}: {flags}");
        }
        if ending.insert(status).is_err() {
            break;
        }
        run = resumed(&run, tuning(round));
    }
    ending
}

#[test]
fn random_rules_walk_and_fail_as_on_the_reference() {
    let rounds = crate::base::cases(700);
    let (mut reached, mut ended, mut failed) = (0, 0, 0);
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let flags = random_rules(rng);
        match race(&flags, &[rng.u64(..20), rng.u64(20..200), 400], seed) {
            Some(Ok(Status::Reached)) => reached += 1,
            Some(Ok(_)) => ended += 1,
            Some(Err(_)) => failed += 1,
            None => {}
        }
    }
    assert!(
        [reached, ended, failed].iter().all(|&n| n > rounds / 10),
        "{reached} {ended} {failed}"
    );
}

#[test]
fn long_walks_agree_with_the_reference() {
    for (seed, flags) in (0..).zip([
        "--prefer is_composite(number)",
        "--prefer divisors(number)",
        "--labels prime-factors --prefer label,euclid",
        "--labels divisors --prefer label%3 --walkers 3",
        "--prefer max(neighbours,7)",
        "--prefer exits --visits 2 --board antidiagonal",
        "--only gcd(number,from_number)==1",
        "--prefer ring,digit_sum(number) --board hex",
        "--visits unlimited --prefer visits",
        "--visits unlimited --prefer visits*x --board square:3",
        "--board cubic --piece wazir",
        "--walkers 3 --visits 2 --prefer ring/4,turn --piece king+knight",
        "--board cubic --prefer neighbours --visits 2",
        "--piece wazir --prefer exits,visits --visits 3",
        "--visits 9 --only 'visits != 4 or x < 0' --prefer visits%3,ring",
        "--visits unlimited --only visits!=3 --prefer ring/4,-visits",
        "--only '(number + from_number) % 7 and turn != 90' --walkers 2 --prefer euclid",
        "--prefer=-number --labels prime-factors --only 'label > 0 and moves < 900'",
        "--prefer 'ring / 4, abs(number - from_number) % 5' --piece 'knight/zebra king' --first 0",
        "--prefer 'ring / 8, (from_x * y) % 3' --only '(number - from_number) / -3 % 4' --visits 2",
        "--prefer 'euclid / 50, (number + moves) % 3' --piece knight/king/camel --walkers 3",
        "--prefer 'if(moves < 9000, number, -x)' --piece mao",
    ]) {
        let flags = format!("walk --when-trapped backtrack {flags}");
        let goals: &[u64] = if flags.contains("-number") { &[2000] } else { &[7000, 20_000] };
        assert!(
            race(&flags, goals, seed % 2 * seed).is_some_and(|status| status.is_ok()),
            "{flags}"
        );
    }
}

#[test]
fn undoing_dead_ends_agrees_with_the_reference() {
    for flags in ["--prefer (x-x_back(3))%3,number", "--prefer 'euclid + moves % 2 * x'"] {
        let flags = format!("walk --when-trapped undo {flags}");
        assert_eq!(race(&flags, &[300], 0), Some(Ok(Status::Reached)), "{flags}");
    }
}

#[test]
fn a_forgotten_path_is_recovered() {
    let flags = "walk --when-trapped backtrack --only 'ring < 40' --prefer x_back(2)*0";
    for seed in 0..6 {
        assert_eq!(race(flags, &[6000, 9000, 20_000], seed), Some(Ok(Status::Ended)));
    }
}

#[test]
fn islands_are_those_that_the_tiled_engine_finds() {
    let mut found = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let board =
            pick(rng, &["square", "square", "hex", "diamond", "antidiagonal", "half-square"]);
        let piece =
            pick(rng, &["1,2", "1,3", "0,1", "1,1", "2,4", "2,3", "1,2+1,1", "3,4", "1,22"]);
        let rest = pick(rng, &["", "--prefer taxicab", "--prefer euclid", "--visits 2"]);
        let flags =
            format!("--board {board} --piece {piece} --start {} {rest}", 1 + rng.u64(..3000));
        let moves = rng.u64(1000..30_000);
        let flags = format!("{flags} --when-trapped backtrack");
        let islands = ["", "--only 1"].map(|only| {
            let mut run = Run::new(&format!("walk {flags} {only}").parse().unwrap()).unwrap();
            assert_eq!(run.engine() == "general", !only.is_empty());
            run.finish(Goal::Moves(moves)).unwrap();
            (run.islands().unwrap(), run.summary())
        });
        assert_eq!(islands[0], islands[1], "{flags}");
        found += islands[0].0.count;
    }
    assert!(found > 0);
}

#[test]
fn a_checkpoint_grows_with_the_frontier() {
    let size = |flags: &str, moves| {
        let (mut run, mut bytes) = (Run::new(&flags.parse().unwrap()).unwrap(), Vec::new());
        assert_eq!(run.finish(Goal::Moves(moves)), Ok(Status::Reached));
        run.checkpoint(&mut bytes).unwrap();
        bytes.len()
    };
    assert!(size("walk --prefer exits --when-trapped backtrack", 1_000_000) < 150_000);
    assert!(size("walk --prefer=-x", 200_000) < 100_000);
}

#[test]
fn a_damaged_checkpoint_is_refused_or_harmless() {
    let flags = "walk --when-trapped backtrack --prefer visits,exits,turn --walkers 2 --visits 3";
    let (mut run, mut bytes) = (Run::new(&flags.parse().unwrap()).unwrap(), Vec::new());
    run.finish(Goal::Moves(40)).unwrap();
    run.checkpoint(&mut bytes).unwrap();
    let restore = |mut bytes: &[u8]| Run::restore(run.rules(), Tuning::default(), &mut bytes);
    for at in 0..bytes.len() {
        assert!(restore(&bytes[..at]).is_err());
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 7);
        if let Ok(mut run) = restore(&flipped) {
            assert_ne!(run.finish(Goal::Moves(run.position().moves + 5)), Ok(Status::Running));
            run.summary();
        }
    }
}
