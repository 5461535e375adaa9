//! The strip 0 ≤ x < W, y ≥ 0, by rows, back and forth. This is `strip-7`:
//!
//! ```text
//!  3 | 27 26 25 24 23 22 21
//!  2 | 14 15 16 17 18 19 20
//!  1 | 13 12 11 10  9  8  7
//!  0 |  0  1  2  3  4  5  6
//!    +---------------------
//!       0  1  2  3  4  5  6
//! ```
//!
//! Ring k holds the W cells with y = k. The numbers stop where the coordinates do, which on a strip
//! is long before 10^18.

use super::formulas::Formulas;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::numbering::MAX_COORDINATE;
use super::{Cell, Line, Numbering, Region};
use crate::{Error, Result, parse_count};

const MAX_WIDTH: u64 = 100_000;

pub(super) struct Strip {
    width: u64,
    name: &'static str,
}

impl Strip {
    /// The strip that stands for all of them in the list of boards.
    pub(super) const EXAMPLE: Self = Self { width: 7, name: "strip-7" };

    /// The strip with a name, unless the name is not meant for a strip.
    pub(super) fn named(name: &str) -> Option<Result<&'static Self>> {
        let rest = name.strip_prefix("strip")?;
        Some(match rest.strip_prefix('-').map(parse_count) {
            Some(Ok(width @ 1..=MAX_WIDTH)) => Ok(Self::of_width(width)),
            _ => Err(Error::usage(format!(
                "`{name}` needs a width from 1 to {MAX_WIDTH}, as in `strip-7`"
            ))),
        })
    }

    /// The strip of a width. A board is a reference that lasts for ever, so each strip is made once
    /// and then kept.
    fn of_width(width: u64) -> &'static Self {
        static STRIPS: Mutex<BTreeMap<u64, &Strip>> = Mutex::new(BTreeMap::new());
        let make = || &*Box::leak(Box::new(Self { width, name: format!("strip-{width}").leak() }));
        STRIPS.lock().unwrap_or_else(PoisonError::into_inner).entry(width).or_insert_with(make)
    }
}

impl Numbering for Strip {
    fn name(&self) -> &'static str {
        self.name
    }

    fn about(&self) -> &'static str {
        "a strip by rows, back and forth"
    }

    fn region(&self) -> Region {
        Region::Strip(self.width as i64)
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn max_index(&self) -> u64 {
        self.width * MAX_COORDINATE - 1
    }

    fn formulas(&self) -> Formulas {
        let (width, last) = (self.width, self.width - 1);
        Formulas::new(
            "y",
            format!("return {width}*y + if(y % 2, {last} - x, x)"),
            format!("y = n / {width}; t = n % {width}; return if(y % 2, {last} - t, t), y"),
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let along = if y % 2 == 0 { x as u64 } else { self.width - 1 - x as u64 };
        self.ring_start(y as u64) + along
    }

    fn line(&self, index: u64) -> Line {
        let y = self.ring(index) as i64;
        let (x, dx) = if y % 2 == 0 { (0, 1) } else { (self.width as i64 - 1, -1) };
        Line::new(Cell::new(x, y), Cell::new(dx, 0), self.width).skip(index % self.width)
    }

    fn ring(&self, index: u64) -> u64 {
        index / self.width
    }

    fn ring_start(&self, ring: u64) -> u64 {
        ring * self.width
    }
}
