//! Exact integers as mathematicians type them.

use crate::{Error, Result};

/// Reads an exact count such as `10_000`, `1e12`, `2.5e6` or `2^32`.
///
/// ```
/// assert_eq!(gambado_core::parse_count("2.5e6")?, 2_500_000);
/// assert!(gambado_core::parse_count("1,000").is_err());
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn parse_count(text: &str) -> Result<u64> {
    let text = text.trim();
    if text.starts_with('-') && magnitude(&text[1..]).is_ok() {
        return Err(Error::usage(format!("`{text}` is negative; a count is 0 or more")));
    }
    magnitude(text.strip_prefix('+').unwrap_or(text)).map_err(|fault| fault.about(text))
}

/// Reads a count that may have a sign.
///
/// ```
/// assert_eq!(gambado_core::parse_integer("-1e3")?, -1000);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn parse_integer(text: &str) -> Result<i64> {
    let text = text.trim();
    let (sign, rest) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    magnitude(rest)
        .and_then(|size| i64::try_from(size).map_err(|_| Fault::TooLarge))
        .map(|size| sign * size)
        .map_err(|fault| fault.about(text))
}

enum Fault {
    Malformed,
    Fraction,
    TooLarge,
}

impl Fault {
    fn about(&self, text: &str) -> Error {
        Error::usage(match self {
            Self::Malformed if text.contains(',') => {
                format!("`{text}` holds a comma; write a count as 10000, 10_000 or 1e4")
            }
            Self::Malformed => {
                format!("`{text}` is not an integer; write it as 10000, 1e4 or 2^32")
            }
            Self::Fraction => format!("`{text}` is not a whole number; round it"),
            Self::TooLarge => format!("`{text}` is too large; the limit is 10^18"),
        })
    }
}

fn magnitude(text: &str) -> Result<u64, Fault> {
    let power = |base: u64, exponent: u64| {
        let exponent = u32::try_from(exponent).map_err(|_| Fault::TooLarge)?;
        base.checked_pow(exponent).ok_or(Fault::TooLarge)
    };
    if let Some((base, exponent)) = text.split_once('^') {
        return power(digits(base)?, digits(exponent)?);
    }
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            (mantissa, digits(exponent.strip_prefix('+').unwrap_or(exponent))?)
        }
        // "10.000" means ten to some people and ten thousand to others.
        None if text.contains('.') && digits(&text.replacen('.', "", 1)).is_ok() => {
            return Err(Fault::Fraction);
        }
        None => return digits(text),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let value = digits(&format!("{whole}{fraction}"))?;
    let places = fraction.bytes().filter(u8::is_ascii_digit).count() as u64;
    let shift = exponent.checked_sub(places).ok_or(Fault::Fraction)?;
    value.checked_mul(power(10, shift)?).ok_or(Fault::TooLarge)
}

fn digits(text: &str) -> Result<u64, Fault> {
    let sound = text.starts_with(|c: char| c.is_ascii_digit())
        && !text.ends_with('_')
        && text.bytes().all(|b| b.is_ascii_digit() || b == b'_');
    if !sound {
        return Err(Fault::Malformed);
    }
    text.bytes()
        .filter(u8::is_ascii_digit)
        .try_fold(0u64, |sum, b| sum.checked_mul(10)?.checked_add(u64::from(b - b'0')))
        .ok_or(Fault::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for (text, value) in [
            ("0", 0),
            ("10_000", 10_000),
            ("1E12", 1_000_000_000_000),
            ("1.50e1", 15),
            ("2^32", 1 << 32),
            ("9007199254740993", (1 << 53) + 1),
        ] {
            assert_eq!(parse_count(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn inexact_counts_are_refused() {
        for text in
            ["", "-1", "1,000", "1.5", "10.000", "1.25e1", "1e-3", "2^64", "1e20", "_1", "e5"]
        {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
