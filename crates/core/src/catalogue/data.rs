//! The catalogue's files. docs/catalogue.md explains their fields.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::entry::{Entry, Length, Recipe};

const FILES: &[&str] = &[
    include_str!("data/boards.toml"),
    include_str!("data/jumps.toml"),
    include_str!("data/knight_placements.toml"),
    include_str!("data/leaper_placements.toml"),
    include_str!("data/mex_colourings.toml"),
    include_str!("data/queen_colourings.toml"),
    include_str!("data/rider_placements.toml"),
    include_str!("data/swept.toml"),
    include_str!("data/trapped_knight.toml"),
    include_str!("data/walks_by_board.toml"),
    include_str!("data/walks_by_key.toml"),
    include_str!("data/walks_by_piece.toml"),
    include_str!("data/walks_by_test.toml"),
    include_str!("data/walks_without_dead_ends.toml"),
];

/// One table of a file, under its A-number.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// Another entry, from which the next six fields come where this one lacks them.
    like: Option<String>,
    rules: Option<String>,
    /// What happens on the board, in words.
    about: Option<String>,
    author: Option<String>,
    offset: Option<i64>,
    length: Option<Length>,
    show: Option<String>,

    title: String,
    /// What the terms are, in words.
    lists: Option<String>,
    /// In place of `rules`: each `--for`, then `--` and a command with holes.
    sweep: Option<String>,
    /// In place of `rules`: a board on which nothing is played, and the number of its first cell.
    board: Option<String>,
    first: Option<u64>,
    count: Option<u64>,
    erratum: Option<String>,
    #[serde(default)]
    formerly: Vec<String>,
}

/// Reads the files, which a test has found to be sound.
pub(super) fn load() -> Vec<Entry> {
    let mut tables = BTreeMap::new();
    for file in FILES {
        let own: BTreeMap<String, Table> = toml::from_str(file).unwrap_or_else(|e| panic!("{e}"));
        for (id, table) in own {
            assert!(!tables.contains_key(&id), "{id} is in the catalogue twice");
            tables.insert(id, table);
        }
    }
    tables.keys().map(|id| entry(id, &tables)).collect()
}

fn entry(id: &str, tables: &BTreeMap<String, Table>) -> Entry {
    let own = &tables[id];
    let like = |id| tables.get(id).unwrap_or_else(|| panic!("there is no {id} to be like"));
    let line = std::iter::successors(Some(own), |table| table.like.as_ref().map(like));
    let line: Vec<&Table> = line.take(tables.len()).collect();
    let text = |field: fn(&Table) -> &Option<String>| line.iter().find_map(|t| field(t).as_deref());
    let missing = |field: &str| -> ! { panic!("{id} has no `{field}`") };
    let about = text(|table| &table.about).unwrap_or_else(|| missing("about"));
    let show = text(|table| &table.show).map(str::to_owned);
    let recipe = match (&own.sweep, &own.board) {
        (Some(sweep), _) => Recipe::Sweep {
            sweep: sweep.trim().to_owned(),
            show: show.unwrap_or_else(|| missing("show")),
        },
        (_, Some(board)) => Recipe::Listing {
            board: board.parse().unwrap_or_else(|error| panic!("{id}: {error}")),
            first: own.first.unwrap_or(1),
            show: show.unwrap_or_else(|| missing("show")),
        },
        _ => Recipe::Run {
            rules: text(|table| &table.rules).unwrap_or_else(|| missing("rules")).trim().to_owned(),
            show: show.unwrap_or_else(|| "cells".to_owned()),
        },
    };
    Entry {
        id: id.to_owned(),
        former_ids: own.formerly.clone(),
        title: own.title.clone(),
        description: unwrapped(&format!("{about} {}", own.lists.as_deref().unwrap_or(""))),
        author: text(|table| &table.author).unwrap_or_else(|| missing("author")).to_owned(),
        erratum: own.erratum.as_deref().map(unwrapped),
        offset: line.iter().find_map(|table| table.offset).unwrap_or_else(|| missing("offset")),
        length: line.iter().find_map(|table| table.length).unwrap_or_else(|| missing("length")),
        count: own.count.unwrap_or(crate::internal::USUAL_TERMS),
        recipe,
    }
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
