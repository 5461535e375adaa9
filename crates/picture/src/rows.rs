//! Pixels that are read a row at a time, so that a picture need not fit in memory.

use gambado_core::{Error, Reason, Result};

use crate::Image;

/// Takes the next row, and says whether it wants more.
pub(crate) type EachRow<'a> = &'a mut dyn FnMut(&[[u8; 3]]) -> Result<bool>;

/// Takes the share of some work that is done, and fails if the work is to stop.
pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

/// Pixels that can be read a row at a time, more than once.
pub(crate) trait Rows {
    /// The width and the height.
    fn size(&self) -> [usize; 2];

    fn rows(&mut self, each: EachRow) -> Result<()>;

    fn image(&mut self) -> Result<Image> {
        let ([width, height], mut pixels) = (self.size(), Vec::new());
        gambado_core::internal::memory::refusable(|| pixels.try_reserve_exact(width * height))
            .map_err(|_| {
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
