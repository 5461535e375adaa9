use super::*;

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
         Its moves, ranked by number:\n* 3 at (1, 1): 3\n  23 at (0, -2): 23\n"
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

#[test]
fn the_chosen_move_is_the_one_that_is_made() {
    for rules in ["walk --walkers 2", "walk --piece queen --prefer taxicab", "walk --board cubic"] {
        for time in [1, 2, 7, 60] {
            let explanation = walk_move(&rules.parse().unwrap(), time, &mut ()).unwrap();
            let best = &explanation.groups[0].related[0];
            assert!(
                explanation.headline.contains(&format!(" to {} on", best.cell)),
                "{explanation}"
            );
        }
    }
}

#[test]
fn every_player_is_barred_from_an_empty_cell() {
    let rules: Rules = "place knight zebra".parse().unwrap();
    let view = crate::view::View::new(&rules, "owner").unwrap();
    let owners = crate::view::Terms::new(&view).unwrap().take(2000).unwrap();
    for (number, &owner) in (0..).zip(&owners[..300]) {
        let explanation = cell(&rules, number, &mut ()).unwrap();
        assert_eq!(i64::from(explanation.player.unwrap_or(0)), owner);
        assert!(owner != 0 || explanation.groups.len() == 2, "{explanation}");
        for group in &explanation.groups {
            let owned = |&at: &u64| Some(owners[at as usize] as u8) == group.player;
            assert!(numbers(group).iter().all(owned), "{explanation}");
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
