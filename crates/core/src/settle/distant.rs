//! A pattern as it looks from far away, where its words blur into shares.

use std::collections::BTreeMap;

use super::fraction::Fraction;
use super::pattern::Pattern;

/// The players' shares all round a distant ring.
///
/// Far out, a block has the share of its ring that its growth has of the ring's growth. So a *place*
/// is counted in cells of growth, counter-clockwise from the ring's first corner.
pub struct DistantView<'a> {
    pub(super) pattern: &'a Pattern,
    /// The count of places.
    pub(super) total: u64,
    /// Each place at which the shares change, with the shares from there on.
    pub(super) arcs: Vec<(u64, Vec<Fraction>)>,
}

impl<'a> DistantView<'a> {
    /// The view of a pattern.
    pub fn new(pattern: &'a Pattern) -> Self {
        let (game, certificate) = (&pattern.game, &pattern.certificate);
        let total = certificate.rings[0].iter().flatten().map(|block| block.growth).sum();
        // How the mean over all rings of each player's share changes at each place.
        let mut changes = BTreeMap::new();
        for (sides, ring) in certificate.rings.iter().zip(certificate.from_ring..) {
            let (mut at, is_clockwise) = (0, game.outline.is_clockwise(ring));
            for block in sides.iter().flatten().filter(|block| block.growth > 0) {
                let start = if is_clockwise { total - at - block.growth } else { at };
                for (place, sign) in [(start, 1), (start + block.growth, -1)] {
                    let none = || vec![Fraction::ZERO; game.players()];
                    for (change, player) in
                        changes.entry(place).or_insert_with(none).iter_mut().zip(1..)
                    {
                        let pieces = sign * block.count(player, block.growth) as i64;
                        *change =
                            *change + Fraction::new(pieces, block.growth * certificate.period);
                    }
                }
                at += block.growth;
            }
        }
        let (mut arcs, mut shares) = (Vec::new(), vec![Fraction::ZERO; game.players()]);
        for (place, change) in changes.into_iter().filter(|&(place, _)| place < total) {
            if place == 0 || change.iter().any(|change| change.0 != 0) {
                shares.iter_mut().zip(change).for_each(|(share, change)| *share = *share + change);
                arcs.push((place, shares.clone()));
            }
        }
        Self { pattern, total, arcs }
    }

    /// The players' shares in each arc of the ring.
    pub fn arcs(&self) -> impl Iterator<Item = &[Fraction]> {
        self.arcs.iter().map(|(_, shares)| &shares[..])
    }

    /// What a cell that the formulas cover looks like. Within a stripe of fixed width that is its
    /// owner. Otherwise it is the number of its arc, plus one more than the count of players.
    pub fn look(&self, index: u64) -> usize {
        let (game, mut place) = (&self.pattern.game, 0);
        let ring = game.board.ring(index);
        let mut repeats = self.pattern.ring(ring).inspect(|repeat| place += repeat.growth());
        let repeat = repeats.find(|repeat| index < repeat.end).expect("the repeats fill the ring");
        if repeat.growth() == 0 {
            return repeat.owners(index).next().unwrap_or(0).into();
        }
        place -= 1 + (repeat.end - 1 - index) * repeat.growth() / (repeat.end - repeat.start);
        let place = if game.outline.is_clockwise(ring) { self.total - 1 - place } else { place };
        game.players() + self.arcs.partition_point(|&(start, _)| start <= place)
    }
}
