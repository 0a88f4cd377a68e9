//! What plays out by itself once an event has set it off: falling cells, particles, floating scores and shaking.

use std::f32::consts::TAU;

use cavein_rules::view::Tile;
use cavein_rules::{Cell, Seed};
use egui::{Color32, Vec2, vec2};

use crate::ui::board::{Board, Layer, pictures};
use crate::ui::kit::motion::tremor;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::text::outlined_text;

const DISSOLVE_SECONDS: f32 = 0.35;
const FLOAT_SECONDS: f32 = 1.1;
const PARTICLE_SECONDS: f32 = 0.8;
const PARTICLES: u64 = 12;
const MOST_EFFECTS: usize = 300;

/// The part of a crumble spent trembling, before the cell lets go.
const TREMBLE: f32 = 0.25;

enum Kind {
    Dissolve(Tile),
    Crumble(Tile),
    /// True for debris, which falls; other particles drift upwards.
    Scatter(String, bool),
    /// With how many others are ahead of it on the same cell.
    Float(i64, usize),
    Shake(f32),
}

struct Effect {
    kind: Kind,
    cell: Cell,
    began: f64,
    seconds: f32,
}

impl Effect {
    /// From 0 to 1.
    fn progress(&self, now: f64) -> f32 {
        ((now - self.began) as f32 / self.seconds).clamp(0.0, 1.0)
    }
}

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    fn add(&mut self, kind: Kind, cell: Cell, began: f64, seconds: f32) {
        if seconds > 0.0 && self.0.len() < MOST_EFFECTS {
            self.0.push(Effect { kind, cell, began, seconds });
        }
    }

    pub(super) fn dissolve(&mut self, cell: Cell, old: Tile, now: f64, pace: f32) {
        self.add(Kind::Dissolve(old), cell, now, DISSOLVE_SECONDS * pace);
    }

    pub(super) fn crumble(&mut self, cell: Cell, old: Tile, now: f64, seconds: f32) {
        self.add(Kind::Crumble(old), cell, now, seconds);
    }

    pub(super) fn scatter(&mut self, cell: Cell, art: &str, heavy: bool, now: f64) {
        self.add(Kind::Scatter(art.into(), heavy), cell, now, PARTICLE_SECONDS);
    }

    pub(super) fn float(&mut self, cell: Cell, points: i64, now: f64) {
        let ahead =
            self.0.iter().filter(|effect| effect.cell == cell && matches!(effect.kind, Kind::Float(..))).count();
        self.add(Kind::Float(points, ahead), cell, now, FLOAT_SECONDS);
    }

    pub(super) fn shake(&mut self, strength: f32, now: f64, seconds: f32) {
        self.add(Kind::Shake(strength), Cell { column: 0, row: 0 }, now, if strength > 0.0 { seconds } else { 0.0 });
    }

    /// Drops what is over.
    pub(super) fn advance(&mut self, now: f64) {
        self.0.retain(|effect| ((now - effect.began) as f32) < effect.seconds);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How far the board is thrown. A short shake dies away, and a long one builds up.
    pub(super) fn jolt(&self, now: f64) -> Vec2 {
        let mut strongest = 0.0;
        for effect in &self.0 {
            if let Kind::Shake(strength) = effect.kind {
                let part = effect.progress(now);
                strongest = f32::max(strongest, strength * if effect.seconds > 2.0 { part } else { 1.0 - part });
            }
        }
        tremor(now) * strongest * 14.0
    }

    /// The old cells, over the new ones and under the pieces.
    pub(super) fn draw_cells(&self, board: &Board) {
        for effect in &self.0 {
            let (cell, part) = (effect.cell, effect.progress(board.gfx.now()));
            match &effect.kind {
                Kind::Dissolve(tile) => draw_tile(board, tile, cell, Vec2::ZERO, |sprite| sprite.faded(1.0 - part)),
                Kind::Crumble(tile) if part < TREMBLE => {
                    draw_tile(board, tile, cell, vec2((part * 150.0).sin() * 0.025, 0.0), |sprite| sprite)
                }
                Kind::Crumble(tile) => {
                    let fallen = (part - TREMBLE) / (1.0 - TREMBLE);
                    let spin = if (cell.column + cell.row) % 2 == 0 { 0.7 } else { -0.7 };
                    draw_tile(board, tile, cell, vec2(0.0, 0.22 * fallen), |sprite| {
                        let tint = sprite.tint.lerp_to_gamma(Color32::BLACK, 0.8 * fallen);
                        let falling =
                            Sprite { stretch: Vec2::splat(1.0 - 0.8 * fallen), turn: spin * fallen, tint, ..sprite };
                        falling.faded(1.0 - fallen.powi(3))
                    });
                }
                _ => {}
            }
        }
    }

    pub(super) fn draw_overlay(&self, board: &Board, reduced_motion: bool) {
        let gfx = board.gfx;
        let (width, style) = (board.geometry.width, gfx.style);
        for effect in &self.0 {
            let (cell, part) = (effect.cell, effect.progress(gfx.now()));
            let centre = board.geometry.centre(cell);
            match &effect.kind {
                Kind::Scatter(art, heavy) => {
                    let mut dice = Seed(board.geometry.grid.index(cell) as u64).dice("particles", 0);
                    for _ in 0..PARTICLES {
                        let [angle, speed, size, spin] = [(); 4].map(|()| dice.fraction() as f32);
                        let rise = if *heavy { 1.5 * part * part - 0.7 * part } else { -0.6 * part };
                        let place = centre
                            + (Vec2::angled(angle * TAU) * (0.15 + (0.15 + 0.45 * speed) * part.sqrt())
                                + vec2(0.0, rise))
                                * width;
                        let sprite = Sprite {
                            stretch: Vec2::splat((0.45 + 0.55 * size) * (1.0 - 0.5 * part)),
                            turn: (spin - 0.5) * 9.0 * part,
                            ..Sprite::new(art, width * 0.3)
                        };
                        gfx.draw(board.painter, sprite.faded((1.0 - part * part) * (part * 8.0).min(1.0)), place);
                    }
                }
                Kind::Float(points, ahead) => {
                    let rise = if reduced_motion { 0.0 } else { 36.0 * part.sqrt() };
                    let colours = [if *points > 0 { style.good } else { style.bad }, style.night]
                        .map(|colour| colour.gamma_multiply(1.0 - part.powi(4)));
                    let place = centre - vec2(0.0, width * 0.7 + rise + 28.0 * *ahead as f32);
                    outlined_text(
                        board.painter,
                        place,
                        &signed(*points),
                        style.heading(if points.unsigned_abs() < 5 { 26.0 } else { 34.0 }),
                        colours,
                    );
                }
                _ => {}
            }
        }
    }
}

/// `offset` is in cells.
fn draw_tile(board: &Board, tile: &Tile, cell: Cell, offset: Vec2, transform: impl Fn(Sprite) -> Sprite) {
    let place = board.geometry.centre(cell) + offset * board.geometry.width;
    for (layer, art) in pictures(tile) {
        board.gfx.draw(board.painter, transform(board.tile_sprite(art, layer == Layer::Ground)), place);
    }
}

pub(super) fn signed(points: i64) -> String {
    if points == 0 { "±0".into() } else { format!("{points:+}").replace('-', "−") }
}
