//! The high scores, and entering a name in them.

use cavein_host::content::Command;
use cavein_host::session::{Standing, today};
use cavein_host::store::{Score, Scores};
use cavein_rules::Message;
use egui::{RichText, Ui};

use super::page::Page;
use crate::ui::action::{Action, Destination};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::focus_by_default;

const LONGEST_NAME: usize = 24;

/// With whether it is the table of a game's usual rules.
fn table_name(key: &str, gfx: &Gfx) -> (bool, String) {
    let mut parts = key.split('/');
    let (id, rules, date) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default(), parts.next());
    let game = gfx.pack.games.get(id);
    let is_usual = date.is_none() && game.is_some_and(|game| game.usual_rule_set().as_deref() == Some(rules));
    let message = match date {
        Some(date) => Message::new("scores.daily").with("date", date),
        None if is_usual => Message::new("scores.current"),
        None => Message::new("scores.other").with("rules", rules.chars().take(6).collect::<String>()),
    };
    (is_usual, gfx.say(&message.with("game", game.map_or(id, |game| &game.about.name))))
}

fn statistics(ui: &mut Ui, gfx: &Gfx, scores: &Scores) {
    let records: Vec<_> = gfx.pack.games.values().filter_map(|game| Some((game, scores.record(&game.id)?))).collect();
    if records.is_empty() {
        return;
    }
    gfx.subheading(ui, gfx.text("statistics.title"));
    egui::Grid::new("statistics").striped(true).max_col_width(190.0).spacing([20.0, 4.0]).show(ui, |ui| {
        let headings =
            ["", "statistics.played", "statistics.won", "statistics.levels", "statistics.moves", "statistics.streak"];
        for heading in headings {
            ui.label(RichText::new(gfx.text(heading)).small().color(gfx.style.faint));
        }
        for (game, record) in records {
            ui.end_row();
            ui.label(&*game.about.name);
            for figure in [record.played.into(), record.won.into(), record.levels.into(), record.moves] {
                ui.label(u64::to_string(&figure));
            }
            if game.features.has_daily {
                let days = Message::new("statistics.days")
                    .with("days", record.streak(&today()))
                    .with("best", record.longest_streak());
                ui.label(gfx.say(&days));
            }
        }
    });
}

pub(super) fn show(page: &mut Page, scores: &Scores) {
    let gfx = page.gfx;
    page.title(page.gfx.text("scores.title"), 720.0);
    page.body(0.0, |ui, _| {
        statistics(ui, gfx, scores);
        let mut tables: Vec<_> =
            scores.tables().iter().map(|(key, entries)| (table_name(key, gfx), key, entries)).collect();
        // The usual rules first, then whatever was played last.
        tables.sort_by_key(|((is_usual, _), _, entries)| {
            std::cmp::Reverse((*is_usual, entries.iter().map(|entry| &entry.date).max().cloned()))
        });
        if tables.is_empty() {
            ui.label(gfx.text("scores.empty"));
        }
        for ((_, name), key, entries) in tables {
            let date = |entry: &Score| {
                if scores.is_first_attempt(key, entry) { gfx.text("scores.first_attempt") } else { entry.date.clone() }
            };
            gfx.subheading(ui, name);
            egui::Grid::new(key).striped(true).spacing([26.0, 4.0]).show(ui, |ui| {
                for heading in ["", "scores.name", "scores.score", "scores.stage", "scores.date", "scores.seed"] {
                    ui.label(RichText::new(gfx.text(heading)).small().color(gfx.style.faint));
                }
                for (place, entry) in (1..).zip(entries) {
                    ui.end_row();
                    let name: String = entry.name.chars().take(LONGEST_NAME).collect();
                    for text in [
                        format!("{place}."),
                        name,
                        entry.score.to_string(),
                        entry.stage.to_string(),
                        date(entry),
                        entry.seed.0.to_string(),
                    ] {
                        ui.label(text);
                    }
                }
            });
            ui.add_space(8.0);
        }
    });
    page.buttons(&["button.close"]);
}

pub(crate) struct NameEntry {
    pub(crate) standing: Standing,
    pub(crate) name: String,
    pub(crate) then: Destination,
}

impl NameEntry {
    pub(crate) fn record(&self) -> Action {
        Action::RecordScore { standing: self.standing.clone(), name: self.name.trim().into() }
    }

    pub(super) fn show(&mut self, page: &mut Page) {
        page.title(page.gfx.text("scores.enter_title"), 520.0);
        page.ui.label(page.gfx.say(&Message::new("scores.enter").with("score", self.standing.score)));
        let anonymous = page.gfx.text("scores.anonymous");
        let field = page.ui.add(
            egui::TextEdit::singleline(&mut self.name)
                .hint_text(&anonymous)
                .char_limit(LONGEST_NAME)
                .desired_width(f32::INFINITY),
        );
        let entered = field.lost_focus() && page.key.take_named("Enter");
        focus_by_default(&field);
        let pressed = page.buttons(&["scores.record", "button.skip", "button.cancel"]);
        if pressed == Some("scores.record") || pressed.is_none() && entered {
            page.closed = true;
            page.actions.push(self.record());
            if matches!(self.then, Destination::Stay) {
                page.actions.push(Action::Command(Command::Scores));
            }
            page.actions.push(Action::Go(self.then.clone()));
        } else if pressed == Some("button.skip") {
            page.actions.push(Action::Go(self.then.clone()));
        }
    }
}
