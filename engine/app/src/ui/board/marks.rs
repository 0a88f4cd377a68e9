//! Marks on cells. Each has a shape of its own and a dark edge, so none depends on its colour or on what is beneath.

use cavein_rules::{Cell, Shape};
use egui::{Color32, Pos2, Stroke, Vec2};

use super::painter::Board;
use crate::ui::kit::sprite::Sprite;

impl Board<'_> {
    fn thickness(&self, part_of_a_cell: f32) -> f32 {
        (self.geometry.width * part_of_a_cell).clamp(1.2, 7.0)
    }

    /// Draws a line twice: dark and wide, then in its colour.
    fn edged(&self, colour: Color32, thickness: f32, shapes: impl Fn(Stroke) -> Vec<egui::Shape>) {
        self.painter.extend(shapes(Stroke::new(thickness * 1.4 + 1.5, self.gfx.style.night.gamma_multiply(0.85))));
        self.painter.extend(shapes(Stroke::new(thickness, colour)));
    }

    /// A safe move. On a hexagon it follows the walls, to leave the key in sight.
    pub(crate) fn ring(&self, cell: Cell, colour: Color32) {
        self.edged(colour, self.thickness(0.04), |stroke| match self.geometry.grid.shape {
            Shape::Hex => vec![egui::Shape::closed_line(self.geometry.outline(cell, 0.88), stroke)],
            Shape::Square => {
                vec![egui::Shape::circle_stroke(self.geometry.centre(cell), self.geometry.width * 0.29, stroke)]
            }
        });
    }

    /// Washes any number of cells with colour, as one batch. Those off the board are passed over.
    pub(crate) fn tint_cells(&self, cells: impl Iterator<Item = (Cell, Color32)>) {
        let mut mesh = egui::Mesh::default();
        for (cell, colour) in cells.filter(|&(cell, _)| self.geometry.grid.contains(cell)) {
            let first = mesh.vertices.len() as u32;
            for (at, corner) in (0..).zip(self.geometry.outline(cell, 1.0)) {
                mesh.colored_vertex(corner, colour);
                if at >= 2 {
                    mesh.add_triangle(first, first + at - 1, first + at);
                }
            }
        }
        self.painter.add(mesh);
    }

    /// One of many.
    pub(crate) fn faint_ring(&self, cell: Cell, colour: Color32) {
        self.painter.add(egui::Shape::closed_line(
            self.geometry.outline(cell, 0.86),
            Stroke::new(1.2_f32, colour.gamma_multiply(0.6)),
        ));
    }

    /// Somewhere that a power could land.
    pub(crate) fn glow(&self, cell: Cell, colour: Color32) {
        let edge = Stroke::new(self.thickness(0.045), colour);
        self.painter.add(egui::Shape::convex_polygon(
            self.geometry.outline(cell, 0.9),
            colour.gamma_multiply(0.14),
            edge,
        ));
    }

    /// The cursor.
    pub(crate) fn brackets(&self, cell: Cell, colour: Color32) {
        let corners = self.geometry.outline(cell, if self.geometry.grid.shape == Shape::Hex { 1.0 } else { 0.9 });
        let bracket = |at: usize| {
            [corners.len() - 1, 0, 1].map(|next| corners[at].lerp(corners[(at + next) % corners.len()], 0.27)).to_vec()
        };
        self.edged(colour, self.thickness(0.055), |stroke| {
            (0..corners.len()).map(|at| egui::Shape::line(bracket(at), stroke)).collect()
        });
    }

    /// Where a piece would end up.
    pub(crate) fn frame(&self, cell: Cell, colour: Color32) {
        self.painter.add(egui::Shape::convex_polygon(
            self.geometry.outline(cell, 0.96),
            colour.gamma_multiply(0.2),
            Stroke::NONE,
        ));
        for scale in [1.0, 0.84] {
            self.edged(colour, self.thickness(0.028), |stroke| {
                vec![egui::Shape::closed_line(self.geometry.outline(cell, scale), stroke)]
            });
        }
    }

    /// A cell that would fall.
    pub(crate) fn dashes(&self, cell: Cell, colour: Color32) {
        let mut corners = self.geometry.outline(cell, 0.88);
        corners.push(corners[0]);
        let dash = (self.geometry.width * 0.09).max(2.0);
        self.edged(colour, self.thickness(0.03), |stroke| egui::Shape::dashed_line(&corners, stroke, dash, dash));
    }

    pub(crate) fn dot(&self, cell: Cell, colour: Color32) {
        self.painter.circle(
            self.geometry.centre(cell),
            (self.geometry.width * 0.08).max(1.5),
            colour,
            Stroke::new(self.thickness(0.025), self.gfx.style.night),
        );
    }

    pub(crate) fn path(&self, places: &[Pos2], colour: Color32) {
        let segments =
            |stroke| places.windows(2).map(|ends| egui::Shape::line_segment([ends[0], ends[1]], stroke)).collect();
        self.edged(colour, self.thickness(0.035).min(3.0), segments);
    }

    /// Where cells are too small for a head to be seen, it has none.
    pub(crate) fn arrow(&self, from: Pos2, to: Pos2, colour: Color32) {
        self.path(&[from, to], colour);
        if self.geometry.width >= 24.0 {
            let back = (from - to).normalized() * (self.geometry.width * 0.11).min(11.0);
            let tip = from.lerp(to, 0.62);
            self.path(&[tip + back + back.rot90() * 0.7, tip, tip + back - back.rot90() * 0.7], colour);
        }
    }

    /// A small picture on a disc, at the foot of a cell whose piece hides the real one.
    pub(crate) fn token(&self, art: &str, cell: Cell) {
        let (offset, width) = (egui::vec2(-0.27, 0.22), self.geometry.width);
        self.painter.circle_filled(self.geometry.centre(cell) + offset * width, 0.16 * width, self.gfx.style.night);
        self.badge(art, cell, 0.4, offset);
    }

    /// A picture, `size` cells wide, `offset` cells from a cell's centre.
    pub(crate) fn badge(&self, art: &str, cell: Cell, size: f32, offset: Vec2) {
        self.gfx.draw(
            self.painter,
            Sprite::new(art, (self.geometry.width * size).max(10.0)),
            self.geometry.centre(cell) + offset * self.geometry.width,
        );
    }
}
