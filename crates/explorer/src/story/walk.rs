//! A walk's cell: when a walker stood on it, which moves it had, and how they ranked.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gambado_core::board::Cell;
use gambado_core::internal::words::{grouped, listed};
use gambado_core::walk::{Choice, WalkRules};
use gambado_core::{Goal, Result, Run, Slice, Status};

use super::{Reason, Story, Tone};
use crate::plane::Window;
use crate::session::Session;
use crate::sync::lock;
use crate::trail::Hop;

/// How long one request walks the path again.
const STINT: Duration = Duration::from_millis(300);

/// The visits that are listed.
const MOST_VISITS: usize = 8;

pub(super) fn tell(
    story: &mut Story,
    session: &Session,
    rules: &WalkRules,
    cell: Cell,
    shown: u64,
    room: u64,
) -> Result<()> {
    let visits = visits(session, cell, shown)?;
    let Some(&latest) = visits.last() else {
        story.headline = format!("Not visited in the first {} moves.", grouped(shown));
        let bounds = session.ground.bounds()?;
        let reached = rules.pieces().iter().flat_map(|piece| story.reach(piece, cell, -1, bounds));
        let cells = Vec::from_iter(reached.collect::<BTreeSet<Cell>>());
        let times = first_visits(session, &cells, shown)?;
        let mut near: Vec<_> =
            times.into_iter().zip(cells).filter_map(|(t, c)| Some((t?, c))).collect();
        near.sort_unstable();
        let reason = |(time, from)| Reason::new(session, from, when(time), Tone::Idle);
        story.group("It was one move away from".to_owned(), None, near.into_iter().map(reason));
        return Ok(());
    };

    let walkers = usize::from(rules.walkers());
    story.player = (walkers > 1 && session.trail().is_some()).then_some(latest.walker as u8 + 1);
    let who = story.player.map_or("The walker".to_owned(), |walker| format!("Walker {walker}"));
    story.headline = match latest.time {
        0 => format!("{who} started here."),
        time if latest.retreat => format!("{who} came back here on move {}.", grouped(time)),
        time => format!("{who} came here on move {}.", grouped(time)),
    };
    if visits.len() > 1 {
        let times = visits.iter().take(MOST_VISITS).map(|hop| hop.time.to_string());
        let more = visits.len().checked_sub(MOST_VISITS).filter(|&more| more > 0);
        story.facts.push(("Moves", listed(times.chain(more.map(|more| format!("{more} more"))))));
    }
    if latest.from != cell {
        let reason = Reason::new(session, latest.from, "", Tone::Idle);
        story.group("It came from".to_owned(), None, [reason]);
    }

    // Among several walkers, the others move before this one chooses again.
    let next = session.trail().and_then(|trail| {
        trail.after(latest.time).take(walkers).find(|hop| hop.walker == latest.walker)
    });
    let time = match next {
        Some(next) => next.time - 1,
        None if walkers == 1 => latest.time,
        None => return Ok(()),
    };
    match replay(session, time, room)? {
        Replay::Done(choices) => rank(story, session, rules, choices, time, next)?,
        Replay::Under(done) => {
            story.pending = true;
            let share = 100.0 * done as f64 / time as f64;
            story.caveat = Some(format!("Walking there again to see its moves: {share:.0}%"));
        }
        Replay::TooLarge => {
            story.caveat = Some("Ranking its moves takes more memory than there is.".to_owned());
        }
    }
    Ok(())
}

fn when(time: u64) -> String {
    if time == 0 { "the start".to_owned() } else { format!("move {}", grouped(time)) }
}

/// The moves to a cell. A file knows only the first, and not where it came from.
fn visits(session: &Session, cell: Cell, shown: u64) -> Result<Vec<Hop>> {
    if let Some(trail) = session.trail() {
        let near = trail.near(Window::at(session.plane.centre(cell)), shown);
        return Ok(near.filter(|hop| hop.to == cell).collect());
    }
    let hop = |time| Hop { time, walker: 0, from: cell, to: cell, retreat: false };
    Ok(Vec::from_iter(first_visits(session, &[cell], shown)?[0].map(hop)))
}

fn first_visits(session: &Session, cells: &[Cell], shown: u64) -> Result<Vec<Option<u64>>> {
    let times = session.ground.values(cells)?.into_iter();
    Ok(times.map(|time| time.filter(|&time| time <= shown)).collect())
}

fn rank(
    story: &mut Story,
    session: &Session,
    rules: &WalkRules,
    choices: Vec<Choice>,
    time: u64,
    next: Option<Hop>,
) -> Result<()> {
    let cells: Vec<Cell> = choices.iter().map(|choice| choice.cell.cell()).collect();
    let times = first_visits(session, &cells, time)?;
    let (mut open, mut barred) = (Vec::new(), Vec::new());
    for ((choice, cell), visit) in choices.into_iter().zip(cells).zip(times) {
        if let Some(why) = choice.barred {
            let since =
                visit.filter(|_| why == "visited").map(|time| format!(" at {}", when(time)));
            barred.push(Reason::new(session, cell, why + &since.unwrap_or_default(), Tone::Idle));
        } else {
            let keys: Vec<String> = choice.keys.iter().map(i64::to_string).collect();
            let tone = if open.is_empty() { Tone::Chosen } else { Tone::Active };
            open.push(Reason::new(session, cell, keys.join(", "), tone));
        }
    }
    match next.filter(|next| next.retreat) {
        Some(next) => {
            let reason = Reason::new(session, next.to, "", Tone::Chosen);
            story.group("With no move left, it went back to".to_owned(), None, [reason]);
        }
        None if open.is_empty() => story.headline += " It had no move left.",
        None => {}
    }
    let mut keys = rules.keys();
    keys.dedup();
    story.group(format!("Its moves, ranked by {}", keys.join(", then ")), None, open);
    story.group("It could not go to".to_owned(), None, barred);
    Ok(())
}

enum Replay {
    Done(Vec<Choice>),
    /// It has made this many of the moves.
    Under(u64),
    TooLarge,
}

/// Takes a second walker towards move `time`, since only the engine can say how it ranks moves.
fn replay(session: &Session, time: u64, room: u64) -> Result<Replay> {
    let at_hand = session.with_run(|run| (run.position().moves == time).then(|| run.choices()));
    if let Some(choices) = at_hand.flatten() {
        return choices.map(Replay::Done);
    }
    let mut kept = lock(&session.replay);
    let mut run = match kept.take().filter(|run| run.position().moves <= time) {
        Some(run) => run,
        None => Run::new(&session.rules)?,
    };
    let (deadline, mut slice) = (Instant::now() + STINT, Slice::default());
    let outcome = loop {
        let status = run.advance(Goal::Moves(time), &mut slice)?;
        session.memory[1].store(run.memory(), Ordering::Relaxed);
        if status != Status::Running {
            break Replay::Done(run.choices()?);
        } else if session.held() > room {
            session.memory[1].store(0, Ordering::Relaxed);
            return Ok(Replay::TooLarge);
        } else if Instant::now() > deadline {
            break Replay::Under(run.position().moves);
        }
    };
    *kept = Some(run);
    Ok(outcome)
}
