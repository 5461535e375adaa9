//! The kinds of file that a picture can be.

use std::path::Path;

use gambado_core::{Error, Result};

/// The kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    #[default]
    Png,
    /// Vector graphics.
    Svg,
    /// The diagram that OEIS entries use for their examples.
    Text,
    /// The run growing, as a GIF.
    Gif,
    /// The run growing, as an animated PNG.
    Apng,
}

impl Format {
    /// The format that a file's extension names.
    ///
    /// ```
    /// use gambado_picture::Format;
    ///
    /// assert_eq!(Format::of_path("knight.SVG"), Ok(Format::Svg));
    /// assert!(Format::of_path("knight.jpg").is_err());
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let (path, all) =
            (path.as_ref(), [Self::Png, Self::Svg, Self::Text, Self::Gif, Self::Apng]);
        let extension = path.extension().unwrap_or_default();
        let named =
            all.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        named.ok_or_else(|| {
            let message = format!(
                "`{}` names no kind of picture; end it in .png, .svg, .txt, .gif or .apng",
                path.display()
            );
            Error::usage(message).at("output")
        })
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Text => "txt",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }

    pub(crate) fn is_animated(self) -> bool {
        matches!(self, Self::Gif | Self::Apng)
    }
}
