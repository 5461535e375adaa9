//! What a picture shows of its run beside the cells: a walk's marks, and the figures of the legend.

use gambado_core::board::{Cell, Lattice};
use gambado_core::walk::WalkSummary;
use gambado_core::{Goal, Run, Summary};

use crate::Color;
use crate::frame::{Frame, Point};
use crate::shape::{Figure, Shape};

#[derive(Clone, Debug, Default)]
pub(crate) struct LegendFacts {
    /// The moves made, or the cells covered.
    pub(crate) count: u64,
    /// Each player's pieces.
    pub(crate) pieces: Vec<u64>,
    /// The time or value at the end of the colour map.
    pub(crate) largest: u64,
    /// In the order in which they are drawn.
    pub(crate) marks: Vec<(Mark, Cell)>,
}

/// A cell of a walk that is pointed out. Marks differ in shape as well as in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Trapping,
    LowestUnvisited,
    Start,
    End,
    Trap,
}

impl LegendFacts {
    pub(crate) fn of_run(run: &Run, starts: &[Cell]) -> Self {
        match run.summary() {
            Summary::Walk(walk) => Self::of_walk(&walk, starts, Some(run)),
            Summary::Place(place) => {
                Self { count: place.cells, pieces: place.pieces, ..Self::default() }
            }
            Summary::Mex(mex) => {
                let largest = mex.largest.map_or(0, |largest| largest - mex.least).into();
                Self { count: mex.cells, largest, ..Self::default() }
            }
            _ => Self::default(),
        }
    }

    /// The cells that trap a walk are marked only if there is a `run` to ask for them.
    pub(crate) fn of_walk(walk: &WalkSummary, starts: &[Cell], run: Option<&Run>) -> Self {
        // A rule that fails on a barred move only costs the picture its rings.
        let choices = run.filter(|_| walk.trapped).and_then(|run| run.choices().ok());
        let trapping = choices.iter().flatten().map(|choice| (Mark::Trapping, choice.cell.cell()));
        let mut marks = Vec::from_iter(trapping);
        marks.extend(walk.lowest_unvisited.map(|spot| (Mark::LowestUnvisited, spot.cell())));
        marks.extend(starts.iter().map(|&cell| (Mark::Start, cell)));
        let ends = walk.walkers.iter().filter(|&&end| end != walk.last).chain([&walk.last]);
        let end = if walk.trapped { Mark::Trap } else { Mark::End };
        marks.extend(ends.map(|spot| (end, spot.cell())));
        Self { count: walk.moves, largest: walk.moves, marks, ..Self::default() }
    }

    /// The goal at which a new run makes the same picture. A walk with no count is made again by the
    /// moves that it took, unless it was trapped.
    pub(crate) fn goal(&self, asked: Goal) -> Goal {
        let cut_short = self.marks.last().is_some_and(|&(mark, _)| mark == Mark::End);
        if cut_short { Goal::Moves(self.count) } else { asked }
    }
}

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Trapping => "trapping cells",
            Self::LowestUnvisited => "lowest unvisited",
            Self::Start => "start",
            Self::End => "end",
            Self::Trap => "trapped on",
        }
    }

    pub(crate) fn color(self, paper: Color) -> Color {
        match self {
            Self::Trapping => Color::hex(if paper.is_dark() { 0x5fe0ff } else { 0x0090c0 }),
            Self::LowestUnvisited => paper.ink(),
            Self::Start => Color::hex(0x2fe08a),
            Self::End | Self::Trap => Color::hex(0xff2d3d),
        }
    }

    /// The mark at a size, within a halo that parts it from the path. If it is `hollow`, writing
    /// shows through it.
    pub(crate) fn shapes(self, at: Point, radius: f64, paper: Color, hollow: bool) -> Vec<Shape> {
        let line = radius * if hollow { 0.18 } else { 0.34 };
        let figures = |grow: f64| match self {
            Self::LowestUnvisited => {
                let corner = |i: usize| {
                    let [x, y] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][i % 4];
                    let reach = radius * if hollow { 1.35 } else { 1.1 };
                    [at[0] + x * reach, at[1] + y * reach]
                };
                let width = line + 2.0 * grow;
                (0..4)
                    .map(|i| Figure::Stroke { from: corner(i), to: corner(i + 1), width })
                    .collect()
            }
            _ if hollow || self == Self::Trapping => {
                let radius = if hollow { radius } else { radius * 0.7 };
                vec![Figure::Ring { centre: at, radius, width: line + 2.0 * grow }]
            }
            Self::Start => vec![Figure::disc(at, radius + grow)],
            Self::End => {
                let corner = |side: f64| at.map(|at| at + side * (0.85 * radius + grow));
                vec![Figure::Rectangle { min: corner(-1.0), max: corner(1.0) }]
            }
            _ => [1.0, -1.0]
                .map(|slope| Figure::Stroke {
                    from: [at[0] - 0.7 * radius, at[1] - 0.7 * radius * slope],
                    to: [at[0] + 0.7 * radius, at[1] + 0.7 * radius * slope],
                    width: 1.7 * line + 2.0 * grow,
                })
                .into(),
        };
        let halo = figures(0.7 * line).into_iter().map(|figure| (figure, paper));
        halo.chain(figures(0.0).into_iter().map(|figure| (figure, self.color(paper)))).collect()
    }
}

/// The marks on a picture. Where cells are too small to see, they keep a size that can be found.
pub(crate) fn mark_shapes(
    facts: &LegendFacts,
    frame: &Frame,
    paper: Color,
    hollow: bool,
) -> Vec<Shape> {
    let least = frame.width.max(frame.height) as f64 / 130.0;
    let radius = match frame.scope.lattice {
        Lattice::Cubic => 1.2 * least,
        _ if hollow => 0.45 * frame.pitch(),
        _ => least.max(0.42 * frame.pitch()),
    };
    let last = facts.marks.last().map(|&(_, cell)| frame.at(cell)).unwrap_or_default();
    let (mut shapes, mut crowded) = (Vec::new(), false);
    for &(mark, cell) in &facts.marks {
        let at @ [x, y] = frame.at(cell);
        if frame.is_exact() {
            let (min, max) = ([x - 0.5, y - 0.5], [x + 0.5, y + 0.5]);
            shapes.push((Figure::Rectangle { min, max }, mark.color(paper)));
        } else if mark == Mark::Trapping && (x - last[0]).hypot(y - last[1]) < 1.5 * radius {
            crowded = true;
        } else {
            if crowded && mark == Mark::Trap && at == last {
                // Cells too near to be told apart share one ring round the trap.
                let ring = |width| Figure::Ring { centre: at, radius: 2.0 * radius, width };
                let color = Mark::Trapping.color(paper);
                shapes.push((Figure::disc(at, 2.4 * radius), paper));
                shapes.push((ring(0.34 * radius), color));
            }
            shapes.extend(mark.shapes(at, radius, paper, hollow));
        }
    }
    shapes
}
