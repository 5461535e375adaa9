//! How far each player can go before a link could change their play, and who must race.
//!
//! A link changes nothing until the attacker has taken its first conflict *and* the victim has come to
//! that cell's target. So it is enough to stop one of the two, and the one who is further away is
//! chosen. If both are close, neither could get far. Then they join a group, which plays a
//! [race](super::race).

use super::link::Link;
use super::lookahead::Lookahead;
use crate::base::tuning::place::{RACE_DISTANCE, RACE_GAP, RACE_REACH, SHORTEST_RACE};

/// One player's part in the next rounds.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// The player takes no cell from this place on.
    pub(super) limit: i64,
    /// The set of the players in the same group; empty if the player is in none.
    pub(super) group: u64,
    /// Places that are `shift` more than one number are side by side for the players of a group.
    pub(super) shift: i64,
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) parts: Vec<Part>,
    /// The links within groups: attacker, victim, and the distance of the target along the run.
    pub(super) race_links: Vec<(usize, usize, i64)>,
}

impl Plan {
    /// Every player must be on a free cell, and no link's first conflict may be passed.
    #[inline(always)]
    pub(super) fn make(&mut self, aheads: &[Lookahead], links: &[Link]) {
        self.parts.clear();
        self.parts.extend(aheads.iter().map(|ahead| Part {
            limit: ahead.stop,
            group: 0,
            shift: 0,
        }));
        self.race_links.clear();
        let can_race = |link: &Link| {
            let span = &link.span;
            !span.reversed & (span.arm == u64::MAX) & (span.start <= aheads[link.attacker].next)
        };
        let distances = |link: &Link| {
            let to_target = link.span.target(link.conflict) - aheads[link.victim].next;
            (link.conflict - aheads[link.attacker].next, to_target)
        };
        for link in links {
            let (attacker, victim) = distances(link);
            if can_race(link)
                & (attacker.max(victim) < RACE_DISTANCE)
                & ((attacker - victim).abs() < RACE_GAP)
                & (link.span.end - link.conflict > SHORTEST_RACE)
            {
                self.join(link);
            }
        }
        for link in links {
            let Link { attacker, victim, span, conflict } = *link;
            let (own, other) = (self.parts[attacker], self.parts[victim]);
            let along = span.offset + own.shift - other.shift;
            if (own.group >> victim & 1 != 0) & can_race(link) & (along.abs() <= RACE_REACH) {
                self.race_links.push((attacker, victim, along));
                self.limit(attacker, span.end);
            } else if span.reversed {
                // The attacks and the victim come towards each other, so each gets half of the gap.
                let next = aheads[attacker].next;
                let halfway = next + (span.target(next) - aheads[victim].next) / 2;
                self.limit(attacker, halfway.max(conflict));
                if halfway > conflict {
                    self.limit(victim, span.target(halfway) + 1);
                }
            } else {
                let (to_source, to_target) = distances(link);
                let (player, place) = std::hint::select_unpredictable(
                    to_source >= to_target,
                    (attacker, conflict),
                    (victim, span.target(conflict)),
                );
                self.limit(player, place);
            }
        }
    }

    #[inline(always)]
    fn limit(&mut self, player: usize, place: i64) {
        let part = &mut self.parts[player];
        part.limit = part.limit.min(place);
    }

    /// Merges the groups of a link's players, so that each source lies beside its target.
    #[inline(always)]
    fn join(&mut self, link: &Link) {
        let (own, other) = (self.parts[link.attacker], self.parts[link.victim]);
        if own.group >> link.victim & 1 != 0 {
            return;
        }
        let (staying, moving) = (own.group | 1 << link.attacker, other.group | 1 << link.victim);
        let change = own.shift + link.span.offset - other.shift;
        for player in crate::base::bits::ones_of(staying | moving) {
            let part = &mut self.parts[player];
            part.group = staying | moving;
            part.shift += if staying >> player & 1 == 0 { change } else { 0 };
        }
    }
}
