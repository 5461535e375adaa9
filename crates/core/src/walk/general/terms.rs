//! The names of a walk, as terms of a graph.

use super::horizon::{Horizon, widened};
use super::pieces::{all_leaps, forms};
use crate::board::{Bounds, Cell, Lattice, MAX_INDEX};
use crate::expr::lanes::{Graph, Interval, Operator, TermId};
use crate::walk::WalkRules;
use crate::walk::label_source::LabelSource;
use crate::walk::labels::MAX_LISTED;
use crate::walk::names::{CellProperty, Formula, Name};
use crate::walk::norm_rules::Norm;

/// What a term can depend on, as bits.
pub(super) mod reads {
    /// The candidate cell, whatever the walk does.
    pub(in super::super) const CELL: u8 = 1;
    pub(in super::super) const LEAP: u8 = 2;
    pub(in super::super) const LAST_LEAP: u8 = 4;
    pub(in super::super) const VISITS: u8 = 8;
    pub(in super::super) const NEIGHBOURS: u8 = 16;
    pub(in super::super) const EXITS: u8 = 32;
    /// The walker's own cell.
    pub(in super::super) const FROM: u8 = 64;
    /// Something else that is the same for every candidate of a move.
    pub(in super::super) const MOVE: u8 = 128;
    /// Anything at all.
    pub(in super::super) const ALL: u8 = !0;
}

/// The values that the engine gives a graph. Some have an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Input {
    To(u8),
    From(u8),
    Leap(u8),
    LastLeap(u8),
    Number,
    FromNumber,
    /// Of the cell that the arguments give, or -1 if it is off the board.
    IndexAt,
    VisitsAt,
    /// Of the cell whose index is the argument.
    Ring,
    Label,
    /// Of the walker's cell so many moves back as the argument gives.
    Back(u8),
    Turn,
    Visits,
    Neighbours,
    Exits,
    Moves,
    Visited,
    Walker,
    /// A name that the move evaluator must be asked for: its place in [`Terms::other_names`], and its
    /// count of arguments.
    Other(u16, u8),
}

/// Makes the terms, with the intervals that a horizon gives them.
pub(super) struct Terms<'a> {
    rules: &'a WalkRules,
    horizon: Horizon,
    /// The leaps of all the pieces, after one that goes nowhere.
    leaps: Vec<Cell>,
    pub(super) other_names: Vec<Name>,
    /// The most moves that a name so far looks back.
    lookback: u64,
}

/// The index from which a candidate is left to the move evaluator, since it has no label.
pub(super) fn labelled_end(rules: &WalkRules) -> u64 {
    match rules.labelling.as_ref().filter(|_| rules.uses(Name::reads_labels)) {
        Some(LabelSource::Named(named)) if named.is_listed() => MAX_LISTED + 1,
        Some(LabelSource::Terms(terms)) => terms.len() as u64,
        _ => u64::MAX,
    }
}

/// The most moves of a walker's path that the rules can ever look back on, and at least 1.
pub(super) fn lookback(rules: &WalkRules) -> u64 {
    let (mut terms, mut graph) = (Terms::new(rules, Horizon::whole(rules)), Graph::new(0));
    for formula in rules.keys.iter().chain(&rules.tests) {
        if formula.uses(|name| matches!(name, Name::Back(_))) {
            terms.formula(&mut graph, formula);
        }
    }
    terms.lookback
}

impl<'a> Terms<'a> {
    pub(super) fn new(rules: &'a WalkRules, horizon: Horizon) -> Self {
        Self { rules, horizon, leaps: all_leaps(rules), other_names: Vec::new(), lookback: 1 }
    }

    pub(super) fn formula(&mut self, graph: &mut Graph<Input>, formula: &Formula) -> TermId {
        graph.lower(formula, &mut |graph, name, given| self.name(graph, name, given))
    }

