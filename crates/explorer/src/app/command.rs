//! Reads a command line of gambado as the parts of a link, so that any command can be shown.

use std::collections::BTreeMap;

use gambado_core::board::{Bounds, MAX_INDEX};
use gambado_core::internal::shell_split;
use gambado_core::internal::words::grouped;
use gambado_core::view::View;
use gambado_core::{Error, Goal, Result, Rules, Run, catalogue, parse_count, shell_join};
use gambado_picture::{Palette, parse_region};
use serde_json::{Map, Value, json};

use super::board::{Plane, Window};
use super::limits;
use super::run::check_reach;

/// The commands that take rules or an A-number as their subject.
const ABOUT_A_SUBJECT: &str = "draw explore info program seq submit";

/// The options that are no part of the rules: those that take a value, and those that do not.
const OPTIONS: &str = "annotate background cells certificate checkpoint-every colors columns engine \
                       explain format frames from language memory moves offset out output plot \
                       plot-scale region rings save show size terms title turns";
const SWITCHES: &str = "all checkpoint-only double-check force help islands json legend no-proof";

/// The most turns that are played to find the cells that they cover.
const MOST_TURNS: u64 = 10_000_000;

/// The page's `Command`. A run of its rules must fit in `memory` bytes at its start.
pub(crate) fn read(text: &str, memory: u64) -> Result<Value> {
    if text.len() > limits::COMMAND {
        let message = format!(
            "these rules are too long for a link, which takes {} letters; give fewer labels, or \
             run them with --save and explore the file",
            grouped(limits::COMMAND as u64)
        );
        return Err(Error::usage(message).at("labels"));
    }
    let (subject, options) = split(text)?;
    let mut link = Map::new();
    let mut put = |name: &str, value: Value| link.insert(name.to_owned(), value);
    let rules: Rules = match &subject[..] {
        [id] if catalogue::is_a_number(id) => {
            put("id", catalogue::find(id)?.id().into());
            catalogue::find(id)?.rules()?
        }
        [] => return Err(Error::usage("give rules, such as `place knight knight`")),
        _ => shell_join(&subject).parse()?,
    };
    check_reach(&rules, memory)?;
    put("rules", rules.to_string().into());

    let (board, plane) = (rules.board(), Plane::of(&rules));
    if let Some(text) = options.get("explain") {
        let number = parse_count(text)?.min(MAX_INDEX);
        if matches!(rules, Rules::Walk(_)) {
            put("count", number.into());
        } else if board.numbers(rules.first()).contains(&number) {
            let index = number - rules.first();
            put("cell", plane.cell_ref(board, board.cell(index)).cell.into());
            put("count", (index + 1).into());
        }
    }
    for (name, text) in options.iter().filter(|(name, _)| Goal::named(name, 0).is_some()) {
        let mut count = parse_count(text)?;
        Goal::named(name, count).iter().try_for_each(|goal| goal.check(rules.process()))?;
        if name == "turns" {
            let turns = grouped(count);
            count = cells_after(&rules, count)?;
            let note = format!(
                "The explorer shows final cells. These {} reach the farthest of the first {turns} \
                 pieces, and may hold later pieces too.",
                grouped(count)
            );
            put("note", note.into());
        }
        put("count", count.into());
    }
    if let Some(text) = options.get("show") {
        put("show", View::new(&rules, text)?.to_string().into());
    }
    if let (Some(text), Rules::Place(_)) = (options.get("colors"), &rules) {
        let palette = Palette::new(&rules, Some(text), None)?;
        put("colors", palette.colors().iter().map(ToString::to_string).collect());
    }
    if let Some(text) = options.get("region") {
        let Bounds { min, max, .. } = parse_region(text)?;
        let Window([left, bottom, right, top]) =
            Window::at(plane.centre(min)).with(plane.centre(max));
        let span = (right - left).max(top - bottom) + 1.0;
        put("view", json!([left.midpoint(right), bottom.midpoint(top), span]));
    }
    Ok(link.into())
}

/// Parts a command into the words of its rules or its A-number, and its other options.
fn split(text: &str) -> Result<(Vec<String>, BTreeMap<String, String>)> {
    let among = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let is_preamble = |word: &String| {
        word == "$" || word.rsplit('/').next() == Some("gambado") || among(ABOUT_A_SUBJECT, word)
    };
    let mut words = shell_split(text)?.into_iter().skip_while(is_preamble);
    let (mut subject, mut options) = (Vec::new(), BTreeMap::new());
    while let Some(word) = words.next() {
        let option = if word == "-o" { Some("output") } else { word.strip_prefix("--") };
        let Some(option) = option else {
            let settles = subject.is_empty() && word == "settle";
            subject.push(if settles { "place".to_owned() } else { word });
            continue;
        };
        if option.is_empty() || among(SWITCHES, option) {
            continue;
        }
        let (name, value) = match option.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (option, words.next()),
        };
        if among(OPTIONS, name) {
            let missing = || Error::usage(format!("`--{name}` needs a value"));
            options.insert(name.to_owned(), value.ok_or_else(missing)?);
        } else {
            subject.extend([format!("--{name}")].into_iter().chain(value));
        }
    }
    Ok((subject, options))
}

/// The count of cells up to the farthest piece after some turns.
fn cells_after(rules: &Rules, turns: u64) -> Result<u64> {
    let too_far =
        || Error::usage(format!("`--turns {turns}` takes long to turn into cells; give --cells"));
    let mut run = Run::new(rules)?;
    let mut watcher = |progress: &gambado_core::Progress| {
        let cells = progress.run().map_or(0, |(run, _)| run.position().cells);
        (turns.max(cells / 10) <= MOST_TURNS).then_some(()).ok_or_else(too_far)
    };
    run.drive(Goal::Turns(turns), &mut [], &mut watcher)?;
    Ok(run.summary().as_place().map_or(0, |summary| summary.cells))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_keeps_all_that_the_page_can_show() {
        let two = "place knight --players 2";
        for (command, link) in [
            ("$ ./gambado walk --show cells --offset 1", json!({"rules": "walk", "show": "cells"})),
            ("gambado draw a316667 -o x.png --legend", json!({"id": "A316667", "rules": "walk"})),
            ("explore -- place knight knight --cells=1e6", json!({"rules": two, "count": 1000000})),
            ("mex king --explain 2", json!({"rules": "mex king", "cell": "1,1", "count": 3})),
            (
                "place knight knight --colors navy,gold --region -4,0,0,2",
                json!({"rules": two, "colors": ["#000080", "#ffd700"], "view": [-2.0, 1.0, 5.0]}),
            ),
        ] {
            assert_eq!(read(command, u64::MAX), Ok(link), "{command}");
        }
        assert_eq!(read("place knight knight --turns 6", u64::MAX).unwrap()["count"], 6);
    }

    #[test]
    fn a_mistyped_option_is_not_passed_over() {
        for (command, cause) in [
            ("walk --pice zebra", "did you mean `piece`?"),
            ("walk --cells 5", "does not count cells"),
            ("walk --moves", "needs a value"),
            ("place knight --turns 1e15", "give --cells"),
            ("gambado", "give rules"),
        ] {
            let message = read(command, u64::MAX).unwrap_err().to_string();
            assert!(message.contains(cause), "{command}: {message}");
        }
    }
}
