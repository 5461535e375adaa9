//! Tests worked out for many cells at once, in the lanes of vectors.

use crate::base::cpu::vectorised;
use crate::board::Cell;
use crate::expr::lanes::{
    BLOCK, Block, Graph, Inputs, Interval, Machine, Operator, Registers, Routine, TermId, UNKNOWN,
    each_lane, lanes_where,
};
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::names::{CellProperty, Formula, Name};
use crate::walk::walk_state::Site;

/// The tests are compiled for cells within these bounds, where most arithmetic cannot overflow. Other
/// cells are left to the evaluator.
const MAX_COORDINATE: i64 = 1 << 23;
const MAX_INDEX: i64 = 1 << 44;

/// What an input depends on: the candidate, or only the walk so far.
const CANDIDATE: u8 = 1;
const WALK: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Input {
    /// The candidate's x, y, z or index.
    To(usize),
    /// A name that the evaluator is asked for, by its place in a list, and its count of arguments.
    Name(usize, usize),
}

/// The x, y, z and index of a cell in each lane.
pub(super) struct Lanes(pub(super) [[Block; 8]; 4]);

impl Lanes {
    #[inline]
    pub(super) fn set(&mut self, lane: usize, Site { index, cell }: Site) {
        for (part, value) in self.0.iter_mut().zip([cell.x, cell.y, cell.z, index as i64]) {
            part.as_flattened_mut()[lane] = value;
        }
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> Site {
        let [x, y, z, index] = [0, 1, 2, 3].map(|part| self.0[part].as_flattened()[lane]);
        Site { index: index as u64, cell: Cell { x, y, z } }
    }
}

pub(super) struct BatchTests {
    pub(super) lanes: Box<Lanes>,
    /// The blocks of lanes that are used.
    blocks: usize,
    machine: Machine,
    routines: Vec<Routine<Input>>,
    registers: Registers,
    names: Vec<Name>,
}

impl BatchTests {
    /// Compiles tests for `lanes` lanes, on a board whose first cell has the number `first`.
    pub(super) fn new(tests: &[Formula], first: u64, lanes: usize) -> Self {
        let (mut graph, mut names, mut machine) =
            (Graph::new(WALK), Vec::new(), Machine::default());
        let mut resolve = |graph: &mut Graph<Input>, name, given: &[TermId]| {
            term(graph, name, given, first as i64, &mut names)
        };
        let terms: Vec<TermId> = tests.iter().map(|test| graph.lower(test, &mut resolve)).collect();
        let (routines, blocks) = (machine.compile(&graph, terms), lanes / BLOCK);
        let (lanes, registers) =
            (Box::new(Lanes([[[0; BLOCK]; 8]; 4])), Registers::new(&graph, blocks));
        Self { lanes, blocks, machine, routines, registers, names }
    }

    /// Of the lanes in `wanted`, those that pass every test, and those that the evaluator must decide.
    /// The others fail a test before any fault.
    pub(super) fn run(&mut self, evaluator: &mut MoveEvaluator, wanted: u64) -> (u64, u64) {
        if self.routines.is_empty() {
            return (wanted, 0);
        } else if evaluator.from.cell.reach() > MAX_COORDINATE
            || evaluator.from.index > MAX_INDEX as u64
        {
            return (0, wanted);
        }
        let Self { lanes, blocks, machine, routines, registers, names } = self;
        let calls = machine.calls();
        let mut source = Source { evaluator, lanes, names };
        let verdicts = vectorised(
            #[inline(always)]
            || {
                let mut undecided = 0;
                for (part, most) in source.lanes.0.iter().zip([
                    MAX_COORDINATE,
                    MAX_COORDINATE,
                    MAX_COORDINATE,
                    MAX_INDEX,
                ]) {
                    undecided |= wanted
                        & lanes_where(&part[..*blocks], |value| value.unsigned_abs() > most as u64);
                }
                let mut passed = wanted & !undecided;
                for routine in routines.iter() {
                    let values = machine.run::<_, 0, _>(routine, registers, passed, &mut source);
                    if routine.may_fail {
                        undecided |= passed & lanes_where(values, |value| value == UNKNOWN);
                    }
                    passed &= !undecided & lanes_where(values, |value| value != 0);
                    if passed == 0 {
                        break;
                    }
                }
                (passed, undecided)
            },
        );
        evaluator.effort += u64::from(wanted.count_ones()) + 10 * (machine.calls() - calls);
        verdicts
    }

    pub(super) fn memory(&self) -> usize {
        self.machine.memory() + self.registers.memory()
    }
}

/// The term for a name with some arguments.
fn term(
    graph: &mut Graph<Input>,
    name: Name,
    given: &[TermId],
    first: i64,
    names: &mut Vec<Name>,
) -> TermId {
    let coordinates = Interval::new(-MAX_COORDINATE, MAX_COORDINATE);
    let (interval, reads) = match name {
        Name::To(CellProperty::Axis(axis)) => {
            return graph.input(Input::To(axis), &[], coordinates, CANDIDATE);
        }
        Name::To(CellProperty::NUMBER) => {
            let index = graph.input(Input::To(3), &[], Interval::new(0, MAX_INDEX), CANDIDATE);
            let first = graph.constant(first);
            return graph.operate(Operator::Add, index, first);
        }
        Name::Step(axis) => {
            let ends = [Name::To, Name::From].map(|end| end(CellProperty::Axis(axis)));
            let [to, from] = ends.map(|end| term(graph, end, &[], first, names));
            return graph.operate(Operator::Subtract, to, from);
        }
        Name::From(CellProperty::Axis(_)) => (coordinates, WALK),
        Name::From(CellProperty::NUMBER) => (Interval::new(0, MAX_INDEX + 1), WALK),
        Name::From(_) | Name::LastStep(_) | Name::Moves | Name::Move | Name::Walker => {
            (Interval::ANY, WALK)
        }
        _ => (Interval::ANY, CANDIDATE),
    };
    if !names.contains(&name) {
        names.push(name);
    }
    let place = names.iter().take_while(|&&other| other != name).count();
    graph.input(Input::Name(place, given.len()), given, interval, reads)
}

struct Source<'a, 'b> {
    evaluator: &'a mut MoveEvaluator<'b>,
    lanes: &'a Lanes,
    names: &'a [Name],
}

impl Inputs<Input> for Source<'_, '_> {
    #[inline(always)]
    fn read(&mut self, input: Input, arguments: [&[i64]; 3], wanted: u64, out: &mut [i64]) {
        match input {
            Input::To(part) => out.copy_from_slice(&self.lanes.0[part].as_flattened()[..out.len()]),
            Input::Name(place, count) => {
                self.ask(self.names[place], &arguments[..count], wanted, out)
            }
        }
    }
}

impl Source<'_, '_> {
    #[inline(never)]
    fn ask(&mut self, name: Name, arguments: &[&[i64]], wanted: u64, out: &mut [i64]) {
        each_lane(wanted, |lane| {
            let mut values = [0; 3];
            for (value, argument) in values.iter_mut().zip(arguments) {
                *value = argument[lane];
            }
            let value =
                self.evaluator.value(name, &values[..arguments.len()], self.lanes.get(lane));
            out[lane] = value.unwrap_or(UNKNOWN);
        });
    }
}
