//! Links: the ways in which one player's next pieces could take away another's next cells.
//!
//! Most attacks land far from every player, and can wait for the end of the batch. An attack span is
//! a *link* only if it has a *conflict*: a cell that is free to the attacker, whose target is a free
//! cell in the victim's lookahead. Wanting the same cell is a link too, with the offset 0.

use super::block::{self, below};
use super::lookahead::Lookahead;
use super::occupancy::{Blocks, Overlap};
use super::span::AttackSpan;
use super::state::Player;
use crate::base::bits::ones_of;
use crate::base::cpu::Cpu;
use crate::base::vector::Vector;
use crate::place::rules::MAX_PLAYERS;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) attacker: usize,
    pub(super) victim: usize,
    /// From places in the attacker's lookahead to places in the victim's.
    pub(super) span: AttackSpan,
    /// No source below this is in conflict.
    pub(super) conflict: i64,
}

/// Lists the links in the order of their attackers. It gives up, and is false, past `most` of them.
#[inline(always)]
pub(super) fn find(
    players: &[Player],
    aheads: &[Lookahead],
    links: &mut Vec<Link>,
    most: usize,
    cpu: impl Cpu,
) -> bool {
    links.clear();
    let indices = |ahead: &Lookahead| ahead.origin + ahead.next..ahead.origin + ahead.end;
    // The players among `set` whose lookaheads meet a range of indices, found without a branch.
    let mut ranges = [[0; MAX_PLAYERS]; 2];
    for (player, ahead) in aheads.iter().enumerate() {
        (ranges[0][player], ranges[1][player]) = (indices(ahead).start, indices(ahead).end);
    }
    let reached = |set: u64, start: i64, end: i64| {
        let meets = |player: usize| (ranges[0][player] < end) & (start < ranges[1][player]);
        ones_of(ones_of(set).fold(0, |all, player| all | u64::from(meets(player)) << player))
    };
    for (attacker, (player, own)) in players.iter().zip(aheads).enumerate() {
        let others = u64::MAX >> (64 - aheads.len()) ^ 1 << attacker;
        let same_cell = AttackSpan::forward(indices(own), 0);
        let spans = player.targets.spans.iter().map(|&span| (span, player.victims));
        for (span, victims) in spans.chain([(same_cell, others)]) {
            let span = span.with_sources(indices(own));
            for victim in reached(victims, span.targets().start, span.targets().end) {
                let other = &aheads[victim];
                let conflict = span.start - own.origin;
                // A forward span keeps the sources whose targets the victim has passed. They do no
                // harm, and a race can then begin before the attacker has caught up.
                let start = if span.reversed { indices(other).start } else { i64::MIN / 2 };
                let span = span.with_targets(start..indices(other).end);
                let span = span.counted_from(own.origin, other.origin);
                let mut link = Link { attacker, victim, span, conflict };
                if link.seek_conflict(aheads, cpu) {
                    links.push(link);
                }
            }
        }
        for point in &player.targets.points {
            let source = point.source - own.origin;
            for victim in reached(player.victims, point.target, point.target + 1) {
                let target = point.target - aheads[victim].origin;
                if aheads[victim].cells.get(target) && source < own.end && own.cells.get(source) {
                    let span = AttackSpan::forward(source..source + 1, target - source);
                    links.push(Link { attacker, victim, span, conflict: source });
                }
            }
        }
        if links.len() > most {
            return false;
        }
    }
    true
}

impl Link {
    /// Whether either player has passed the first conflict.
    #[inline(always)]
    pub(super) fn is_passed(&self, aheads: &[Lookahead]) -> bool {
        (self.conflict < aheads[self.attacker].next)
            | (self.span.target(self.conflict) < aheads[self.victim].next)
    }

    /// Moves on to the first conflict that neither player has passed, and says whether there is one.
    #[inline(always)]
    fn seek_conflict(&mut self, aheads: &[Lookahead], cpu: impl Cpu) -> bool {
        let (own, other) = (&aheads[self.attacker], &aheads[self.victim]);
        let span = self.span.with_sources(self.conflict.max(own.next)..own.end);
        let span = span.with_targets(other.next..other.end);
        if span.is_empty() {
            return false;
        }
        let offset = (!span.reversed).then_some(span.offset);
        let overlap = Overlap { own: &own.cells.occupied, other: &other.cells.occupied, offset };
        let mut blocks = Blocks::new(span.start..span.end, overlap);
        while let Some(at) = blocks.next(overlap) {
            let conflicts = own.cells.block(at, cpu) & span.attackers(&other.cells, at, cpu);
            let conflicts = conflicts.starting_at(span.start - at);
            if !conflicts.is_zero() {
                self.conflict = at + block::lowest(conflicts.words());
                return self.conflict < span.end;
            }
        }
        false
    }

    /// The same, where the last conflict was just passed. The next often follows closely, and one
    /// word answers sooner than a vector.
    #[inline(always)]
    pub(super) fn next_conflict(&mut self, aheads: &[Lookahead], cpu: impl Cpu) -> bool {
        let (own, other, span) = (&aheads[self.attacker], &aheads[self.victim], &self.span);
        let source = own.next.max(other.next - span.offset).max(self.conflict);
        if !span.reversed && source < span.end {
            let target = source + span.offset;
            let near = span.word_of_attacks(&own.cells, target) & other.cells.word_at(target);
            if near != 0 {
                self.conflict = source + i64::from(near.trailing_zeros());
                return self.conflict < span.end;
            }
        }
        self.seek_conflict(aheads, cpu)
    }

    /// Takes from the victim the free cells that the attacker's newest pieces attack.
    #[inline(always)]
    pub(super) fn apply(&self, aheads: &mut [Lookahead], cpu: impl Cpu) {
        let span = self.span.with_sources(self.conflict..aheads[self.attacker].next);
        let span = span.with_targets(aheads[self.victim].next..aheads[self.victim].end);
        if span.is_empty() {
            return;
        }
        let targets = span.targets();
        aheads[self.victim].changed_below(targets.end);
        if !span.reversed && targets.end - targets.start < 64 {
            let attacked = span.word_of_attacks(&aheads[self.attacker].cells, targets.start);
            let attacked = attacked & below(targets.end - targets.start);
            aheads[self.victim].cells.remove(targets.start, attacked);
            return;
        }
        let mut blocks = Blocks::new(targets.clone(), &aheads[self.victim].cells.occupied);
        while let Some(at) = blocks.next(&aheads[self.victim].cells.occupied) {
            let attacked = span.attacks(&aheads[self.attacker].cells, at, cpu);
            aheads[self.victim].cells.remove_in_block(at, attacked, &targets, cpu);
        }
    }

    /// The same for one piece.
    #[inline(always)]
    pub(super) fn apply_piece(&self, source: i64, aheads: &mut [Lookahead]) {
        let (span, other) = (&self.span, &mut aheads[self.victim]);
        let target = span.target(source);
        let hits = (span.start..span.end).contains(&source)
            & (span.arm >> (source & 63) & 1 != 0)
            & (target >= other.next);
        // Place 0 is in the margin, where clearing a bit does no harm.
        let place = std::hint::select_unpredictable(hits, target, 0);
        other.cells.clear(place);
        other.changed_below(place + 1);
    }
}
