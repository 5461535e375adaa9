//! Each player's share of each ring of a placement.

use std::ops::Range;

use gambado_core::place::PlaceRules;
use gambado_core::{Error, Need, Result, Rules, Run, Sink, Slice};

use super::axis::{Unit, share};
use super::lines::{Line, Lines};
use super::output::{Content, Plot};
use crate::palette::{self, PAPER};
use crate::{Color, legend};

/// With more rings than this, a point stands for 2, 4, 8, ... of them.
const MOST_POINTS: usize = 1024;

/// The colour of the empty cells' line.
const GREY: Color = Color::hex(0xb4b4bc);

/// A sink for a placement's run, which counts every player's pieces in each whole ring.
///
/// ```
/// use gambado_core::{Goal, Run};
/// use gambado_picture::plot::{PlotOptions, SharePlot};
///
/// let mut run = Run::new(&"place knight --players 3".parse()?)?;
/// let mut shares = SharePlot::new(run.rules())?;
/// run.drive(Goal::Cells(10_000), &mut [&mut shares], &mut ())?;
/// assert_eq!(&shares.finish().to_bytes(&PlotOptions::default())?[1..4], b"PNG");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct SharePlot {
    rules: Rules,
    players: PlaceRules,
    /// How many rings make a point.
    rings: u64,
    /// Each player's pieces in the rings of each point. The last is still being counted.
    counts: Vec<Vec<u64>>,
}

impl SharePlot {
    /// A plot for a run of `rules` from its start. They must be those of a placement.
    pub fn new(rules: &Rules) -> Result<Self> {
        let Rules::Place(players) = rules else {
            return Err(Error::usage("only a placement has shares; plot the terms of a view"));
        };
        let counts = vec![vec![0; players.pieces().len()]];
        Ok(Self { rules: rules.clone(), players: PlaceRules::clone(players), rings: 1, counts })
    }

    /// The indices of the cells of a point.
    fn cells(&self, point: usize) -> Range<u64> {
        let board = self.rules.board();
        let start = |point: usize| board.ring_start(point as u64 * self.rings);
        start(point)..start(point + 1).min(board.size().unwrap_or(u64::MAX))
    }

    fn begin_point(&mut self) {
        if self.counts.len() == MOST_POINTS {
            let sums =
                |pair: &[Vec<u64>]| pair[0].iter().zip(&pair[1]).map(|(a, b)| a + b).collect();
            (self.counts, self.rings) = (self.counts.chunks(2).map(sums).collect(), 2 * self.rings);
        }
        self.counts.push(vec![0; self.players.pieces().len()]);
    }

    /// The plot of the rings that are whole.
    pub fn finish(self) -> Plot {
        let colors = palette::distinct(self.players.pieces().len(), PAPER);
        let player = |(player, color)| {
            Line::new(format!("player {}", legend::player_name(&self.players, player)), color)
        };
        let mut lines = Vec::from_iter((1..).zip(colors).map(player));
        lines.push(Line::new("empty", GREY));
        for (point, counts) in self.counts[..self.counts.len() - 1].iter().enumerate() {
            let cells = self.cells(point).end - self.cells(point).start;
            let (ring, empty) =
                (point as u64 * self.rings + self.rings / 2, cells - counts.iter().sum::<u64>());
            for (line, &count) in lines.iter_mut().zip(counts.iter().chain([&empty])) {
                line.series.add([ring as i64, share(count, cells)]);
            }
        }
        let x = match self.rings {
            1 => "ring".to_owned(),
            rings => format!("ring (a point is {rings} rings)"),
        };
        let axes = [(x, Unit::Count), ("share of the ring's cells".to_owned(), Unit::Share)];
        let content = Content::Lines(Lines::new(axes, lines, true));
        Plot { subject: Some(self.rules.to_string()), content }
    }
}

impl Sink for SharePlot {
    fn take(&mut self, Slice { owners, .. }: &Slice, _run: &Run) -> Result<()> {
        let mut done = 0;
        while done < owners.len {
            let last = self.counts.len() - 1;
            let point_end = self.cells(last).end - owners.start;
            let end = point_end.min(owners.len);
            for (count, plane) in self.counts[last].iter_mut().zip(&owners.planes) {
                *count += ones(plane, done..end);
            }
            if end == point_end {
                self.begin_point();
            }
            done = end;
        }
        Ok(())
    }

    fn need(&self) -> Need {
        Need::Everything
    }
}

/// The count of set bits in a range of a plane.
fn ones(plane: &[u64], bits: Range<u64>) -> u64 {
    let word = |bit: u64| (bit / 64) as usize;
    let before = |bit: u64| plane.get(word(bit)).map_or(0, |word| word & ((1 << (bit % 64)) - 1));
    let count = |word: &u64| u64::from(word.count_ones());
    let whole: u64 = plane[word(bits.start)..word(bits.end)].iter().map(count).sum();
    whole + count(&before(bits.end)) - count(&before(bits.start))
}
