mod far;
mod rejection;

use super::check::Replay;
use super::leapers::Leapers;
use super::outline::{Outline, cross};
use super::played::Played;
use super::{Fraction, Pattern, Prover};
use crate::base::cases;
use crate::board::{Board, Cell};
use crate::{ErrorKind, Goal, Rules, Run, Slice, Summary, Tuning};

fn boards() -> Vec<Board> {
    Board::all().filter(|&board| Outline::of(board).is_some()).collect()
}

/// Up to four small leapers, with any enemies, on any board that a proof covers.
pub(crate) fn random_rules(rng: &mut fastrand::Rng) -> String {
    let leapers = ["0,1", "1,1", "0,2", "1,2", "2,2", "0,3", "1,3", "king", "1,2+0,1"];
    let players = rng.choice([1, 2, 2, 2, 3, 3, 4]).unwrap();
    let pieces: Vec<_> = (0..players).map(|_| rng.choice(leapers).unwrap()).collect();
    let mut row = |_| (0..players).map(|_| rng.choice(['0', '1', '1']).unwrap()).collect();
    let matrix = (0..players).map(&mut row).collect::<Vec<String>>().join(",");
    let enemies = rng.choice([&matrix, "others", "others", "all", "previous"]).unwrap();
    let board = rng.choice(boards()).unwrap();
    format!("place {} --blocked-by {enemies} --board {board}", pieces.join(" "))
}

pub(crate) fn prove(rules: &str, rings: u64) -> Option<Pattern> {
    let mut prover = Prover::new(&Leapers::parse(rules).unwrap().rules).unwrap();
    while !prover.is_exhausted(rings) {
        if let Some(pattern) = prover.advance(rings).unwrap() {
            return Some(pattern);
        }
    }
    None
}

#[test]
fn outlines_are_the_boards_numberings() {
    for board in boards() {
        let outline = Outline::of(board).unwrap();
        for ring in (1..30).chain([99_999, 100_000, 400_000_001]) {
            let mut index = board.ring_start(ring);
            for side in outline.sides(ring) {
                let len = side.len(ring);
                for i in (0..len.min(60)).chain([len / 2, len - 1]) {
                    let cell = side.corner * ring as i64 + side.step * (side.skip + i as i64);
                    assert_eq!(board.index(cell), Some(index + i), "{board}, ring {ring}");
                }
                index += len;
            }
            assert_eq!(index, board.ring_start(ring + 1));
        }
        let near = || (-6..=6).flat_map(|x| (-6..=6).map(move |y| Cell::new(x, y)));
        let ring = |cell| board.index(cell).map(|index| board.ring(index));
        for cell in near() {
            let inside = |[a, b]: [Cell; 2]| cross(a, cell) >= 0 && cross(cell, b) >= 0;
            assert_eq!(ring(cell).is_some(), outline.edges().is_none_or(inside), "{board}");
            for (other, (a, b)) in near().filter_map(|to| Some((to, ring(cell).zip(ring(to))?))) {
                assert!(a.abs_diff(b) <= outline.rings_crossed(other - cell), "{board}");
            }
        }
    }
}

#[test]
fn the_checkers_replay_is_the_reference_game() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..cases(100) {
        let text = random_rules(&mut rng);
        let game = Leapers::parse(&text).unwrap();
        let mut expected = Vec::new();
        let mut list = |slice: &Slice| {
            expected.extend((0..slice.owners.len).map(|i| slice.owners.owner(i)));
            Ok(())
        };
        let mut run = Run::with_tuning(&text.parse().unwrap(), Tuning::REFERENCE).unwrap();
        run.drive(Goal::Cells(game.board.ring_start(40)), &mut [&mut list], &mut ()).unwrap();
        let mut replay = Replay::new(&game);
        let owners: Vec<u8> = (0..40).flat_map(|_| replay.next_ring().to_vec()).collect();
        assert_eq!(owners, expected, "{text}");
    }
}

