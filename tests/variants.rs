//! The answers of other programs. outside/README.md has the credit.

mod common;

use serde::Deserialize;

fn lines<T: for<'a> Deserialize<'a>>(text: &str) -> impl Iterator<Item = T> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn variants_have_the_terms_of_other_programs() {
    #[derive(Deserialize)]
    struct Variant {
        command: String,
        terms: Vec<i64>,
    }
    for Variant { command, terms } in lines(include_str!("outside/variants.jsonl")) {
        for engine in ["auto", "reference"] {
            let line = format!("{} --json --engine {engine}", &command["gambado ".len()..]);
            assert_eq!(common::json(&line), serde_json::json!(terms), "{line}");
        }
    }
}

#[test]
fn walks_on_wedges_are_trapped_where_another_program_says() {
    #[derive(Deserialize)]
    struct Trap {
        words: Vec<String>,
        moves: u64,
    }
    for Trap { words, moves } in lines(include_str!("outside/wedge-traps.jsonl")) {
        for engine in &["auto", "reference"][..if moves < 100_000 { 2 } else { 1 }] {
            let line = format!("{} --engine {engine}", words.join(" "));
            let summary = common::json(&line);
            assert_eq!(
                (&summary["moves"], &summary["trapped"]),
                (&moves.into(), &true.into()),
                "{line}"
            );
        }
    }
}
