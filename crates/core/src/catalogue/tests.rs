//! The catalogue's data is sound. The `gambado` package checks its terms.

use std::collections::HashSet;

use super::*;
use crate::{ErrorKind, Goal};

#[test]
fn every_entry_is_sound() {
    let mut titles = HashSet::new();
    for entry in entries() {
        let id = entry.id();
        assert!(is_a_number(id) && id.len() == 7, "{id}");
        assert!(titles.insert(entry.title()), "{id} has another's title");
        assert!(entry.description().ends_with('.'), "{id}");
        assert!(entry.default_count() <= 100, "{id}");
        entry.terms().unwrap_or_else(|error| panic!("{id}: {error}"));
        if let Ok(view) = entry.view() {
            assert!(!view.endless(Goal::End) || entry.length() != Length::Finite, "{id}");
            assert!(with_rules(view.rules()).iter().any(|other| other.id() == id), "{id}");
        }
    }
}

#[test]
fn an_unknown_a_number_is_a_usage_error() {
    for id in ["", "A", "316667", "A000045", "A31666é", "A99999999999999999999999"] {
        assert_eq!(find(id).unwrap_err().kind(), ErrorKind::Usage, "{id}");
    }
    // An A-number that differs in one digit is another sequence.
    assert!(!find("A916667").unwrap_err().to_string().contains("A316667"));
}

#[test]
fn a_search_needs_every_word() {
    assert_eq!(search("").len(), entries().len());
    assert_eq!(search("a316667 knight").len(), 1);
    assert!(search("knight aardvark").is_empty());
}
