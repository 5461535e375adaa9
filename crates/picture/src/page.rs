//! A board with its legend below it, read a row at a time.

use gambado_core::Result;

use crate::canvas::Canvas;
use crate::rows::{EachRow, Rows};

pub(crate) struct Page<B> {
    pub(crate) board: B,
    /// It is at least as wide as the board.
    pub(crate) legend: Option<Canvas>,
}

impl<B: Rows> Rows for Page<B> {
    fn size(&self) -> [usize; 2] {
        let [width, height] = self.board.size();
        self.legend
            .as_ref()
            .map_or([width, height], |legend| [legend.width, height + legend.height])
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let Some(legend) = &mut self.legend else { return self.board.rows(each) };
        let (mut wide, mut more) = (vec![legend.background.rgb(); legend.width], true);
        self.board.rows(&mut |row| {
            wide[(legend.width - row.len()) / 2..][..row.len()].copy_from_slice(row);
            more = each(&wide)?;
            Ok(more)
        })?;
        if more { legend.rows(each) } else { Ok(()) }
    }
}
