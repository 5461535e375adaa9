//! Runs of cells that cross the rows and columns of pixels.
//!
//! The line through a run's centres is cut at each pixel's edge, and the bits of each piece are
//! counted. So a cell on an edge is shared by length instead of by area, which is the same thing
//! when pixels are squares of whole cells.

use std::ops::Range;

use super::count::BitCounter;
use super::{OwnedRun, Run};
use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::Frame;

/// With fewer cells along a pixel's edge, adding each by itself is as quick.
pub(super) const LEAST_CELLS: f64 = 3.99;

/// The part of a run within one pixel.
struct Piece {
    /// Its end, as a place among the bits.
    end: f64,
    pixel: [i32; 2],
    sum: Light,
}

#[derive(Default)]
pub(super) struct Slant(Vec<Piece>);

impl Slant {
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        canvas: &mut Canvas,
        frame: &Frame,
        lights: &[Light],
        OwnedRun { run, planes, bits }: OwnedRun,
        counter: &mut BitCounter,
    ) {
        let area = frame.brick()[0] * frame.brick()[1];
        if !frame.is_aligned() {
            // The lengths within a pixel add up to its area only to within about one cell.
            canvas.slack = area.max(1e-4);
        }
        self.cut(frame, run, bits.clone(), &lights[0]);
        for (plane, light) in planes.iter().zip(&lights[1..]) {
            let mut gain = *light;
            color::add(&mut gain, &lights[0], -1.0);
            let mut rest = bits.clone();
            while let Some(stretch) = counter.next(plane, &mut rest) {
                let first = self.0.partition_point(|piece| piece.end <= stretch.start);
                let mut counted = stretch.count_to(stretch.start);
                for piece in &mut self.0[first..] {
                    let last = piece.end >= stretch.end;
                    let count = stretch.count_to(if last { stretch.end } else { piece.end });
                    color::add(&mut piece.sum, &gain, count - counted);
                    counted = count;
                    if last {
                        break;
                    }
                }
            }
        }
        for Piece { pixel: [x, y], sum, .. } in &self.0 {
            if (*x as usize) < canvas.width && (*y as usize) < canvas.height {
                color::add(canvas.pixel(*x as usize, *y as usize), sum, area);
            }
        }
    }

    /// Cuts a run into pieces, each as if all its cells were `empty`.
    #[inline(always)]
    fn cut(&mut self, frame: &Frame, run: Run, bits: Range<u64>, empty: &Light) {
        let (first, last) = (frame.at(run.cell), frame.at(run.cell + run.step * run.len as i64));
        let (mut start, end) = (bits.start as f64, bits.end as f64);
        let (mut pixel, mut turn, mut edge, mut stride) = ([0; 2], [0; 2], [0.0; 2], [0.0; 2]);
        for axis in 0..2 {
            let speed = (last[axis] - first[axis]) / run.len as f64;
            let from = first[axis] - speed / 2.0;
            pixel[axis] = from.floor() as i32;
            turn[axis] = if speed > 0.0 { 1 } else { -1 };
            stride[axis] = 1.0 / speed.abs();
            let room = if speed > 0.0 { from.floor() + 1.0 - from } else { from - from.floor() };
            edge[axis] = start + room * stride[axis];
        }
        self.0.clear();
        while start < end {
            let axis = usize::from(edge[1] < edge[0]);
            let cut = if edge[axis] < end { edge[axis] } else { end };
            self.0.push(Piece { end: cut, pixel, sum: empty.map(|light| light * (cut - start)) });
            start = cut;
            pixel[axis] += turn[axis];
            edge[axis] += stride[axis];
        }
    }
}
