//! The points of one line of a plot: all of them while they are few, and then where any lie.

use super::PlotScale;
use super::scatter::{Scatter, log_key, of_log_key};

/// More points than this are not kept one by one. A plot has fewer columns of pixels.
pub(super) const MOST_LISTED: usize = 2048;

/// The count of bit lengths that a value's magnitude can have.
const LENGTHS: usize = 65;

pub(super) struct Series {
    listed: Vec<[i64; 2]>,
    /// For a linear, a logarithmic and a log-log plot, once there are too many points to list.
    scatters: Option<Box<[Scatter; 3]>>,
    /// The least and the greatest x, and then y.
    pub(super) extent: [[i64; 2]; 2],
    pub(super) magnitudes: Magnitudes,
}

impl Series {
    pub(super) fn new() -> Self {
        let (listed, extent) = (Vec::new(), [[i64::MAX, i64::MIN]; 2]);
        Self { listed, scatters: None, extent, magnitudes: Magnitudes::new() }
    }

    #[inline]
    pub(super) fn add(&mut self, point: [i64; 2]) {
        for ([min, max], at) in self.extent.iter_mut().zip(point) {
            (*min, *max) = (at.min(*min), at.max(*max));
        }
        self.magnitudes.add(point[1]);
        match &mut self.scatters {
            Some(scatters) => scatter(scatters, point),
            None => self.list(point),
        }
    }

    fn list(&mut self, point: [i64; 2]) {
        self.listed.push(point);
        if self.listed.len() > MOST_LISTED {
            let scatters = self.scatters.insert(Box::new(keys(point).map(Scatter::new)));
            self.listed.drain(..).for_each(|point| scatter(scatters, point));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.listed().is_some_and(<[_]>::is_empty)
    }

    /// Every point, if they are few.
    pub(super) fn listed(&self) -> Option<&[[i64; 2]]> {
        self.scatters.is_none().then_some(&self.listed)
    }

    /// Points that look the same as all of them do on a plot of this scale.
    pub(super) fn points(&self, scale: PlotScale) -> Box<dyn Iterator<Item = [i64; 2]> + '_> {
        let Some([linear, log, log_log]) = self.scatters.as_deref() else {
            return Box::new(self.listed.iter().copied());
        };
        match scale {
            PlotScale::Log => Box::new(log.points().map(|[x, y]| [x, of_log_key(y)])),
            PlotScale::LogLog => Box::new(log_log.points().map(|point| point.map(of_log_key))),
            _ => Box::new(linear.points()),
        }
    }
}

#[inline]
fn keys([x, y]: [i64; 2]) -> [[i64; 2]; 3] {
    [[x, y], [x, log_key(y)], [log_key(x), log_key(y)]]
}

#[inline]
fn scatter(scatters: &mut [Scatter; 3], point: [i64; 2]) {
    scatters.iter_mut().zip(keys(point)).for_each(|(scatter, keys)| scatter.add(keys));
}

/// How many values have each bit length.
#[derive(Clone)]
pub(super) struct Magnitudes(Box<[u64; LENGTHS]>);

impl Magnitudes {
    pub(super) fn new() -> Self {
        Self(Box::new([0; LENGTHS]))
    }

    #[inline]
    pub(super) fn add(&mut self, value: i64) {
        self.0[(u64::BITS - value.unsigned_abs().leading_zeros()) as usize] += 1;
    }

    /// Whether a linear axis would flatten most of the values: the largest is some hundred times
    /// the median of those that are not 0.
    pub(super) fn are_skewed(&self) -> bool {
        let (total, mut below) = (self.0[1..].iter().sum::<u64>(), 0);
        let median = (1..LENGTHS).find(|&length| {
            below += self.0[length];
            2 * below >= total
        });
        self.0.iter().rposition(|&count| count > 0) >= median.map(|median| median + 7)
    }
}
