//! Each player's share of each ring of a placement.

use std::ops::Range;

use gambado_core::place::PlaceRules;
use gambado_core::{Error, Need, Result, Rules, Run, Sink, Slice};

use super::axis::{Unit, share};
use super::lines::{Line, Lines};
use super::output::{Content, Plot};
use crate::palette::{self, PAPER};
use crate::{Color, legend};

/// With more rings than this, they are counted in groups of 2, 4, 8, ...
const MOST_GROUPS: usize = 4096;

/// With more groups than this, a point stands for several.
const MOST_POINTS: usize = 200;

/// The groups in a point. They hold whole periods of the common textures, which would make a zigzag.
const GROUPS_A_POINT: [usize; 5] = [1, 2, 6, 12, 24];

/// With more points than this, ring 0 is left out. Its one cell would take the whole axis.
const FEW_POINTS: usize = 20;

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
    /// How many rings make a group.
    rings: u64,
    /// Each player's pieces in each group. The last is still being counted.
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

    /// The indices of the cells of a group.
    fn cells(&self, group: usize) -> Range<u64> {
        let board = self.rules.board();
        let start = |group: usize| board.ring_start(group as u64 * self.rings);
        start(group)..start(group + 1).min(board.size().unwrap_or(u64::MAX))
    }

    fn begin_group(&mut self) {
        if self.counts.len() == MOST_GROUPS {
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
        let whole = &self.counts[..self.counts.len() - 1];
        let fits = |groups: &usize| whole.len() / groups <= MOST_POINTS;
        let groups = GROUPS_A_POINT.into_iter().find(fits).expect("the last one fits");
        let rings = groups as u64 * self.rings;
        let first = usize::from(rings == 1 && whole.len() > FEW_POINTS);
        for (point, counts) in whole.chunks_exact(groups).enumerate().skip(first) {
            let cells = self.cells((point + 1) * groups - 1).end - self.cells(point * groups).start;
            let (ring, mut empty) = ((point as u64 * rings + rings / 2) as i64, cells);
            for (player, line) in lines.iter_mut().enumerate() {
                let count =
                    counts.iter().map(|counts| counts.get(player).copied()).sum::<Option<u64>>();
                line.series.add([ring, share(count.unwrap_or(empty), cells)]);
                empty -= count.unwrap_or(0);
            }
        }
        let x = match rings {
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
            let group_end = self.cells(last).end - owners.start;
            let end = group_end.min(owners.len);
            for (count, plane) in self.counts[last].iter_mut().zip(&owners.planes) {
                *count += ones(plane, done..end);
            }
            if end == group_end {
                self.begin_group();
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
