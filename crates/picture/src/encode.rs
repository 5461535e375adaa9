//! Rows of pixels as a PNG, and what other formats share with it.

use std::io::Write;

use gambado_core::{Error, Reason, Result};
use rustc_hash::FxHashMap;

use crate::deflate::{self, ZlibStream};
use crate::rows::{OnProgress, Rows};
use crate::shape;

/// A picture with more pixels than this is compressed less, and on several threads.
const LARGE: usize = 1 << 23;

/// Keywords with their text.
pub(crate) type Metadata = Vec<(&'static str, String)>;

/// The metadata of a file with this title, which `command` makes.
pub(crate) fn metadata(title: Option<String>, command: Option<String>) -> Metadata {
    let software = concat!("gambado ", env!("CARGO_PKG_VERSION")).to_owned();
    let all = [("Title", title), ("Comment", command), ("Software", Some(software))];
    all.into_iter().filter_map(|(keyword, text)| Some((keyword, text?))).collect()
}

pub(crate) fn cannot_encode(error: impl std::fmt::Display) -> Error {
    Error::because(Reason::Io, error.to_string())
}

/// An encoder of 8-bit sRGB that carries `metadata`.
pub(crate) fn png_encoder<'a>(
    out: &'a mut dyn Write,
    [width, height]: [usize; 2],
    metadata: &Metadata,
) -> Result<png::Encoder<'static, &'a mut dyn Write>> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    // Textures repeat exactly, which deflate finds best in unfiltered rows.
    encoder.set_filter(png::Filter::NoFilter);
    let level = if width * height <= LARGE { 6 } else { deflate::LEVEL };
    encoder.set_deflate_compression(png::DeflateCompression::Level(level));
    for (keyword, text) in metadata {
        let (keyword, text) = (keyword.to_string(), shape::plain(text));
        let added = match text.is_ascii() {
            true => encoder.add_text_chunk(keyword, text),
            false => encoder.add_itxt_chunk(keyword, text),
        };
        added.map_err(cannot_encode)?;
    }
    Ok(encoder)
}

/// Writes a PNG, with a palette if there are few enough colours.
pub(crate) fn write_png(
    page: &mut dyn Rows,
    metadata: &Metadata,
    out: &mut dyn Write,
    watch: OnProgress,
) -> Result<()> {
    let [width, height] = page.size();
    let mut rows_done = 0.0;
    let mut tick = |cost: f64| {
        rows_done += cost;
        watch(rows_done / height as f64)
    };
    let (mut colors, mut bytes) = (Indexer::default(), Vec::new());
    let mut indexed = true;
    page.rows(&mut |row| {
        indexed = colors.index(row, &mut bytes);
        tick(0.25).map(|()| indexed)
    })?;
    let mut encoder = png_encoder(out, page.size(), metadata)?;
    encoder.set_color(if indexed { png::ColorType::Indexed } else { png::ColorType::Rgb });
    if indexed {
        encoder.set_palette(colors.palette.as_flattened().to_vec());
    }
    let mut writer = encoder.write_header().map_err(cannot_encode)?;
    let mut write_rows = |write: &mut dyn FnMut(&[u8]) -> Result<()>| {
        page.rows(&mut |row| {
            let indexed = indexed && colors.index(row, &mut bytes);
            write(if indexed { &bytes } else { row.as_flattened() })?;
            tick(if indexed { 0.75 } else { 1.0 }).map(|()| true)
        })
    };
    if width * height <= LARGE {
        let mut stream = writer.stream_writer_with_size(1 << 16).map_err(cannot_encode)?;
        write_rows(&mut |row| stream.write_all(row).map_err(cannot_encode))?;
        stream.finish().map_err(cannot_encode)?;
    } else {
        const NO_FILTER: u8 = 0;
        let mut chunk =
            |data: &[u8]| writer.write_chunk(png::chunk::IDAT, data).map_err(cannot_encode);
        let mut stream = ZlibStream::new(&mut chunk)?;
        write_rows(&mut |row| stream.write(&[NO_FILTER]).and_then(|()| stream.write(row)))?;
        stream.finish()?;
    }
    writer.finish().map_err(cannot_encode)
}

/// Numbers colours as they come, up to 256 of them.
#[derive(Default)]
pub(crate) struct Indexer {
    pub(crate) palette: Vec<[u8; 3]>,
    indices: FxHashMap<u32, u8>,
}

impl Indexer {
    /// Replaces `out` with each pixel's index, unless there are too many colours.
    pub(crate) fn index(&mut self, pixels: &[[u8; 3]], out: &mut Vec<u8>) -> bool {
        out.resize(pixels.len(), 0);
        let mut last = (u32::MAX, 0);
        for (index, &[r, g, b]) in out.iter_mut().zip(pixels) {
            let key = u32::from_le_bytes([r, g, b, 0]);
            if key != last.0 {
                last = match (self.indices.get(&key), u8::try_from(self.palette.len())) {
                    (Some(&known), _) => (key, known),
                    (None, Ok(next)) => {
                        self.palette.push([r, g, b]);
                        self.indices.insert(key, next);
                        (key, next)
                    }
                    (None, Err(_)) => return false,
                };
            }
            *index = last.1;
        }
        true
    }
}
