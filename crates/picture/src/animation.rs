//! Animated GIF and PNG. Each frame after the first holds only the pixels that changed.

use std::io::Write;

use color_quant::NeuQuant;
use gambado_core::Result;

use crate::encode::{Indexer, Metadata, cannot_encode, png_encoder};
use crate::{Format, Image};

pub(crate) const USUAL_FRAMES: u32 = 80;

/// How long a frame shows, and how long the last one, in hundredths of a second.
const DELAY: u16 = 6;
const LAST_DELAY: u16 = 300;

enum Encoder<'a> {
    Gif(gif::Encoder<&'a mut dyn Write>),
    Apng(png::Writer<&'a mut dyn Write>),
}

pub(crate) struct Animation<'a> {
    encoder: Encoder<'a>,
    shown: Option<Image>,
    frames_left: u32,
}

impl<'a> Animation<'a> {
    pub(crate) fn new(
        format: Format,
        size: [usize; 2],
        frames: u32,
        metadata: &Metadata,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        let encoder = if format == Format::Gif {
            let [width, height] = size.map(|side| side as u16);
            let mut gif = gif::Encoder::new(out, width, height, &[]).map_err(cannot_encode)?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(cannot_encode)?;
            for (keyword, text) in metadata {
                let comment = format!("{keyword}: {text}");
                gif.write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])
                    .map_err(cannot_encode)?;
            }
            Encoder::Gif(gif)
        } else {
            let mut png = png_encoder(out, size, metadata)?;
            png.set_color(png::ColorType::Rgba);
            png.set_animated(frames, 0).map_err(cannot_encode)?;
            png.set_blend_op(png::BlendOp::Over).map_err(cannot_encode)?;
            Encoder::Apng(png.write_header().map_err(cannot_encode)?)
        };
        Ok(Self { encoder, shown: None, frames_left: frames })
    }

    pub(crate) fn add(&mut self, image: Image) -> Result<()> {
        self.frames_left -= 1;
        let delay = if self.frames_left == 0 { LAST_DELAY } else { DELAY };
        let before = |at: usize| self.shown.as_ref().map(|shown| shown.pixels[at]);
        let changes = image.pixels.iter().enumerate();
        let changes = changes.map(|(at, &rgb)| (before(at) != Some(rgb)).then_some(rgb));
        match &mut self.encoder {
            Encoder::Gif(gif) => {
                let changes: Vec<_> = changes.collect();
                let (palette, indices) =
                    quantise(&changes.iter().flatten().copied().collect::<Vec<_>>());
                let (clear, mut indices) = ((palette.len() / 3 - 1) as u8, indices.into_iter());
                let index =
                    |change: &Option<_>| change.and_then(|_| indices.next()).unwrap_or(clear);
                let pixels: Vec<u8> = changes.iter().map(index).collect();
                let (width, height) = (image.width() as u16, image.height() as u16);
                let mut frame =
                    gif::Frame::from_palette_pixels(width, height, pixels, palette, Some(clear));
                (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
                gif.write_frame(&frame).map_err(cannot_encode)?;
            }
            Encoder::Apng(png) => {
                let rgba =
                    |change: Option<[u8; 3]>| change.map_or([0; 4], |[r, g, b]| [r, g, b, 255]);
                png.set_frame_delay(delay, 100).map_err(cannot_encode)?;
                let pixels: Vec<_> = changes.map(rgba).collect();
                png.write_image_data(pixels.as_flattened()).map_err(cannot_encode)?;
            }
        }
        self.shown = Some(image);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.encoder {
            Encoder::Gif(gif) => gif.into_inner().map(drop).map_err(cannot_encode),
            Encoder::Apng(png) => png.finish().map_err(cannot_encode),
        }
    }
}

/// A palette whose last colour is spare, and each pixel's index. The commonest colours stay exact,
/// so that the background and the players' own colours do not drift from frame to frame.
fn quantise(pixels: &[[u8; 3]]) -> (Vec<u8>, Vec<u8>) {
    const EXACT: usize = 31;
    let (mut indexer, mut indices) = (Indexer::default(), Vec::new());
    if indexer.index(pixels, &mut indices) && indexer.palette.len() < 256 {
        return ([indexer.palette.as_flattened(), &[0; 3]].concat(), indices);
    }
    let mut sorted = pixels.to_vec();
    sorted.sort_unstable();
    let mut common: Vec<&[[u8; 3]]> = sorted.chunk_by(|a, b| a == b).collect();
    common.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    let exact: Vec<[u8; 3]> = common[..EXACT].iter().map(|alike| alike[0]).collect();
    let opaque = |&[r, g, b]: &[u8; 3]| [r, g, b, u8::MAX];
    let rest: Vec<_> = pixels.iter().filter(|rgb| !exact.contains(rgb)).map(opaque).collect();
    // The network needs some ten thousand samples to settle.
    let rest = rest.repeat(20_000usize.div_ceil(rest.len()));
    let sampling = (rest.len() / 20_000).min(30) as i32;
    let network = NeuQuant::new(sampling, 255 - EXACT, rest.as_flattened());
    let index = |rgb: &[u8; 3]| {
        let place = exact.iter().position(|exact| exact == rgb);
        place.unwrap_or_else(|| EXACT + network.index_of(&opaque(rgb))) as u8
    };
    let palette = [exact.as_flattened(), &network.color_map_rgb(), &[0; 3]].concat();
    (palette, pixels.iter().map(index).collect())
}
