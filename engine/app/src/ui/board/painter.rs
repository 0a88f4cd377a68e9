//! Tiles and pieces.

use std::collections::BTreeMap;

use cavein_rules::view::{Marking, Piece, Tile};
use cavein_rules::{Cell, Shape};
use egui::{Align2, Color32, Painter, Pos2, Stroke, Vec2, vec2};

use super::geometry::Geometry;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;

/// The height in a piece's picture at which its feet are.
const FEET: f32 = 0.92;

/// Multiplies an item that would do nothing just now.
const DIM: Color32 = Color32::from_rgba_premultiplied(128, 124, 138, 185);

/// Below this many points, the letters that stand in for missing pictures could not be read.
const SMALLEST_LETTERED_CELL: f32 = 24.0;

/// What a tile's pictures are, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Ground,
    Marking,
    Item,
}

pub(crate) fn pictures(tile: &Tile) -> impl Iterator<Item = (Layer, &str)> {
    let marking = tile.marking.as_ref().and_then(|marking| marking.art.as_deref());
    let layers =
        [(Layer::Ground, tile.ground.as_deref()), (Layer::Marking, marking), (Layer::Item, tile.item.as_deref())];
    layers.into_iter().filter_map(|(layer, art)| Some((layer, art?)))
}

pub(crate) struct Board<'a> {
    pub(crate) gfx: &'a Gfx,
    pub(crate) painter: &'a Painter,
    pub(crate) geometry: Geometry,
    /// Multiplies the ground.
    pub(crate) tint: Color32,
    pub(crate) opacity: f32,
    /// The cells whose items are drawn dark, in reading order.
    pub(crate) dimmed: &'a [Cell],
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
        Self { gfx, painter, geometry, tint: Color32::WHITE, opacity: 1.0, dimmed: &[] }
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
        let mut batches: BTreeMap<(Layer, u16, &str, bool), Vec<Pos2>> = BTreeMap::new();
        let mut lettered = Vec::new();
        let in_sight = self.painter.clip_rect().expand(self.geometry.width * 1.5);
        let grid = self.geometry.grid;
        for (cell, tile) in tiles.filter(|(cell, _)| in_sight.contains(self.geometry.centre(*cell))) {
            let depth =
                u16::from(cell.row) * 2 + u16::from(self.geometry.grid.shape == Shape::Hex && cell.column % 2 == 1);
            let centre = self.geometry.centre(cell);
            if tile.ground.iter().chain(&tile.item).any(|art| !self.gfx.pack.art.contains_key(&**art)) {
                self.draw_placeholder(cell, &tile.symbol);
            }
            for (layer, art) in pictures(tile) {
                let is_dim = layer == Layer::Item
                    && self.dimmed.binary_search_by_key(&grid.index(cell), |&dim| grid.index(dim)).is_ok();
                batches
                    .entry((layer, if layer == Layer::Ground { depth } else { 0 }, art, is_dim))
                    .or_default()
                    .push(centre);
            }
            if let Some(marking) = &tile.marking
                && marking.art.as_ref().is_none_or(|art| !self.gfx.pack.art.contains_key(&**art))
            {
                lettered.push((cell, marking, tile.item.is_some()));
            }
        }
        for ((layer, _, art, is_dim), centres) in batches {
            let mut sprite = self.tile_sprite(art, layer == Layer::Ground);
            if is_dim {
                sprite.tint = sprite.tint * DIM;
            }
            self.gfx.draw_copies(self.painter, sprite, centres);
        }
        for (cell, marking, has_item) in lettered {
            self.draw_lettered_marking(cell, marking, has_item);
        }
    }

    /// For an added kind with no picture. It stands aside for whatever lies on the cell.
    fn draw_lettered_marking(&self, cell: Cell, marking: &Marking, has_item: bool) {
        let (style, width) = (self.gfx.style, self.geometry.width);
        let (offset, radius) = if has_item { (vec2(-0.27, 0.0), 0.15) } else { (Vec2::ZERO, 0.22) };
        let centre = self.geometry.centre(cell) + offset * width;
        let [fill, ink] = [style.night, style.accent].map(|colour| colour.gamma_multiply(self.opacity));
        self.painter.circle(centre, radius * width, fill, Stroke::new(1.5_f32, ink));
        if width >= SMALLEST_LETTERED_CELL {
            let letters = marking.symbol.chars().count().max(1) as f32;
            let size = (radius * width * 1.5 / letters.sqrt() / style.zoom).round();
            self.painter.text(centre, Align2::CENTER_CENTER, &*marking.symbol, style.heading(size), ink);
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
            let sprite = Sprite::new(&piece.art, self.geometry.piece_width(self.gfx.aspect(&piece.art)));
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
            let centre = feet - vec2(0.0, width * 0.34);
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
