//! What the checker must not accept.

use super::{cases, prove, random_rules};
use crate::settle::align::align;
use crate::settle::certificate::{Certificate, MAX_STEPS};
use crate::settle::check::{Flaw, check};
use crate::settle::leapers::Leapers;
use crate::settle::pattern::Pattern;
use crate::settle::played::Played;

fn six_knights() -> Certificate {
    prove("place knight --players 6", 300).unwrap().certificate()
}

fn rejection(certificate: &Certificate) -> String {
    Pattern::check(certificate.clone(), &mut ()).unwrap_err().to_string()
}

fn induction(certificate: &Certificate) -> Result<u64, Flaw> {
    let game = Leapers::parse(&certificate.rules).unwrap();
    check(&game, certificate, &mut { MAX_STEPS }).map(|start| start.end)
}

#[test]
fn a_changed_cell_or_length_is_rejected() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut proved = vec![six_knights()];
    let others = (0..cases(30)).filter_map(|_| prove(&random_rules(&mut rng), 150));
    proved.extend(others.map(|pattern| pattern.certificate));
    for certificate in &proved {
        for change in 0..30 {
            let mut changed = certificate.clone();
            let side = rng.choice(rng.clone().choice(&mut changed.rings).unwrap()).unwrap();
            let (at, other) = (rng.usize(..side.len()), rng.usize(..side.len()));
            let (letters, owners) =
                (side[at].word.len(), certificate.pieces_before.len() as u8 + 1);
            match change % 5 {
                0 => side[at].cells += 1,
                1 => side[at].growth += letters as u64,
                // These keep the sums right.
                2 if side[other].cells > 0 => {
                    side[other].cells -= 1;
                    side[at].cells += 1;
                }
                3 if side[other].growth >= letters as u64 => {
                    side[other].growth -= letters as u64;
                    side[at].growth += letters as u64;
                }
                _ => {
                    let letter = &mut side[at].word[rng.usize(..letters)];
                    *letter = (*letter + rng.u8(1..owners)) % owners;
                }
            }
            // A cell can pass from one block to the next and stay the same.
            let (mut old, mut new) = (Vec::new(), Vec::new());
            let mut rings = certificate.from_ring..certificate.from_ring + 3 * certificate.period;
            let mut differs = |ring| {
                certificate.spell(ring, &mut old) && changed.spell(ring, &mut new) && old != new
            };
            if rings.any(&mut differs) {
                assert!(rejection(&changed).contains("proves nothing"));
            }
        }
    }
}

#[test]
fn a_changed_period_ring_count_or_rule_is_rejected() {
    let certificate = six_knights();
    assert!(Pattern::check(certificate.clone(), &mut ()).is_ok());
    type Change = fn(&mut Certificate);
    let changes: [(Change, &str); 14] = [
        (|c| c.period = 6, "lists 12 rings"),
        (|c| (c.period, c.rings) = (6, c.rings[..6].to_vec()), "do not add up"),
        (|c| c.period = u64::MAX, "not within"),
        (|c| c.from_ring += 12, "do not add up"),
        (|c| c.from_ring = 0, "not within"),
        (|c| c.rings[3][1][0].word.clear(), "does not fit"),
        (|c| c.rings[3][1][0].word[0] = 7, "no player's"),
        (|c| c.pieces_before[2] += 1, "obeys the rules"),
        (|c| c.pieces_before[2] = u64::MAX, "not a count"),
        // Only the replay can tell this one.
        (|c| c.pieces_before.iter_mut().for_each(|count| *count += 1), "other counts"),
        (|c| c.rules = "place zebra --players 6".into(), "obeys the rules"),
        (|c| c.rules += " --blocked-by all", "obeys the rules"),
        (|c| c.rules += " --board diamond", "do not add up"),
        (|c| c.rules = "place nightrider --players 6".into(), "cannot be proved"),
    ];
    for (change, expected) in changes {
        let mut changed = certificate.clone();
        change(&mut changed);
        let message = rejection(&changed);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_pattern_that_is_true_only_of_later_rings_is_rejected() {
    let certificate = prove("place wazir ferz", 100).unwrap().certificate();
    let mut early = certificate.starting_at(5, certificate.pieces_before.clone()).unwrap();
    // With the counts that the pattern implies, the induction holds.
    for (player, count) in (1..).zip(&mut early.pieces_before) {
        let on_ring = early.rings[0].iter().flatten().map(|block| block.count(player, block.cells));
        *count -= on_ring.sum::<u64>();
    }
    assert!(induction(&early).is_ok());
    assert!(rejection(&early).contains("differs from it on ring 5"));
}

#[test]
fn two_knights_patterns_from_before_ring_4111_are_rejected() {
    let game = Leapers::parse("place knight knight").unwrap();
    let mut played = Played::new(&game).unwrap();
    for from in [1216, 2000, 4000, 4111] {
        (played.ring..from).for_each(|_| played.next(false).unwrap());
        let before = played.pieces.clone();
        let rings: Vec<_> =
            (0..100).map(|_| played.next(true).map(|()| played.owners.clone()).unwrap()).collect();
        let sides = |j: usize| rings[j].chunks(rings[j].len() / 4);
        let ring = |j| sides(j).zip(sides(j + 2)).map(|(a, b)| align(a, b).unwrap()).collect();
        let guess = Certificate::new(game.text.clone(), from, before, vec![ring(0), ring(1)]);
        // Each guess foretells the next rings, so only the induction can tell them apart.
        let mut owners = Vec::new();
        assert!(
            (from..).zip(&rings).all(|(r, ring)| guess.spell(r, &mut owners) && owners == *ring)
        );
        match induction(&guess) {
            Ok(end) => assert_eq!((from, end), (4111, 4115)),
            Err(flaw) => assert!(from < 4111 && matches!(flaw, Flaw::Rule { .. })),
        }
    }
}

#[test]
fn the_checkers_steps_are_bounded() {
    let game = Leapers::parse("place knight --players 6").unwrap();
    assert_eq!(check(&game, &six_knights(), &mut 10_000).err(), Some(Flaw::TooLarge));
}
