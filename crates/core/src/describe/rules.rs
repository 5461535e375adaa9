//! Rules in words.

use super::formula::Glossary;
use super::pieces::{self, coordinates, cycle_noun};
use crate::base::words::{capitalised, listed};
use crate::board::{Board, Lattice};
use crate::mex::MexRules;
use crate::piece::PieceCycle;
use crate::place::PlaceRules;
use crate::walk::WalkRules;
use crate::{Rules, Spec};

/// What the run is, as a phrase.
pub(super) fn name(rules: &Rules) -> String {
    let start = match rules {
        Rules::Walk(_) => "the walk of ",
        Rules::Place(_) | Rules::Mex(_) => "",
    };
    format!("{start}{}", subject(rules))
}

/// The end of a sequence's name, which says briefly what run some `terms` come from.
pub(super) fn setting(rules: &Rules, terms: &str) -> String {
    match rules {
        Rules::Walk(_) if terms.ends_with(" visited") => format!(" by {}", subject(rules)),
        _ => format!(", in {}", name(rules)),
    }
}

fn subject(rules: &Rules) -> String {
    let (board, spec, mut glossary) = (rules.board().about(), rules.spec(), Glossary::of_rules());
    let only = spec.get("only").map(|only| format!(" for which {}", glossary.test(only)));
    match rules {
        Rules::Walk(walk) => {
            let cell = if walk.visits == Some(1) { "unvisited cell" } else { "cell" };
            // The number always breaks the last ties, which goes without saying in a name.
            let keys = walk.keys();
            let keys = keys.iter().take((keys.len() - 1).clamp(1, 3));
            let best = Vec::from_iter(keys.map(|key| preference(key, &mut glossary)));
            let trapped = match spec.get("when-trapped") {
                Some("undo") => ", and avoiding dead ends",
                Some("backtrack") => ", and retreating when trapped",
                _ => "",
            };
            let (who, best) = (who(&walk.cycles), best.join(", then ") + trapped);
            format!(
                "{who} on {board}, moving to the {cell}{} with {best}",
                only.unwrap_or_default()
            )
        }
        Rules::Place(place) => {
            let only = only.map(|only| format!(", on cells{only}")).unwrap_or_default();
            match &place.cycles[..] {
                [one] => format!("the greedy placement of {} on {board}{only}", cycle_noun(one)),
                all => format!("the greedy placement by turns of {} on {board}{only}", who(all)),
            }
        }
        Rules::Mex(mex) => {
            format!("the greedy coloring of {board} by the moves of {}", pieces::noun(mex.piece()))
        }
    }
}

/// "a knight", "3 knights", "a knight and a zebra".
fn who(cycles: &[PieceCycle]) -> String {
    let noun = cycle_noun(&cycles[0]);
    match (cycles.len(), noun.split_once(' ')) {
        (1, _) => noun,
        _ if cycles.iter().any(|cycle| *cycle != cycles[0]) => {
            listed(cycles.iter().map(cycle_noun))
        }
        (count, Some(("a" | "an", name))) if !name.contains(' ') => {
            format!("{count} {name}{}", if name.ends_with(['s', 'z']) { "es" } else { "s" })
        }
        (count, _) => format!("{count} copies of {noun}"),
    }
}

/// "the lowest number", "the greatest count of divisors of its number".
fn preference(key: &str, glossary: &mut Glossary) -> String {
    // Only the sign of a name or of one call surely covers the whole key.
    let negated = key.strip_prefix('-').filter(|rest| !rest.contains([' ', '^']));
    match negated {
        Some("number") => "the highest number".to_owned(),
        Some(rest) => format!("the greatest {}", glossary.quantity(rest)),
        None if key == "number" => "the lowest number".to_owned(),
        None => format!("the least {}", glossary.quantity(key)),
    }
}

pub(super) fn paragraphs(rules: &Rules) -> Vec<String> {
    let (spec, mut glossary) = (rules.spec(), Glossary::of_rules());
    let (mut setting, lattice) = (board(rules.board(), rules.first()), rules.board().lattice());
    setting.extend(spec.get("labels").map(|text| labels(text, &mut glossary)));
    let play = match rules {
        Rules::Walk(rules) => {
            setting.extend(pieces::definitions(&rules.cycles, lattice, "moves"));
            walk(rules, &spec, &mut glossary)
        }
        Rules::Place(rules) => {
            setting.extend(pieces::definitions(&rules.cycles, lattice, "attacks"));
            place(rules, &spec, &mut glossary)
        }
        Rules::Mex(rules) => {
            setting.extend(pieces::definitions(
                &[rules.piece().clone().into()],
                lattice,
                "attacks",
            ));
            vec![mex(rules)]
        }
    };
    vec![setting.join(" "), glossary.appended_to(play.join(" "))]
}

fn board(board: Board, first: u64) -> Vec<String> {
    let lattice = board.lattice();
    let cells = listed((0..7).map(|index| coordinates(board.cell(index), lattice)));
    let region = board.region_test().map(|test| format!(", which has the cells (x,y) with {test}"));
    let mut sentences = vec![
        format!("The board is {}{}.", board.about(), region.unwrap_or_default()),
        format!("Its cells are numbered from {first}, beginning with {cells}."),
    ];
    sentences.extend(board.size().map(|size| format!("Only the first {size} cells are used.")));
    if lattice == Lattice::Hex {
        sentences.push("The coordinates are axial: the axes meet at 60 degrees.".to_owned());
    }
    sentences
}

