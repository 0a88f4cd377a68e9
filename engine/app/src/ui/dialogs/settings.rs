//! Settings: display and play, sound, and keys. Each takes effect, and is stored, as it is changed.

use std::collections::BTreeMap;

use cavein_host::content::{Chord, Command};
use cavein_host::store::{Previews, Settings};
use cavein_rules::Message;
use egui::Ui;

use super::Page;
use crate::ui::shell::Shell;

pub(crate) struct Panel {
    pub(super) page: usize,
    /// The command that the next key will be bound to.
    pub(super) rebinding: Option<Command>,
    /// The player's own keys, after the usual ones have been restored.
    pub(super) replaced_keys: Option<BTreeMap<Command, Vec<Chord>>>,
}

impl Panel {
    pub(super) fn show(&mut self, page: &mut Page) {
        page.title(page.shell.text("settings.title"), 720.0);
        let names = ["settings.general", "settings.sound", "settings.keys"].map(|id| page.shell.text(id));
        if let Some(at) = page.shell.choice(page.ui, &names, Some(self.page)) {
            (self.page, self.rebinding) = (at, None);
        }
        page.body(40.0, |ui, shell| match self.page {
            0 => general(ui, shell),
            1 => sound(ui, shell),
            _ => self.keys(ui, shell),
        });
        page.buttons(&["button.close"]);
    }

    fn keys(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some((command, press)) = self.rebinding.and_then(|command| Some((command, shell.press.take()?))) {
            self.rebinding = None;
            press
                .chord()
                .filter(|_| !press.is("Escape"))
                .into_iter()
                .for_each(|chord| bind(shell, Some(command), &chord));
        }
        shell.note(ui, shell.text("settings.rebind_help"));
        for command in shell.pack.commands.clone() {
            shell.row(ui, &format!("command.{}", command.id()), |ui, shell| {
                let chords = shell.chords(command).to_vec();
                let waiting = self.rebinding == Some(command);
                let labels: Vec<String> = chords
                    .iter()
                    .map(|chord| shell.chord_name(chord))
                    .chain([if waiting { shell.text("settings.press") } else { "+".into() }])
                    .collect();
                match shell.choice(ui, &labels, waiting.then_some(chords.len())).map(|at| chords.get(at)) {
                    Some(Some(chord)) => bind(shell, None, chord),
                    Some(None) => self.rebinding = Some(command),
                    None => {}
                }
            });
        }
        ui.horizontal(|ui| {
            if shell.small_button(ui, "settings.reset_keys") && !shell.settings.keys.is_empty() {
                self.replaced_keys = Some(shell.settings.keys.clone());
                shell.change_settings(move |settings| settings.keys.clear());
            }
            if let Some(keys) = self.replaced_keys.take_if(|_| shell.small_button(ui, "settings.own_keys")) {
                shell.change_settings(move |settings| settings.keys.clone_from(&keys));
            }
        });
    }
}

/// A key has one command, so it is first taken from whichever has it.
fn bind(shell: &mut Shell, to: Option<Command>, chord: &Chord) {
    for command in shell.pack.commands.clone() {
        let mut chords = shell.chords(command).to_vec();
        chords.retain(|known| known != chord);
        chords.extend((to == Some(command)).then(|| chord.clone()));
        if chords != shell.chords(command) {
            shell.change_settings(move |settings| settings.keys.extend([(command, chords.clone())]));
        }
    }
}

fn switch(ui: &mut Ui, shell: &mut Shell, id: &str, field: fn(&mut Settings) -> &mut bool) {
    let mut on = *field(&mut shell.settings);
    if ui.checkbox(&mut on, shell.text(id)).changed() {
        shell.change_settings(move |settings| *field(settings) = on);
    }
}

fn percent(shell: &Shell, value: impl ToString) -> String {
    shell.say(&Message::new("settings.percent").with("value", value))
}

fn general(ui: &mut Ui, shell: &mut Shell) {
    let pack = shell.pack.clone();
    let (ids, names): (Vec<Option<String>>, Vec<String>) = [(None, shell.text("settings.english"))]
        .into_iter()
        .chain(pack.languages().map(|(id, name)| (Some(id.into()), name.into())))
        .unzip();
    let chosen = ids.iter().position(|id| *id == shell.library.sources().language).or(Some(0));
    if let Some(at) = shell.row(ui, "settings.language", |ui, shell| shell.choice(ui, &names, chosen)) {
        let language = ids[at].clone();
        shell.change_settings(move |settings| settings.language.clone_from(&language));
        shell.library.configure(|sources| sources.language.clone_from(&ids[at]));
    }
    let speed = shell.settings.speed.min(Settings::INSTANT);
    let label = if speed == Settings::INSTANT {
        shell.text("settings.instant")
    } else {
        format!("{} / {}", speed + 1, Settings::INSTANT + 1)
    };
    if let Some(step) = shell.row(ui, "settings.speed", |ui, shell| shell.stepper(ui, &label, 110.0)) {
        shell.change_settings(move |settings| {
            settings.speed = speed.saturating_add_signed(step as i8).min(Settings::INSTANT)
        });
    }
    let size = shell.settings.text_size;
    if let Some(step) = shell.row(ui, "settings.text_size", |ui, shell| shell.stepper(ui, &percent(shell, size), 110.0))
    {
        shell.change_settings(move |settings| {
            settings.text_size = size.saturating_add_signed(step as i16 * 10).clamp(80, 150)
        });
    }
    let (kinds, names) = (
        [Previews::Hover, Previews::Shift],
        ["settings.preview_hover", "settings.preview_shift"].map(|id| shell.text(id)),
    );
    let chosen = kinds.iter().position(|&kind| kind == shell.settings.previews);
    if let Some(at) = shell.row(ui, "settings.previews", |ui, shell| shell.choice(ui, &names, chosen)) {
        shell.change_settings(move |settings| settings.previews = kinds[at]);
    }
    switch(ui, shell, "settings.step_at_once", |settings| &mut settings.step_at_once);
    switch(ui, shell, "settings.reduced_motion", |settings| &mut settings.reduced_motion);
    switch(ui, shell, "settings.full_screen", |settings| &mut settings.full_screen);
}

fn volume(ui: &mut Ui, shell: &mut Shell, id: &str, field: fn(&mut Settings) -> &mut u8) {
    let value = *field(&mut shell.settings);
    if let Some(step) = shell.row(ui, id, |ui, shell| shell.stepper(ui, &percent(shell, value), 110.0)) {
        shell.change_settings(move |settings| *field(settings) = value.saturating_add_signed(step as i8 * 10).min(100));
    }
}

fn sound(ui: &mut Ui, shell: &mut Shell) {
    volume(ui, shell, "settings.effects", |settings| &mut settings.effects);
    volume(ui, shell, "settings.voices", |settings| &mut settings.voices);
    volume(ui, shell, "settings.ambience", |settings| &mut settings.ambience);
    switch(ui, shell, "settings.muted", |settings| &mut settings.muted);
    if shell.jukebox.has_no_device() {
        shell.note(ui, shell.text("settings.no_device"));
    }
}
