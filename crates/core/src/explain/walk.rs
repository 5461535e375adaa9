//! A walk's cell or move: when a walker stood there, which moves it had, and how they ranked.

use std::collections::BTreeSet;

use super::explanation::{Explanation, Related, Role};
use super::labels::labels;
use super::record::{Choices, Record};
use crate::board::Cell;
use crate::internal::Move;
use crate::internal::words::{grouped, listed};
use crate::walk::{Choice, WalkRules};
use crate::{Error, Goal, Result, Rules, Run, Slice, Step, StepKind, Watcher};

/// The visits that are listed.
const MOST_VISITS: usize = 8;

pub(super) fn explain_cell(
    explanation: &mut Explanation,
    record: &dyn Record,
    walk: &WalkRules,
) -> Result<()> {
    let (rules, cell, count) = (record.rules(), explanation.cell.cell(), record.count());
    let path = record.moves_to(cell);
    let (has_path, walkers) = (path.is_some(), usize::from(walk.walkers()));
    // Without the path only the first visit is known, and not where it came from.
    let first = |time| Move { time, walker: 1, from: cell, to: cell, kind: StepKind::Forward };
    let visits =
        path.unwrap_or(Vec::from_iter(first_visits(record, &[cell], count)?[0].map(first)));
    let Some(&latest) = visits.last() else { return explain_unvisited(explanation, record, walk) };

    explanation.player = (walkers > 1 && has_path).then_some(latest.walker);
    let who = walker_name(explanation.player);
    explanation.headline = match latest.time {
        0 => format!("{who} started here."),
        time if latest.kind == StepKind::Retreat => {
            format!("{who} came back here on move {}.", grouped(time))
        }
        time => format!("{who} came here on move {}.", grouped(time)),
    };
    if visits.len() > 1 {
        let times = visits.iter().take(MOST_VISITS).map(|visit| visit.time.to_string());
        let more = visits.len().checked_sub(MOST_VISITS).filter(|&more| more > 0);
        let times = listed(times.chain(more.map(|more| format!("{more} more"))));
        explanation.facts.push(("Moves", times));
    }
    if latest.from != cell {
        let from = Related::new(rules, latest.from, "", Role::Idle);
        explanation.add_group("It came from", None, [from]);
    }

    // Among several walkers, the others move before this one chooses again.
    let mut later = record.moves_after(latest.time, walkers).into_iter();
    let next = later.find(|next| next.walker == latest.walker);
    let time = match next {
        Some(next) => next.time - 1,
        None if walkers == 1 => latest.time,
        None => return Ok(()),
    };
    match record.choices(time)? {
        Choices::Known(choices) => {
            let cells: Vec<Cell> = choices.iter().map(|choice| choice.cell.cell()).collect();
            let visits = first_visits(record, &cells, time)?;
            add_choices(explanation, rules, walk, choices.into_iter().zip(visits), next);
        }
        Choices::Pending(done) => {
            let share = 100.0 * done as f64 / time as f64;
            explanation.pending = true;
            explanation.caveat = Some(format!("Walking there again to see its moves: {share:.0}%"));
        }
        Choices::TooLarge => {
            explanation.caveat = Some("Ranking its moves takes more memory than there is.".into());
        }
    }
    Ok(())
}

fn explain_unvisited(
    explanation: &mut Explanation,
    record: &dyn Record,
    walk: &WalkRules,
) -> Result<()> {
    explanation.headline = format!("Not visited in the first {} moves.", grouped(record.count()));
    let bounds = record.bounds()?;
    let reached = walk.pieces().iter().flat_map(|piece| explanation.reach(piece, -1, bounds));
    let cells = Vec::from_iter(reached.collect::<BTreeSet<Cell>>());
    let times = first_visits(record, &cells, record.count())?.into_iter().zip(cells);
    let mut near: Vec<_> = times.filter_map(|(time, cell)| Some((time?, cell))).collect();
    near.sort_unstable();
    let related = |(time, from)| Related::new(record.rules(), from, when(time), Role::Idle);
    explanation.add_group("It was one move away from", None, near.into_iter().map(related));
    Ok(())
}

