//! The title screen: a card for each game.

use std::sync::Arc;

use cavein_host::GameContent;
use cavein_host::content::Command;
use cavein_host::session::today;
use cavein_host::store::Unfinished;
use cavein_rules::Message;
use egui::{Align, Align2, Color32, Layout, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2};

use super::dialogs::Dialog;
use super::kit::sprite::Sprite;
use super::kit::widgets::{Button, fitted_text, focus_by_default};
use super::shell::{Next, Request, Shell};

const CARDS_ON_A_PAGE: usize = 3;
const GAP: f32 = 24.0;
const PADDING: f32 = 14.0;

#[derive(Default)]
pub(super) struct Title {
    unfinished: Vec<Unfinished>,
    page: usize,
}

impl Title {
    pub(super) fn new(shell: &mut Shell) -> Self {
        Self { unfinished: shell.store(|shell, troubles| shell.home.unfinished(troubles)), page: 0 }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (screen, look, pack, painter) = (ui.max_rect(), shell.look, shell.pack.clone(), ui.painter().clone());
        shell.draw_backdrop(&painter, &pack.theme.backdrop, screen, Color32::WHITE);
        let logo_height = (screen.height() * 0.19 / look.zoom).min(190.0);
        let logo = Sprite { anchor: vec2(0.5, 0.0), ..Sprite::new("ui/logo", logo_height / shell.aspect("ui/logo")) };
        shell.draw(&painter, logo, screen.center_top() + vec2(0.0, 8.0));
        let tagline = painter.text(
            screen.center_top() + vec2(0.0, logo_height + 6.0),
            Align2::CENTER_TOP,
            shell.text("app.tagline"),
            look.body(21.0),
            look.text,
        );

        let foot = screen.with_min_y(screen.bottom() - 26.0 - 36.0 * look.zoom);
        let room = Rect::from_x_y_ranges(screen.x_range().shrink(GAP), tagline.bottom() + 14.0..=foot.top());
        let pages = pack.games.len().div_ceil(CARDS_ON_A_PAGE).max(1);
        self.page = self.page.min(pages - 1);
        let games: Vec<&Arc<GameContent>> =
            pack.games.values().skip(self.page * CARDS_ON_A_PAGE).take(CARDS_ON_A_PAGE).collect();
        let count = games.len() as f32;
        let size = vec2(((room.width() + GAP) / count - GAP).min(430.0), room.height().min(500.0));
        // Every card leaves room for the longest text, so that they line up.
        let height =
            |game: &&Arc<GameContent>| words(ui, shell, game, size).iter().map(|words| words.size().y).sum::<f32>();
        let text_height = games.iter().map(height).fold(0.0, f32::max) + 22.0;
        for (at, game) in games.into_iter().enumerate() {
            let centre = room.center() + vec2((at as f32 - (count - 1.0) / 2.0) * (size.x + GAP), 0.0);
            self.card(ui, shell, game, Rect::from_center_size(centre, size), text_height);
        }
        self.foot(ui, shell, foot, pages);
    }

    fn card(&self, ui: &mut Ui, shell: &mut Shell, game: &GameContent, area: Rect, text_height: f32) {
        let (look, painter) = (shell.look, ui.painter().clone());
        painter.rect(area, 14.0, look.panel, look.frame().stroke, StrokeKind::Inside);
        let (inner, [name, blurb]) = (area.shrink(PADDING), words(ui, shell, game, area.size()));
        let small_rows = small_rows(ui, shell, game, area.width());
        let rows_height = 21.0 + 23.0 * look.zoom + small_rows.len() as f32 * (19.0 + 19.0 * look.zoom);
        let buttons = inner.with_min_y(inner.bottom() - rows_height);
        let picture = inner.with_max_y((buttons.top() - text_height).max(inner.top()));
        shell.draw_backdrop(
            &painter,
            game.about.card.as_ref().or(game.look.backdrop.as_ref()).unwrap_or(&shell.pack.clone().theme.backdrop),
            picture,
            Color32::WHITE,
        );
        painter.rect_stroke(picture.expand(1.0), 5.0, Stroke::new(4.0_f32, look.night), StrokeKind::Middle);
        let text = painter.with_clip_rect(inner.with_max_y(buttons.top()));
        text.galley(pos2(inner.left(), picture.bottom() + 12.0 + name.size().y), blurb, look.text);
        text.galley(pos2(inner.left(), picture.bottom() + 10.0), name, look.accent);

        let options = shell.options_for(&game.id);
        let mut first = vec![("title.play", Request::Leave(Next::Introduce(options.clone())))];
        if let Some(left) = self.unfinished.iter().find(|left| left.game == game.id) {
            first[0].0 = "title.new";
            first.insert(0, ("title.continue", Request::Leave(Next::Resume(left.path.clone()))));
        }
        ui.scope_builder(UiBuilder::new().max_rect(buttons).id_salt(&game.id), |ui| {
            for (number, row) in [first].into_iter().chain(small_rows).enumerate() {
                let small = number > 0;
                // The room left over is shared evenly, so that a long label is not cut short beside short ones.
                let widths: Vec<f32> = row.iter().map(|(id, _)| label_width(ui, shell, id, small)).collect();
                let padding = (buttons.width() + 8.0 - widths.iter().sum::<f32>()) / row.len() as f32 - 8.0;
                ui.horizontal(|ui| {
                    for (at, (id, request)) in row.into_iter().enumerate() {
                        let (main, width) = (!small && at == 0, Some(widths[at] + padding));
                        let response = Button { main, small, width, ..Button::new(&shell.text(id)) }.show(ui, shell);
                        if main && shell.press.is_some() {
                            focus_by_default(&response);
                        }
                        shell.requests.extend(response.clicked().then_some(request));
                    }
                });
            }
        });
    }

