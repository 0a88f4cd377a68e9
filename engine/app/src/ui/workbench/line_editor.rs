//! One line of dialogue as a form: to change, add or delete it, hear it, or go to a game in which it is said.

use cavein_host::editing::{LINE_KEYS, LineFile, LineForm};
use cavein_host::session::Session;
use cavein_host::sim::Occasion;
use cavein_rules::Message;
use egui::{RichText, TextEdit, Ui};

use super::conflict::{self, Resolution};
use super::context::Context;
use crate::ui::action::{Action, Destination};

pub(super) enum Outcome {
    Closed,
    Deleted,
}

pub(super) struct LineEditor {
    pub(super) id: String,
    form: LineForm,
    /// What the files held when the form was last in step with them. Empty for a line that they do not have.
    began_from: LineForm,
    /// What was last saved. It may come back spaced otherwise.
    saved: Option<LineForm>,
    /// It has never been saved, so its id can change.
    is_new: bool,
    /// Back has been pressed once, over changes that are not saved.
    is_leaving: bool,
}

fn file<'a>(session: &'a Session, folder: Option<&'a std::path::Path>) -> LineFile<'a> {
    LineFile { pack: session.pack(), game: session.content(), folder }
}

impl LineEditor {
    pub(super) fn open(id: &str) -> Self {
        Self {
            id: id.into(),
            form: LineForm::default(),
            began_from: LineForm::default(),
            saved: None,
            is_new: false,
            is_leaving: false,
        }
    }

    pub(super) fn for_new_line(session: &Session) -> Self {
        let dialogue = &session.content().dialogue;
        let mut ids = (1..).map(|number| format!("line_{number}"));
        let mut editor =
            Self { is_new: true, ..Self::open(&ids.find(|id| !dialogue.lines.contains_key(id)).unwrap_or_default()) };
        *editor.form.field("trigger") = dialogue.triggers().first().cloned().unwrap_or_default();
        editor
    }

    pub(super) fn put_back(mut self, cx: &mut Context, session: &Session) -> Self {
        self.form = std::mem::take(&mut self.began_from);
        self.save(cx, session);
        self
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        session: &Session,
        figures: Option<Message>,
        occasion: Option<&Occasion>,
    ) -> Option<Outcome> {
        let gfx = cx.gfx;
        let on_file = if self.is_new { None } else { file(session, None).form(&self.id) };
        if let Some(on_file) = on_file.clone().filter(|on_file| *on_file != self.began_from) {
            if self.form == self.began_from || self.form == on_file || self.saved.take().as_ref() == Some(&self.form) {
                self.form = on_file.clone();
                self.began_from = on_file;
            } else {
                match conflict::show(ui, gfx, &self.id) {
                    Some(Resolution::KeepMine) => self.began_from = on_file,
                    Some(Resolution::TakeTheirs) => self.form = on_file,
                    None => {}
                }
            }
        }
        let is_changed = self.form != self.began_from;
        self.is_leaving &= is_changed;
        let mut outcome = None;
        ui.horizontal_wrapped(|ui| {
            if gfx.small_button(ui, if self.is_leaving { "bench.lines.discard" } else { "bench.lines.back" }) {
                if self.is_leaving || !is_changed {
                    outcome = Some(Outcome::Closed);
                }
                self.is_leaving = true;
            }
            if gfx.small_button(ui, "bench.save") {
                self.save(cx, session);
            }
            if on_file.is_some() && gfx.small_button(ui, "bench.lines.hear") {
                cx.actions.push(Action::Rehearse(session.rehearsal(&self.id)));
            }
            if on_file.is_some() && gfx.small_button(ui, "bench.lines.delete") && self.delete(cx, session) {
                outcome = Some(Outcome::Deleted);
            }
        });
        if let Some(figures) = figures.filter(|_| !self.is_new) {
            gfx.note(ui, gfx.say(&figures));
        }
        if let Some(occasion) = occasion.filter(|_| !self.is_new)
            && gfx.small_button(ui, "bench.lines.go")
        {
            cx.actions.push(Action::Leave(Destination::Line(occasion.clone())));
        }
        self.show_fields(ui, cx);
        if let Some(place) = session.content().dialogue.place(&self.id).filter(|_| !self.is_new) {
            ui.add(egui::Label::new(RichText::new(place.location()).monospace().color(gfx.style.faint)).wrap());
        }
        outcome
    }

    fn show_fields(&mut self, ui: &mut Ui, cx: &Context) {
        let gfx = cx.gfx;
        let hint = |key: &str| {
            RichText::new(gfx.text(&format!("bench.lines.hints.{key}"))).color(gfx.style.faint.gamma_multiply(0.6))
        };
        if self.is_new {
            ui.add(TextEdit::singleline(&mut self.id).hint_text(hint("id")).desired_width(f32::INFINITY));
        } else {
            gfx.subheading(ui, &self.id);
        }
        ui.add(
            TextEdit::multiline(self.form.field("text"))
                .hint_text(hint("text"))
                .desired_rows(3)
                .desired_width(f32::INFINITY),
        );
        for key in LINE_KEYS.into_iter().filter(|&key| key != "text") {
            // A key's name is the same in every language.
            gfx.row(ui, key, |ui| {
                ui.add(TextEdit::singleline(self.form.field(key)).hint_text(hint(key)).desired_width(f32::INFINITY))
            });
        }
    }

    fn save(&mut self, cx: &mut Context, session: &Session) {
        let folder = cx.writer.as_ref().map(|writer| writer.folder().to_owned());
        let file = file(session, folder.as_deref());
        let is_fit = !self.id.is_empty() && self.id.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if self.is_new && (!is_fit || file.form(&self.id).is_some()) {
            return cx.warn(Message::new("bench.lines.bad_id").with("id", &self.id));
        }
        if self.form.field("text").trim().is_empty() {
            return cx.warn(Message::new("bench.lines.no_text"));
        }
        // A save that did not load is in the file all the same, and must be undone where the form has changed back.
        let changes = file.save(&self.id, &self.began_from, &self.form).and_then(|mut changes| {
            if let Some(saved) = &self.saved {
                changes.splice(..0, file.save(&self.id, saved, &self.form)?);
            }
            Ok(changes)
        });
        match changes {
            Ok(changes) if changes.is_empty() => {}
            Ok(changes) => {
                if cx.write(&file.path(), &changes, None) {
                    self.is_new = false;
                    self.saved = Some(self.form.clone());
                }
            }
            Err(cause) => cx.warn(Message::new("bench.not_saved").with("cause", cause)),
        }
    }

    fn delete(&mut self, cx: &mut Context, session: &Session) -> bool {
        let folder = cx.writer.as_ref().map(|writer| writer.folder().to_owned());
        let file = file(session, folder.as_deref());
        if let Some(before) = file.leading_to(&self.id).first() {
            cx.warn(Message::new("bench.lines.is_led_to").with("id", before));
            return false;
        }
        cx.write(&file.path(), &file.delete(&self.id), None)
    }
}