fn labels(text: &str, glossary: &mut Glossary) -> String {
    let list = match (text, text.strip_prefix("terms:")) {
        ("prime-factors", _) => "1, and then the prime factors of 2, 3, 4, ... with multiplicity",
        ("divisors", _) => "the divisors of 1, 2, 3, ..., each in increasing order",
        ("digits", _) => "the digits of 0, 1, 2, ...",
        (_, Some(terms)) => {
            let (count, first) = (terms.split(',').count(), terms.split(',').take(10));
            &format!("a list of {count} that begins {}", Vec::from_iter(first).join(", "))
        }
        _ => return format!("Each cell also has a label, the {}.", glossary.quantity(text)),
    };
    format!("The cells also have labels, which in their order are {list}.")
}

fn walk(rules: &WalkRules, spec: &Spec, glossary: &mut Glossary) -> Vec<String> {
    let several = rules.walkers() > 1;
    let mut starts = Vec::from_iter(rules.starts.iter().map(|start| start + rules.first));
    if starts.iter().all(|start| *start == starts[0]) {
        starts.truncate(1);
    }
    let cells = format!("cell{} {}", if starts.len() > 1 { "s" } else { "" }, listed(starts));
    let mut sentences = vec![match (several, capitalised(&who(&rules.cycles))) {
        (true, who) => format!("{who} start on {cells} and move in turn. They share their visits."),
        (false, who) => format!("{who} starts on {cells}."),
    }];

    let open = match rules.visits {
        Some(1) => "unvisited cell".to_owned(),
        Some(limit) => format!("cell that has had fewer than {limit} visits"),
        None => "cell, visited or not,".to_owned(),
    };
    let only = spec.get("only").map(|only| format!(" for which {}", glossary.test(only)));
    let (it, only) = (if several { "Each" } else { "It" }, only.unwrap_or_default());
    sentences.push(format!("{it} may move to any {open} within its reach{only}."));
    sentences.extend(rules.range.map(|range| format!("A long move has at most {range} steps.")));
    if spec.get("ride-to").is_some() {
        sentences.push("Along each line, only the first such cell counts.".to_owned());
    }
    let keys = Vec::from_iter(rules.keys().iter().map(|key| preference(key, glossary)));
    sentences.push(format!("It always takes the one with {}.", keys[0]));
    if keys.len() > 1 {
        sentences.push(format!("A tie goes to {}.", keys[1..].join(", then to ")));
    }
    let trapped = match spec.get("when-trapped") {
        Some("backtrack") => {
            "With no move it retreats to the cell that it came from, as often as it must. A \
             retreat counts as a move."
        }
        Some("undo") => {
            "A move that leads only to dead ends is struck from the path, and its cell is never \
             tried again."
        }
        Some(_) => "The walk ends as soon as one of them has no move.",
        None if several => "One that has no move drops out, and the others go on.",
        None => "The walk ends when it has no move.",
    };
    sentences.push(trapped.to_owned());
    sentences
}

fn place(rules: &PlaceRules, spec: &Spec, glossary: &mut Glossary) -> Vec<String> {
    let players = rules.cycles.len();
    let mut sentences = Vec::new();
    if players > 1 {
        let order = spec.get("turn-order").map(|order| format!(", in the repeating order {order}"));
        sentences.push(format!("Players 1 to {players} take turns{}.", order.unwrap_or_default()));
    }
    let piece = match rules.cycles.iter().all(|cycle| *cycle == rules.cycles[0]) {
        true => cycle_noun(&rules.cycles[0]),
        false => {
            let has = |(player, cycle)| format!("player {player} has {}", cycle_noun(cycle));
            sentences.push(capitalised(&listed((1..).zip(&rules.cycles).map(has))) + ".");
            "the player's piece".to_owned()
        }
    };
    let blocked_by = spec.get("blocked-by").unwrap_or(if players > 1 { "others" } else { "all" });
    let enemy = match blocked_by {
        "others" => "piece of another player",
        "all" => "earlier piece",
        _ => "piece of the player's enemies",
    };
    let only =
        spec.get("only").map(|only| format!(", among those for which {}", glossary.test(only)));
    sentences.push(format!(
        "Each turn puts {piece} on the lowest-numbered empty cell that no {enemy} attacks{}.",
        only.unwrap_or_default()
    ));
    if !["others", "all"].contains(&blocked_by) {
        let all = || 1..=players as u8;
        sentences.extend(all().map(|player| {
            match Vec::from_iter(all().filter(|&enemy| rules.blocked_by(player, enemy)))[..] {
                [] => format!("Player {player} has no enemy."),
                [enemy] => format!("The enemy of player {player} is player {enemy}."),
                ref many => format!("The enemies of player {player} are players {}.", listed(many)),
            }
        }));
    }
    sentences.extend(no_blocking(rules.pieces()));
    if rules.board.size().is_some() && players > 1 {
        sentences.push("A player with no such cell passes.".to_owned());
    }
    sentences
}

fn mex(rules: &MexRules) -> String {
    let sentence = format!(
        "Each cell in turn gets the least value, from {} up, that is on no earlier cell that {} \
         attacks from it.",
        rules.least(),
        pieces::noun(rules.piece())
    );
    let sentences = [sentence].into_iter().chain(no_blocking(std::slice::from_ref(rules.piece())));
    Vec::from_iter(sentences).join(" ")
}

fn no_blocking(pieces: &[crate::Piece]) -> Option<String> {
    let rides = pieces.iter().any(|piece| !piece.rides().is_empty());
    rides.then(|| "Nothing blocks an attack along a line.".to_owned())
}
