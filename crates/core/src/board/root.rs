//! The square root that finds an index's ring.

/// The root, rounded down. A float's is right or one too high, and much quicker than `isqrt`.
#[inline]
pub(super) fn root(n: u64) -> u64 {
    let near = (n as f64).sqrt() as u64;
    near - u64::from(near.checked_mul(near).is_none_or(|square| square > n))
}

#[cfg(test)]
mod tests {
    use super::root;

    #[test]
    fn the_root_is_exact_beside_every_size_of_square() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let side = (rng.u64(..1 << 32) >> rng.u32(..32)).max(1);
            for n in [side * side - 1, side * side, side * side + 2 * side] {
                assert_eq!(root(n), n.isqrt(), "{n}");
            }
        }
        assert_eq!(root(u64::MAX), u64::MAX.isqrt());
    }
}
