//! An axis: where each value lies along it, and its ticks.

use std::ops::Range;

use gambado_core::internal::words::grouped;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordi128;

use crate::shape::CHARACTER;

/// The value that stands for a share of 100%.
const WHOLE: i64 = 1_000_000_000_000;

/// The part of its length that an axis keeps free at each end.
const MARGIN: f64 = 0.025;

/// A longer name is cut short.
const LONGEST_NAME: usize = 24;

/// What the values along an axis are.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Unit {
    Count,
    /// Values from [`share`].
    Share,
    /// Places in a list of names.
    Names(Vec<String>),
}

/// `part` of `whole`, as a value of [`Unit::Share`].
pub(super) fn share(part: u64, whole: u64) -> i64 {
    (i128::from(part) * i128::from(WHOLE) / i128::from(whole.max(1))) as i64
}

impl Unit {
    /// A value as it is written. Round counts in the tens of millions are `short`, as in `2.5e7`.
    pub(super) fn text(&self, value: i64, short: bool) -> String {
        let in_full =
            format!("{}{}", if value < 0 { "-" } else { "" }, grouped(value.unsigned_abs()));
        match self {
            Self::Count if short && format!("{value:e}").len() < in_full.len() => {
                format!("{value:e}")
            }
            Self::Count => in_full,
            Self::Share => format!("{}%", value as f64 / (WHOLE / 100) as f64),
            Self::Names(names) => match &names[value as usize] {
                name if name.chars().count() <= LONGEST_NAME => name.clone(),
                name => name.chars().take(LONGEST_NAME - 3).chain("...".chars()).collect(),
            },
        }
    }
}

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) title: String,
    unit: Unit,
    is_log: bool,
    /// The least and the greatest value.
    extent: [i64; 2],
    /// The [`position`](Self::position) of each end.
    ends: Range<f64>,
    ticks: Vec<(i64, String)>,
}

impl Axis {
    /// An axis with no ticks and no room beyond its values. Names are never on a logarithmic one.
    pub(super) fn new(title: &str, unit: Unit, extent: [i64; 2], is_log: bool) -> Self {
        let is_log = is_log && !matches!(unit, Unit::Names(_));
        let extent = if extent[0] > extent[1] { [0, 0] } else { extent };
        let title = format!("{title}{}", if is_log { " (log scale)" } else { "" });
        let mut axis = Self { title, unit, is_log, extent, ends: 0.0..0.0, ticks: Vec::new() };
        let [min, max] = extent.map(|value| axis.position(value));
        let spare = if matches!(axis.unit, Unit::Names(_)) || min == max { 0.5 } else { 0.0 };
        axis.ends = min - spare..max + spare;
        axis
    }

    /// Adds room at the ends, so that no point lies on the frame. `marks` adds more, for a row of
    /// marks below or above all the points.
    pub(super) fn with_margins(mut self, marks: [bool; 2]) -> Self {
        let length = self.ends.end - self.ends.start;
        let [low, high] = marks.map(|marks| length * MARGIN * if marks { 3.0 } else { 1.0 });
        self.ends = self.ends.start - low..self.ends.end + high;
        self
    }

    /// A linear axis counts from its least value, so that large values that are close stay apart. On a
    /// logarithmic one 0 is where 1/2 would be.
    fn position(&self, value: i64) -> f64 {
        match self.is_log {
            true if value == 0 => 0.0,
            true => (2.0 * (value as f64).abs()).log10().copysign(value as f64),
            false => (i128::from(value) - i128::from(self.extent[0])) as f64,
        }
    }

    /// Where a value lies, from 0 at the start to 1 at the end.
    pub(super) fn along(&self, value: i64) -> f64 {
        (self.position(value) - self.ends.start) / (self.ends.end - self.ends.start)
    }

    /// Takes as many ticks as fit `length` lines of text. Their labels stand `side_by_side`, or one
    /// above another.
    pub(super) fn with_ticks(mut self, length: f64, side_by_side: bool) -> Self {
        let most = if matches!(self.unit, Unit::Names(_)) { length as usize } else { 11 };
        for count in (2..=most.max(2)).rev() {
            let mut values = self.round_values(count);
            values.retain(|&value| (0.0..=1.0).contains(&self.along(value)));
            let short = values.iter().any(|value| value.unsigned_abs() >= 10_000_000);
            self.ticks =
                values.iter().map(|&value| (value, self.unit.text(value, short))).collect();
            let room =
                if side_by_side { (self.longest_label() + 1) as f64 * CHARACTER } else { 1.2 };
            let apart = |pair: &[i64]| (self.along(pair[1]) - self.along(pair[0])) * length >= room;
            if values.windows(2).all(apart) {
                break;
            }
        }
        self
    }

    /// The characters in the longest label.
    pub(super) fn longest_label(&self) -> usize {
        self.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0)
    }

    /// At most about `count` values to mark, in order.
    fn round_values(&self, count: usize) -> Vec<i64> {
        let [min, max] = self.extent;
        if let Unit::Names(names) = &self.unit {
            return round_names(names, count);
        } else if self.is_log && self.position(max) - self.position(min) > 1.0 {
            return self.powers(count);
        }
        let spare = (max.abs_diff(min) as f64 * MARGIN) as i128;
        let wider = RangedCoordi128::from(i128::from(min) - spare..i128::from(max) + spare);
        wider.key_points(count).into_iter().filter_map(|value| value.try_into().ok()).collect()
    }

    /// Powers of ten, with their doubles and fivefolds if there is room, or else every so many.
    fn powers(&self, count: usize) -> Vec<i64> {
        let decades = self.ends.end - self.ends.start;
        let factors: &[i64] = if 3.0 * decades <= count as f64 { &[1, 2, 5] } else { &[1] };
        let stride = (decades / count as f64).ceil() as usize;
        // With wide steps, 1 and -1 would crowd 0.
        let has_zero = (self.extent[0]..=self.extent[1]).contains(&0);
        let first = if has_zero && decades > 8.0 { stride as u32 } else { 0 };
        let powers = (first..=18).step_by(stride).map(|power| 10i64.pow(power));
        let sizes = powers.flat_map(|power| factors.iter().map(move |factor| factor * power));
        let mut values = Vec::from_iter(sizes.flat_map(|size| [size, -size]).chain([0]));
        values.sort_unstable();
        values
    }
}

/// The places of at most `count` evenly spaced names. Of integers, the round ones are preferred.
fn round_names(names: &[String], count: usize) -> Vec<i64> {
    let steps = (0..7).flat_map(|power| [1, 2, 5].map(|factor| factor * 10usize.pow(power)));
    let step = steps.into_iter().find(|step| names.len().div_ceil(*step) <= count).unwrap_or(1);
    let is_round = |name: &String| name.parse::<i64>().is_ok_and(|value| value % step as i64 == 0);
    let first = names.iter().take(step).position(is_round).unwrap_or(0);
    (first as i64..names.len() as i64).step_by(step).collect()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = i64;

    fn map(&self, value: &i64, (start, end): (i32, i32)) -> i32 {
        start + (self.along(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<i64> {
        let is_minor = hint.weight().allow_light_points();
        self.ticks.iter().filter(|_| !is_minor).map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<i64> {
        self.extent[0]..self.extent[1]
    }
}

impl ValueFormatter<i64> for Axis {
    fn format_ext(&self, value: &i64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
