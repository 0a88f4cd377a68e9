//! A game's ladder of boards.

use cavein_host::editing::Palette;
use cavein_host::session::{Options, Sketch};
use cavein_host::store::Clearing;
use cavein_rules::Message;

use super::Page;
use crate::ui::board::{Board, Geometry};
use crate::ui::kit::widgets::{Button, focus_by_default};
use crate::ui::shell::{Next, Request, Shell};

const THUMBNAIL: f32 = 52.0;

pub(super) fn show(page: &mut Page, id: &str) {
    let Some(game) = page.shell.pack.games.get(id).cloned() else { return page.closed = true };
    let rungs: Vec<_> =
        game.listings().into_iter().filter(|listing| listing.rank.is_some() && !listing.hidden).collect();
    let clearings: Vec<Option<Clearing>> = rungs.iter().map(|rung| page.shell.scores.clearing(id, &rung.id)).collect();
    page.title(page.shell.text(game.features.ladder.title), 800.0);
    page.shell.note(
        page.ui,
        page.shell.say(
            &Message::new("ladder.cleared")
                .with("cleared", clearings.iter().flatten().count())
                .with("count", rungs.len()),
        ),
    );
    page.body(30.0, |ui, shell| {
        let (width, next) =
            (Some(ui.available_width() / 2.0 - THUMBNAIL - 12.0), clearings.iter().position(Option::is_none));
        let easel = game.features.palette.as_deref();
        for first in (0..rungs.len()).step_by(2) {
            ui.horizontal(|ui| {
                for (at, rung) in rungs.iter().enumerate().skip(first).take(2) {
                    thumbnail(ui, shell, easel.zip(game.sketch(&rung.id)));
                    let icon = clearings[at].map(|how| if how == Clearing::Unaided { "ui/star" } else { "ui/tick" });
                    let response = Button {
                        icon,
                        width,
                        main: Some(at) == next,
                        ..Button::new(&format!("{}. {}", at + 1, rung.name))
                    }
                    .show(ui, shell);
                    if Some(at) == next {
                        focus_by_default(&response);
                    }
                    if response.clicked() {
                        shell.ask(Request::Leave(Next::Start(Options {
                            layout: Some(rung.id.clone()),
                            ..shell.options_for(id)
                        })));
                    }
                }
            });
        }
    });
    page.buttons(&["button.close"]);
}

fn thumbnail(ui: &mut egui::Ui, shell: &mut Shell, layout: Option<(&Palette, Sketch)>) {
    let (area, _) = ui.allocate_exact_size(egui::Vec2::splat(THUMBNAIL), egui::Sense::hover());
    let Some((easel, canvas)) =
        layout.filter(|_| ui.is_rect_visible(area)).and_then(|(easel, sketch)| Some((easel, easel.canvas(&sketch)?)))
    else {
        return;
    };
    let geometry = Geometry::fit(canvas.grid, area, ui.pixels_per_point());
    let board = Board { painter: ui.painter(), geometry, tint: egui::Color32::WHITE, opacity: 1.0 };
    board.draw_tiles(shell, canvas.grid.cells().zip(canvas.cells.iter().map(|&brush| &easel.brushes[brush].tile)));
}
