//! A small board cell by cell, for pictures that name or number each one.

use gambado_core::board::Cell;
use gambado_core::{Error, Result, Rules, StepKind};

use crate::annotation::labels;
use crate::frame::{Frame, Scope};
use crate::recording::{Part, Recording};
use crate::shape::{CHARACTER, Figure, Shape};
use crate::{Annotation, Color};

/// The values of a rectangle of cells, row by row from the lowest: owners, mex values from 0, or the
/// moves of first visits. A cell that is not covered or visited has none.
pub(crate) struct CellGrid {
    pub(crate) scope: Scope,
    pub(crate) values: Vec<Option<u64>>,
}

impl CellGrid {
    pub(crate) fn from_recording(
        scope: Scope,
        rules: &Rules,
        recording: &mut Recording,
        watch: &mut dyn FnMut(f64) -> Result<()>,
    ) -> Result<Self> {
        let mut grid = Self { scope, values: vec![None; scope.area() as usize] };
        let (board, total) = (rules.board(), recording.len);
        let mut set = |cell, value: &dyn Fn() -> u64| {
            if let Some(at) = grid.offset(cell) {
                grid.values[at].get_or_insert_with(value);
            }
        };
        recording.replay(&mut |part, done| {
            let cells = (0..part.len()).zip(board.cells_from(done));
            match part {
                Part::Moves(moves) => {
                    let arrivals = moves.iter().filter(|step| step.kind != StepKind::Retreat);
                    arrivals.for_each(|step| set(step.to, &|| step.time));
                }
                Part::Owners(all) => cells.for_each(|(i, cell)| set(cell, &|| all.owner(i).into())),
                Part::Values(_, all) => {
                    cells.for_each(|(i, cell)| set(cell, &|| all[i as usize].into()));
                }
            }
            watch(done as f64 / total as f64)
        })?;
        Ok(grid)
    }

    fn offset(&self, cell: Cell) -> Option<usize> {
        let from = self.scope.region.contains(cell).then(|| cell - self.scope.region.min)?;
        Some(from.y as usize * self.scope.counts()[0] as usize + from.x as usize)
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<u64> {
        self.values[self.offset(cell)?]
    }

    /// Its cells, row by row from the lowest.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.scope.region.cells()
    }

    /// The cells that belong in the picture, each with what is to be written in it, if anything.
    pub(crate) fn writing(
        &self,
        rules: &Rules,
        annotation: Annotation,
    ) -> Result<Vec<(Cell, Option<i64>)>> {
        let mut labels = labels(rules);
        let mut written = Vec::new();
        for (cell, &value) in self.cells().zip(&self.values) {
            let shown = value.is_some() || matches!(rules, Rules::Walk(_));
            let Some(index) = rules.board().index(cell).filter(|_| shown) else { continue };
            let text = match (annotation, rules, &mut labels) {
                (Annotation::None, ..) => None,
                (Annotation::Labels, _, Some(labels)) => {
                    // One's own labels may leave some cells out.
                    written.push((cell, labels.value(index).ok()));
                    continue;
                }
                (Annotation::Values, Rules::Place(_), _) => value.filter(|&owner| owner > 0),
                (Annotation::Values, Rules::Mex(mex), _) => {
                    value.map(|v| v + u64::from(mex.least()))
                }
                (Annotation::Values, ..) => value,
                _ => Some(index + rules.first()),
            };
            written.push((cell, text.map(|text| text as i64)));
        }
        Ok(written)
    }

    /// The writing as shapes. `under` is the colour behind a cell's writing; in a walk it is a
    /// disc, which hides the path there.
    pub(crate) fn shapes(
        &self,
        rules: &Rules,
        annotation: Annotation,
        frame: &Frame,
        under: &dyn Fn(Option<u64>) -> Color,
    ) -> Result<Vec<Shape>> {
        let written = self.writing(rules, annotation)?;
        let longest = written
            .iter()
            .filter_map(|&(_, text)| Some(text?.to_string().len()))
            .max()
            .unwrap_or(1);
        let (pitch, is_walk) = (frame.pitch(), matches!(rules, Rules::Walk(_)));
        let room = pitch * if is_walk { 0.62 } else { 0.84 };
        let height = (room / (longest as f64 * CHARACTER)).min(0.55 * pitch);
        let mut shapes = Vec::new();
        for (cell, text) in written {
            let (centre, value) = (frame.at(cell), self.get(cell));
            let whole = |at: f64, side: usize| at > 0.49 * pitch && at < side as f64 - 0.49 * pitch;
            let Some(text) = text else { continue };
            if !whole(centre[0], frame.width) || !whole(centre[1], frame.height) {
                continue;
            }
            let paper = under(value);
            if is_walk && value.is_some() {
                shapes.push((Figure::disc(centre, 0.35 * pitch), paper));
            }
            let unused = value.is_none() || (value == Some(0) && matches!(rules, Rules::Place(_)));
            let ink = if unused { paper.towards(paper.ink(), 0.55) } else { paper.ink() };
            shapes.push((Figure::Text { centre, height, text: text.to_string() }, ink));
        }
        Ok(shapes)
    }
}

/// Refuses a scope of more than `most` cells, which are too many for `what`.
pub(crate) fn check_area(scope: &Scope, most: u64, what: &str, way_out: &str) -> Result<()> {
    let [columns, rows] = scope.counts();
    if scope.area() <= most {
        return Ok(());
    }
    let message = format!(
        "{columns} x {rows} cells are too many for {what}, which takes {most}; \
         choose some with --region, or {way_out}"
    );
    Err(Error::usage(message).at("region"))
}