    pub(super) fn name(
        &mut self,
        graph: &mut Graph<Input>,
        name: Name,
        given: &[TermId],
    ) -> TermId {
        let Self { rules, horizon, .. } = *self;
        let most_leaps = || forms(rules).map(|piece| piece.leaps().len() as u64).fold(0, u64::max);
        let mut input =
            |input, high: u64, reads| graph.input(input, given, Interval::new(0, high), reads);
        match name {
            Name::To(property) => self.own(graph, property, Input::To, Input::Number, reads::CELL),
            Name::From(property) => {
                self.own(graph, property, Input::From, Input::FromNumber, reads::FROM)
            }
            Name::At(property @ (CellProperty::NUMBER | CellProperty::Label)) => {
                self.at(graph, property, given)
            }
            Name::Back(property @ (CellProperty::NUMBER | CellProperty::Axis(_))) => {
                self.back(graph, property, given[0])
            }
            Name::Step(axis) => self.leap(graph, axis, Input::Leap, reads::LEAP),
            Name::LastStep(axis) => self.leap(graph, axis, Input::LastLeap, reads::LAST_LEAP),
            Name::Distance => {
                let leap = [0, 1, 2].map(|axis| self.leap(graph, axis, Input::Leap, reads::LEAP));
                self.norm(graph, Norm::Euclid, leap)
            }
            Name::Turn => {
                let reads = reads::LEAP | reads::LAST_LEAP;
                graph.input(Input::Turn, &[], Interval::new(-1, 360), reads)
            }
            Name::Visits => {
                let most = rules.visits.map_or(u32::MAX, |limit| limit - 1).min(horizon.visits);
                input(Input::Visits, most.into(), reads::VISITS)
            }
            Name::VisitsAt => {
                let most = Interval::new(0, rules.visits.unwrap_or(u32::MAX));
                graph.input(Input::VisitsAt, given, most, reads::MOVE)
            }
            Name::Neighbours => input(Input::Neighbours, most_leaps(), reads::NEIGHBOURS),
            Name::Exits => input(Input::Exits, most_leaps(), reads::EXITS),
            Name::Moves => input(Input::Moves, horizon.moves.min(MAX_INDEX), reads::MOVE),
            Name::Move => {
                let (moves, one) = (self.name(graph, Name::Moves, &[]), graph.constant(1));
                graph.operate(Operator::Add, moves, one)
            }
            Name::Visited => {
                let most = horizon.moves.min(MAX_INDEX) + rules.pieces.len() as u64;
                input(Input::Visited, most, reads::MOVE)
            }
            Name::Walker => {
                let walkers = Interval::new(1, rules.pieces.len() as u64);
                graph.input(Input::Walker, &[], walkers, reads::MOVE)
            }
            _ => {
                if !self.other_names.contains(&name) {
                    self.other_names.push(name);
                }
                let place = self.other_names.iter().take_while(|&&other| other != name).count();
                let input = Input::Other(place as u16, given.len() as u8);
                graph.input(input, given, Interval::ANY, reads::ALL)
            }
        }
    }

    fn leap(
        &self,
        graph: &mut Graph<Input>,
        axis: usize,
        of: fn(u8) -> Input,
        reads: u8,
    ) -> TermId {
        let parts = self.leaps.iter().map(|leap| leap.parts()[axis]);
        graph.input(of(axis as u8), &[], Interval::around(parts), reads)
    }

    /// A property of the candidate or of the walker's cell, both of which are within the horizon.
    fn own(
        &self,
        graph: &mut Graph<Input>,
        property: CellProperty,
        coordinate: fn(u8) -> Input,
        number: Input,
        reads: u8,
    ) -> TermId {
        if let (CellProperty::Label, Some(LabelSource::Expression(formula, _))) =
            (property, &self.rules.labelling)
        {
            return graph.lower(formula, &mut |graph, part, _| {
                self.own(graph, part, coordinate, number, reads)
            });
        }
        let Bounds { min, max } = self.horizon.cells;
        let cell = [0, 1, 2].map(|axis| {
            let interval = Interval::new(min.parts()[axis], max.parts()[axis]);
            graph.input(coordinate(axis as u8), &[], interval, reads)
        });
        let highest = self.rules.board.highest_within(self.horizon.cells).unwrap_or(0);
        let is_labelled = number == Input::Number || highest < labelled_end(self.rules);
        let first = self.rules.first;
        let number = graph.input(number, &[], Interval::new(first, highest + first), reads);
        let first = graph.constant(first as i64);
        let index = graph.operate(Operator::Subtract, number, first);
        match property {
            CellProperty::Axis(axis) => cell[axis],
            CellProperty::NUMBER => number,
            CellProperty::Norm(norm) => self.norm(graph, norm, cell),
            CellProperty::Ring => {
                let rings = Interval::new(0, self.rules.board.ring(highest));
                graph.input(Input::Ring, &[index], rings, 0)
            }
            CellProperty::Label => self.label(graph, index, is_labelled),
        }
    }

