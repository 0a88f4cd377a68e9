//! The title screen: a logo, pages of cards, and a row of buttons.

mod card;
mod footer;
mod games;

use card::Card;
use cavein_host::Pack;
use cavein_host::content::Staging;
use cavein_host::store::Unfinished;
use cavein_rules::Message;
use egui::{Align2, Color32, Rect, Ui, vec2};

use crate::ui::action::Action;
use crate::ui::entries::Record;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::text::outlined_text;

/// A wide window has room for a mod's card beside the usual three.
const ROOM_FOR_FOUR: f32 = 1050.0;
const GAP: f32 = 24.0;

#[derive(Default)]
pub(super) struct Title {
    unfinished: Vec<Unfinished>,
    pub(super) page: usize,
}

impl Title {
    pub(super) fn new(unfinished: Vec<Unfinished>) -> Self {
        Self { unfinished, page: 0 }
    }

    /// Nothing has the keyboard's focus until `wants_focus`.
    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, record: &Record, wants_focus: bool) -> Vec<Action> {
        let screen = ui.max_rect();
        gfx.draw_backdrop(ui.painter(), &backdrop(&gfx.pack), screen, Color32::WHITE);
        let top = draw_logo(ui, gfx, screen);
        let footer = screen.with_min_y(screen.bottom() - 26.0 - 36.0 * gfx.style.zoom);
        let room = Rect::from_x_y_ranges(screen.x_range().shrink(GAP), top + 14.0..=footer.top());

        let cards = games::cards(gfx, record, &self.unfinished);
        let on_a_page = if room.width() >= ROOM_FOR_FOUR * gfx.style.zoom { 4 } else { 3 };
        let pages = cards.len().div_ceil(on_a_page).max(1);
        self.page = self.page.min(pages - 1);
        let cards = cards.into_iter().skip(self.page * on_a_page).take(on_a_page).collect();
        let mut actions = show_cards(ui, gfx, cards, room, wants_focus);
        let lists_unfinished = games::has_more_unfinished(&gfx.pack, &self.unfinished);
        actions.extend(footer::show(ui, gfx, footer.shrink2(vec2(GAP, 0.0)), lists_unfinished, &mut self.page, pages));
        actions
    }
}

/// An exported program that has not drawn its own takes its first game's.
fn backdrop(pack: &Pack) -> String {
    let game =
        pack.games.values().next().filter(|_| pack.edition().is_some() && !pack.is_redrawn(&pack.theme.backdrop));
    match game.and_then(|game| Some((game, game.look.backdrop.as_ref()?))) {
        Some((game, art)) => pack.stand_ins(game, &Staging::default()).get(art).into(),
        None => pack.theme.backdrop.to_string(),
    }
}

/// Returns the height at which its tagline ends.
fn draw_logo(ui: &Ui, gfx: &Gfx, screen: Rect) -> f32 {
    let style = gfx.style;
    let height = (screen.height() * 0.19 / style.zoom).min(190.0);
    match gfx.pack.edition().filter(|_| !gfx.pack.is_redrawn("ui/logo")) {
        Some(edition) => {
            let size = (screen.width() * 1.5 / edition.name.chars().count().max(1) as f32).min(height * 0.55);
            let centre = screen.center_top() + vec2(0.0, 8.0 + height / 2.0);
            outlined_text(
                ui.painter(),
                centre,
                &edition.name,
                style.heading(size.round()),
                [style.accent, style.night],
            );
        }
        None => {
            let logo = Sprite { anchor: vec2(0.5, 0.0), ..Sprite::new("ui/logo", height / gfx.aspect("ui/logo")) };
            gfx.draw(ui.painter(), logo, screen.center_top() + vec2(0.0, 8.0));
        }
    }
    let tagline = match gfx.pack.edition() {
        Some(edition) if edition.author.is_empty() => String::new(),
        Some(edition) => gfx.say(&Message::new("credits.by").with("author", &edition.author)),
        None => gfx.text("app.tagline"),
    };
    let below = screen.center_top() + vec2(0.0, height + 6.0);
    ui.painter().text(below, Align2::CENTER_TOP, tagline, style.body(21.0), style.text).bottom()
}

fn show_cards(ui: &mut Ui, gfx: &Gfx, cards: Vec<Card>, room: Rect, wants_focus: bool) -> Vec<Action> {
    let count = cards.len() as f32;
    let size = vec2(((room.width() + GAP) / count - GAP).min(430.0), room.height().min(500.0));
    // Every card leaves room for the longest text, so that they line up.
    let text_height = cards.iter().map(|card| card.text_height(ui, gfx, size)).fold(0.0, f32::max);
    let mut actions = Vec::new();
    for (at, card) in cards.into_iter().enumerate() {
        let centre = room.center() + vec2((at as f32 - (count - 1.0) / 2.0) * (size.x + GAP), 0.0);
        actions.extend(card.show(ui, gfx, Rect::from_center_size(centre, size), text_height, wants_focus));
    }
    actions
}
