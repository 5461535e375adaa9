use std::collections::BTreeMap;

use super::{Description, formula};
use crate::view::View;
use crate::{catalogue, expr};

fn words(rules: &str, view: &str) -> Description {
    Description::of_view(&View::new(&rules.parse().unwrap(), view).unwrap())
}

#[test]
fn the_trapped_knight_reads_as_its_entry_does() {
    assert_eq!(
        words("walk", "cells").name,
        "Cells visited by a knight on the square spiral, moving to the unvisited cell with the \
         lowest number."
    );
}

#[test]
fn a_formula_comes_with_the_meanings_of_its_names() {
    let words = words("walk --only 'gcd(number, from_number) == 1' --prefer '-omega(number)'", "x");
    let play = &words.paragraphs[1];
    assert!(play.contains("from_number is the current cell's number"), "{play}");
    assert!(play.contains("the greatest count of distinct prime factors of its number"), "{play}");
    assert!(words.name.starts_with("X-coordinate of each of the cells visited"), "{}", words.name);
}

#[test]
fn a_sign_that_covers_only_a_part_is_not_read_as_greatest() {
    assert!(words("walk --prefer '-x + y'", "cells").name.ends_with("least value of -x + y."));
}

#[test]
fn every_function_is_explained_or_well_known() {
    for name in expr::function_names() {
        let well_known = ["abs", "sign", "min", "max", "gcd", "lcm"].contains(&name);
        assert!(well_known || formula::explains(name), "{name}");
    }
}

#[test]
fn different_entries_have_different_words() {
    let mut seen = BTreeMap::new();
    for view in catalogue::entries().iter().filter_map(|entry| entry.view().ok()) {
        let text = Description::of_view(&view).paragraphs.join("\n");
        assert!(text.is_ascii(), "{text}");
        let command = format!("{} --show {view}", view.rules());
        let earlier = seen.insert(text, command.clone());
        assert!(
            earlier.as_ref().is_none_or(|earlier| *earlier == command),
            "{earlier:?} {command}"
        );
    }
}
