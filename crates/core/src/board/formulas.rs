//! A numbering as text, for the programs that gambado writes.

/// Formulas in the expression language.
///
/// `index` and `cell` are statements with `;` between: `NAMES = VALUES`, `return VALUES`, or
/// `when TEST: return VALUES`. They may assign `k`, `s`, `t`, `x`, `y` and `z`. They may call `index` and
/// `cell` themselves, the square spiral's `spiral_index` and `spiral_cell`, and `cube_root`.
pub(crate) struct Formulas {
    /// The ring of the cell `x`, `y`, `z`.
    pub(crate) ring: &'static str,
    /// The index of that cell, whose ring is `k`.
    pub(crate) index: String,
    /// The coordinates of the cell with the index `n`.
    pub(crate) cell: String,
}

impl Formulas {
    pub(super) fn new(
        ring: &'static str,
        index: impl Into<String>,
        cell: impl Into<String>,
    ) -> Self {
        Self { ring, index: index.into(), cell: cell.into() }
    }
}
