//! What needs no interpreter. `tests/programs.rs` runs the programs.

use super::script::Script;
use super::{Language, of_entry, of_view};
use crate::view::View;
use crate::{ErrorKind, catalogue, expr};

const BOTH: [Language; 2] = [Language::Python, Language::Pari];

fn written(rules: &str, view: &str, language: Language) -> crate::Result<String> {
    of_view(&View::new(&rules.parse()?, view)?, language)
}

#[test]
fn every_function_is_built_in_or_has_a_template() {
    let built_in = [
        &["abs", "min", "max"][..],
        &["abs", "sign", "min", "max", "gcd", "lcm", "prime", "omega", "valuation"],
    ];
    for (language, built_in) in BOTH.into_iter().zip(built_in) {
        let script = Script::new(language);
        for name in expr::function_names() {
            assert!(script.is_defined(name) || built_in.contains(&name), "{name} in {language:?}");
        }
    }
}

#[test]
fn every_entry_but_the_sweeps_has_both_programs() {
    for entry in catalogue::entries() {
        for language in BOTH {
            match of_entry(entry, language) {
                Ok(program) => assert!(program.is_ascii(), "{program}"),
                Err(error) => {
                    assert!(error.to_string().contains("sweep"), "{}: {error}", entry.id())
                }
            }
        }
    }
}

#[test]
fn the_trapped_knight_is_short() {
    let program = written("walk", "cells", Language::Python).unwrap();
    let code = program.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert!(code.count() <= 27, "{program}");
}

#[test]
fn a_line_break_in_a_view_stays_in_the_comment() {
    for language in BOTH {
        let plain = written("walk", "cells | x + y", language).unwrap();
        assert_eq!(written("walk", "cells | x\n+\r\u{c}y", language).unwrap(), plain);
    }
}

#[test]
fn a_refusal_names_the_part() {
    for (rules, view, part) in [
        ("walk --board cubic --only 'crossings == 0'", "cells", "`crossings`"),
        ("walk --piece anywhere/knight", "cells", "`anywhere`"),
        ("walk", "ray:1,0 | record", "`record`"),
        ("walk", "number_at(x, y, 1)", "third coordinate"),
        ("place queen --board strip-5", "cells", "riders"),
    ] {
        let error = written(rules, view, Language::Pari).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(part), "{error}");
    }
}
