//! What plays out by itself once an event has set it off: falling cells, particles, floating scores and shaking.

use std::f32::consts::TAU;

use cavein_rules::view::Tile;
use cavein_rules::{Cell, Seed};
use egui::{Color32, Vec2, vec2};

use crate::ui::board::Board;
use crate::ui::kit::motion::tremor;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::widgets::outlined_text;
use crate::ui::shell::Shell;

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

#[derive(Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    fn add(&mut self, kind: Kind, cell: Cell, began: f64, seconds: f32) {
        self.0.extend((seconds > 0.0 && self.0.len() < MOST_EFFECTS).then_some(Effect { kind, cell, began, seconds }));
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

    /// Drops what is over. True if anything is left.
    pub(super) fn advance(&mut self, now: f64) -> bool {
        self.0.retain(|effect| ((now - effect.began) as f32) < effect.seconds);
        !self.0.is_empty()
    }

    fn each(&self, now: f64) -> impl Iterator<Item = (&Kind, Cell, f32)> {
        self.0.iter().map(move |effect| {
            (&effect.kind, effect.cell, ((now - effect.began) as f32 / effect.seconds).clamp(0.0, 1.0))
        })
    }

    /// How far the board is thrown. A short shake dies away, and a long one builds up.
    pub(super) fn jolt(&self, now: f64) -> Vec2 {
        let strength = self.0.iter().zip(self.each(now)).map(|(effect, (kind, _, part))| match kind {
            Kind::Shake(strength) => strength * if effect.seconds > 2.0 { part } else { 1.0 - part },
            _ => 0.0,
        });
        tremor(now) * strength.fold(0.0, f32::max) * 14.0
    }

    /// The old cells, over the new ones and under the pieces.
    pub(super) fn draw_cells(&self, board: &Board, shell: &mut Shell) {
        for (kind, cell, part) in self.each(shell.now) {
            let (tile, opacity, offset, scale, turn, shade) = match kind {
                Kind::Dissolve(tile) => (tile, 1.0 - part, Vec2::ZERO, 1.0, 0.0, 0.0),
                Kind::Crumble(tile) if part < TREMBLE => {
                    (tile, 1.0, vec2((part * 150.0).sin() * 0.025, 0.0), 1.0, 0.0, 0.0)
                }
                Kind::Crumble(tile) => {
                    let fallen = (part - TREMBLE) / (1.0 - TREMBLE);
                    let spin = if (cell.column + cell.row) % 2 == 0 { 0.7 } else { -0.7 };
                    (
                        tile,
                        1.0 - fallen.powi(3),
                        vec2(0.0, 0.22 * fallen),
                        1.0 - 0.8 * fallen,
                        spin * fallen,
                        0.8 * fallen,
                    )
                }
                _ => continue,
            };
            for (art, tinted) in [(&tile.ground, true), (&tile.item, false)]
                .into_iter()
                .filter_map(|(art, tinted)| Some((art.as_ref()?, tinted)))
            {
                let sprite = board.tile_sprite(shell, art, tinted);
                let sprite = Sprite {
                    stretch: Vec2::splat(scale),
                    turn,
                    tint: sprite.tint.lerp_to_gamma(Color32::BLACK, shade),
                    ..sprite
                };
                shell.draw(
                    board.painter,
                    sprite.faded(opacity),
                    board.geometry.centre(cell) + offset * board.geometry.width,
                );
            }
        }
    }

    pub(super) fn draw_overlay(&self, board: &Board, shell: &mut Shell) {
        let (width, look) = (board.geometry.width, shell.look);
        for (kind, cell, part) in self.each(shell.now) {
            let centre = board.geometry.centre(cell);
            match kind {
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
                        shell.draw(board.painter, sprite.faded((1.0 - part * part) * (part * 8.0).min(1.0)), place);
                    }
                }
                Kind::Float(points, ahead) => {
                    let rise = if shell.settings.reduced_motion { 0.0 } else { 36.0 * part.sqrt() };
                    let colours = [if *points > 0 { look.good } else { look.bad }, look.night]
                        .map(|colour| colour.gamma_multiply(1.0 - part.powi(4)));
                    let place = centre - vec2(0.0, width * 0.7 + rise + 28.0 * *ahead as f32);
                    outlined_text(
                        board.painter,
                        place,
                        &signed(*points),
                        look.heading(if points.unsigned_abs() < 5 { 26.0 } else { 34.0 }),
                        colours,
                    );
                }
                _ => {}
            }
        }
    }
}

pub(super) fn signed(points: i64) -> String {
    if points == 0 { "±0".into() } else { format!("{points:+}").replace('-', "−") }
}
