//! The settings' lists of keys and of gamepad buttons, and rebinding them.

use std::collections::BTreeMap;

use cavein_host::Pack;
use cavein_host::content::{Chord, Command, PadButton};
use cavein_host::store::Settings;
use egui::Ui;

use crate::platform::Press;
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::{Keymap, PendingKey, button_name, chord_name, chord_of};

type Table<T> = BTreeMap<Command, Vec<T>>;

/// What a command can be bound to.
pub(super) trait Control: Clone + PartialEq + Send + 'static {
    /// The ids of the note, the prompt, and the buttons that restore the usual ones and the player's own.
    const WORDS: [&str; 4];

    fn pressed(press: &Press) -> Option<Self>;
    fn name(&self, gfx: &Gfx) -> String;
    fn bound(keymap: Keymap<'_>, command: Command) -> &[Self];
    fn table(settings: &mut Settings) -> &mut Table<Self>;
}

impl Control for Chord {
    const WORDS: [&str; 4] = ["settings.rebind_help", "settings.press", "settings.reset_keys", "settings.own_keys"];

    fn pressed(press: &Press) -> Option<Self> {
        chord_of(press).filter(|_| !press.is("Escape"))
    }

    fn name(&self, gfx: &Gfx) -> String {
        chord_name(gfx, self)
    }

    fn bound(keymap: Keymap<'_>, command: Command) -> &[Self] {
        keymap.chords(command)
    }

    fn table(settings: &mut Settings) -> &mut Table<Self> {
        &mut settings.keys
    }
}

impl Control for PadButton {
    const WORDS: [&str; 4] = ["pad.rebind_help", "pad.press", "pad.reset", "pad.own"];

    fn pressed(press: &Press) -> Option<Self> {
        press.button
    }

    fn name(&self, gfx: &Gfx) -> String {
        button_name(gfx, *self)
    }

    fn bound(keymap: Keymap<'_>, command: Command) -> &[Self] {
        keymap.buttons(command)
    }

    fn table(settings: &mut Settings) -> &mut Table<Self> {
        &mut settings.pad
    }
}

pub(super) struct Bindings<T> {
    /// The command that the next press will be bound to.
    pub(super) rebinding: Option<Command>,
    /// The player's own, after the usual ones have been restored.
    replaced: Option<Table<T>>,
}

impl<T: Control> Bindings<T> {
    pub(super) fn new() -> Self {
        Self { rebinding: None, replaced: None }
    }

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
        if let Some(control) = T::pressed(&press) {
            bind(&control, Some(command), pack, settings, actions);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, settings: &Settings, actions: &mut Vec<Action>) {
        let [note, prompt, restore_usual, restore_own] = T::WORDS;
        gfx.note(ui, gfx.text(note));
        for &command in &gfx.pack.commands {
            let controls = T::bound(Keymap::new(&gfx.pack, settings), command);
            let waiting = self.rebinding == Some(command);
            let mut labels: Vec<String> = controls.iter().map(|control| control.name(gfx)).collect();
            labels.push(if waiting { gfx.text(prompt) } else { "+".into() });
            let name = format!("command.{}", command.id());
            let Some(at) = gfx.row(ui, &name, |ui| gfx.choice(ui, &labels, waiting.then_some(controls.len()))) else {
                continue;
            };
            match controls.get(at) {
                Some(control) => bind(control, None, &gfx.pack, settings, actions),
                None => self.rebinding = Some(command),
            }
        }
        ui.horizontal(|ui| {
            if gfx.small_button(ui, restore_usual) {
                let own = T::table(&mut settings.clone()).clone();
                if !own.is_empty() {
                    self.replaced = Some(own);
                    actions.push(Action::change_settings(|settings| T::table(settings).clear()));
                }
            }
            if let Some(own) = self.replaced.clone()
                && gfx.small_button(ui, restore_own)
            {
                self.replaced = None;
                actions.push(Action::change_settings(move |settings| T::table(settings).clone_from(&own)));
            }
        });
    }
}

/// A key or a button has one command, so it is first taken from whichever has it.
fn bind<T: Control>(control: &T, to: Option<Command>, pack: &Pack, settings: &Settings, actions: &mut Vec<Action>) {
    for &command in &pack.commands {
        let before = T::bound(Keymap::new(pack, settings), command);
        let mut controls = before.to_vec();
        controls.retain(|known| known != control);
        if to == Some(command) {
            controls.push(control.clone());
        }
        if controls != before {
            actions.push(Action::change_settings(move |settings| {
                T::table(settings).insert(command, controls.clone());
            }));
        }
    }
}
