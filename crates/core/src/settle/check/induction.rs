//! The proof that a pattern obeys the rule of the game at every cell of every late ring.
//!
//! Each decision is made for large t. [`Induction::require`] then notes from which t it is right.

use std::collections::VecDeque;

use super::Flaw;
use super::poly::Poly;
use super::rings::{Placed, Point, Side, unroll};
use crate::board::Cell;
use crate::expr::primes::gcd;
use crate::settle::certificate::Certificate;
use crate::settle::leapers::Leapers;

/// Returns a ring such that, if the game has the pattern and its counts before it, it has them for ever.
pub(super) fn prove(
    game: &Leapers,
    certificate: &Certificate,
    steps: &mut u64,
) -> Result<u64, Flaw> {
    let reach = game.reach as usize;
    let mut induction = Induction { game, ring: 0, first_t: 0, steps };
    let mut window = VecDeque::new();
    let rings = unroll(game, certificate).zip(certificate.from_ring..);
    for (sides, ring) in rings.take(certificate.period as usize + 2 * reach) {
        let letters = sides.iter().flat_map(|side| &side.blocks).map(|b| b.word.len() + 64);
        induction.spend(letters.sum::<usize>() * game.players())?;
        window.push_back(sides);
        if window.len() > 2 * reach {
            induction.ring = ring - game.reach;
            window[reach].iter().try_for_each(|side| induction.side(side, &window))?;
            window.pop_front();
        }
    }
    Ok(certificate.from_ring + certificate.period * induction.first_t + 2 * game.reach)
}

struct Induction<'a> {
    game: &'a Leapers,
    /// The ring at hand, for t = 0.
    ring: u64,
    /// All that has been required so far is true from this t on.
    first_t: u64,
    /// The work that is still allowed.
    steps: &'a mut u64,
}

/// Cells of one block that keep pace with a stretch of the side at hand.
struct Track<'a> {
    block: &'a Placed<'a>,
    /// The offset in the block of the first of them.
    offset: Poly,
    /// 1 or -1: how that offset changes along the stretch.
    direction: i64,
    /// The most cells that the stretch can have for this to hold.
    room: Poly,
    /// The players whose pieces there attack the stretch; `None` for the stretch itself.
    attackers: Option<u64>,
}

/// The statement `constant + slope * n ≥ 0`, about the cell number n of a class.
#[derive(Clone, Copy)]
struct Inequality {
    constant: Poly,
    slope: i64,
}

