//! Drawing any game's board: its cells, its pieces and the marks on them. The level editor uses it too.

mod geometry;
pub(super) mod marks;

use std::collections::BTreeMap;

use cavein_rules::view::{Piece, Tile};
use cavein_rules::{Cell, Shape};
use egui::{Align2, Color32, Painter, Pos2, Stroke, Vec2, vec2};
pub(super) use geometry::Geometry;

use super::kit::sprite::Sprite;
use super::shell::Shell;

/// The height in a piece's picture at which its feet are.
const FEET: f32 = 0.92;

/// Below this many points, the letters that stand in for missing pictures could not be read.
const SMALLEST_LETTERED_CELL: f32 = 24.0;

pub(super) struct Board<'a> {
    pub(super) painter: &'a Painter,
    pub(super) geometry: Geometry,
    /// Multiplies the ground.
    pub(super) tint: Color32,
    pub(super) opacity: f32,
}

/// Where and how a piece is at this instant.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub(super) feet: Pos2,
    /// Its height above the board, in cells.
    pub(super) lift: f32,
    pub(super) stretch: Vec2,
    pub(super) turn: f32,
    pub(super) opacity: f32,
    pub(super) poses: &'a str,
}

impl Stance<'_> {
    pub(super) fn at(feet: Pos2) -> Self {
        Self { feet, lift: 0.0, stretch: Vec2::splat(1.0), turn: 0.0, opacity: 1.0, poses: "" }
    }
}

impl Board<'_> {
    /// A picture as wide as a cell, placed by the cell's centre. Any extra height hangs below.
    pub(super) fn tile_sprite<'a>(&self, shell: &Shell, art: &'a str, tinted: bool) -> Sprite<'a> {
        let anchor = vec2(0.5, self.geometry.height() / 2.0 / (self.geometry.width * shell.aspect(art)));
        Sprite {
            anchor,
            tint: if tinted { self.tint } else { Color32::WHITE },
            ..Sprite::new(art, self.geometry.width)
        }
        .faded(self.opacity)
    }

    /// Draws from the back to the front, so that each row hides the edges hanging from the one behind.
    pub(super) fn draw_tiles<'a>(&self, shell: &mut Shell, tiles: impl Iterator<Item = (Cell, &'a Tile)>) {
        let mut batches: BTreeMap<(bool, u16, &str), Vec<Pos2>> = BTreeMap::new();
        for (cell, tile) in tiles {
            let depth =
                u16::from(cell.row) * 2 + u16::from(self.geometry.grid.shape == Shape::Hex && cell.column % 2 == 1);
            let centre = self.geometry.centre(cell);
            if tile.ground.iter().chain(&tile.item).any(|art| !shell.pack.art.contains_key(&**art)) {
                self.draw_stand_in(shell, cell, &tile.symbol);
            }
            tile.ground.iter().for_each(|art| batches.entry((false, depth, art)).or_default().push(centre));
            tile.item.iter().for_each(|art| batches.entry((true, 0, art)).or_default().push(centre));
        }
        for ((is_item, _, art), centres) in batches {
            shell.draw_copies(self.painter, self.tile_sprite(shell, art, !is_item), centres);
        }
    }

    /// For a saved game whose pictures went with its mod.
    fn draw_stand_in(&self, shell: &Shell, cell: Cell, symbol: &str) {
        let look = shell.look;
        self.painter.add(egui::Shape::convex_polygon(
            self.geometry.outline(cell, 0.94),
            look.raised,
            Stroke::new(1.5_f32, look.border),
        ));
        if self.geometry.width >= SMALLEST_LETTERED_CELL {
            self.painter.text(
                self.geometry.centre(cell),
                Align2::CENTER_CENTER,
                symbol,
                look.heading(20.0),
                look.faint,
            );
        }
    }

    pub(super) fn draw_piece(&self, shell: &mut Shell, piece: &Piece, stance: Stance) {
        let (width, opacity) = (self.geometry.width, stance.opacity * self.opacity);
        let shadow = vec2(0.27, 0.09) * width * stance.stretch.abs().min_elem() / (1.0 + stance.lift.max(0.0));
        self.painter.add(egui::Shape::ellipse_filled(
            stance.feet,
            shadow,
            shell.look.night.gamma_multiply(0.4 * opacity),
        ));
        let feet = stance.feet - vec2(0.0, stance.lift * width);
        if shell.pack.art.contains_key(&*piece.art) {
            let sprite = Sprite::new(&piece.art, self.geometry.piece_width());
            shell.draw(
                self.painter,
                Sprite {
                    poses: stance.poses,
                    anchor: vec2(0.5, FEET),
                    stretch: stance.stretch,
                    turn: stance.turn,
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
                shell.look.accent.gamma_multiply(opacity),
                Stroke::new(2.0_f32, shell.look.ink.gamma_multiply(opacity)),
            );
            self.painter.text(
                centre,
                Align2::CENTER_CENTER,
                &*piece.symbol,
                shell.look.heading(20.0),
                shell.look.ink.gamma_multiply(opacity),
            );
        }
    }
}
