//! Colours, and the linear light in which they are mixed.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use ::color::{Oklab, OpaqueColor, Srgb};
use gambado_core::{Error, Result};

/// An sRGB colour. It parses from any opaque CSS colour, and displays as `#rrggbb`.
///
/// ```
/// let color: gambado_picture::Color = "tomato".parse()?;
/// assert_eq!((color.rgb(), color.to_string().as_str()), ([255, 99, 71], "#ff6347"));
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

/// Red, green and blue in linear light, each times the fourth number: the share of a pixel covered.
pub(crate) type Light = [f64; 4];

static TO_LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f64 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    })
});

/// The sRGB level of each 16-bit linear one. Near black, one of the former spans 20 of the latter.
pub(crate) static FROM_LINEAR: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    Box::new(std::array::from_fn(|level| {
        let encoded = match level as f64 / f64::from(u16::MAX) {
            dark @ ..=0.003_130_8 => dark * 12.92,
            level => 1.055 * level.powf(1.0 / 2.4) - 0.055,
        };
        (encoded * 255.0).round() as u8
    }))
});

impl Color {
    /// The colour with these red, green and blue levels.
    pub const fn new(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// Its red, green and blue levels.
    pub const fn rgb(self) -> [u8; 3] {
        self.0
    }

    pub(crate) const fn hex(code: u32) -> Self {
        let [_, r, g, b] = code.to_be_bytes();
        Self([r, g, b])
    }

    /// Its red, green and blue in linear light, and then 1.
    #[doc(hidden)]
    pub fn light(self) -> [f64; 4] {
        let [r, g, b] = self.0.map(|level| TO_LINEAR[usize::from(level)]);
        [r, g, b, 1.0]
    }

    /// The colour with these shares of linear light, each from 0 to 1.
    #[doc(hidden)]
    #[inline]
    pub fn of_light(light: [f32; 3]) -> Self {
        let table = &**FROM_LINEAR;
        Self(light.map(|share| table[usize::from((share * f32::from(u16::MAX) + 0.5) as u16)]))
    }

    /// Its place in Oklab, where distance is perceived difference.
    pub(crate) fn oklab(self) -> [f32; 3] {
        let [r, g, b] = self.0;
        OpaqueColor::<Srgb>::from_rgb8(r, g, b).convert::<Oklab>().components
    }

    /// The colour that looks `share` of the way from this one to `other`.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.oklab(), other.oklab());
        let between = std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share as f32);
        let mixed = OpaqueColor::<Oklab>::new(between).to_rgba8();
        Self([mixed.r, mixed.g, mixed.b])
    }

    /// How different it looks from `other`. Black is 1 from white.
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.oklab().iter().zip(other.oklab()).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
    }

    pub(crate) fn is_dark(self) -> bool {
        self.oklab()[0] < 0.64
    }

    /// A colour for writing on this one.
    pub(crate) fn ink(self) -> Self {
        Self::hex(if self.is_dark() { 0xf4f4f6 } else { 0x1c1c22 })
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        // CSS has each of its greys in both spellings, and the parser in one.
        let name = text.to_ascii_lowercase().replace("grey", "gray");
        // A shell takes a bare `#` for a comment, so it may be left out.
        let parsed =
            ::color::parse_color(&name).or_else(|_| ::color::parse_color(&format!("#{name}")));
        let way_out = "give a CSS colour such as `navy`, `#d62828` or `rgb(214 40 40)`";
        match parsed.map(|color| color.to_alpha_color::<Srgb>().to_rgba8()) {
            Ok(color) if color.a == u8::MAX => Ok(Self([color.r, color.g, color.b])),
            Ok(_) => Err(Error::usage(format!("`{text}` is not opaque; {way_out}"))),
            Err(_) => Err(Error::usage(format!("unknown colour `{text}`; {way_out}"))),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// Adds `weight` of `light` to `sum`.
#[inline(always)]
pub(crate) fn add(sum: &mut Light, light: &Light, weight: f64) {
    for (sum, light) in sum.iter_mut().zip(light) {
        *sum += light * weight;
    }
}

/// Lays the opaque `light` over `share` of `pixel`.
#[inline(always)]
pub(crate) fn cover(pixel: &mut Light, light: &Light, share: f64) {
    for (pixel, light) in pixel.iter_mut().zip(light) {
        *pixel += (light - *pixel) * share;
    }
}
