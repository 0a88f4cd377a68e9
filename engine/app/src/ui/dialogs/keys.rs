//! The settings' list of keys, and rebinding them.

use std::collections::BTreeMap;

use cavein_host::Pack;
use cavein_host::content::{Chord, Command};
use cavein_host::store::Settings;
use egui::Ui;

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::{Keymap, PendingKey, chord_name, chord_of};

#[derive(Default)]
pub(super) struct KeyBindings {
    /// The command that the next key will be bound to.
    pub(super) rebinding: Option<Command>,
    /// The player's own keys, after the usual ones have been restored.
    replaced: Option<BTreeMap<Command, Vec<Chord>>>,
}

impl KeyBindings {
    pub(super) fn take_key(
        &mut self,
        key: &mut PendingKey,
        pack: &Pack,
        settings: &Settings,
        actions: &mut Vec<Action>,
    ) {
        let Some(command) = self.rebinding else { return };
        let Some(press) = key.take() else { return };
        self.rebinding = None;
        if let Some(chord) = chord_of(&press)
            && !press.is("Escape")
        {
            bind(&chord, Some(command), pack, settings, actions);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, settings: &Settings, actions: &mut Vec<Action>) {
        gfx.note(ui, gfx.text("settings.rebind_help"));
        for &command in &gfx.pack.commands {
            let chords = Keymap::new(&gfx.pack, settings).chords(command);
            let waiting = self.rebinding == Some(command);
            let mut labels: Vec<String> = chords.iter().map(|chord| chord_name(gfx, chord)).collect();
            labels.push(if waiting { gfx.text("settings.press") } else { "+".into() });
            let name = format!("command.{}", command.id());
            let Some(at) = gfx.row(ui, &name, |ui| gfx.choice(ui, &labels, waiting.then_some(chords.len()))) else {
                continue;
            };
            match chords.get(at) {
                Some(chord) => bind(chord, None, &gfx.pack, settings, actions),
                None => self.rebinding = Some(command),
            }
        }
        ui.horizontal(|ui| {
            if gfx.small_button(ui, "settings.reset_keys") && !settings.keys.is_empty() {
                self.replaced = Some(settings.keys.clone());
                actions.push(Action::change_settings(|settings| settings.keys.clear()));
            }
            if let Some(keys) = self.replaced.clone()
                && gfx.small_button(ui, "settings.own_keys")
            {
                self.replaced = None;
                actions.push(Action::change_settings(move |settings| settings.keys.clone_from(&keys)));
            }
        });
    }
}

/// A key has one command, so it is first taken from whichever has it.
fn bind(chord: &Chord, to: Option<Command>, pack: &Pack, settings: &Settings, actions: &mut Vec<Action>) {
    for &command in &pack.commands {
        let before = Keymap::new(pack, settings).chords(command);
        let mut chords = before.to_vec();
        chords.retain(|known| known != chord);
        if to == Some(command) {
            chords.push(chord.clone());
        }
        if chords != before {
            actions.push(Action::change_settings(move |settings| {
                settings.keys.insert(command, chords.clone());
            }));
        }
    }
}
