//! The lines that a rider moves along.

use super::Cell;

/// One direction of a rider. It sorts the cells into lines: those that differ by a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ride {
    pub(crate) step: Cell,
    /// Whether the piece rides the opposite way too, and so attacks the whole line.
    pub(crate) both_ways: bool,
    /// The unit offset along the axis on which `step` is shortest, but not 0.
    axis: Cell,
    /// The length of `step` on that axis.
    pitch: i64,
}

impl Ride {
    /// The rides among sorted `steps`, with each pair of opposites as one.
    pub(crate) fn all(steps: &[Cell]) -> Vec<Self> {
        let ride = |&step: &Cell| {
            let axes = [Cell::new(1, 0), Cell::new(0, 1), Cell { x: 0, y: 0, z: 1 }];
            let forward = axes.into_iter().flat_map(|axis| [axis, -axis]);
            let axis =
                forward.filter(|axis| axis.dot(step) > 0).min_by_key(|axis| axis.dot(step))?;
            let both_ways = steps.binary_search(&-step).is_ok();
            let ride = Self { step, both_ways, axis, pitch: axis.dot(step) };
            (!both_ways || step > -step).then_some(ride)
        };
        steps.iter().filter_map(ride).collect()
    }

    /// The cell that stands for `cell`'s line, and the count of steps from there to `cell`.
    #[inline]
    pub(crate) fn locate(&self, cell: Cell) -> (Cell, i64) {
        let along = self.axis.dot(cell);
        let steps = if self.pitch == 1 { along } else { along.div_euclid(self.pitch) };
        (cell - self.step * steps, steps)
    }
}
