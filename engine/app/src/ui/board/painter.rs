//! Tiles and pieces.

use std::collections::BTreeMap;

use cavein_rules::view::{Piece, Tile};
use cavein_rules::{Cell, Shape};
use egui::{Align2, Color32, Painter, Pos2, Stroke, Vec2, vec2};

use super::geometry::Geometry;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;

/// The height in a piece's picture at which its feet are.
const FEET: f32 = 0.92;

/// Below this many points, the letters that stand in for missing pictures could not be read.
const SMALLEST_LETTERED_CELL: f32 = 24.0;

pub(crate) struct Board<'a> {
    pub(crate) gfx: &'a Gfx,
    pub(crate) painter: &'a Painter,
    pub(crate) geometry: Geometry,
    /// Multiplies the ground.
    pub(crate) tint: Color32,
    pub(crate) opacity: f32,
}

/// Where and how a piece is at this instant.
#[derive(Clone, Copy)]
pub(crate) struct Transform<'a> {
    pub(crate) feet: Pos2,
    /// Its height above the board, in cells.
    pub(crate) lift: f32,
    pub(crate) stretch: Vec2,
    pub(crate) turn: f32,
    pub(crate) opacity: f32,
    pub(crate) poses: &'a str,
}

impl Transform<'_> {
    pub(crate) fn at(feet: Pos2) -> Self {
        Self { feet, lift: 0.0, stretch: Vec2::splat(1.0), turn: 0.0, opacity: 1.0, poses: "" }
    }
}

impl<'a> Board<'a> {
    /// Opaque, and with no tint.
    pub(crate) fn new(gfx: &'a Gfx, painter: &'a Painter, geometry: Geometry) -> Self {
        Self { gfx, painter, geometry, tint: Color32::WHITE, opacity: 1.0 }
    }

    /// A picture as wide as a cell, placed by the cell's centre. Any extra height hangs below.
    pub(crate) fn tile_sprite<'b>(&self, art: &'b str, tinted: bool) -> Sprite<'b> {
        let anchor = vec2(0.5, self.geometry.height() / 2.0 / (self.geometry.width * self.gfx.aspect(art)));
        Sprite {
            anchor,
            tint: if tinted { self.tint } else { Color32::WHITE },
            ..Sprite::new(art, self.geometry.width)
        }
        .faded(self.opacity)
    }

    /// Draws from the back to the front, so that each row hides the edges hanging from the one behind.
    pub(crate) fn draw_tiles<'b>(&self, tiles: impl Iterator<Item = (Cell, &'b Tile)>) {
        let mut batches: BTreeMap<(bool, u16, &str), Vec<Pos2>> = BTreeMap::new();
        for (cell, tile) in tiles {
            let depth =
                u16::from(cell.row) * 2 + u16::from(self.geometry.grid.shape == Shape::Hex && cell.column % 2 == 1);
            let centre = self.geometry.centre(cell);
            if tile.ground.iter().chain(&tile.item).any(|art| !self.gfx.pack.art.contains_key(&**art)) {
                self.draw_placeholder(cell, &tile.symbol);
            }
            if let Some(art) = &tile.ground {
                batches.entry((false, depth, art)).or_default().push(centre);
            }
            if let Some(art) = &tile.item {
                batches.entry((true, 0, art)).or_default().push(centre);
            }
        }
        for ((is_item, _, art), centres) in batches {
            self.gfx.draw_copies(self.painter, self.tile_sprite(art, !is_item), centres);
        }
    }

    /// For a saved game whose pictures went with its mod.
    fn draw_placeholder(&self, cell: Cell, symbol: &str) {
        let style = self.gfx.style;
        self.painter.add(egui::Shape::convex_polygon(
            self.geometry.outline(cell, 0.94),
            style.raised,
            Stroke::new(1.5_f32, style.border),
        ));
        if self.geometry.width >= SMALLEST_LETTERED_CELL {
            self.painter.text(
                self.geometry.centre(cell),
                Align2::CENTER_CENTER,
                symbol,
                style.heading(20.0),
                style.faint,
            );
        }
    }

    pub(crate) fn draw_piece(&self, piece: &Piece, transform: Transform) {
        let (width, opacity) = (self.geometry.width, transform.opacity * self.opacity);
        let shadow = vec2(0.27, 0.09) * width * transform.stretch.abs().min_elem() / (1.0 + transform.lift.max(0.0));
        self.painter.add(egui::Shape::ellipse_filled(
            transform.feet,
            shadow,
            self.gfx.style.night.gamma_multiply(0.4 * opacity),
        ));
        let feet = transform.feet - vec2(0.0, transform.lift * width);
        if self.gfx.pack.art.contains_key(&*piece.art) {
            let sprite = Sprite::new(&piece.art, self.geometry.piece_width());
            self.gfx.draw(
                self.painter,
                Sprite {
                    poses: transform.poses,
                    anchor: vec2(0.5, FEET),
                    stretch: transform.stretch,
                    turn: transform.turn,
                    ..sprite
                }
                .faded(opacity),
                feet,
            );
        } else {
            let centre = feet - vec2(0.0, width * 0.22);
            self.painter.circle(
                centre,
                width * 0.3,
                self.gfx.style.accent.gamma_multiply(opacity),
                Stroke::new(2.0_f32, self.gfx.style.ink.gamma_multiply(opacity)),
            );
            self.painter.text(
                centre,
                Align2::CENTER_CENTER,
                &*piece.symbol,
                self.gfx.style.heading(20.0),
                self.gfx.style.ink.gamma_multiply(opacity),
            );
        }
    }
}
