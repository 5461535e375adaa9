use super::*;
use crate::view::{Terms, View};

fn numbers(group: &Group) -> Vec<u64> {
    group.related.iter().map(|other| other.cell.number).collect()
}

#[test]
fn a_move_lists_its_choices_and_the_trap_has_none() {
    let rules = "walk".parse().unwrap();
    let second = walk_move(&rules, 2, &mut ()).unwrap();
    assert_eq!(numbers(&second.groups[0]), [3, 23, 29, 47, 49, 51, 53]);
    let text = second.to_string();
    assert!(text.starts_with(
        "Cell 10 at (2, -1), ring 2.\nThe walker goes from here to 3 at (1, 1) on move 2.\n\n\
         Its moves, ranked by number:\n* 3 at (1, 1): 3\n  23 at (0, -2): 23; loses on number\n"
    ));
    assert!(text.ends_with("It could not go to:\n  1 at (0, 0): visited at the start"));

    let trap = walk_move(&rules, 2016, &mut ()).unwrap();
    assert_eq!(trap.headline, "The walker came here on move 2,015. It had no move left.");
    assert_eq!((trap.cell.number, trap.groups[0].related.len()), (2084, 8));
    let refusal = walk_move(&rules, 2017, &mut ()).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "there is no move 2017: the walk ends after 2015; give 1 to 2016"
    );
}

fn terms(rules: &Rules, view: &str, count: usize) -> Vec<i64> {
    Terms::new(&View::new(rules, view).unwrap()).unwrap().take(count).unwrap()
}

#[test]
fn the_chosen_move_is_the_one_that_is_made() {
    for flags in [
        "--walkers 2",
        "--walkers 3 --board square:3",
        "--piece 'knight king' --board square:2 --when-trapped stop-all",
        "--walkers 2 --board square:2 --when-trapped backtrack",
        "--piece knight/zebra --start 2,-1",
        "--piece queen --prefer taxicab",
        "--piece anywhere --only 'distance > 30'",
        "--board cubic",
        "--labels 'number * number % 17' --prefer label,-x --only 'label != from_label'",
        "--only 'x_back(1) != x' --visits 2",
        "--only 'is_prime(number)' --when-trapped backtrack",
    ] {
        let rules: Rules = format!("walk {flags}").parse().unwrap();
        let moves = terms(&rules, "moves | from, number", 2 * 60);
        for (time, made) in (1..).zip(moves.chunks(2)) {
            let explanation = walk_move(&rules, time, &mut ()).unwrap();
            let [best, rest @ ..] = &explanation.groups[0].related[..] else { unreachable!() };
            let found = [explanation.cell.number as i64, best.cell.number as i64];
            assert_eq!((&found[..], best.role), (made, Role::Chosen), "{flags}: {explanation}");
            assert!(rest.iter().all(|other| other.loses_on.is_some()), "{flags}: {explanation}");
        }
    }
}

#[test]
fn a_move_that_loses_names_the_key_and_shows_its_label() {
    let rules = "walk --labels 'number % 4' --prefer label,y,number".parse().unwrap();
    let text = walk_move(&rules, 1, &mut ()).unwrap().to_string();
    let moves = "Its moves, ranked by label, then y, then number:\n\
        * 24 at (1, -2), label 0: 0, -2, 24\n  20 at (-2, -1), label 0: 0, -1, 20; loses on y\n";
    assert!(text.contains(moves) && text.contains("2, -2, 22; loses on label"), "{text}");
}

#[test]
fn an_undone_move_is_named() {
    let rules = "walk --when-trapped undo".parse().unwrap();
    let text = walk_move(&rules, 2015, &mut ()).unwrap().to_string();
    assert!(text.contains("\n  2084 at (10, 23): leads only to dead ends"), "{text}");
    assert!(text.contains(&format!("\n* {} at", terms(&rules, "moves", 2015)[2014])), "{text}");
}

#[test]
fn every_player_who_passed_a_cell_had_an_enemy_attacking_it() {
    for flags in [
        "knight zebra",
        "knight/zebra wazir/camel/ferz",
        "queen/knight rook --blocked-by all",
        "knight --players 3 --turn-order 1,2,3,2,3 --blocked-by next",
        "knight king --only 'number % 3 != 1' --first 1",
        "king wazir camel --board square:4 --turn-order 1,1,2,3",
    ] {
        let rules: Rules = format!("place {flags}").parse().unwrap();
        let Rules::Place(place) = &rules else { unreachable!() };
        let (first, board) = (rules.first(), rules.board());
        let facts = terms(&rules, "owner, turn, rank", 3 * 1000);
        let facts = |number: u64| &facts[3 * (number - first) as usize..][..3];
        for number in
            (first..49).step_by(2).chain([77]).filter(|&n| board.numbers(first).contains(&n))
        {
            let explanation = cell(&rules, number, &mut ()).unwrap();
            let &[owner, turn, _] = facts(number) else { unreachable!() };
            let Explanation { headline, groups, .. } = &explanation;
            assert_eq!(i64::from(explanation.player.unwrap_or(0)), owner, "{flags}: {explanation}");
            let passed = Vec::from_iter(groups.iter().filter(|it| it.title.contains("passed")));
            match place.allows(number - first).unwrap() {
                false => assert!(headline.contains("fails `number % 3 != 1`"), "{explanation}"),
                true if owner == 0 => assert_eq!(passed.len(), place.pieces().len()),
                true => assert!(headline.contains(&format!("of turn {turn}.")), "{explanation}"),
            }
            for (group, enemy) in passed.iter().flat_map(|g| g.related.iter().map(move |r| (g, r)))
            {
                let &[by, placed, rank] = facts(enemy.cell.number) else { unreachable!() };
                let cycle = place.pieces_in_turn(by as u8);
                let piece = &cycle[(rank - 1) as usize % cycle.len()];
                let offset = board.cell(number - first) - enemy.cell.cell();
                let rides = piece.rides().iter().flat_map(|&ride| (1..99).map(move |k| ride * k));
                assert!(rides.chain(piece.leaps().iter().copied()).any(|step| step == offset));
                assert!(place.blocked_by(group.player.unwrap(), by as u8), "{explanation}");
                assert!(owner == 0 || placed < turn, "{explanation}");
            }
        }
    }
}

#[test]
fn each_lower_value_is_in_sight() {
    let rules: Rules = "mex queen --least 1 --first 1".parse().unwrap();
    for number in 1..100 {
        let explanation = cell(&rules, number, &mut ()).unwrap();
        let lower = explanation.groups.iter().find(|group| group.title.contains("lower"));
        let value = lower.map_or(0, |group| group.related.len()) + 1;
        assert!(explanation.headline.starts_with(&format!("Value {value}:")), "{explanation}");
    }
    assert_eq!(cell(&rules, 0, &mut ()).unwrap_err().flag(), Some("explain"));
}