impl Induction<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Flaw> {
        *self.steps = self.steps.checked_sub(steps as u64).ok_or(Flaw::TooLarge)?;
        Ok(())
    }

    /// Notes that the proof relies on `value ≥ 0`.
    fn require(&mut self, value: Poly) -> Result<(), Flaw> {
        self.first_t = self.first_t.max(value.nonnegative_from().ok_or(Flaw::TooLarge)?);
        Ok(())
    }

    /// Cuts a side into stretches, along which no cell within a leap passes into another block.
    fn side(&mut self, side: &Side, window: &VecDeque<Vec<Side>>) -> Result<(), Flaw> {
        let mut at = Poly::ZERO;
        while at < side.len {
            self.spend(self.game.leaps.len() * (window.len() + 16))?;
            let (cell, mut len) = (side.first.plus(side.step, at), side.len - at);
            let mut tracks = vec![self.track(side, at, side.step, None)?];
            for &(leap, players) in &self.game.leaps {
                let from = cell.plus(leap, Poly::linear(-1, 0));
                match self.find(from, window)? {
                    Some((other, i)) => {
                        tracks.push(self.track(other, i, side.step, Some(players))?)
                    }
                    None => len = Poly::linear(1, 0),
                }
            }
            let len = tracks.iter().map(|track| track.room).fold(len, Poly::min);
            self.require(len)?;
            tracks.iter().try_for_each(|track| self.require(track.room - len))?;
            self.stretch(&tracks, len)?;
            at = at + len;
        }
        Ok(())
    }

    /// The side that holds a cell, and the cell's place on it; or `None` if it is off the board.
    fn find<'a>(
        &mut self,
        cell: Point,
        window: &'a VecDeque<Vec<Side<'a>>>,
    ) -> Result<Option<(&'a Side<'a>, Poly)>, Flaw> {
        if let Some([first, last]) = self.game.outline.edges() {
            let outside = cell.cross(first).max(cell.cross(-last)) + -1;
            if outside >= Poly::ZERO {
                return self.require(outside).map(|()| None);
            }
        }
        let on = |side: &'a Side<'a>| {
            let (Point(x, y), step) = (side.first, side.step);
            let i = if step.x != 0 { (cell.0 - x) * step.x } else { (cell.1 - y) * step.y };
            let in_line = cell.cross(step) == side.first.cross(step);
            (in_line && Poly::ZERO <= i && i < side.len).then_some((side, i))
        };
        Ok(Some(window.iter().flatten().find_map(on).expect("a leap stays within the window")))
    }

    /// The cells from place `at` of a side on, in the direction `step`.
    fn track<'a>(
        &mut self,
        side: &'a Side<'a>,
        at: Poly,
        step: Cell,
        attackers: Option<u64>,
    ) -> Result<Track<'a>, Flaw> {
        let block = &side.blocks[side.blocks.partition_point(|block| block.start <= at) - 1];
        let (offset, ahead) = (at - block.start, block.start + block.len - at);
        self.require(offset)?;
        self.require(ahead + -1)?;
        if !block.is_in_step(offset) {
            return Err(Flaw::OutOfStep { ring: self.ring });
        }
        let (direction, room) = match side.step {
            same if same == step => (1, ahead),
            opposite if opposite == -step => (-1, offset + 1),
            _ => (1, Poly::linear(1, 0)),
        };
        Ok(Track { block, offset, direction, room, attackers })
    }

    /// Sorts the cells of a stretch into classes, whose cells have the same pieces around them.
    fn stretch(&mut self, tracks: &[Track], Poly(_, growth, cells): Poly) -> Result<(), Flaw> {
        if growth == 0 {
            return (0..cells).try_for_each(|i| self.class(tracks, i, 0, Poly::ZERO));
        }
        let words = || tracks.iter().map(|track| track.block.word.len() as u64);
        if words().any(|letters| !(growth as u64).is_multiple_of(letters)) {
            return Err(Flaw::OutOfStep { ring: self.ring });
        }
        let gap = words().fold(1, |lcm, letters| lcm / gcd(lcm, letters) * letters) as i64;
        let last = |i: i64| Poly::linear((cells - 1 - i).div_euclid(gap), growth / gap);
        (0..gap).try_for_each(|i| self.class(tracks, i, gap, last(i)))
    }

    /// Proves the rule on the cells `i + gap * n` of a stretch, for `0 ≤ n ≤ last`.
    fn class(&mut self, tracks: &[Track], i: i64, gap: i64, last: Poly) -> Result<(), Flaw> {
        let offset = |track: &Track| track.offset + track.direction * i;
        // How many pieces a player has before a track's cell.
        let clock = |track: &Track, player| Inequality {
            constant: track.block.pieces_before(player, offset(track)),
            slope: track.block.pieces_on(player, track.direction * gap),
        };
        let piece = |track: &Track| {
            let owner = track.block.owner(offset(track))?;
            let bears = track.attackers.is_none_or(|players| players >> owner & 1 != 0);
            bears.then(|| (owner, track.attackers.is_none(), clock(track, owner)))
        };
        let pieces: Vec<_> = tracks.iter().filter_map(piece).collect();
        let before_first = Inequality { constant: Poly::linear(-1, 0), slope: -1 };
        let past_last = Inequality { constant: last * -1 + -1, slope: 1 };
        for (player, enemies) in self.game.enemies.iter().enumerate() {
            let now = clock(&tracks[0], player);
            let blockers = pieces.iter().filter(|&&(q, on_it, _)| on_it || enemies >> q & 1 != 0);
            // Each says that a blocker is placed before the player comes to the cell.
            let mut earlier = blockers.map(|&(q, _, then)| Inequality {
                constant: now.constant - then.constant + -i64::from(q >= player),
                slope: now.slope - then.slope,
            });
            let mut steps = tracks.len();
            let first_t = if tracks[0].block.owner(offset(&tracks[0])) == Some(player) {
                earlier.try_fold(0, |t, Inequality { constant, slope }| {
                    let later = Inequality { constant: constant * -1 + -1, slope: -slope };
                    Some(
                        t.max(one_holds([later, before_first, past_last].into_iter(), &mut steps)?),
                    )
                })
            } else {
                one_holds(earlier.chain([before_first, past_last]), &mut steps)
            };
            self.spend(steps)?;
            self.first_t = self.first_t.max(first_t.ok_or(Flaw::Rule { ring: self.ring, player })?);
        }
        Ok(())
    }
}

/// A t from which, for every integer n, at least one of the inequalities holds.
fn one_holds(all: impl Iterator<Item = Inequality> + Clone, steps: &mut usize) -> Option<u64> {
    let level = all.clone().filter(|one| one.slope == 0).map(|one| one.constant);
    // If both of a falling and a rising one were -1 or less, this sum would be negative. It is free of n.
    let pairs = all.clone().filter(|one| one.slope < 0).flat_map(|down| {
        all.clone()
            .filter(|one| one.slope > 0)
            .map(move |up| (down.constant + 1) * up.slope + (up.constant + 1) * -down.slope + -1)
    });
    let mut least = None;
    for t in level.chain(pairs).inspect(|_| *steps += 1).filter_map(Poly::nonnegative_from) {
        least = Some(t.min(least.unwrap_or(t)));
        if t == 0 {
            break;
        }
    }
    least
}
