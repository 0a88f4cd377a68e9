//! Who gets a key: the widgets, whatever covers the screen, or the commands.

use cavein_host::content::Command;
use egui::Event;

use super::state::App;
use crate::platform::Input;
use crate::ui::dialogs::Dialog;
use crate::ui::kit::keymap::{Keymap, PendingKey};
use crate::ui::play::Intent;

impl App {
    /// A game takes the keyboard for itself, unless a dialog is up or something in the workbench has the focus.
    /// Returns the key if it is left for a screen.
    pub(super) fn route_keys(&mut self, input: &mut Input) -> PendingKey {
        let has_focus = self.gfx.ctx.memory(|memory| memory.focused().is_some());
        let is_rebinding = self.dialogs.last().is_some_and(Dialog::wants_raw_keys);
        let for_widgets = self.cutscene.is_none()
            && !self.menus.is_open()
            && !is_rebinding
            && (self.play.is_none() || !self.dialogs.is_empty() || has_focus);
        if !for_widgets {
            input.raw.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
        }
        let Some(press) = input.press.take() else { return PendingKey(None) };
        let mut keymap = Keymap::new(&self.gfx.pack, &self.profile.settings);
        if let Some(play) = &self.play {
            keymap = keymap.in_game(play.session.content());
        }
        let command = keymap.command_for(&press);
        if press.control && command == Some(Command::Quit) && !is_rebinding {
            self.obey(Command::Quit);
            return PendingKey(None);
        }
        let is_function_key = press.key.as_ref().is_some_and(|key| key.len() > 1 && key.starts_with('F'));
        // A text field in the workbench has its own use for every shortcut but Save.
        let is_shortcut = press.control && (self.play.is_none() || press.is("S"));
        if self.is_covered() || for_widgets && !is_function_key && !is_shortcut {
            return PendingKey(Some(press));
        }
        if !(press.is("Escape") && self.back_out())
            && let Some(command) = command
        {
            self.obey(command);
        }
        PendingKey(None)
    }

    /// Drops a half-made move, or else puts the warnings away. False if there was neither.
    pub(super) fn back_out(&mut self) -> bool {
        if let Some(play) = &mut self.play
            && play.can_cancel()
        {
            play.intend(Intent::Cancel);
        } else if self.shows_warnings() {
            self.dismiss_warnings();
        } else {
            return false;
        }
        true
    }
}
