//! Guesses the blocks of a side from two rings that are a period apart.

use super::certificate::Block;

/// Writes `inner` as blocks that grow into `outer` in one period, if it finds a way.
///
/// Where the two first differ, `inner` has come to the end of a repeated word, and `outer` goes on
/// with it. How far it goes on is the block's growth.
pub(super) fn align(inner: &[u8], outer: &[u8]) -> Option<Vec<Block>> {
    let mut blocks = Vec::new();
    // `inner[..done]` is in the blocks, and has grown by `grown` cells in `outer`.
    let (mut done, mut grown) = (0, 0);
    loop {
        let end = done + common(&inner[done..], &outer[done + grown..]);
        let left = outer.len() - inner.len() - grown;
        if left == 0 {
            blocks.extend(fixed(&inner[done..]));
            return (end == inner.len()).then_some(blocks);
        }
        let Repeat { letters, behind, ahead } = repeat_at(outer, end + grown, left)?;
        let start = end - behind.min(end - done);
        blocks.extend(fixed(&inner[done..start]));
        let word = outer[start + grown..][..letters].to_vec();
        blocks.push(Block { word, cells: (end - start) as u64, growth: ahead as u64 });
        (done, grown) = (end, grown + ahead);
    }
}

fn fixed(cells: &[u8]) -> Option<Block> {
    (!cells.is_empty()).then(|| Block {
        word: cells.to_vec(),
        cells: cells.len() as u64,
        growth: 0,
    })
}

/// A repeated word that covers some cells behind a place, and some ahead of it.
#[derive(Clone, Copy)]
struct Repeat {
    letters: usize,
    behind: usize,
    ahead: usize,
}

/// The longest repeat around `at` that ends after a whole number of words, `most` cells at most.
fn repeat_at(cells: &[u8], at: usize, most: usize) -> Option<Repeat> {
    let (mut best, mut letters) = (None::<Repeat>, 1);
    while letters <= most.min(at) {
        let ahead = common(&cells[at..], &cells[at - letters..]);
        if ahead < letters {
            letters += 1;
            continue;
        }
        let earlier = cells[..at - letters].iter().rev().zip(cells[..at].iter().rev());
        let behind = letters + earlier.take_while(|(a, b)| a == b).count();
        let longer = best.is_none_or(|best| behind + ahead > best.behind + best.ahead);
        if longer && ahead <= most && ahead.is_multiple_of(letters) {
            best = Some(Repeat { letters, behind, ahead });
        }
        // A longer word that fits into this repeat would only find it again.
        letters = behind + 1;
    }
    best
}

/// The length of the common start of two lists.
fn common(a: &[u8], b: &[u8]) -> usize {
    let chunks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let whole = 16 * chunks.take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}
