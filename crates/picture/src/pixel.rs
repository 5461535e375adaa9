//! The arithmetic of one pixel: which pixels a shape covers, and how their light becomes sRGB.

use std::ops::Range;

use crate::Color;
use crate::color::{FROM_LINEAR, Light};

/// A pixel's [`Light`] as four little-endian 16-bit shares.
pub(crate) type Packed = [u8; 8];

/// Less of a pixel than any rounding could show.
const MARGIN: f64 = 1e-9;

const FULL: u32 = u16::MAX as u32;

/// The pixels, of `count` in a row, that an interval touches.
#[inline(always)]
pub(crate) fn touched(from: f64, to: f64, count: usize) -> Range<usize> {
    let pixel = |at: f64| (at as i32).clamp(0, count as i32) as usize;
    pixel(from + MARGIN)..pixel(to + (1.0 - MARGIN))
}

/// The pixel, of `count` in a row, that holds all of an interval, if one does.
#[inline(always)]
pub(crate) fn holding(from: f64, to: f64, count: usize) -> Option<usize> {
    let pixel = (from + MARGIN) as i32;
    let inside = from > -MARGIN && to < f64::from(pixel) + (1.0 + MARGIN);
    (inside && (pixel as usize) < count).then_some(pixel as usize)
}

/// The length that an interval covers of the pixel that begins at `edge`.
#[inline(always)]
pub(crate) fn covered(edge: f64, from: f64, to: f64) -> f64 {
    to.min(edge + 1.0) - from.max(edge)
}

#[inline(always)]
pub(crate) fn unpack(packed: &Packed) -> Light {
    shares(packed).map(|share| f64::from(share) / f64::from(FULL))
}

/// A pixel that was covered more than once takes the mean of its layers.
#[inline(always)]
pub(crate) fn pack(pixel: &Light) -> Packed {
    // Adding 2^52 leaves the rounded integer in the low bits, and unlike a cast it vectorises.
    const SHIFT: f64 = (1u64 << 52) as f64;
    let scale = f64::from(FULL) / if pixel[3] > 1.0 { pixel[3] } else { 1.0 };
    let [r, g, b, a] = pixel.map(|share| (share.abs() * scale + SHIFT).to_bits());
    (r & 0xffff | (g & 0xffff) << 16 | (b & 0xffff) << 32 | a << 48).to_le_bytes()
}

#[inline(always)]
fn shares(packed: &Packed) -> [u32; 4] {
    std::array::from_fn(|i| u16::from_le_bytes([packed[2 * i], packed[2 * i + 1]]).into())
}

/// Turns a packed pixel into sRGB, with the background showing where it is not covered. A
/// pixel that is covered to within the share `slack` counts as covered.
pub(crate) fn to_srgb(background: Color, slack: f64) -> impl Fn(&Packed) -> [u8; 3] {
    let under = background.light().map(|share| (share * f64::from(FULL)).round() as u32);
    let enough = (f64::from(FULL) * (1.0 - slack)) as u32;
    let table = &**FROM_LINEAR;
    #[inline(always)]
    move |packed| {
        let shares = shares(packed);
        let level = |i: usize| match shares[3] {
            FULL => shares[i],
            covered if covered >= enough => shares[i] * FULL / covered,
            covered => shares[i] + under[i] * (FULL - covered) / FULL,
        };
        std::array::from_fn(|i| table[level(i).min(FULL) as usize])
    }
}
