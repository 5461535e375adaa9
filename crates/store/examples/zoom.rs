//! Times the reading of 256 x 256 blocks of a saved board, at each level.
//!
//! `cargo run --release -p gambado-store --example zoom FILE`

use std::time::{Duration, Instant};

use gambado_store::{Area, Saved};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a saved run")?;
    let atlas = Saved::open(path)?.atlas().ok_or("the file holds no board")?;
    let bounds = atlas.extent()?.bounds.ok_or("the board is empty")?;
    let mut rng = fastrand::Rng::with_seed(1);
    for level in 0..=bounds.width.ilog2().saturating_sub(7) {
        let mut slowest = Duration::ZERO;
        for _ in 0..20 {
            let mut corner = |least: i64, len| (least + i64::from(rng.u32(..len))) >> level & !255;
            let (x, y) = (corner(bounds.x, bounds.width), corner(bounds.y, bounds.height));
            let began = Instant::now();
            atlas.blocks(level, Area::new(x, y, 256, 256))?;
            slowest = slowest.max(began.elapsed());
        }
        println!("level {level:2}: at most {slowest:.1?}");
    }
    Ok(())
}
