//! Sets of lanes, as a bit for each.

/// A bit for each lane whose value passes `test`.
#[inline(always)]
pub(crate) fn lanes_where<T: Copy, const W: usize>(
    blocks: &[[T; W]],
    test: impl Fn(T) -> bool,
) -> u64 {
    let mut lanes = 0;
    for (place, block) in blocks.iter().enumerate() {
        let mut bits = 0u8;
        for (i, &value) in block.iter().enumerate() {
            bits |= u8::from(test(value)) << i;
        }
        lanes |= u64::from(bits) << (W * place);
    }
    lanes
}

/// Calls `visit` with each lane whose bit is set.
#[inline(always)]
pub(crate) fn each_lane(mut lanes: u64, mut visit: impl FnMut(usize)) {
    while lanes != 0 {
        visit(lanes.trailing_zeros() as usize);
        lanes &= lanes - 1;
    }
}