#[test]
fn the_formulas_agree_with_play_far_past_the_guess() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut proved = 0;
    for _ in 0..cases(60) {
        let text = random_rules(&mut rng);
        let Some(found) = prove(&text, 200) else { continue };
        proved += 1;
        let pattern = Pattern::check(found.certificate(), &mut ()).unwrap();
        let theorem = pattern.summary().theorem.unwrap();
        let (board, mut played) = (pattern.game.board, Played::new(&pattern.game).unwrap());
        for ring in 0..500 {
            let (start, before) = (board.ring_start(ring), played.pieces.clone());
            played.next(true).unwrap();
            let Some(since) = ring.checked_sub(theorem.from_ring) else { continue };
            let (j, t) = ((since % theorem.period) as usize, since / theorem.period);
            let counts = theorem.ring_counts.iter().map(|counts| counts[j][0] + counts[j][1] * t);
            assert_eq!(counts.collect::<Vec<_>>(), played.counts, "{text}, ring {ring}");
            let mut owners = Vec::new();
            assert!(pattern.certificate.spell(ring, &mut owners) && owners == played.owners);
            let at = rng.usize(..owners.len());
            let on_ring = |player| owners[..at].iter().filter(|&&o| o == player).count() as u64;
            let pieces = before.iter().zip(1..).map(|(before, player)| before + on_ring(player));
            assert_eq!(pattern.owner(start + at as u64), Some(owners[at]), "{text}");
            assert_eq!(pattern.pieces(start + at as u64), Some(pieces.collect()), "{text}");
        }
    }
    assert!(proved >= 15, "only {proved} were proved");
}

#[test]
fn wedges_have_the_shares_that_are_found_far_out_in_them() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut wedges = 0;
    for _ in 0..cases(40) {
        let text = random_rules(&mut rng);
        let Some(pattern) = prove(&text, 200) else { continue };
        let board = pattern.game.board;
        for wedge in pattern.summary().theorem.unwrap().wedges {
            let angle = (0.61 * wedge.from_degrees + 0.39 * wedge.to_degrees).to_radians();
            let [across, up] = board.lattice().centre(Cell::new(0, 1));
            let y = 1e8 * angle.sin() / up;
            let middle = Cell::new((1e8 * angle.cos() - y * across) as i64, y as i64);
            let mut counts = [0.0; 5];
            for cell in (0..240 * 240).map(|i| middle + Cell::new(i % 240, i / 240)) {
                counts[usize::from(pattern.owner(board.index(cell).unwrap()).unwrap())] += 1.0;
            }
            for (share, count) in wedge.shares.iter().zip(&counts[1..]) {
                assert!((share.percent() - count / 576.0).abs() < 2.0, "{text}: {wedge:?}");
            }
            wedges += 1;
        }
    }
    assert!(wedges >= 15, "only {wedges} were seen");
}

#[test]
fn two_knights_settle_on_ring_4111() {
    let pattern = prove("place knight knight", 5000).unwrap();
    assert_eq!((pattern.from_ring(), pattern.period()), (4111, 2));
    let pieces = vec![499_999_971_500_004_674, 499_999_971_000_004_998];
    assert_eq!(pattern.pieces(999_999_999 * 999_999_999), Some(pieces));
    let theorem = pattern.summary().theorem.unwrap();
    assert_eq!(theorem.shares, [Fraction(1, 2); 2]);
    let angles = theorem.wedges.iter().map(|wedge| (wedge.from_degrees, wedge.to_degrees));
    assert_eq!(angles.collect::<Vec<_>>(), [(0.0, 180.0), (180.0, 360.0)]);
}

#[test]
fn players_who_drift_apart_are_proved() {
    let rules: Rules = "place knight wazir --blocked-by 11,00".parse().unwrap();
    let pattern = rules.settle(200, &mut ()).unwrap().pattern.unwrap();
    let shares = pattern.summary().theorem.unwrap().shares;
    assert_eq!(shares, [Fraction(5, 12), Fraction(7, 12)]);
    let mut run = Run::new(&rules).unwrap();
    run.finish(Goal::Cells(5_000_000)).unwrap();
    let Summary::Place(summary) = run.summary() else { unreachable!() };
    assert_eq!(pattern.pieces(5_000_000), Some(summary.pieces));
}

#[test]
fn a_period_of_the_cells_may_be_a_multiple_of_that_of_the_counts() {
    assert_eq!(prove("place 0,2 0,3", 500).unwrap().period(), 15);
}

#[test]
fn rules_that_no_proof_covers_are_declined() {
    let others = [
        "walk",
        "mex knight",
        "place queen knight",
        "place knight knight --board hilbert",
        "place knight knight --board square:50",
        "place knight knight --board double",
        "place knight knight --board strip-7",
        "place knight/zebra knight",
        "place knight knight --turn-order 1,2,2",
        "place knight knight --only 'x > 0'",
    ];
    for text in others {
        let settled = text.parse::<Rules>().unwrap().settle(100, &mut ());
        assert_eq!(settled.unwrap_err().kind(), ErrorKind::Usage, "{text}");
    }
}