    /// The number or the label of a cell that arguments give, or -1 if it is off the board.
    fn at(&self, graph: &mut Graph<Input>, property: CellProperty, given: &[TermId]) -> TermId {
        let corner = |end: fn(Interval) -> i64| {
            let part = |axis| given.get(axis).map_or(0, |&term| end(graph.interval(term)));
            Cell { x: part(0), y: part(1), z: part(2) }
        };
        let (board, cells) = (self.rules.board, Bounds::new(corner(|i| i.low), corner(|i| i.high)));
        let highest = board.highest_within(cells).unwrap_or(0);
        let interval = Interval::new(-1, highest).failing_if(highest >= board.max_index());
        let index = graph.input(Input::IndexAt, given, interval, 0);
        let [zero, none] = [0, -1].map(|value| graph.constant(value));
        let is_on_board = graph.operate(Operator::AtLeast, index, zero);
        let index = graph.call("max", index, zero);
        let value = match property {
            CellProperty::Label => self.label(graph, index, highest < labelled_end(self.rules)),
            _ => self.number(graph, index),
        };
        graph.select(is_on_board, value, none)
    }

    /// A coordinate or the number of the walker's cell some moves back.
    fn back(&mut self, graph: &mut Graph<Input>, property: CellProperty, moves: TermId) -> TermId {
        let (count, lattice) = (graph.interval(moves), self.rules.board.lattice());
        self.lookback = self.lookback.max(count.high.max(0) as u64);
        let reach = self.leaps.iter().map(|leap| leap.reach()).fold(0, i64::max);
        let Bounds { min, max } =
            widened(self.horizon.cells, count.high.clamp(0, 1 << 32) * reach, lattice);
        let cell = [0, 1, 2].map(|axis| {
            let interval =
                Interval::new(min.parts()[axis], max.parts()[axis]).failing_if(count.low < 0);
            graph.input(Input::Back(axis as u8), &[moves], interval, reads::MOVE)
        });
        match property {
            CellProperty::Axis(axis) => cell[axis],
            _ => self.at(graph, property, &cell),
        }
    }

    fn number(&self, graph: &mut Graph<Input>, index: TermId) -> TermId {
        let first = graph.constant(self.rules.first as i64);
        graph.operate(Operator::Add, index, first)
    }

    fn label(&self, graph: &mut Graph<Input>, index: TermId, is_labelled: bool) -> TermId {
        let highest = graph.interval(index).high as u64;
        let interval = match &self.rules.labelling {
            Some(LabelSource::Named(named)) => Interval::around(named.bounds_up_to(highest)),
            Some(LabelSource::Terms(terms)) => Interval::around(
                terms[..=highest.min(terms.len() as u64 - 1) as usize].iter().copied(),
            ),
            _ => Interval::ANY,
        };
        let interval = interval.failing_if(!is_labelled);
        graph.input(Input::Label, &[index], interval, 0)
    }

    fn norm(&self, graph: &mut Graph<Input>, norm: Norm, [x, y, z]: [TermId; 3]) -> TermId {
        let is_hex = self.rules.board.lattice() == Lattice::Hex;
        let sum = |graph: &mut Graph<Input>, [a, b, c]: [TermId; 3]| {
            let both = graph.operate(Operator::Add, a, b);
            graph.operate(Operator::Add, both, c)
        };
        if norm == Norm::Euclid {
            let last = if is_hex { (x, y) } else { (z, z) };
            let products =
                [(x, x), (y, y), last].map(|(a, b)| graph.operate(Operator::Multiply, a, b));
            return sum(graph, products);
        }
        let z = if is_hex { graph.operate(Operator::Add, x, y) } else { z };
        let zero = graph.constant(0);
        let parts = [x, y, z].map(|part| graph.call("abs", part, zero));
        if norm == Norm::Taxicab && !is_hex {
            return sum(graph, parts);
        }
        let parts = parts.into_iter().filter(|&part| part != zero);
        parts.reduce(|a, b| graph.call("max", a, b)).unwrap_or(zero)
    }
}
