//! Lets `plotters` draw with this crate's shapes, so that a plot needs no font from the system and
//! is the same as a PNG and as an SVG.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use crate::Color;
use crate::shape::{Figure, Shape, text_width};

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(super) struct ShapeBackend<'a> {
    pub(super) size: (u32, u32),
    pub(super) shapes: &'a mut Vec<Shape>,
}

impl ShapeBackend<'_> {
    fn push(&mut self, figure: Figure, BackendColor { rgb: (r, g, b), .. }: BackendColor) -> Drawn {
        self.shapes.push((figure, Color::new([r, g, b])));
        Ok(())
    }
}

impl DrawingBackend for ShapeBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        let min = [x, y].map(f64::from);
        self.push(Figure::Rectangle { min, max: min.map(|edge| edge + 1.0) }, color)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        let [from, to] = [from, to].map(|(x, y)| [x, y].map(|edge| f64::from(edge) + 0.5));
        self.push(Figure::Stroke { from, to, width: style.stroke_width().into() }, style.color())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        Vec::from_iter(path).windows(2).try_for_each(|ends| self.draw_line(ends[0], ends[1], style))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (height, [x, y]) = (style.size(), [at.0, at.1].map(f64::from));
        // From the anchor to the centre: along the line of text, and down across it.
        let along = match style.anchor().h_pos {
            HPos::Left => text_width(text, height) / 2.0,
            HPos::Center => 0.0,
            HPos::Right => -text_width(text, height) / 2.0,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => height / 2.0,
            VPos::Center => 0.0,
            VPos::Bottom => -height / 2.0,
        };
        let text = text.to_owned();
        let figure = match style.transform() {
            FontTransform::Rotate270 => {
                Figure::TurnedText { centre: [x + down, y - along], height, text }
            }
            // The title of a right-hand axis reads upwards too.
            FontTransform::Rotate90 => {
                Figure::TurnedText { centre: [x - down, y + along], height, text }
            }
            _ => Figure::Text { centre: [x + along, y + down], height, text },
        };
        self.push(figure, style.color())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((text_width(text, style.size()).ceil() as u32, style.size().ceil() as u32))
    }
}
