//! The high scores, and entering a name in them.

use cavein_host::session::Standing;
use cavein_rules::Message;
use egui::RichText;

use super::{Dialog, Page};
use crate::ui::kit::widgets::focus_by_default;
use crate::ui::shell::{Next, Request, Shell};

const LONGEST_NAME: usize = 24;

fn table_name(key: &str, shell: &Shell) -> (bool, String) {
    let mut parts = key.split('/');
    let (id, rules, date) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default(), parts.next());
    let game = shell.pack.games.get(id);
    let is_usual = date.is_none() && game.is_some_and(|game| game.usual_rule_set().as_deref() == Some(rules));
    let message = match date {
        Some(date) => Message::new("scores.daily").with("date", date),
        None if is_usual => Message::new("scores.current"),
        None => Message::new("scores.other").with("rules", rules.chars().take(6).collect::<String>()),
    };
    (is_usual, shell.say(&message.with("game", game.map_or(id, |game| &game.about.name))))
}

pub(super) fn show(page: &mut Page) {
    page.title(page.shell.text("scores.title"), 720.0);
    page.body(0.0, |ui, shell| {
        let mut tables: Vec<_> =
            shell.scores.tables().iter().map(|(key, entries)| (table_name(key, shell), key, entries)).collect();
        // The usual rules first, then whatever was played last.
        tables.sort_by_key(|((is_usual, _), _, entries)| {
            std::cmp::Reverse((*is_usual, entries.iter().map(|entry| &entry.date).max().cloned()))
        });
        if tables.is_empty() {
            ui.label(shell.text("scores.empty"));
        }
        for ((_, name), key, entries) in tables {
            shell.subheading(ui, name);
            egui::Grid::new(key).striped(true).spacing([26.0, 4.0]).show(ui, |ui| {
                for heading in ["", "scores.name", "scores.score", "scores.stage", "scores.date", "scores.seed"] {
                    ui.label(RichText::new(shell.text(heading)).small().color(shell.look.faint));
                }
                for (place, entry) in (1..).zip(entries) {
                    ui.end_row();
                    let name: String = entry.name.chars().take(LONGEST_NAME).collect();
                    for text in [
                        format!("{place}."),
                        name,
                        entry.score.to_string(),
                        entry.stage.to_string(),
                        entry.date.clone(),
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
    pub(super) standing: Standing,
    pub(super) name: String,
    pub(super) then: Next,
}

impl NameEntry {
    pub(crate) fn record(&self, shell: &mut Shell) {
        let name = Some(self.name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| shell.text("scores.anonymous"));
        let (standing, typed) = (self.standing.clone(), self.name.trim().to_owned());
        shell.change_scores(move |scores| scores.enter(&standing, &name));
        shell.change_settings(move |settings| settings.name.clone_from(&typed));
    }

    pub(super) fn show(&mut self, page: &mut Page) {
        page.title(page.shell.text("scores.enter_title"), 520.0);
        page.ui.label(page.shell.say(&Message::new("scores.enter").with("score", self.standing.score)));
        let anonymous = page.shell.text("scores.anonymous");
        let field = page.ui.add(
            egui::TextEdit::singleline(&mut self.name)
                .hint_text(&anonymous)
                .char_limit(LONGEST_NAME)
                .desired_width(f32::INFINITY),
        );
        let entered = field.lost_focus() && page.shell.take_key("Enter");
        focus_by_default(&field);
        let choice = page.buttons(&["scores.record", "button.skip", "button.cancel"]).or(entered.then_some(0));
        if choice == Some(0) {
            page.closed = true;
            self.record(page.shell);
            page.shell.requests.extend(matches!(self.then, Next::Stay).then_some(Request::Show(Dialog::Scores)));
        }
        page.shell.requests.extend(matches!(choice, Some(0 | 1)).then(|| Request::Proceed(self.then.clone())));
    }
}
