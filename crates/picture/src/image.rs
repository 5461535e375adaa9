//! Pixels in memory.

/// A picture's pixels.
///
/// ```
/// use gambado_core::Goal;
/// use gambado_picture::{Options, Picture};
///
/// let mut options = Options::default();
/// options.size = Some(3);
/// let picture = Picture::draw(&"place knight knight".parse()?, Goal::Cells(9), &options)?;
/// let image = picture.into_image()?;
/// assert_eq!((image.width(), image.height()), (3, 3));
/// assert_eq!(image.rgb()[12..15], [0, 0, 0]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Image {
    pub(crate) fn new(width: usize, pixels: Vec<[u8; 3]>) -> Self {
        Self { width, pixels }
    }

    /// The count of columns.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The count of rows.
    pub fn height(&self) -> u32 {
        (self.pixels.len() / self.width) as u32
    }

    /// The red, green and blue sRGB levels of each pixel, row by row from the top.
    pub fn rgb(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[[u8; 3]]> {
        self.pixels.chunks_exact(self.width)
    }
}
