//! Checkpoints: flags and counts, the milestones, the walkers, then the archive.

use std::io;

use super::archive::{Archive, Counts, read_point};
use super::engine::General;
use super::pieces::{LeapId, NO_LEAP, Pieces};
use super::state::{Progress, Walker};
use super::terms::lookback;
use super::walk::Outset;
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Cell, MAX_INDEX};
use crate::walk::WalkRules;
use crate::walk::engine::GENERAL_TAG;
use crate::{Result, Tuning};

pub(super) fn write(
    General { walk, announced, growth, .. }: &General,
    out: &mut Writer,
) -> io::Result<()> {
    let (state, progress) = (&walk.state, walk.state.progress);
    let flags = [*announced, walk.keeps_paths, progress.probing, progress.ended].map(u64::from);
    let counts = [progress.moves, progress.visited, progress.retreats, progress.deepest_retreat];
    let walkers = [progress.turn as u64, progress.mover as u64];
    for word in [GENERAL_TAG].into_iter().chain(flags).chain(counts).chain(walkers) {
        out.word(word)?;
    }
    out.words(&growth.iter().flat_map(|&(moves, index)| [moves, index]).collect::<Vec<_>>())?;
    for walker in &state.walkers {
        let index = state.site(state.tiles.cell(walker.at)).index;
        for word in [index, walker.forgotten, walker.retreating, walker.stopped.into()] {
            out.word(word)?;
        }
        out.bytes(&walker.path)?;
    }
    state.tiles.snapshot().save(out)
}

/// Reads what [`write`] wrote after the tag.
pub(super) fn read(rules: &WalkRules, tuning: Tuning, input: &mut Reader) -> Result<General> {
    let (board, pieces) = (rules.board, Pieces::new(rules));
    let [announced, keeps_paths, probing, ended] = read_flags(input)?;
    let [moves, visited, retreats, deepest_retreat] = read_counts(input)?;
    let [turn, mover] = read_words(input, rules.pieces.len() as u64 - 1)?.map(|word| word as usize);
    let progress =
        Progress { turn, probing, ended, mover, moves, visited, retreats, deepest_retreat };
    let growth: Vec<_> =
        input.words()?.as_chunks().0.iter().map(|&[moves, at]| (moves, at)).collect();
    let mut walkers = Vec::new();
    for _ in &rules.pieces {
        let cell = board.cell(input.at_most(board.last())?);
        let [forgotten, retreating] = read_counts(input)?;
        let ([stopped], path) = (read_flags(input)?, input.bytes()?);
        walkers.push((cell, Walker { path, forgotten, retreating, stopped, ..Walker::default() }));
    }
    let most_planes = rules.visits.unwrap_or(u32::MAX).ilog2() + 1;
    let archive = Archive::restore(board.lattice(), most_planes, input)?;
    let is_sound = growth.iter().all(|&(moves, index)| moves > 0 && index <= board.last());
    let outset = Outset { archive, walkers, progress, keeps_paths };
    let mut engine =
        resume(rules, pieces, outset, tuning).filter(|_| is_sound).ok_or_else(damaged)?;
    (engine.announced, engine.growth) = (announced, growth);
    Ok(engine)
}

/// Reads the checkpoint of release 0.1's reference engine: flags and counts, the walkers with their
/// paths as indices, then the visits.
pub(super) fn migrate(rules: &WalkRules, tuning: Tuning, input: &mut Reader) -> Result<General> {
    let (board, pieces) = (rules.board, Pieces::new(rules));
    let cell = |input: &mut Reader| input.at_most(board.last()).map(|index| board.cell(index));
    let [probing, ended, announced] = read_flags(input)?;
    let [moves, visited, retreats, deepest_retreat] = read_counts(input)?;
    let turn = input.at_most(rules.pieces.len() as u64 - 1)? as usize;
    let (last, _highest) = (cell(input)?, cell(input)?);
    let mut walkers = Vec::new();
    for _ in &rules.pieces {
        let (at, came_from) = (cell(input)?, cell(input)?);
        let ([retreating], [stopped]) = (read_counts(input)?, read_flags(input)?);
        let (mut path, mut before) = (Vec::new(), None);
        let mut go_to = |to: Cell| match before.replace(to) {
            Some(from) => pieces.id(to - from).map(|leap| path.push(leap)).ok_or_else(damaged),
            None => Ok(()),
        };
        // Only a walker that backtracks has its path listed.
        match input.word()? {
            0 if came_from != at => go_to(came_from)?,
            listed => (0..listed).try_for_each(|_| go_to(cell(input)?))?,
        }
        go_to(at)?;
        walkers.push((at, Walker { path, retreating, stopped, ..Walker::default() }));
    }
    let mover = walkers.iter().position(|&(at, _)| at == last).ok_or_else(damaged)?;
    let progress =
        Progress { turn, probing, ended, mover, moves, visited, retreats, deepest_retreat };
    let outset =
        Outset { archive: migrate_visits(rules, input)?, walkers, progress, keeps_paths: false };
    let mut engine = resume(rules, pieces, outset, tuning).ok_or_else(damaged)?;
    engine.announced = announced;
    Ok(engine)
}

/// Reads values that are not 0, each followed by its point. Where no cell is stood on twice, a value
/// has a bit for each cell of a square of 8 by 8. Otherwise it is one cell's count.
fn migrate_visits(rules: &WalkRules, input: &mut Reader) -> Result<Archive> {
    let mut counts = Counts::new(rules.board.lattice());
    while let value @ 1.. = input.word()? {
        let Cell { x, y, z } = read_point(input, 1 << 31)?;
        if rules.visits == Some(1) {
            for bit in bits::ones(&[value]).map(|bit| bit as i64) {
                counts.set(Cell { x: 8 * x + bit % 8, y: 8 * y + bit / 8, z }, 1);
            }
        } else {
            counts.set(Cell { x, y, z }, value.try_into().map_err(|_| damaged())?);
        }
    }
    Ok(counts.into_archive())
}

/// The engine, if what was read makes sense.
fn resume(rules: &WalkRules, pieces: Pieces, outset: Outset, tuning: Tuning) -> Option<General> {
    let Outset { archive, walkers, progress, .. } = &outset;
    let back = |cell: Cell, &leap: &LeapId| {
        let before = cell - *pieces.leaps.get(usize::from(leap)).filter(|_| leap != NO_LEAP)?;
        rules.board.index(before).map(|_| before)
    };
    let lookback = lookback(rules) as usize;
    let has_path = |(cell, walker): &(Cell, Walker)| {
        walker.remembers(lookback) && walker.path.iter().rev().try_fold(*cell, back).is_some()
    };
    let depths: u128 = walkers.iter().map(|(_, walker)| u128::from(walker.depth())).sum();
    let is_sound = walkers.iter().all(has_path)
        && depths + 2 * u128::from(progress.retreats) <= progress.moves.into()
        && progress.visited <= progress.moves + walkers.len() as u64
        && rules.visits.is_none_or(|limit| archive.has_no_count_above(limit));
    is_sound.then(|| General::new(rules, pieces, outset, tuning))
}

fn read_flags<const N: usize>(input: &mut Reader) -> Result<[bool; N]> {
    Ok(read_words(input, 1)?.map(|word| word == 1))
}

fn read_counts<const N: usize>(input: &mut Reader) -> Result<[u64; N]> {
    read_words(input, MAX_INDEX)
}

fn read_words<const N: usize>(input: &mut Reader, most: u64) -> Result<[u64; N]> {
    let mut words = [0; N];
    for word in &mut words {
        *word = input.at_most(most)?;
    }
    Ok(words)
}
