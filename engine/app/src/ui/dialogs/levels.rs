//! A game's ladder of levels.

use cavein_host::GameContent;
use cavein_host::content::{Listing, Staging};
use cavein_host::session::Options;
use cavein_host::store::{Clearing, Scores, Settings};
use cavein_rules::Message;
use cavein_rules::view::Tile;
use egui::{Sense, Ui, Vec2};

use super::page::Page;
use crate::ui::action::Action;
use crate::ui::board::{Board, Geometry};
use crate::ui::games::{ladder, usual_options};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::{Button, focus_by_default};

const THUMBNAIL: f32 = 52.0;

pub(super) fn show(page: &mut Page, id: &str, scores: &Scores, settings: &Settings) {
    let gfx = page.gfx;
    let Some(game) = gfx.pack.games.get(id) else {
        page.closed = true;
        return;
    };
    let levels = ladder(game);
    let clearings: Vec<Option<Clearing>> = levels.iter().map(|level| scores.clearing(id, &level.id)).collect();
    let cleared = clearings.iter().flatten().count();
    let next = clearings.iter().position(Option::is_none);
    let best = |level: &Listing| scores.record(id).and_then(|record| record.best_moves(&level.id));
    let is_on_par = |level: &Listing| best(level).zip(level.par).is_some_and(|(best, par)| best <= par.into());
    let ladder_title = game.features.ladder.title;
    let has_own_title = game.features.ladder.stands_apart && game.ancestors.is_empty();
    page.title(if has_own_title { gfx.text(ladder_title) } else { game.about.name.to_string() }, 800.0);
    let mut note = gfx.say(&Message::new("ladder.cleared").with("cleared", cleared).with("count", levels.len()));
    if let on_par @ 1.. = levels.iter().filter(|level| is_on_par(level)).count() {
        note = format!("{note} {}", gfx.say(&Message::new("ladder.on_par").with("count", on_par)));
    }
    gfx.note(page.ui, note);
    page.body(30.0, |ui, actions| {
        let width = Some(ui.available_width() / 2.0 - THUMBNAIL - 24.0);
        for first in (0..levels.len()).step_by(2) {
            ui.horizontal(|ui| {
                for (at, level) in levels.iter().enumerate().skip(first).take(2) {
                    ui.add_space(if at == first { 0.0 } else { 20.0 });
                    thumbnail(ui, gfx, game, &level.id);
                    let label = format!("{}. {}", at + 1, level.name);
                    let details = [gfx.say(&match (best(level), level.par) {
                        (Some(best), _) if is_on_par(level) => Message::new("ladder.at_par").with("best", best),
                        (Some(best), Some(par)) => {
                            Message::new("ladder.best_and_par").with("best", best).with("par", par)
                        }
                        (Some(best), None) => Message::new("ladder.best").with("best", best),
                        (None, Some(par)) => Message::new("ladder.par").with("par", par),
                        (None, None) if clearings[at].is_some() => Message::new("ladder.done"),
                        (None, None) => Message::new("ladder.not_yet"),
                    })];
                    let icon = clearings[at].map(|how| if how == Clearing::Unaided { "ui/star" } else { "ui/tick" });
                    let main = Some(at) == next;
                    let response = Button { icon, width, main, details: &details, ..Button::new(&label) }.show(ui, gfx);
                    if main {
                        focus_by_default(&response);
                    }
                    if response.clicked() {
                        let usual = usual_options(&gfx.pack, settings, id);
                        actions.push(Action::start(Options { layout: Some(level.id.clone()), ..usual }));
                    }
                }
            });
        }
    });
    page.buttons(&["button.close"]);
}

fn thumbnail(ui: &mut Ui, gfx: &Gfx, game: &GameContent, level: &str) {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::hover());
    if ui.is_rect_visible(area)
        && let Some(palette) = &game.features.palette
        && let Some(canvas) = game.sketch(level).and_then(|sketch| palette.canvas(&sketch))
    {
        let board = Board::new(gfx, ui.painter(), Geometry::fit(canvas.grid, area, ui.pixels_per_point()));
        // The game may not be the one in play, whose pictures are all that `gfx` knows.
        let stand_ins = gfx.pack.stand_ins(game, &Staging::default());
        let mut tiles: Vec<Tile> = palette.brushes.iter().map(|brush| brush.tile.clone()).collect();
        for art in tiles.iter_mut().flat_map(|tile| tile.ground.iter_mut().chain(&mut tile.item)) {
            *art = stand_ins.get(art).to_owned().into();
        }
        board.draw_tiles(canvas.grid.cells().zip(canvas.cells.iter().map(|&brush| &tiles[brush])));
    }
}
