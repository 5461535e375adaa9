//! A canvas with its legend below it, read a row at a time.

use gambado_core::{Error, Reason, Result};

use crate::Image;
use crate::canvas::Canvas;

/// Takes the next row, and says whether it wants more.
pub(crate) type EachRow<'a> = &'a mut dyn FnMut(&[[u8; 3]]) -> Result<bool>;

/// Takes the share of some work that is done, and fails if the work is to stop.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

/// Pixels that can be read a row at a time, more than once.
pub(crate) trait Rows {
    /// The width and the height.
    fn size(&self) -> [usize; 2];

    fn rows(&mut self, each: EachRow) -> Result<()>;

    fn image(&mut self) -> Result<Image> {
        let ([width, height], mut pixels) = (self.size(), Vec::new());
        pixels.try_reserve_exact(width * height).map_err(|_| {
            Error::because(
                Reason::Memory,
                format!("{width} x {height} pixels do not fit in memory; lower --size"),
            )
        })?;
        self.rows(&mut |row| {
            pixels.extend_from_slice(row);
            Ok(true)
        })?;
        Ok(Image::new(width, pixels))
    }
}

pub(crate) struct Page {
    pub(crate) canvas: Canvas,
    /// It is at least as wide as the canvas.
    pub(crate) legend: Option<Canvas>,
}

impl Rows for Page {
    fn size(&self) -> [usize; 2] {
        let [width, height] = self.canvas.size();
        self.legend
            .as_ref()
            .map_or([width, height], |legend| [legend.width, height + legend.height])
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let Some(legend) = &mut self.legend else { return self.canvas.rows(each) };
        let (mut wide, mut more) = (vec![self.canvas.background.rgb(); legend.width], true);
        self.canvas.rows(&mut |row| {
            wide[(legend.width - row.len()) / 2..][..row.len()].copy_from_slice(row);
            more = each(&wide)?;
            Ok(more)
        })?;
        if more { legend.rows(each) } else { Ok(()) }
    }
}
