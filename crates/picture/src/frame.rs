//! Where cells fall on a picture.

use gambado_core::board::{Board, Bounds, Cell, Lattice};

/// A place in the plane with y up, or on a picture with y down.
pub(crate) type Point = [f64; 2];

/// The cells that a picture shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub(crate) lattice: Lattice,
    pub(crate) region: Bounds,
    /// The rectangle round the cells' centres. Hexagons need not fill their `region`.
    min: Point,
    max: Point,
}

impl Scope {
    pub(crate) fn of_cell(lattice: Lattice, cell: Cell) -> Self {
        let at = lattice.centre(cell);
        Self { lattice, region: Bounds::new(cell, cell), min: at, max: at }
    }

    pub(crate) fn of_region(lattice: Lattice, region: Bounds) -> Self {
        region.corners().fold(Self::of_cell(lattice, region.min), Self::with)
    }

    /// The first `cells` cells of a board; of the cubic one, those with z = 0.
    pub(crate) fn of_first(board: Board, cells: u64) -> Self {
        if board.lattice() != Lattice::Hex {
            return Self::of_layer(board, board.bounds(cells));
        }
        let cells = cells.clamp(1, board.size().unwrap_or(u64::MAX));
        let mut scope = Self::of_cell(Lattice::Hex, Cell::default());
        let mut index = board.ring_start(board.ring(cells - 1).saturating_sub(1));
        while index < cells {
            let end = cells.min(index + board.line(index).len);
            scope = scope.with(board.cell(index)).with(board.cell(end - 1));
            index = end;
        }
        scope
    }

    /// A region's cells with z = 0, lying flat.
    pub(crate) fn of_layer(board: Board, Bounds { min, max, .. }: Bounds) -> Self {
        let lattice = if board.lattice() == Lattice::Hex { Lattice::Hex } else { Lattice::Square };
        Self::of_region(lattice, Bounds::new(Cell::new(min.x, min.y), Cell::new(max.x, max.y)))
    }

    #[inline(always)]
    pub(crate) fn with(mut self, cell: Cell) -> Self {
        self.region = self.region.with(cell);
        for (axis, at) in self.lattice.centre(cell).into_iter().enumerate() {
            if at < self.min[axis] {
                self.min[axis] = at;
            } else if at > self.max[axis] {
                self.max[axis] = at;
            }
        }
        self
    }

    /// The width and height of the cells, edges and all.
    pub(crate) fn span(&self) -> Point {
        let height = if self.lattice == Lattice::Hex { 1.0 / Lattice::HEX_ROW } else { 1.0 };
        [self.max[0] - self.min[0] + 1.0, self.max[1] - self.min[1] + height]
    }

    /// The longer side of the [`span`](Self::span).
    pub(crate) fn across(&self) -> f64 {
        self.span()[0].max(self.span()[1])
    }

    /// The columns and rows of the region.
    pub(crate) fn counts(&self) -> [u64; 2] {
        let sides = self.region.max - self.region.min;
        [sides.x as u64 + 1, sides.y as u64 + 1]
    }

    pub(crate) fn area(&self) -> u64 {
        self.counts()[0].saturating_mul(self.counts()[1])
    }
}

/// How large a picture is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scale {
    /// This many pixels on the longer side.
    Side(u32),
    /// This many cells along a pixel's edge. The last column and row may reach past the cells.
    CellsAPixel(f64),
}

/// A scope laid on pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) scope: Scope,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The picture's top left corner in the plane.
    corner: Point,
    /// The pixels in one unit of the plane.
    pub(crate) zoom: Point,
}

impl Frame {
    /// A frame with `margin` cells of room on every side.
    pub(crate) fn new(scope: Scope, margin: f64, scale: Scale) -> Self {
        let span = scope.span().map(|side| side + 2.0 * margin);
        let corner = [
            (scope.min[0] + scope.max[0] - span[0]) / 2.0,
            (scope.min[1] + scope.max[1] + span[1]) / 2.0,
        ];
        let (pixels, zoom) = match scale {
            Scale::Side(side) => {
                let zoom = f64::from(side) / span[0].max(span[1]);
                let pixels = span.map(|span| (span * zoom).round().max(1.0));
                (pixels, [pixels[0] / span[0], pixels[1] / span[1]])
            }
            Scale::CellsAPixel(cells) => (span.map(|span| (span / cells).ceil()), [1.0 / cells; 2]),
        };
        Self { scope, width: pixels[0] as usize, height: pixels[1] as usize, corner, zoom }
    }

    /// The centre of a cell on the picture.
    #[inline(always)]
    pub(crate) fn at(&self, cell: Cell) -> Point {
        let [x, y] = self.scope.lattice.centre(cell);
        [(x - self.corner[0]) * self.zoom[0], (self.corner[1] - y) * self.zoom[1]]
    }

    /// The cell under a point of the picture, with hexagons taken as [bricks](Self::brick).
    pub(crate) fn cell_at(&self, [x, y]: Point) -> Cell {
        let [x, y] = [self.corner[0] + x / self.zoom[0], self.corner[1] - y / self.zoom[1]];
        let [slant, row] = self.scope.lattice.centre(Cell::new(0, 1));
        let y = (y / row).round();
        Cell::new((x - slant * y).round() as i64, y as i64)
    }

    /// The pixels between neighbouring cells.
    pub(crate) fn pitch(&self) -> f64 {
        self.zoom[0].min(self.zoom[1])
    }

    /// The size of the rectangles that stand for cells. They tile the plane, for hexagons as bricks.
    #[inline(always)]
    pub(crate) fn brick(&self) -> Point {
        let row = if self.scope.lattice == Lattice::Hex { Lattice::HEX_ROW } else { 1.0 };
        [self.zoom[0], self.zoom[1] * row]
    }

    /// Whether each pixel is a square of whole cells.
    pub(crate) fn is_aligned(&self) -> bool {
        let whole = |count: f64| (count - count.round()).abs() < 1e-9;
        self.scope.lattice == Lattice::Square
            && self.zoom.iter().all(|zoom| whole(1.0 / zoom))
            && self.corner.iter().all(|edge| whole(edge + 0.5))
    }

    /// Whether each pixel is one cell.
    pub(crate) fn is_exact(&self) -> bool {
        self.is_aligned() && self.zoom == [1.0; 2]
    }
}
