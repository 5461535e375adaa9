//! Sizes and times, as people write them.

use std::time::Duration;

use gambado_core::{Error, Result, parse_count};

/// Reads a time above 0, in seconds.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = parse_count(text).map(|count| count as f64).or(text.trim().parse());
    let time = seconds.ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a time; give seconds above 0, such as 60 or 0.5"))
    })
}

/// Reads a count of bytes, or a number with K, M, G or T for the powers of 1024.
pub fn parse_size(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let bare = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let power = (1..).zip(['k', 'm', 'g', 't']).find(|&(_, unit)| bare.ends_with(unit));
    let (number, power) = power.map_or((bare, 0), |(power, _)| (&bare[..bare.len() - 1], power));
    let count = parse_count(number.trim()).map(|count| count as f64);
    let bytes = count.or(number.trim().parse()).map(|number| number * 1024f64.powi(power));
    let bytes = bytes.ok().filter(|bytes| (1.0..2f64.powi(63)).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a size; give one such as 500M, 1.5G or 2^30"))
    })
}

#[cfg(test)]
mod tests {
    use gambado_core::internal::words::in_units;

    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in
            ["1.5G", "1536M", "1536 MiB", "1.5gb", "1_572_864k", "1610612736", "1610612736B"]
        {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        assert_eq!(parse_size("2^30"), Ok(1 << 30));
        assert_eq!(in_units(parse_size("1e9").unwrap()), "953.7 MiB");
        for text in ["", "G", "0", "0M", "-1G", "1,5G", "lots", "nan", "inf", "1e30", "5X", "é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
