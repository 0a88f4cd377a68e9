//! Letters on the screen, for typing with a gamepad. Each language has its own rows.

use egui::{Align2, Id, LayerId, Order, Rect, Vec2, vec2};

use crate::ui::kit::gfx::Gfx;

const KEY: Vec2 = vec2(44.0, 36.0);

#[derive(Default)]
pub(crate) struct Letters {
    row: usize,
    column: usize,
    pub(crate) small: bool,
}

impl Letters {
    fn rows(&self, gfx: &Gfx) -> Vec<Vec<char>> {
        let letters = gfx.text("pad.letters");
        let letters = if self.small { letters.to_lowercase() } else { letters };
        letters.split_whitespace().map(|row| row.chars().collect()).collect()
    }

    /// It wraps round at each edge.
    pub(crate) fn step(&mut self, gfx: &Gfx, right: isize, down: isize) {
        let rows = self.rows(gfx);
        let wrap = |place: usize, by: isize, count: usize| (place as isize + by).rem_euclid(count.max(1) as isize);
        self.row = wrap(self.row, down, rows.len()) as usize;
        self.column = wrap(self.column, right, rows.get(self.row).map_or(0, Vec::len)) as usize;
    }

    pub(crate) fn pointed(&self, gfx: &Gfx) -> Option<char> {
        self.rows(gfx).get(self.row)?.get(self.column).copied()
    }

    /// It keeps clear of `field`, which is being typed in.
    pub(crate) fn show(&self, gfx: &Gfx, field: Rect) {
        let (style, rows, screen) = (gfx.style, self.rows(gfx), gfx.ctx.content_rect());
        let size = KEY * vec2(rows.iter().map(Vec::len).max().unwrap_or(0) as f32, rows.len() as f32);
        let mut area = Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom() - vec2(0.0, 44.0), size);
        if area.expand(12.0).intersects(field) {
            area = Align2::CENTER_BOTTOM.anchor_size(egui::pos2(screen.center().x, field.top() - 20.0), size);
        }
        let painter = gfx.ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("pad letters")));
        painter.add(style.solid_frame().inner_margin(8).paint(area));
        for (row, letters) in rows.iter().enumerate() {
            for (column, letter) in letters.iter().enumerate() {
                let key = Rect::from_min_size(area.min + KEY * vec2(column as f32, row as f32), KEY).shrink(2.0);
                let is_pointed = (row, column) == (self.row, self.column);
                let [ground, ink] = if is_pointed { [style.accent, style.night] } else { [style.raised, style.text] };
                painter.rect_filled(key, 6.0, ground);
                painter.text(key.center(), Align2::CENTER_CENTER, letter, style.heading(20.0), ink);
            }
        }
    }
}
