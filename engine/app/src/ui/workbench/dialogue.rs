//! The dialogue inspector: what was just said, why, and what else might have been.

use cavein_host::GameContent;
use cavein_host::content::Dialogue;
use cavein_host::editing::Change;
use cavein_host::mods::translation_changes;
use cavein_host::session::Speech;
use cavein_rules::Message;
use egui::{RichText, Ui};

use super::conflict::{self, Resolution};
use super::context::Context;
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;

const ELIGIBLE_SHOWN: usize = 60;

/// A line being reworded.
struct Edit {
    id: String,
    text: String,
    /// What the files said when the edit began.
    began_from: String,
}

#[derive(Default)]
pub(super) struct Inspector {
    edit: Option<Edit>,
    /// The line to be said again once its new words come back by reload.
    awaited: Option<(String, String)>,
}

fn reason(speech: &Speech, dialogue: &Dialogue) -> Message {
    let conditions = |id: &String| dialogue.lines.get(id).map_or(0, |line| line.conditions());
    let own = speech.line.as_ref().map_or(0, conditions);
    let equals = speech.eligible.iter().filter(|(id, spent)| !spent && conditions(id) == own).count();
    let id = match equals {
        _ if speech.scripted => "bench.why_script",
        _ if speech.eligible.iter().all(|(_, spent)| *spent) => "bench.why_fresh_pool",
        1 => "bench.why_specific",
        _ => "bench.why_weight",
    };
    Message::new(id).with("conditions", own).with("equals", equals)
}

fn rehearse(speech: Speech) -> Action {
    Action::Rehearse(vec![speech])
}

impl Inspector {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        game: &GameContent,
        speech: Option<&Speech>,
        language: Option<&str>,
    ) {
        let (gfx, dialogue) = (cx.gfx, &game.dialogue);
        let arrived =
            self.awaited.take_if(|(id, text)| dialogue.lines.get(id).is_some_and(|line| line.written() == *text));
        if let Some((id, _)) = arrived
            && let Some(again) = speech.and_then(|speech| speech.with_line(&id, dialogue))
        {
            cx.actions.push(rehearse(again));
        }
        match speech {
            Some(speech) => self.inspect(ui, cx, game, speech, language),
            None => gfx.note(ui, gfx.text("bench.nothing_said")),
        }
        ui.separator();
        gfx.note(ui, gfx.text("bench.preview_trigger"));
        if let Some(at) = gfx.choice(ui, dialogue.triggers(), None) {
            cx.actions.push(Action::Audition(dialogue.triggers()[at].clone()));
        }
        let Some(speech) = speech else { return };
        let Some(speaker) = dialogue.speakers.get(&speech.speaker) else { return };
        gfx.note(ui, gfx.text("bench.preview_mood"));
        if let Some(at) = gfx.choice(ui, &speaker.moods, speaker.moods.iter().position(|mood| *mood == speech.mood)) {
            cx.actions.push(rehearse(Speech { mood: speaker.moods[at].clone(), ..speech.clone() }));
        }
        ui.separator();
        list_eligible(ui, gfx, dialogue, speech, &mut cx.actions);
        ui.collapsing(gfx.text("bench.facts"), |ui| {
            for (name, value) in &speech.facts {
                ui.monospace(format!("{name} = {value}"));
            }
        });
    }

    fn inspect(&mut self, ui: &mut Ui, cx: &mut Context, game: &GameContent, speech: &Speech, language: Option<&str>) {
        let (gfx, dialogue) = (cx.gfx, &game.dialogue);
        // Unsaved words stay, whatever is said meanwhile.
        if self.edit.as_ref().is_none_or(|edit| edit.text == edit.began_from) {
            let line = speech.line.as_ref().and_then(|id| dialogue.lines.get_key_value(id));
            self.edit =
                line.map(|(id, line)| Edit { id: id.clone(), text: line.written(), began_from: line.written() });
        }
        gfx.subheading(ui, self.edit.as_ref().map_or(speech.trigger.clone(), |edit| edit.id.clone()));
        if let Some(place) = self.edit.as_ref().and_then(|edit| dialogue.place(&edit.id)) {
            ui.add(egui::Label::new(RichText::new(place.location()).monospace().color(gfx.style.faint)).wrap());
        }
        gfx.note(ui, gfx.say(&reason(speech, dialogue).with("trigger", &speech.trigger)));
        let Some(edit) = &mut self.edit else {
            ui.label(&speech.text);
            return;
        };
        ui.add(egui::TextEdit::multiline(&mut edit.text).desired_rows(3).desired_width(f32::INFINITY));
        let on_file = dialogue.lines.get(&edit.id).map_or(edit.began_from.clone(), |line| line.written());
        if on_file != edit.began_from && on_file != edit.text {
            match conflict::show(ui, gfx, &edit.id) {
                Some(Resolution::KeepMine) => edit.began_from = on_file,
                Some(Resolution::TakeTheirs) => self.edit = None,
                None => {}
            }
            return;
        }
        edit.began_from = on_file;
        let labels = ["bench.save", "bench.hear_again", "button.cancel"].map(|id| gfx.text(id));
        match gfx.choice(ui, &labels[..if edit.text == edit.began_from { 2 } else { 3 }], None) {
            Some(0) => self.awaited = edit.save(cx, game, language).then(|| (edit.id.clone(), edit.text.clone())),
            Some(1) => cx.actions.push(rehearse(speech.clone())),
            Some(_) => self.edit = None,
            None => {}
        }
    }
}

impl Edit {
    /// With a translation showing, it is the translation that is being reworded.
    fn save(&self, cx: &mut Context, game: &GameContent, language: Option<&str>) -> bool {
        let pack = &cx.gfx.pack;
        if let Some(language) = language
            && pack.languages().any(|(known, _)| known == language)
            && let Some(place) = game.dialogue.place(&self.id)
            && let Some(changes) = translation_changes(pack, place, &self.text)
        {
            cx.write(&format!("content/languages/{language}.toml"), &changes, None)
        } else {
            let change = Change::text(&["lines", &self.id, "text"], &self.text);
            cx.write(&format!("content/{}/dialogue.toml", game.id), &[change], None)
        }
    }
}

fn list_eligible(ui: &mut Ui, gfx: &Gfx, dialogue: &Dialogue, speech: &Speech, actions: &mut Vec<Action>) {
    gfx.note(ui, gfx.say(&Message::new("bench.eligible").with("count", speech.eligible.len())));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (id, spent) in speech.eligible.iter().take(ELIGIBLE_SHOWN) {
        let Some(line) = dialogue.lines.get(id) else { continue };
        let entry = Message::new(if *spent { "bench.entry_spent" } else { "bench.entry" })
            .with("id", id)
            .with("conditions", line.conditions())
            .with("weight", line.weight.unwrap_or(1.0));
        let response = ui.selectable_label(speech.line.as_ref() == Some(id), RichText::new(gfx.say(&entry)).small());
        if response.on_hover_text(line.written()).clicked()
            && let Some(other) = speech.with_line(id, dialogue)
        {
            actions.push(rehearse(other));
        }
    }
}