    fn foot(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect, pages: usize) {
        let commands = [Command::Open, Command::Scores, Command::Mods, Command::Settings, Command::Quit];
        let mut buttons: Vec<(String, Request)> =
            commands.into_iter().map(|command| (shell.command_name(command), Request::Command(command))).collect();
        let has_own_button = |at: usize, game: &String| {
            shell.pack.games.contains_key(game)
                && self.unfinished.iter().position(|left| left.game == *game) == Some(at)
        };
        if self.unfinished.iter().enumerate().any(|(at, left)| !has_own_button(at, &left.game)) {
            buttons.insert(0, (shell.text("title.unfinished"), Request::Unfinished));
        }
        let measure = |label: &String| {
            ui.painter().layout_no_wrap(label.clone(), shell.look.heading(16.0), Color32::WHITE).size().x + 26.0
        };
        let widths: Vec<f32> = buttons.iter().map(|(label, _)| measure(label)).collect();
        let stepper = if pages > 1 { 170.0 } else { 0.0 };
        let squeeze = ((area.width() - 2.0 * GAP - stepper) / widths.iter().sum::<f32>()).min(1.0);
        let width = widths.iter().sum::<f32>() * squeeze + stepper;
        let row = Rect::from_center_size(area.center(), vec2(width, area.height()));
        ui.painter().rect_filled(row.expand2(vec2(12.0, -8.0)).translate(vec2(-4.0, 0.0)), 12.0, shell.look.panel);
        ui.scope_builder(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center)), |ui| {
            if pages > 1 {
                let label = shell.say(&Message::new("title.page").with("page", self.page + 1).with("pages", pages));
                self.page =
                    (self.page + pages).wrapping_add_signed(shell.stepper(ui, &label, 70.0).unwrap_or(0)) % pages;
            }
            for ((label, request), width) in buttons.into_iter().zip(widths) {
                let pressed = Button { small: true, width: Some(width * squeeze - 8.0), ..Button::new(&label) }
                    .show(ui, shell)
                    .clicked();
                shell.requests.extend(pressed.then_some(request));
            }
        });
    }
}

/// A card's heading and blurb, which leave room for its picture.
fn words(ui: &Ui, shell: &Shell, game: &GameContent, card: Vec2) -> [Arc<egui::Galley>; 2] {
    let (look, width) = (shell.look, card.x - 2.0 * PADDING);
    let name_room = vec2(width, 58.0 * look.zoom);
    let blurb_room = vec2(width, card.y * 0.22 * look.zoom);
    [
        fitted_text(ui.painter(), &game.about.name, look.heading(23.0), look.accent, name_room, Align::Min),
        fitted_text(ui.painter(), &game.about.blurb, look.body(18.0), look.text, blurb_room, Align::Min),
    ]
}

fn label_width(ui: &Ui, shell: &Shell, id: &str, small: bool) -> f32 {
    let font = shell.look.heading(if small { 16.0 } else { 19.0 });
    ui.painter().layout_no_wrap(shell.text(id), font, Color32::WHITE).size().x
}

/// A card's lesser buttons: in one row, or in as many as their labels need.
fn small_rows(ui: &Ui, shell: &Shell, game: &GameContent, card_width: f32) -> Vec<Vec<(&'static str, Request)>> {
    let options = shell.options_for(&game.id);
    let mut buttons = Vec::new();
    if game.tutorial.is_some() {
        buttons.push(("title.learn", Request::Leave(Next::Tutorial(game.id.clone()))));
    }
    if game.listings().iter().any(|listing| listing.rank.is_some()) {
        buttons.push((game.features.ladder.title, Request::Show(Dialog::ladder(&game.id))));
    }
    if game.features.has_daily
        && let Ok(daily) = options.clone().on_day(&today())
    {
        buttons.push(("title.daily", Request::Leave(Next::Start(daily))));
    }
    buttons.push(("title.more", Request::Show(Dialog::set_up(options))));

    let mut rows: Vec<Vec<_>> = Vec::new();
    let mut room = 0.0;
    for button in buttons {
        // A label may be made a size smaller to fit.
        let width = label_width(ui, shell, button.0, true) * 0.9 + 16.0;
        if width > room {
            rows.push(Vec::new());
            room = card_width - 2.0 * PADDING + 8.0;
        }
        room -= width;
        if let Some(row) = rows.last_mut() {
            row.push(button);
        }
    }
    rows
}
