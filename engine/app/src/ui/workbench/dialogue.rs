//! The dialogue inspector: what was just said, why, and what else might have been.

use cavein_host::content::Dialogue;
use cavein_host::editing::Change;
use cavein_host::session::Speech;
use cavein_rules::Message;
use egui::{RichText, Ui};

use crate::ui::play::Play;
use crate::ui::shell::Shell;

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

impl Inspector {
    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
        let (content, speech) = (play.session.content().clone(), play.last_speech().cloned());
        let dialogue = &content.dialogue;
        let arrived = self.awaited.take_if(|(id, text)| dialogue.lines.get(id).is_some_and(|line| *line.text == *text));
        arrived
            .and_then(|(id, _)| speech.as_ref()?.with_line(&id, dialogue))
            .into_iter()
            .for_each(|again| play.rehearse(again, shell));
        match &speech {
            Some(speech) => self.inspect(ui, shell, play, speech, dialogue),
            None => shell.note(ui, shell.text("bench.nothing_said")),
        }
        ui.separator();
        shell.note(ui, shell.text("bench.preview_trigger"));
        if let Some(at) = shell.choice(ui, dialogue.triggers(), None) {
            play.session.audition(&dialogue.triggers()[at]);
        }
        let Some((speech, speaker)) =
            speech.as_ref().and_then(|speech| Some((speech, dialogue.speakers.get(&speech.speaker)?)))
        else {
            return;
        };
        shell.note(ui, shell.text("bench.preview_mood"));
        if let Some(at) = shell.choice(ui, &speaker.moods, speaker.moods.iter().position(|mood| *mood == speech.mood)) {
            play.rehearse(Speech { mood: speaker.moods[at].clone(), ..speech.clone() }, shell);
        }
        ui.separator();
        shell.note(ui, shell.say(&Message::new("bench.eligible").with("count", speech.eligible.len())));
        ui.spacing_mut().item_spacing.y = 0.0;
        for (id, spent, line) in speech
            .eligible
            .iter()
            .take(ELIGIBLE_SHOWN)
            .filter_map(|(id, spent)| Some((id, spent, dialogue.lines.get(id)?)))
        {
            let entry = Message::new(if *spent { "bench.entry_spent" } else { "bench.entry" })
                .with("id", id)
                .with("conditions", line.conditions())
                .with("weight", line.weight.unwrap_or(1.0));
            if ui
                .selectable_label(speech.line.as_ref() == Some(id), RichText::new(shell.say(&entry)).small())
                .on_hover_text(&*line.text)
                .clicked()
            {
                speech.with_line(id, dialogue).into_iter().for_each(|other| play.rehearse(other, shell));
            }
        }
        ui.collapsing(shell.text("bench.facts"), |ui| {
            speech.facts.iter().for_each(|(name, value)| drop(ui.monospace(format!("{name} = {value}"))))
        });
    }

    fn inspect(&mut self, ui: &mut Ui, shell: &mut Shell, play: &mut Play, speech: &Speech, dialogue: &Dialogue) {
        // Unsaved words stay, whatever is said meanwhile.
        self.edit.take_if(|edit| edit.text == edit.began_from);
        if let Some((id, line)) =
            speech.line.as_ref().filter(|_| self.edit.is_none()).and_then(|id| dialogue.lines.get_key_value(id))
        {
            self.edit = Some(Edit { id: id.clone(), text: line.text.to_string(), began_from: line.text.to_string() });
        }
        shell.subheading(ui, self.edit.as_ref().map_or(speech.trigger.clone(), |edit| edit.id.clone()));
        if let Some(place) = self.edit.as_ref().and_then(|edit| dialogue.place(&edit.id)) {
            ui.add(egui::Label::new(RichText::new(place.location()).monospace().color(shell.look.faint)).wrap());
        }
        shell.note(ui, shell.say(&reason(speech, dialogue).with("trigger", &speech.trigger)));
        let Some(edit) = &mut self.edit else { return drop(ui.label(&speech.text)) };
        ui.add(egui::TextEdit::multiline(&mut edit.text).desired_rows(3).desired_width(f32::INFINITY));
        let on_file = dialogue.lines.get(&edit.id).map_or(edit.began_from.clone(), |line| line.text.to_string());
        if on_file != edit.began_from && on_file != edit.text {
            match super::conflict(ui, shell, &edit.id) {
                Some(true) => edit.began_from = on_file,
                Some(false) => self.edit = None,
                None => {}
            }
            return;
        }
        edit.began_from = on_file;
        let labels = ["bench.save", "bench.hear_again", "button.cancel"].map(|id| shell.text(id));
        match shell.choice(ui, &labels[..if edit.text == edit.began_from { 2 } else { 3 }], None) {
            Some(0) => {
                // With a translation showing, it is the translation that is being reworded.
                let (game, language) = (
                    &play.session.options().game,
                    shell
                        .library
                        .sources()
                        .language
                        .clone()
                        .filter(|id| shell.pack.languages().any(|(known, _)| known == id)),
                );
                let (file, change) = match language {
                    Some(language) => (
                        format!("content/languages/{language}.toml"),
                        Change::text(&["texts", &format!("{game}.dialogue.lines.{}.text", edit.id)], &edit.text),
                    ),
                    None => (
                        format!("content/{game}/dialogue.toml"),
                        Change::text(&["lines", &edit.id, "text"], &edit.text),
                    ),
                };
                self.awaited =
                    super::write(shell, &file, &[change], None).then(|| (edit.id.clone(), edit.text.clone()));
            }
            Some(1) => play.rehearse(speech.clone(), shell),
            Some(_) => self.edit = None,
            None => {}
        }
    }
}
