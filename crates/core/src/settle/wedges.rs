//! The wedges of a pattern, as they look from far away.

use serde::{Deserialize, Serialize};

use super::distant::DistantView;
use super::fraction::Fraction;
use super::pattern::Pattern;
use crate::board::Cell;
use crate::expr::primes::gcd;

/// The cells between two rays from the origin, in which the players' shares are the same throughout.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Wedge {
    /// The x and y of the nearest cell on the ray where it begins.
    pub from: [i64; 2],
    /// The same for the ray where it ends, counter-clockwise.
    pub to: [i64; 2],
    /// The angle of `from` on a picture, counter-clockwise from east, in 0 to 360.
    pub from_degrees: f64,
    /// The angle of `to`. It is the greater one, so it may be past 360.
    pub to_degrees: f64,
    /// Each player's share of its cells.
    pub shares: Vec<Fraction>,
}

/// Its angles are numbers.
impl Eq for Wedge {}

/// The wedges, counter-clockwise.
pub(super) fn of(pattern: &Pattern) -> Vec<Wedge> {
    let (game, period) = (&pattern.game, pattern.period());
    let DistantView { total, arcs: mut starts, .. } = DistantView::new(pattern);
    let sides = game.outline.counter_clockwise();
    // The places are the cells of the ring whose number is the period.
    let ray = |mut place: u64| {
        let mut cell = sides[0].corner * period as i64;
        for side in &sides {
            let steps = place.min(side.steps as u64 * period);
            (cell, place) = (cell + side.step * steps as i64, place - steps);
        }
        let common = gcd(cell.x.unsigned_abs(), cell.y.unsigned_abs()) as i64;
        [cell.x / common, cell.y / common]
    };
    let is_closed = game.outline.edges().is_none();
    if is_closed && starts.len() > 1 && starts[0].1 == starts[starts.len() - 1].1 {
        starts.remove(0);
    }
    let degrees = |[x, y]: [i64; 2]| {
        let [x, y] = game.board.lattice().centre(Cell::new(x, y));
        (y.atan2(x).to_degrees() * 1e6).round().rem_euclid(360e6) / 1e6
    };
    let ends = starts.iter().skip(1).map(|start| start.0);
    let ends = ends.chain([if is_closed { starts[0].0 } else { total }]);
    let wedge = |((start, shares), end): (&(u64, Vec<Fraction>), u64)| {
        let (from, to) = match is_closed && starts.len() == 1 {
            true => ([1, 0], [1, 0]),
            false => (ray(*start), ray(end)),
        };
        let (from_degrees, end) = (degrees(from), degrees(to));
        let to_degrees = if end > from_degrees { end } else { end + 360.0 };
        Wedge { from, to, from_degrees, to_degrees, shares: shares.clone() }
    };
    let mut wedges: Vec<Wedge> = starts.iter().zip(ends).map(wedge).collect();
    wedges.sort_by(|a, b| a.from_degrees.total_cmp(&b.from_degrees));
    wedges
}