/// Walks twice: once to find the choices, and once to find when each of them was first visited.
pub(super) fn explain_move(
    rules: &Rules,
    walk: &WalkRules,
    time: u64,
    watcher: &mut dyn Watcher,
) -> Result<Explanation> {
    let mut run = Run::new(rules)?;
    run.drive(Goal::Moves(time - 1), &mut [], watcher)?;
    if run.position().moves < time - 1 {
        let (moves, trap) = (run.position().moves, run.position().moves + 1);
        let message =
            format!("there is no move {time}: the walk ends after {moves}; give 1 to {trap}");
        return Err(Error::usage(message).at("explain"));
    }
    let mut choices: Vec<_> = run.choices()?.into_iter().map(|choice| (choice, None)).collect();
    let mut by_cell: Vec<_> = (0..).zip(&choices).map(|(at, (c, _))| (c.cell.cell(), at)).collect();
    by_cell.sort_unstable();

    let mut positions = vec![Cell::default(); walk.walkers().into()];
    let (mut moves, mut last) = (0, None);
    let mut follow = |slice: &Slice| {
        for step in &slice.steps {
            moves += u64::from(step.kind != StepKind::Start);
            let Step { walker, cell: to, kind, .. } = *step;
            let from = std::mem::replace(&mut positions[usize::from(walker) - 1], to);
            last = Some(Move { time: moves, walker, from, to, kind });
            if let Ok(at) = by_cell.binary_search_by_key(&to, |&(cell, _): &(Cell, usize)| cell) {
                choices[by_cell[at].1].1.get_or_insert(moves);
            }
        }
        Ok(())
    };
    run = Run::new(rules)?;
    run.drive(Goal::Moves(time), &mut [&mut follow], watcher)?;
    let last = last.expect("every walker has a start");

    let made = (last.time == time).then_some(last);
    let mut explanation = Explanation::new(rules, made.map_or(last.to, |made| made.from))?;
    explanation.player = (walk.walkers() > 1).then_some(last.walker);
    let who = walker_name(explanation.player);
    explanation.headline = match made {
        Some(made) => {
            let to = Related::new(rules, made.to, "", Role::Chosen).cell;
            format!("{who} goes from here to {to} on move {}.", grouped(time))
        }
        None => format!("{who} came here on move {}.", grouped(last.time)),
    };
    // A walk that ends with several walkers lists the choices of the one that was trapped last.
    if made.is_some() || walk.walkers() == 1 {
        add_choices(&mut explanation, rules, walk, choices, made);
        if walk.pieces().iter().any(|piece| !piece.is_leaper() || piece.goes_anywhere()) {
            explanation.caveat = Some("Only the nearer moves are listed, and the one made.".into());
        }
    } else {
        explanation.headline += " The walk then ended.";
    }
    Ok(explanation)
}

fn walker_name(walker: Option<u8>) -> String {
    walker.map_or("The walker".to_owned(), |walker| format!("Walker {walker}"))
}

fn when(time: u64) -> String {
    if time == 0 { "the start".to_owned() } else { format!("move {}", grouped(time)) }
}

fn first_visits(record: &dyn Record, cells: &[Cell], count: u64) -> Result<Vec<Option<u64>>> {
    let times = record.values(cells)?.into_iter();
    Ok(times.map(|time| time.filter(|&time| time <= count)).collect())
}

/// Lists the open and the barred moves. Each comes with the first visit to its cell.
fn add_choices(
    explanation: &mut Explanation,
    rules: &Rules,
    walk: &WalkRules,
    choices: impl IntoIterator<Item = (Choice, Option<u64>)>,
    made: Option<Move>,
) {
    let choices = Vec::from_iter(choices);
    let indices = Vec::from_iter(choices.iter().map(|(to, _)| to.cell.number - rules.first()));
    let mut labels = labels(rules, &indices).into_iter();
    let mut names = walk.keys();
    // `number` always ends the list, even if the user has put it there.
    names.truncate(names.iter().position(|name| name == "number").map_or(0, |at| at + 1));
    let (mut open, mut barred, mut best) = (Vec::new(), Vec::new(), None);
    for (Choice { cell, keys, barred: why }, visit) in choices {
        let label = labels.next().filter(|label| !label.is_empty());
        if let Some(why) = why {
            let since =
                visit.filter(|_| why == "visited").map(|time| format!(" at {}", when(time)));
            let detail = why + &since.unwrap_or_default();
            barred.push(Related { label, ..Related::at(cell, detail, Role::Idle) });
        } else {
            let detail = Vec::from_iter(keys.iter().take(names.len()).map(i64::to_string));
            let role = if open.is_empty() { Role::Chosen } else { Role::Active };
            let best: &Vec<i64> = best.get_or_insert_with(|| keys.clone());
            let decisive = keys.iter().zip(best).position(|(own, best)| own != best);
            let loses_on = decisive.map(|key| names[key].clone());
            open.push(Related { label, loses_on, ..Related::at(cell, detail.join(", "), role) });
        }
    }
    match made.filter(|made| made.kind == StepKind::Retreat) {
        Some(retreat) => {
            let back = Related::new(rules, retreat.to, "", Role::Chosen);
            explanation.add_group("With no move left, it went back to", None, [back]);
        }
        None if open.is_empty() => explanation.headline += " It had no move left.",
        None => {}
    }
    explanation.add_group(format!("Its moves, ranked by {}", names.join(", then ")), None, open);
    explanation.add_group("It could not go to", None, barred);
}
