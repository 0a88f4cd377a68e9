//! A game's campaigns: a row for each, with the player's progress and the ways into it.

use cavein_host::GameContent;
use cavein_host::store::{Clearing, Unfinished};
use cavein_rules::Message;
use egui::text::LayoutJob;
use egui::{Color32, Label, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::page::Page;
use crate::ui::action::Action;
use crate::ui::entries::{Entries, Entry, Record};
use crate::ui::games::{campaigns, card_picture};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::{Button, focus_by_default};

const PICTURE: egui::Vec2 = vec2(132.0, 84.0);
const BUTTONS_WIDTH: f32 = 250.0;

pub(super) fn show(page: &mut Page, id: &str, record: &Record, unfinished: &[Unfinished]) {
    let gfx = page.gfx;
    let campaigns = campaigns(&gfx.pack, id);
    let Some(game) = gfx.pack.games.get(id).filter(|_| !campaigns.is_empty()) else {
        page.closed = true;
        return;
    };
    // The list opens at the campaign that was left last.
    let last_played = unfinished.iter().find_map(|left| campaigns.iter().position(|campaign| campaign.id == left.game));
    page.title(gfx.say(&Message::new("campaigns.title").with("game", &*game.about.name)), 880.0);
    page.body(0.0, |ui, actions| {
        for (at, campaign) in campaigns.iter().enumerate() {
            let entries = Entries::of(&gfx.pack, campaign, record, unfinished);
            ui.horizontal_top(|ui| {
                picture(ui, gfx, campaign);
                let buttons_width = (BUTTONS_WIDTH * gfx.style.zoom).min(ui.available_width() * 0.5);
                ui.vertical(|ui| {
                    ui.set_width(ui.available_width() - buttons_width - 20.0);
                    describe(ui, gfx, campaign, &record.clearings(campaign));
                });
                ui.vertical(|ui| {
                    let is_first = at == last_played.unwrap_or(0);
                    actions.extend(button_row(ui, gfx, entries.main, buttons_width, is_first));
                    actions.extend(button_row(ui, gfx, entries.others, buttons_width, false));
                });
            });
        }
    });
    page.buttons(&["button.close"]);
}

fn picture(ui: &mut Ui, gfx: &Gfx, campaign: &GameContent) {
    let (area, _) = ui.allocate_exact_size(PICTURE, Sense::hover());
    if ui.is_rect_visible(area) {
        gfx.draw_backdrop(ui.painter(), &card_picture(&gfx.pack, campaign), area, Color32::WHITE);
        ui.painter().rect_stroke(area, 4.0, Stroke::new(3.0_f32, gfx.style.night), StrokeKind::Middle);
    }
}

fn describe(ui: &mut Ui, gfx: &Gfx, campaign: &GameContent, clearings: &[Option<Clearing>]) {
    let style = gfx.style;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add(Label::new(RichText::new(&*campaign.about.name).font(style.heading(21.0)).color(style.accent)).truncate());
    let mut blurb =
        LayoutJob::simple(campaign.about.blurb.to_string(), style.body(16.0), style.text, ui.available_width());
    blurb.wrap.max_rows = 2;
    let blurb = ui.painter().layout_job(blurb);
    ui.label(blurb);
    let cleared = clearings.iter().flatten().count();
    ui.horizontal(|ui| {
        let (track, _) = ui.allocate_exact_size(vec2(110.0, 10.0), Sense::hover());
        ui.painter().rect_filled(track, 5.0, style.night);
        if cleared > 0 {
            let end = track.left() + (track.width() * cleared as f32 / clearings.len() as f32).max(10.0);
            ui.painter().rect_filled(track.with_max_x(end), 5.0, style.good);
        }
        let words = Message::new("campaigns.cleared").with("cleared", cleared).with("count", clearings.len());
        ui.add(Label::new(RichText::new(gfx.say(&words)).small().color(style.faint)).truncate());
        if let Some(Some(how)) = clearings.iter().min() {
            gfx.icon(ui, if *how == Clearing::Unaided { "ui/star" } else { "ui/tick" }, 22.0);
        }
    });
}

///  Returns what the one pressed asks for.
fn button_row(ui: &mut Ui, gfx: &Gfx, entries: Vec<Entry>, room: f32, takes_focus: bool) -> Option<Action> {
    let width = Some((room + 8.0) / entries.len() as f32 - 8.0);
    let mut pressed = None;
    ui.horizontal(|ui| {
        for (at, entry) in entries.into_iter().enumerate() {
            let main = at == 0 && takes_focus;
            let response = Button { main, small: true, width, ..Button::new(&gfx.text(entry.label)) }.show(ui, gfx);
            if main {
                focus_by_default(&response);
            }
            if response.clicked() {
                pressed = Some(entry.action);
            }
        }
    });
    pressed
}
