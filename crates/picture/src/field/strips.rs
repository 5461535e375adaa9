//! Runs of cells along a row or a column of pixels.
//!
//! Many runs fall on one row, so their counts gather in a strip and reach the canvas once. A strip
//! holds each pixel's difference from the one before it. A solid stretch then changes only its two
//! ends, however long it is, and an empty one nothing.

use std::ops::Range;

use super::OwnedRun;
use super::count::BitCounter;
use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::Frame;

/// A spiral works on four sides at once, and a run may straddle two rows.
const MOST_STRIPS: usize = 9;

#[derive(Clone, Copy, Default, PartialEq)]
struct Lane {
    /// 0 for a row and 1 for a column.
    axis: usize,
    /// Whether its pixels count from the far end, as its runs go.
    reversed: bool,
    number: usize,
}

/// The share of each pixel that some cells cover, as differences.
#[derive(Default)]
struct Shares {
    steps: Vec<f64>,
    touched: Range<usize>,
}

impl Shares {
    /// Makes room for a stretch between two places on the strip.
    #[inline(always)]
    fn touch(&mut self, from: f64, to: f64) {
        let (start, end) = (from as usize, to as usize + 2);
        if self.steps.len() < end {
            self.steps.resize(end, 0.0);
        }
        self.touched = match self.touched.is_empty() {
            true => start..end,
            false => self.touched.start.min(start)..self.touched.end.max(end),
        };
    }

    #[inline(always)]
    fn add_solid(&mut self, from: f64, to: f64, share: f64) {
        self.touch(from, to);
        for (edge, share) in [(from, share), (to, -share)] {
            let (pixel, within) = (edge as usize, edge - (edge as i64) as f64);
            self.steps[pixel] += share * (1.0 - within);
            self.steps[pixel + 1] += share * within;
        }
    }
}

#[derive(Default)]
struct Strip {
    lane: Lane,
    /// Of all cells, and then of each player's.
    shares: Vec<Shares>,
}

#[derive(Default)]
pub(super) struct Strips {
    /// The one used last comes last.
    strips: Vec<Strip>,
    sums: Vec<Light>,
}

impl Strips {
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        canvas: &mut Canvas,
        frame: &Frame,
        lights: &[Light],
        OwnedRun { run, planes, bits }: OwnedRun,
        counter: &mut BitCounter,
    ) {
        let (axis, sides) = (usize::from(run.step.x == 0), [frame.width, frame.height]);
        let reversed = run.step.x < 0 || run.step.y > 0;
        let (at, brick) = (frame.at(run.cell), frame.brick());
        let (zoom, cells_a_pixel) = (brick[axis], 1.0 / brick[axis]);
        let along = if reversed { sides[axis] as f64 - at[axis] } else { at[axis] };
        // The place among the bits at which the strip begins.
        let origin = bits.start as f64 + 0.5 - along * cells_a_pixel;
        let on_strip = |bit: f64| ((bit - origin) * zoom).max(0.0);

        let edges = [-0.5, 0.5].map(|side| at[1 - axis] + side * brick[1 - axis]);
        for number in edges[0] as usize..sides[1 - axis].min(edges[1] as usize + 1) {
            let depth = edges[1].min(number as f64 + 1.0) - edges[0].max(number as f64);
            if depth < 1e-6 * brick[1 - axis] {
                continue;
            }
            let strip = self.strip(Lane { axis, reversed, number }, canvas, lights);
            let (all, players) = strip.shares.split_at_mut(1);
            all[0].add_solid(on_strip(bits.start as f64), on_strip(bits.end as f64), depth);
            for (plane, shares) in planes.iter().zip(players) {
                let mut rest = bits.clone();
                while let Some(stretch) = counter.next(plane, &mut rest) {
                    let (from, to) = (on_strip(stretch.start), on_strip(stretch.end));
                    if stretch.is_solid() {
                        shares.add_solid(from, to, depth);
                        continue;
                    }
                    shares.touch(from, to);
                    let (first, last) = (from as usize, to as usize);
                    let mut edge = origin + first as f64 * cells_a_pixel;
                    let (mut counted, mut before) = (stretch.count_to(stretch.start), 0.0);
                    for step in &mut shares.steps[first..=last] {
                        edge += cells_a_pixel;
                        let capped = if edge < stretch.end { edge } else { stretch.end };
                        let count = stretch.count_to(if capped > stretch.start {
                            capped
                        } else {
                            stretch.start
                        });
                        let share = (count - counted) * (zoom * depth);
                        *step += share - before;
                        (counted, before) = (count, share);
                    }
                    shares.steps[last + 1] -= before;
                }
            }
        }
    }

    /// The strip of a lane, for which the one used longest ago may have to make way.
    fn strip(&mut self, lane: Lane, canvas: &mut Canvas, lights: &[Light]) -> &mut Strip {
        let mut strip = match self.strips.iter().position(|strip| strip.lane == lane) {
            Some(found) => self.strips.remove(found),
            None if self.strips.len() < MOST_STRIPS => Strip::default(),
            None => {
                self.strips[0].flush(canvas, lights, &mut self.sums);
                self.strips.remove(0)
            }
        };
        strip.lane = lane;
        strip.shares.resize_with(lights.len(), Shares::default);
        self.strips.push_mut(strip)
    }

    pub(super) fn flush(&mut self, canvas: &mut Canvas, lights: &[Light]) {
        self.strips.iter_mut().for_each(|strip| strip.flush(canvas, lights, &mut self.sums));
    }
}

impl Strip {
    fn flush(&mut self, canvas: &mut Canvas, lights: &[Light], sums: &mut Vec<Light>) {
        let covered = self.shares[0].touched.clone();
        sums.clear();
        sums.resize(covered.len(), [0.0; 4]);
        for (owner, shares) in self.shares.iter_mut().enumerate() {
            // Every cell counts as empty, and a piece makes up the difference.
            let mut light = lights[owner];
            if owner > 0 {
                color::add(&mut light, &lights[0], -1.0);
            }
            let touched = std::mem::take(&mut shares.touched);
            let sums = &mut sums[touched.start.saturating_sub(covered.start)..];
            let mut share = 0.0;
            for (step, sum) in shares.steps[touched].iter_mut().zip(sums) {
                share += std::mem::take(step);
                color::add(sum, &light, share);
            }
        }
        let Lane { axis, reversed, number } = self.lane;
        let side = [canvas.width, canvas.height][axis];
        for (along, sum) in (covered.start..side).zip(sums) {
            let along = if reversed { side - 1 - along } else { along };
            let (x, y) = if axis == 0 { (along, number) } else { (number, along) };
            color::add(canvas.pixel(x, y), sum, 1.0);
        }
    }
}
